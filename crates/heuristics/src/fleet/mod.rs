//! The search for several routes and for time windows.
//!
//! It solves team orienteering and orienteering with or without time windows, the TSP with time
//! windows, and the min-max multiple TSP.
//!
//! ```
//! use heuristics::tour_model::solver::fleet::FleetForm;
//! use heuristics::tour_model::{Costs, Limits, Metric, Problem, check_routes};
//!
//! let stops = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [-5.0, 0.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, stops)).routes(2).build()?;
//!
//! let outcome = heuristics::fleet::search(&FleetForm::new(&problem), None, 0, &Limits::default());
//! let routes = outcome.routes.expect("nothing limits the routes");
//! assert_eq!(check_routes(&problem, &routes).longest(), 12.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annealing;
mod bounds;
mod conflict;
mod construction;
mod crossover;
mod exchange;
mod gap_filling;
mod incumbent;
mod insertion;
mod instance;
mod neighbourhood;
mod outcome;
mod parameters;
mod penalties;
mod pool;
mod population;
mod recreate;
mod routes;
mod ruin;
mod schedule;
mod search;
mod single_route;
mod solution;
mod table;

pub use outcome::Outcome;
pub use parameters::Parameters;
pub use search::{search, search_with};
