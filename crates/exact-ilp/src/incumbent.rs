//! The incumbent, which is the best route so far, and the primal heuristic that improves it.

use tour_model::{Limits, Outcome, Progress, Status, StopReason};

use crate::context::{Context, WORK_UNIT};
use crate::form::Form;
use crate::model::{Model, Variable};
use crate::{Repair, rounding};

/// The least `y` at which successive roundings keep a node.
const THRESHOLDS: [f64; 4] = [0.5, 0.3, 0.7, 0.1];

pub(crate) struct Incumbent<'a> {
    form: Form<'a>,
    limits: &'a Limits,
    repair: Option<Repair<'a>>,
    best: Option<(i64, Vec<usize>)>,
    roundings: usize,
    next_repair: u64,
    next_search: u64,
}

impl<'a> Incumbent<'a> {
    pub fn new(form: Form<'a>, repair: Option<Repair<'a>>, limits: &'a Limits) -> Self {
        Self { form, limits, repair, best: None, roundings: 0, next_repair: 0, next_search: 0 }
    }

    pub fn cost(&self) -> Option<i64> {
        self.best.as_ref().map(|&(cost, _)| cost)
    }

    pub fn cycle(&self) -> Option<&[usize]> {
        self.best.as_ref().map(|(_, cycle)| &cycle[..])
    }

    /// The most that a cycle may cost and still be of interest.
    pub fn cutoff(&self) -> i64 {
        self.form.cutoff(self.cost())
    }

    /// The outcome, given a lower bound on the cycles that beat the incumbent.
    pub fn outcome(self, bound: Option<i64>) -> Outcome<i64> {
        let is_proved = bound.is_some_and(|bound| bound > self.cutoff());
        let (least, cycle) = (self.cutoff() + 1, self.best.map(|(_, cycle)| cycle));
        if !is_proved {
            return Outcome { bound, ..Outcome::unproved(cycle, self.limits.stop_reason()) };
        }
        let status = if cycle.is_some() { Status::Optimal } else { Status::Infeasible };
        Outcome {
            status,
            bound: cycle.is_some().then_some(least),
            cycle,
            stop_reason: StopReason::Finished,
        }
    }

    /// Keeps a sequence if it is a valid cycle and better: cheaper, or as cheap and shorter.
    pub fn offer(&mut self, cycle: &[usize]) {
        let Some(cost) = self.form.cycle_cost(cycle) else { return };
        let rank = |cost: i64, cycle: &[usize]| (cost, self.form.graph().cycle_length(cycle));
        if self.best.as_ref().is_none_or(|best| rank(cost, cycle) < rank(best.0, &best.1)) {
            self.best = Some((cost, cycle.to_vec()));
            self.limits.report(match self.form {
                Form::Tour(_) => Progress::Length(self.form.user_value(cost)),
                Form::Budget(_) => Progress::Prize(self.form.user_value(cost)),
            });
            self.limits.report_routes(|| vec![self.form.route(cycle)]);
        }
    }

    /// Offers a fractional solution rounded and, as often as the work done warrants, repaired.
    pub fn round(&mut self, model: Model<'_>, solution: &[(Variable, f64)], context: &Context) {
        let threshold = THRESHOLDS[self.roundings % THRESHOLDS.len()];
        self.roundings += 1;
        let sequence = model.presolved.expand(&rounding::sequence(model, solution, threshold));
        self.offer(&sequence);
        let (work, tuning) = (context.work(), &context.tuning);
        if work < self.next_repair {
            return;
        }
        self.next_repair = work + tuning.repair_interval * self.form.size() as u64;
        let mut effort = 0.0;
        if work >= self.next_search.max(tuning.first_search) {
            effort = work as f64 / WORK_UNIT;
            self.next_search = 2 * work;
        }
        if let Some(cycle) = self.repair.as_mut().and_then(|repair| repair(&sequence, effort)) {
            self.offer(&cycle);
        }
    }
}
