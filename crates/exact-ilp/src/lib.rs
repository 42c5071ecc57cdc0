//! Proves routes optimal, by branch-and-cut or the MTZ model.
