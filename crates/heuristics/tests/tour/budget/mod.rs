//! The budgeted search against brute force, and on inputs that break solvers.

mod oracle;
mod small_problems;
