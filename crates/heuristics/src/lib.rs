//! Constructive rules and local searches for tours and for budgeted routes.
//!
//! [`tour::search`] finds short tours and [`budget::search`] rich routes, each on its core form.
//!
//! ```
//! use heuristics::tour_model::{Costs, Limits, Metric, Problem, TourForm};
//!
//! let corners = [[0.0, 0.0], [4.0, 3.0], [4.0, 0.0], [0.0, 3.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, corners)).build()?;
//! let form = TourForm::new(&problem)?;
//!
//! let outcome = heuristics::tour::search(&form, None, 0, &Limits::default());
//! let cycle = outcome.cycle.expect("no arc is forbidden");
//! assert_eq!(form.user_length(form.graph().cycle_length(&cycle)), 14.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod budget;
pub mod greedy_rules;
pub mod tour;

pub use tour_model;
