//! Any input file in, any route file out.

#[cfg(feature = "map")]
pub mod map;
mod read;
pub mod write;

pub use read::{Cause, ReadError, Source, parse_problem, parse_route, read_problem, read_route};
pub use tsplib_parse::{Input, MAX_BYTES};
