//! What `auto` and `exact` need of the tour form and of the budget form.

use exact_ilp::{BranchAndCut, HeldKarp};
use heuristics::{budget, tour};
use tour_model::solver::{Graph, derive_seed};
use tour_model::{BudgetForm, Distance, Limits, Outcome, Prize, Status, TourForm};

use crate::Job;
use crate::methods::search::{budget_parameters, tour_parameters};

/// The effort of the search for a shorter route with the proved prize.
const SHORTENING_EFFORT: f64 = 0.2;

pub(in crate::methods) trait Form {
    type Value: Copy + PartialEq;

    const IS_TOUR: bool;
    /// The effort of the search that starts the proof of a small problem.
    const FIRST_EFFORT: f64;
    /// The nodes beyond which that effort grows.
    const SMALL_NODES: f64;

    fn graph(&self) -> &Graph;

    fn value(&self, cycle: &[usize]) -> Self::Value;

    fn user_bound(&self, bound: Self::Value) -> f64;

    fn tighter(first: Self::Value, second: Self::Value) -> Self::Value;

    fn may_have_no_route(&self, forbidden_arcs: usize) -> bool;

    /// The search with the job's settings, at a share of their effort.
    fn search(
        &self,
        initial: Option<Vec<usize>>,
        share: f64,
        job: &Job<'_>,
    ) -> Outcome<Self::Value>;

    /// What quickly makes a valid cycle of a sequence.
    fn repairer(&self, limits: &Limits) -> impl FnMut(&[usize]) -> Option<Vec<usize>>;

    fn bound(&self, request: &HeldKarp, limits: &Limits) -> Option<Self::Value>;

    fn branch_and_cut(&self, request: BranchAndCut<'_>, job: &Job<'_>) -> Outcome<Self::Value>;
}

impl Form for TourForm {
    type Value = Distance;
    const IS_TOUR: bool = true;
    const FIRST_EFFORT: f64 = 0.15;
    const SMALL_NODES: f64 = 800.0;

    fn graph(&self) -> &Graph {
        self.graph()
    }

    fn value(&self, cycle: &[usize]) -> Distance {
        self.graph().cycle_length(cycle)
    }

    fn user_bound(&self, bound: Distance) -> f64 {
        self.user_bound(bound)
    }

    fn tighter(first: Distance, second: Distance) -> Distance {
        first.max(second)
    }

    fn may_have_no_route(&self, forbidden_arcs: usize) -> bool {
        forbidden_arcs > 0
    }

    fn search(&self, initial: Option<Vec<usize>>, share: f64, job: &Job<'_>) -> Outcome<Distance> {
        let mut parameters = tour_parameters(job.settings);
        parameters.effort *= share;
        tour::search_with(self, initial, job.seed, &parameters, job.limits)
    }

    fn repairer(&self, limits: &Limits) -> impl FnMut(&[usize]) -> Option<Vec<usize>> {
        |sequence| tour::search_briefly(self, Some(sequence.to_vec()), 0, 0.0, limits).cycle
    }

    fn bound(&self, request: &HeldKarp, limits: &Limits) -> Option<Distance> {
        request.tour(self, limits)
    }

    fn branch_and_cut(&self, request: BranchAndCut<'_>, job: &Job<'_>) -> Outcome<Distance> {
        request.tour(self, job.limits)
    }
}

impl Form for BudgetForm {
    type Value = Prize;
    const IS_TOUR: bool = false;
    const FIRST_EFFORT: f64 = 0.1;
    const SMALL_NODES: f64 = 240.0;

    fn graph(&self) -> &Graph {
        self.graph()
    }

    fn value(&self, cycle: &[usize]) -> Prize {
        self.cycle_prize(cycle)
    }

    fn user_bound(&self, bound: Prize) -> f64 {
        self.user_bound(bound)
    }

    fn tighter(first: Prize, second: Prize) -> Prize {
        first.min(second)
    }

    fn may_have_no_route(&self, _: usize) -> bool {
        !self.admits(&[self.depot()])
    }

    fn search(&self, initial: Option<Vec<usize>>, share: f64, job: &Job<'_>) -> Outcome<Prize> {
        let mut parameters = budget_parameters(job.settings);
        parameters.effort *= share;
        budget::search_with(self, initial, job.seed, &parameters, job.limits)
    }

    fn repairer(&self, limits: &Limits) -> impl FnMut(&[usize]) -> Option<Vec<usize>> {
        let mut polisher = budget::Polisher::new(self).with_limits(limits);
        move |sequence| polisher.polish(sequence)
    }

    fn bound(&self, request: &HeldKarp, limits: &Limits) -> Option<Prize> {
        request.budget(self, limits)
    }

    fn branch_and_cut(&self, request: BranchAndCut<'_>, job: &Job<'_>) -> Outcome<Prize> {
        let mut outcome = request.budget(self, job.limits);
        if outcome.status == Status::Optimal {
            // The proof concerns the prize alone, and a shorter route may collect as much.
            let (seed, limits) =
                (derive_seed(job.seed, &[0]), &job.limits.silenced().counting_work());
            let job = Job { seed, limits, ..*job };
            outcome.cycle = self.search(outcome.cycle.take(), SHORTENING_EFFORT, &job).cycle;
        }
        outcome
    }
}
