//! Every way in: recognising an input's format, and reading a problem or a route from it.

mod classic;
mod cost_table;
mod edges;
mod error;
mod field;
mod geojson;
mod grid;
mod header;
mod json;
mod json_problem;
mod matrix_csv;
mod number;
mod problem;
mod route;
mod sheet;
mod source;
mod stops;
mod stops_csv;

pub use error::{Cause, ReadError};
pub use problem::{parse_problem, read_problem};
pub use route::{parse_route, read_route};
pub use source::Source;
