//! Solves travelling salesman and orienteering problems, by search, proof or learning.
//!
//! [`solve`] runs a named [`Method`] on a [`Problem`] and returns a route that the checker has
//! remeasured. A [`Registry`] holds the methods, and takes new ones.

mod error;
mod method;
mod methods;
mod parameter;
mod registry;
mod settings;
mod solution;
mod solve;

pub use error::Error;
pub use method::{Attempt, Feature, Job, Method};
pub use methods::learners;
pub use parameter::{Domain, Parameter, Value};
pub use registry::Registry;
pub use settings::Settings;
pub use solution::{Curve, Measured, Record, Solution};
pub use solve::{Options, solve};
pub use tour_io as io;
pub use tour_model as model;
pub use tour_model::{Limits, Problem, Status, StopReason, check};
