//! The search for the richest route within a budget.
//!
//! ```
//! use heuristics::tour_model::{BudgetForm, Costs, Limits, Metric, Problem};
//!
//! let stops = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [-5.0, 0.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, stops))
//!     .prizes([0.0, 2.0, 2.0, 3.0])
//!     .budget(Some(12.0))
//!     .build()?;
//! let form = BudgetForm::new(&problem)?;
//!
//! let outcome = heuristics::budget::search(&form, None, 0, &Limits::default());
//! let cycle = outcome.cycle.expect("the start alone would fit");
//! assert_eq!(form.user_prize(form.cycle_prize(&cycle)), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bypass;
mod child;
mod cooling;
mod crossover;
mod descent;
mod exhaustive;
mod fit;
mod kicks;
mod member;
mod places;
mod polisher;
mod population;
mod reach;
mod ring;
mod schedule;
mod search;
mod skeleton;
mod starts;
mod tariff;
mod terrain;
mod trainer;
mod walker;
mod workshop;

pub use polisher::Polisher;
pub use search::{search, search_briefly};
