//! One round of a subproblem's cutting-plane loop: solve the LP, separate cuts, price edges.

use std::sync::Arc;

use crate::branching::{Observation, Origin, PseudoCosts, branch};
use crate::certificate::Certificate;
use crate::cut::{Cut, NodeSet};
use crate::fixing::fix_by_reduced_cost;
use crate::lp::Failure;
use crate::model::Variable;
use crate::pricing;
use crate::relaxation::{Constraint, INTEGRAL, Relaxation, Role};
use crate::selection::add_cuts;
use crate::separation::{Pool, Separator, Support};

/// A node of the tree: the routes that obey some branching decisions.
#[derive(Clone)]
pub(crate) struct Subproblem<'a> {
    pub relaxation: Relaxation<'a>,
    /// A proved lower bound on each of those routes that beats the incumbent.
    pub bound: i64,
    /// A guess at the bound that it will reach, which sets its turn.
    pub estimate: f64,
    pub depth: usize,
    /// The last decision, until the LP has been solved with it.
    pub origin: Option<Origin>,
    /// The estimate of each round, less what pricing has taken off since.
    estimates: Vec<f64>,
    /// The LP's work since the edges were last priced.
    unpriced_work: usize,
    rounds: usize,
    near_ties: usize,
}

/// What the subproblems of one step share, and none of them changes.
pub(crate) struct Shared<'s> {
    pub pool: &'s Pool,
    pub pseudo_costs: &'s PseudoCosts,
    /// The most that a cycle may cost in the form and still beat the incumbent.
    pub cutoff: i64,
    pub best: &'s [usize],
    /// Empty for a tour.
    pub clusters: &'s [NodeSet],
}

/// What a round has for the tree, besides its verdict.
#[derive(Default)]
pub(crate) struct Findings {
    /// A solution to round.
    pub solution: Option<Vec<(Variable, f64)>>,
    /// The cuts that held the LP up, for the pool.
    pub cuts: Vec<Arc<Cut>>,
    pub observations: Vec<Observation>,
    /// Whether the solution was all but a better route, which was just over the budget.
    pub is_near_tie: bool,
}

pub(crate) enum Verdict<'a> {
    /// It needs another round.
    Open,
    /// It holds no better route, or only the one in its findings.
    Pruned,
    Branched(Box<[Subproblem<'a>; 2]>),
    /// A limit or a numerical fault cut in.
    Undecided,
}

impl<'a> Subproblem<'a> {
    pub fn new(relaxation: Relaxation<'a>, bound: i64, estimate: f64, depth: usize) -> Self {
        let (estimates, unpriced_work) = (Vec::new(), 0);
        Self {
            relaxation,
            bound,
            estimate,
            depth,
            origin: None,
            estimates,
            unpriced_work,
            rounds: 0,
            near_ties: 0,
        }
    }

    pub fn child(&self, relaxation: Relaxation<'a>, estimate: f64) -> Self {
        Self::new(relaxation, self.bound, estimate, self.depth + 1)
    }

    pub fn round(&mut self, shared: &Shared<'_>, findings: &mut Findings) -> Verdict<'a> {
        if self.rounds > 2 * self.relaxation.context.tuning.most_rounds {
            return Verdict::Undecided;
        }
        match self.relaxation.solve() {
            Ok(work) => self.unpriced_work += work,
            Err(Failure::Unsolved) => return Verdict::Undecided,
            Err(Failure::Infeasible) => return farkas_pricing(&mut self.relaxation),
        }
        let (model, context) = (self.relaxation.model, self.relaxation.context);
        let (tuning, level) = (&context.tuning, self.depth.min(1));
        let (solution, cutoff) = (self.relaxation.solution(), model.cutoff(shared.cutoff));
        self.estimate = self.relaxation.estimate();
        findings
            .observations
            .extend(self.origin.take().map(|origin| origin.observe(self.estimate, cutoff)));
        let gap = cutoff as f64 - self.estimate;
        let gain = self.estimates.last().map_or(f64::INFINITY, |last| self.estimate - last);
        let is_stalled =
            model.budget().is_none() && (-1e-9 * gap..tuning.stalling_gain * gap).contains(&gain);
        let tails_off = self.tails_off(gap);
        let is_binding =
            |row: &&Constraint| row.dual > 0.0 && row.role == Role::Cut && row.cut.handles > 0;
        let binding = self.relaxation.constraints.iter().filter(is_binding);
        findings.cuts = binding.map(|row| Arc::clone(&row.cut)).collect();

        // An integral solution is separated, so that if it stands it is one cycle. But there may
        // be very many that are just over the budget, and cuts remove them one at a time.
        let is_integral = solution.iter().all(|&(_, value)| value > 1.0 - INTEGRAL);
        let (mut cuts, support) = (Vec::new(), &Support::new(model, &solution));
        let split = (!model.graph().is_symmetric()).then(|| support.on_vertices(model, &solution));
        let vertices = split.as_ref().unwrap_or(support);
        if is_integral && self.near_ties <= tuning.near_ties || gap >= 0.0 && !tails_off {
            let separator = Separator {
                model,
                solution: &solution,
                support,
                vertices,
                binding: &findings.cuts,
                shared,
                context,
                round: self.rounds + 1000 * self.depth,
                is_stalled,
            };
            let found = separator.separate();
            if found.has_subtours && level == 0 {
                // Tailing off is judged by the rounds in which every kind of cut was sought.
                self.estimates.drain(..self.estimates.len() - 1);
            }
            (cuts, findings.is_near_tie) = (found.cuts, found.is_near_tie);
            self.near_ties += usize::from(findings.is_near_tie);
        }
        let pricing_work = tuning.pricing_interval * Certificate::work(&self.relaxation) as f64;
        if !cuts.is_empty() && (self.unpriced_work as f64) < pricing_work {
            self.relaxation.drop_idle_cuts(tuning.cut_age);
            add_cuts(&mut self.relaxation, cuts);
            return Verdict::Open;
        }
        if is_integral || gap >= 0.0 {
            findings.solution = Some(solution);
        }
        if let Some(verdict) = self.price(cuts, is_integral, shared) {
            return verdict;
        }
        self.relaxation.drop_idle_cuts(1);
        self.relaxation.exchange(&[], &[]);
        // With nothing to branch on it holds one cycle, which is among its findings.
        let children = branch(self, vertices, shared, &mut findings.observations);
        children.map_or(Verdict::Pruned, Verdict::Branched)
    }

    /// Proves a bound, fixes and prices by it, and adds the cuts. `None` if that leaves the LP as it is.
    fn price(
        &mut self,
        cuts: Vec<Arc<Cut>>,
        is_integral: bool,
        shared: &Shared<'_>,
    ) -> Option<Verdict<'a>> {
        let (tuning, level) = (&self.relaxation.context.tuning, self.depth.min(1));
        let cutoff = self.relaxation.model.cutoff(shared.cutoff);
        let gap = cutoff as f64 - self.estimate;
        let mut certificate = Certificate::of_cost(&self.relaxation);
        (self.bound, self.unpriced_work) = (self.bound.max(certificate.bound()), 0);
        if self.bound > cutoff {
            return Some(Verdict::Pruned);
        }
        let relaxation = &mut self.relaxation;
        fix_by_reduced_cost(relaxation, &mut certificate, cutoff);

        // While cuts keep coming, only a large loss is worth new rows for all of them.
        let share = tuning.pricing_loss[if cuts.is_empty() { level } else { 2 }];
        let has_negative = certificate.outside.iter().any(|&reduced| reduced < 0.0);
        let mut entering = Vec::new();
        if has_negative && (is_integral || certificate.pricing_loss > share * gap) {
            let threshold = (tuning.entering_margin * gap).max(0.0) as f32;
            entering = pricing::entering(relaxation, &certificate, threshold);
        }
        if cuts.is_empty() && entering.is_empty() && !relaxation.violates_fixings() {
            return None;
        }
        // Columns leave only while cuts come, so that pricing alone cannot go round in circles.
        let mut leaving = Vec::new();
        if !cuts.is_empty() {
            leaving = pricing::leaving(relaxation, &certificate, shared.best);
            relaxation.drop_idle_cuts(tuning.cut_age);
        }
        let spare = (leaving.len() + relaxation.spare_columns()) as f64;
        if !entering.is_empty() || spare > tuning.spare_columns * relaxation.columns.len() as f64 {
            relaxation.exchange(&entering, &leaving);
        }
        add_cuts(relaxation, cuts);
        Some(Verdict::Open)
    }

    /// Notes the estimate, and says whether the last rounds closed too little of the gap.
    fn tails_off(&mut self, gap: f64) -> bool {
        let (tuning, level) = (&self.relaxation.context.tuning, self.depth.min(1));
        let fall = self.estimates.last().map_or(0.0, |last| (last - self.estimate).max(0.0));
        self.estimates.iter_mut().for_each(|earlier| *earlier -= fall);
        let earlier =
            self.estimates.iter().nth_back(tuning.tailing_rounds[level].saturating_sub(1));
        let is_slow = earlier
            .is_some_and(|earlier| self.estimate - earlier <= tuning.tailing_gain[level] * gap);
        self.estimates.push(self.estimate);
        self.rounds += 1;
        is_slow || self.rounds > tuning.most_rounds
    }
}

/// Proves that a relaxation is infeasible, or else gives it edges that may make it feasible.
fn farkas_pricing<'a>(relaxation: &mut Relaxation<'a>) -> Verdict<'a> {
    if relaxation.solve_for_infeasibility().is_err() {
        return Verdict::Undecided;
    }
    let certificate = Certificate::of_infeasibility(relaxation);
    if certificate.bound() > 0 {
        return Verdict::Pruned;
    }
    let entering = pricing::entering(relaxation, &certificate, 0.0);
    relaxation.exchange(&entering, &[]);
    if entering.is_empty() { Verdict::Undecided } else { Verdict::Open }
}
