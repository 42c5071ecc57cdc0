//! The branch-and-cut tree search (Padberg and Rinaldi 1991): best estimate first, and depth first
//! once memory runs short.
//!
//! A fixed number of subproblems are active. In a step each takes one round, on any thread, and
//! their findings are joined in order. So the search is the same on any number of threads.

use std::collections::BTreeMap;

use rayon::prelude::*;
use tour_model::Progress;

use crate::branching::{PseudoCosts, branch_on_any};
use crate::clusters::clusters;
use crate::context::Context;
use crate::cut::NodeSet;
use crate::incumbent::Incumbent;
use crate::model::Model;
use crate::pricing;
use crate::separation::Pool;
use crate::subproblem::{Findings, Shared, Subproblem, Verdict};

/// After this many failures of the LP solver, a subproblem that meets another is given up.
const MOST_FAILURES: usize = 50;

pub(crate) struct Tree<'a> {
    model: Model<'a>,
    context: &'a Context,
    active: Vec<Subproblem<'a>>,
    waiting: Queue<'a>,
    pseudo_costs: PseudoCosts,
    clusters: Vec<NodeSet>,
    /// The least bound of the subproblems that were given up.
    abandoned: i64,
    reported: i64,
    failures: usize,
    /// How many solutions were all but a better route, which was just over the budget.
    pub near_ties: usize,
}

impl<'a> Tree<'a> {
    /// A tree of the root alone, or of nothing if no cycle can beat the incumbent.
    pub fn new(model: Model<'a>, incumbent: &Incumbent<'_>, context: &'a Context) -> Self {
        let (bound, mut active, mut abandoned) = (model.cost_range().0, Vec::new(), i64::MAX);
        if model.size() >= 3 && bound <= model.cutoff(incumbent.cutoff()) {
            let best = model.presolved.contract(incumbent.cycle().unwrap_or_default());
            match model.usable_edges(&context.limits) {
                None => abandoned = bound,
                Some(edges) => active.extend(
                    pricing::root(model, edges, &best, context)
                        .map(|relaxation| Subproblem::new(relaxation, bound, bound as f64, 0)),
                ),
            }
        }
        Self {
            model,
            context,
            active,
            waiting: Queue::default(),
            pseudo_costs: PseudoCosts::default(),
            clusters: model
                .budget()
                .map_or(Vec::new(), |_| clusters(model.graph(), context.tuning.cluster_separation)),
            abandoned,
            reported: i64::MIN,
            failures: 0,
            near_ties: 0,
        }
    }

    /// Gives each active subproblem a round. Says whether there was any.
    pub fn step(&mut self, pool: &mut Pool, incumbent: &mut Incumbent<'_>) -> bool {
        let (tuning, cutoff) = (&self.context.tuning, self.model.cutoff(incumbent.cutoff()));
        self.active.retain(|subproblem| subproblem.bound <= cutoff);
        while self.active.len() < tuning.active_subproblems.max(1) {
            let Some(next) = self.waiting.pop() else { break };
            self.active.extend((next.bound <= cutoff).then_some(next));
        }
        if self.active.is_empty() {
            return false;
        }

        let best = &self.model.presolved.contract(incumbent.cycle().unwrap_or_default());
        let shared = Shared {
            pool,
            pseudo_costs: &self.pseudo_costs,
            cutoff: incumbent.cutoff(),
            best,
            clusters: &self.clusters,
        };
        let round = |subproblem: &mut Subproblem<'a>| {
            let mut findings = Findings::default();
            (subproblem.round(&shared, &mut findings), findings)
        };
        let results: Vec<_> = self.active.par_iter_mut().with_max_len(1).map(round).collect();

        for (subproblem, (verdict, findings)) in
            std::mem::take(&mut self.active).into_iter().zip(results)
        {
            pool.add(findings.cuts, tuning.pool_size);
            findings.observations.into_iter().for_each(|seen| self.pseudo_costs.record(seen));
            self.near_ties += usize::from(findings.is_near_tie);
            if let Some(solution) = findings.solution {
                incumbent.round(self.model, &solution, self.context);
            }
            let children = match verdict {
                Verdict::Open => {
                    self.active.push(subproblem);
                    None
                }
                Verdict::Pruned => None,
                Verdict::Branched(children) => Some(children),
                Verdict::Undecided => self.recover(&subproblem),
            };
            for child in children.into_iter().flat_map(|children| *children) {
                self.waiting.push(child, tuning.memory);
            }
        }
        let bound = self.bound().min(incumbent.cost().unwrap_or(i64::MAX));
        if self.model.quota.is_none() && bound > self.reported && bound < i64::MAX {
            self.reported = bound;
            self.context
                .limits
                .report(Progress::Bound(self.model.presolved.form.user_value(bound)));
        }
        true
    }

    fn recover(&mut self, subproblem: &Subproblem<'a>) -> Option<Box<[Subproblem<'a>; 2]>> {
        self.failures += 1;
        let children = branch_on_any(subproblem).filter(|_| self.failures <= MOST_FAILURES);
        if children.is_none() {
            self.abandoned = self.abandoned.min(subproblem.bound);
        }
        children
    }

    /// The least cost of a cycle that beats the incumbent.
    pub fn bound(&self) -> i64 {
        let bounds = self.active.iter().map(|subproblem| subproblem.bound);
        bounds.chain(self.waiting.least_bound()).fold(self.abandoned, i64::min)
    }
}

/// The subproblems that wait for their turn.
#[derive(Default)]
struct Queue<'a> {
    /// By estimate, and the latest first. Those that came when memory was short have no estimate.
    by_turn: BTreeMap<(Option<i64>, i64), Subproblem<'a>>,
    /// How many have each bound.
    bounds: BTreeMap<i64, usize>,
    pushes: i64,
    bytes: usize,
}

impl<'a> Queue<'a> {
    fn push(&mut self, mut subproblem: Subproblem<'a>, memory: usize) {
        subproblem.relaxation.forget_rows();
        self.bytes += subproblem.relaxation.bytes();
        self.pushes += 1;
        *self.bounds.entry(subproblem.bound).or_default() += 1;
        // Prizes are small numbers, so the fraction counts.
        let estimate = (self.bytes < memory).then_some((16.0 * subproblem.estimate) as i64);
        self.by_turn.insert((estimate, -self.pushes), subproblem);
    }

    fn pop(&mut self) -> Option<Subproblem<'a>> {
        let (_, subproblem) = self.by_turn.pop_first()?;
        self.bytes -= subproblem.relaxation.bytes();
        let count = self.bounds.get_mut(&subproblem.bound)?;
        *count -= 1;
        if *count == 0 {
            self.bounds.remove(&subproblem.bound);
        }
        Some(subproblem)
    }

    fn least_bound(&self) -> Option<i64> {
        self.bounds.keys().next().copied()
    }
}
