//! Proves TSP tours and orienteering routes optimal, by branch-and-cut or the MTZ model.
//!
//! [`BranchAndCut`] takes both core forms, symmetric or not. It needs no first route, though a good
//! one makes it much faster. [`mtz`] is a plain integer program that stalls at about 20 stops.
//! [`HeldKarp`] gives a quick bound at sizes that no proof reaches.
//!
//! ```
//! use exact_ilp::BranchAndCut;
//! use exact_ilp::tour_model::{Costs, Distance, Limits, Metric, Problem, Status, TourForm};
//!
//! let stops = [[0.0, 0.0], [3.0, 4.0], [3.0, 0.0], [0.0, 4.0]];
//! let problem = Problem::builder(Costs::planar(Metric::RoundedEuclidean, stops)).build()?;
//! let form = TourForm::new(&problem)?;
//!
//! let outcome = BranchAndCut::default().tour(&form, &Limits::default());
//! assert_eq!(outcome.status, Status::Optimal);
//! assert_eq!(outcome.bound, Some(Distance(14)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branching;
mod certificate;
mod clusters;
mod context;
mod cut;
mod fixing;
mod form;
mod formulation;
mod held_karp;
mod incumbent;
mod lp;
mod model;
mod mtz;
mod presolve;
mod pricing;
mod relaxation;
mod rounding;
mod selection;
mod separation;
mod solve;
mod subproblem;
mod tree;
mod tuning;
mod union_find;

use tour_model::{BudgetForm, Distance, Limits, Outcome, Prize, TourForm};

use form::Form;
pub use held_karp::HeldKarp;
pub use lp::Backend;
pub use mtz::mtz;
pub use tour_model;
pub use tuning::Tuning;

/// The most nodes for which a proof is attempted, since every edge is listed and priced.
pub const MAX_NODES: usize = 5001;

/// Turns a sequence of distinct nodes into a valid cycle, as good as it can, or gives up.
///
/// The second argument is 0 where a quick repair is wanted. Now and then it is the work that the
/// proof has taken so far, in the units of [`BranchAndCut::work`], and a search in proportion pays.
/// What comes back is checked before it is used.
pub type Repair<'a> = Box<dyn FnMut(&[usize], f64) -> Option<Vec<usize>> + 'a>;

/// A request for a proof. Unless a limit cuts in, the same request has the same outcome.
#[derive(Default)]
pub struct BranchAndCut<'a> {
    /// What solves the linear programs.
    pub backend: Backend,
    /// A cycle to beat. One that the form does not admit is ignored.
    pub start: Option<Vec<usize>>,
    /// What makes routes of rounded solutions.
    pub repair: Option<Repair<'a>>,
    /// The counted work after which to give up. A unit takes very roughly a second.
    pub work: Option<f64>,
    /// The parameters of the algorithm.
    pub tuning: Tuning,
}

impl BranchAndCut<'_> {
    /// The shortest cycle or, if stopped early, the best known and a bound. Cycles that differ by
    /// no more than the [rounding](TourForm::rounding) of real costs may count as equal.
    pub fn tour(self, form: &TourForm, limits: &Limits) -> Outcome<Distance> {
        solve::solve(Form::Tour(form), self, limits).map_bound(Distance)
    }

    /// The cycle with the largest prize or, if stopped early, the best known and a bound.
    pub fn budget(self, form: &BudgetForm, limits: &Limits) -> Outcome<Prize> {
        solve::solve(Form::Budget(form), self, limits).map_bound(|cost| Prize(-cost))
    }
}
