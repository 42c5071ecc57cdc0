//! What the search returns, and what it may claim.

use tour_model::solver::fleet::FleetForm;
use tour_model::{Limits, Objective, Status, StopReason};

use super::incumbent::report;
use super::table::Verdict;

/// What the search knows when it stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// What is known. `Optimal` concerns the first aim: the prize, the travel or the longest route.
    pub status: Status,
    /// The best valid answer, as [`check_routes`](tour_model::check_routes) takes it.
    pub routes: Option<Vec<Vec<usize>>>,
    /// A proved bound on the first aim, in the user's units.
    pub bound: Option<f64>,
    /// If the problem is infeasible, stops that no answer can visit all of.
    pub conflict: Vec<usize>,
    /// Why the search stopped.
    pub stop_reason: StopReason,
}

impl Outcome {
    pub(super) fn proved(form: &FleetForm, verdict: Verdict, limits: &Limits) -> Self {
        match verdict {
            Verdict::Optimal(routes) => Self::new(form, Status::Optimal, Some(routes), limits),
            Verdict::Infeasible(conflict) => {
                Self { conflict, ..Self::new(form, Status::Infeasible, None, limits) }
            }
        }
    }

    /// The best of some answers that is valid in the user's numbers.
    pub(super) fn best_of(
        form: &FleetForm,
        answers: impl Iterator<Item = Vec<Vec<usize>>>,
        bound: Option<f64>,
        limits: &Limits,
    ) -> Self {
        let best = answers.filter(|routes| form.admits(routes)).min_by(|a, b| form.compare(a, b));
        let outcome = Self::new(form, status_of(form, best.as_deref(), bound), best, limits);
        if outcome.status == Status::Feasible { Self { bound, ..outcome } } else { outcome }
    }

    fn new(
        form: &FleetForm,
        status: Status,
        routes: Option<Vec<Vec<usize>>>,
        limits: &Limits,
    ) -> Self {
        Self {
            status,
            bound: routes.as_ref().map(|routes| report(form, routes, limits)),
            routes: routes.map(|routes| form.lift(&routes)),
            conflict: Vec::new(),
            stop_reason: limits.stop_reason(),
        }
    }
}

/// An answer is optimal if it wins every prize within reach, or if its prize meets the bound.
fn status_of(form: &FleetForm, routes: Option<&[Vec<usize>]>, bound: Option<f64>) -> Status {
    let Some(routes) = routes else { return Status::Unknown };
    let problem = form.problem();
    if problem.objective() != Objective::MostPrize {
        return Status::Feasible;
    }
    let prized = |clients: &[usize]| clients.iter().filter(|&&at| problem.prize(at) > 0.0).count();
    let has_all = prized(&routes.concat()) == prized(form.timetable().clients());
    // Only whole numbers below 2^53 add up without losing a small prize beside a large one.
    let is_exact = |bound: &f64| {
        *bound < (1_u64 << f64::MANTISSA_DIGITS) as f64
            && (0..problem.size()).all(|stop| problem.prize(stop).fract() == 0.0)
    };
    let meets_bound = bound.filter(is_exact).is_some_and(|b| form.report(routes).prize == Some(b));
    if has_all || meets_bound { Status::Optimal } else { Status::Feasible }
}
