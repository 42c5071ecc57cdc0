//! Sweeps, run records, statistics, tables and plots for routing methods.
