//! The best route so far, and the attempts to better it.

use tour_model::{Limits, Outcome, Progress, Status, StopReason};

use crate::model::{Model, Variable};
use crate::workshop::{WORK_UNIT, Workshop};
use crate::{Repair, rounding};

/// The work after which the caller's search is first asked for more than a repair.
const FIRST_SEARCH: u64 = 50_000_000;

/// The least work between two repairs, for each node of the problem.
const REPAIR_INTERVAL: u64 = 50_000;

/// The least visits at which successive roundings keep a node.
const THRESHOLDS: [f64; 4] = [0.5, 0.3, 0.7, 0.1];

pub(crate) struct Incumbent<'a> {
    model: Model<'a>,
    limits: &'a Limits,
    repair: Option<Repair<'a>>,
    best: Option<(i64, Vec<usize>)>,
    roundings: usize,
    next_repair: u64,
    next_search: u64,
}

impl<'a> Incumbent<'a> {
    pub fn new(model: Model<'a>, repair: Option<Repair<'a>>, limits: &'a Limits) -> Self {
        Self {
            model,
            limits,
            repair,
            best: None,
            roundings: 0,
            next_repair: 0,
            next_search: FIRST_SEARCH,
        }
    }

    pub fn cost(&self) -> Option<i64> {
        self.best.as_ref().map(|&(cost, _)| cost)
    }

    pub fn cycle(&self) -> Option<&[usize]> {
        self.best.as_ref().map(|(_, cycle)| &cycle[..])
    }

    /// The most that a cycle may cost and still be of interest.
    pub fn ceiling(&self) -> i64 {
        self.cost().map_or(self.model.cost_range().1, |cost| cost - 1)
    }

    /// The outcome once nothing better is possible.
    pub fn proved(self) -> Outcome<i64> {
        let (bound, cycle) = self.best.unzip();
        let status = if cycle.is_some() { Status::Optimal } else { Status::Infeasible };
        Outcome { status, cycle, bound, stop_reason: StopReason::Finished }
    }

    /// Keeps a sequence if it is a valid cycle and better: cheaper, or as cheap and shorter.
    pub fn offer(&mut self, cycle: &[usize]) {
        let Some(cost) = self.model.cycle_cost(cycle) else { return };
        let rank = |cost: i64, cycle: &[usize]| (cost, self.model.graph().cycle_length(cycle));
        if self.best.as_ref().is_none_or(|best| rank(cost, cycle) < rank(best.0, &best.1)) {
            self.best = Some((cost, cycle.to_vec()));
            self.limits.report(match self.model {
                Model::Tour(_) => Progress::Length(self.model.user_value(cost)),
                Model::Budget(_) => Progress::Prize(self.model.user_value(cost)),
            });
        }
    }

    /// Offers a fractional solution rounded and, as often as the work done warrants, repaired.
    pub fn round(&mut self, solution: &[(Variable, f64)], workshop: &Workshop<'_>) {
        let threshold = THRESHOLDS[self.roundings % THRESHOLDS.len()];
        self.roundings += 1;
        let sequence = rounding::sequence(self.model, solution, threshold);
        self.offer(&sequence);
        if workshop.work() < self.next_repair {
            return;
        }
        self.next_repair = workshop.work() + REPAIR_INTERVAL * self.model.size() as u64;
        let mut effort = 0.0;
        if workshop.work() >= self.next_search {
            effort = workshop.work() as f64 / WORK_UNIT;
            self.next_search = 2 * workshop.work();
        }
        if let Some(cycle) = self.repair.as_mut().and_then(|repair| repair(&sequence, effort)) {
            self.offer(&cycle);
        }
    }
}
