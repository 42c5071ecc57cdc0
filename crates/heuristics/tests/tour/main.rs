//! The tour heuristics against brute force and plain reference loops.

mod budget;
mod cycles;
mod problems;
mod small_problems;
