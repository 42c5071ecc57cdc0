//! Reproduces the papers and runs the comparisons.

fn main() {}
