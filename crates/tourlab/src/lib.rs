//! Solves travelling salesman and orienteering problems, by search, proof or learning.
//!
//! [`solve`] runs a named [`Method`] on a [`Problem`] and returns a route that the checker has
//! remeasured. A [`Registry`] holds the methods, and takes new ones.
//!
//! ```
//! use tourlab::io::write::Format;
//! use tourlab::io::{Source, parse_problem};
//! use tourlab::{Options, Status, solve};
//!
//! let stops = "name,x,y,prize\nhome,0,0,0\nmill,3,0,5\nfarm,3,4,2\npeak,40,40,9";
//! let input = parse_problem(&Source::new("stops.csv", stops)?, None)?;
//! let problem = input.builder.budget(Some(12.0)).build()?;
//!
//! let solution = solve(&problem, &Options::default())?;
//! assert_eq!(solution.status, Status::Optimal);
//!
//! let answer = solution.answer(&problem)?;
//! assert_eq!(answer.report().unwrap().prize, Some(7.0));
//! assert_eq!(answer.left_out()[0].reason.name(), "cannot fit alone");
//! Format::Json.write(&answer, &mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A problem can also be built from vectors or from a matrix, and solved within a time limit:
//!
//! ```
//! use std::time::Duration;
//!
//! use tourlab::model::{Costs, Matrix, Metric};
//! use tourlab::{Limits, Options, Problem, solve};
//!
//! let points = vec![[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [40.0, 40.0]];
//! let orienteering = Problem::builder(Costs::planar(Metric::Euclidean, points))
//!     .prizes(vec![0.0, 5.0, 2.0, 9.0])
//!     .budget(Some(12.0))
//!     .build()?;
//! let rows = [[0.0, 1.0, 9.0], [9.0, 0.0, 2.0], [3.0, 9.0, 0.0]];
//! let asymmetric = Problem::builder(Costs::Matrix(Matrix::new(3, rows.concat())?)).build()?;
//!
//! let limits = Limits::default().with_time_limit(Duration::from_secs(2));
//! let options = Options { limits, ..Options::default() };
//! assert_eq!(solve(&orienteering, &options)?.route.unwrap().prize, Some(7.0));
//! assert_eq!(solve(&asymmetric, &options)?.route.unwrap().stops, [0, 1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod method;
mod methods;
mod parameter;
mod precision;
mod registry;
mod settings;
mod shortfall;
mod solution;
mod solve;

pub use error::Error;
pub use method::{Attempt, Feature, Job, Method};
pub use methods::learners;
pub use parameter::{Domain, Parameter, Value};
pub use registry::Registry;
pub use rl_core::LearnedTable;
pub use settings::Settings;
pub use solution::{Curve, Measured, MeasuredRoutes, Record, Solution};
pub use solve::{Options, solve, thread_count, thread_pool};
pub use tour_io as io;
pub use tour_model as model;
pub use tour_model::{Limits, Problem, Status, StopReason, check};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct ArchitecturePage;
