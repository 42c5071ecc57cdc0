//! The `tourlab` command line.

fn main() {}
