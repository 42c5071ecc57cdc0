//! Routing problems, the checker that measures their routes, and what all solvers share.
//!
//! A [`Problem`] is stated in the user's own units. Solvers never see its variants: they work on
//! one of two integer core forms, [`TourForm`] and [`BudgetForm`], whose cycles lift back to
//! routes. [`check`] then remeasures each route from the problem alone.
//!
//! ```
//! use tour_model::{Costs, Metric, Problem, TourForm, check};
//!
//! let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, corners)).end(None).build()?;
//!
//! // An open route becomes a cycle through one more node, the hub.
//! let form = TourForm::new(&problem)?;
//! let route = form.route(&[3, 0, 1, 2]);
//!
//! let report = check(&problem, &route);
//! assert!(report.is_valid());
//! assert_eq!(report.length, 7.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod checker;
mod costs;
pub mod feasible;
mod forms;
mod graph;
mod kd_tree;
mod left_out;
mod limits;
mod metric;
mod names;
mod neighbours;
mod outcome;
mod problem;
mod random;
mod shortest_paths;
mod units;
mod ways;

pub use builder::{MAX_MAGNITUDE, MAX_MATRIX_STOPS, MAX_STOPS, ProblemBuilder, ProblemError};
pub use checker::{BUDGET_TOLERANCE, Fault, Report, check, fits_budget};
pub use costs::{Costs, Matrix};
pub use forms::{BudgetForm, FixedEdges, Infeasible, TourForm};
pub use graph::Graph;
pub use kd_tree::KdTree;
pub use left_out::{LeftOut, Reason, left_out};
pub use limits::{Limits, Progress, StopReason};
pub use metric::{Metric, Point};
pub use names::{Names, UnknownStop, closest_names};
pub use neighbours::{Neighbour, Neighbours};
pub use outcome::{Outcome, Status};
pub use problem::Problem;
pub use random::{Random, derive_seed, stream};
pub use shortest_paths::ShortestPaths;
pub use units::{Distance, Prize};
pub use ways::Ways;
