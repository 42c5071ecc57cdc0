//! The tree of subproblems, explored best first while memory lasts.

use std::time::Duration;

use tour_model::{Limits, Outcome, Progress};

use crate::bounding::{Subproblem, Verdict};
use crate::branching::{Brancher, Split};
use crate::incumbent::Incumbent;
use crate::model::Model;
use crate::separation::Separator;
use crate::workshop::Workshop;
use crate::{BranchAndCut, MAX_NODES, pricing};

/// The bytes that waiting subproblems may hold. Near this they drop the solver's state,
/// and beyond it the deepest goes first, so that their number stops growing.
const MEMORY: usize = 400 << 20;

/// After this many numerical failures, a subproblem that meets another is given up.
const MOST_FAILURES: usize = 50;

/// About what a pass over the edges takes for each. A pass is not cut short, so time is kept for one.
const PASS_PER_EDGE: Duration = Duration::from_nanos(16);

/// Likewise for a round of cuts or a change to the program. Past so many nodes, few runs get that far.
const ROUND_PER_NODE: Duration = Duration::from_micros(200);
const ROUND_NODES: usize = 400;

struct Tree<'a> {
    model: Model<'a>,
    workshop: Workshop<'a>,
    incumbent: Incumbent<'a>,
    waiting: Vec<Subproblem<'a>>,
    /// The least bound of what could be neither closed nor split.
    undecided: i64,
    failures: usize,
}

/// The best cycle, and a bound on the model's cost.
pub(crate) fn explore(
    model: Model<'_>,
    request: BranchAndCut<'_>,
    limits: &Limits,
) -> Outcome<i64> {
    let edges = model.size().min(MAX_NODES).pow(2) / 2;
    let round = ROUND_PER_NODE * model.size().min(ROUND_NODES) as u32;
    let limits = &limits.reserving(PASS_PER_EDGE * edges as u32 + round);
    let mut incumbent = Incumbent::new(model, request.repair, limits);
    request.start.into_iter().chain(model.short_cycles()).for_each(|cycle| incumbent.offer(&cycle));
    let workshop = Workshop::new(request.backend, limits, request.work);
    let mut tree =
        Tree { model, workshop, incumbent, waiting: Vec::new(), undecided: i64::MAX, failures: 0 };
    tree.plant();
    tree.grow();
    tree.outcome()
}

impl<'a> Tree<'a> {
    fn plant(&mut self) {
        let (model, bound) = (self.model, self.model.cost_range().0);
        if model.size() < 3 || bound > self.incumbent.ceiling() {
            return;
        }
        let edges = (model.size() <= MAX_NODES).then(|| model.usable_edges(self.workshop.limits));
        let Some(edges) = edges.flatten() else {
            self.undecided = bound;
            return;
        };
        let root = pricing::root(model, edges, self.incumbent.cycle().unwrap_or_default());
        let estimate = bound as f64;
        self.waiting.extend(root.map(|relaxation| Subproblem {
            relaxation,
            bound,
            estimate,
            depth: 0,
        }));
    }

    fn grow(&mut self) {
        let (mut separator, mut brancher) = (Separator::default(), Brancher::default());
        let mut reported = i64::MIN;
        while !self.workshop.is_over() {
            let ceiling = self.incumbent.ceiling();
            self.waiting.retain(|waiting| waiting.bound <= ceiling);
            let held: usize = self.waiting.iter().map(|waiting| waiting.relaxation.bytes()).sum();
            let has_memory = held < MEMORY;
            let Some(mut subproblem) = self.take_next(has_memory) else { return };

            let (model, limits, elsewhere) = (self.model, self.workshop.limits, self.bound());
            let on_bound = |bound: i64| {
                if bound.min(elsewhere) > reported {
                    reported = bound.min(elsewhere);
                    limits.report(Progress::Bound(model.user_value(reported)));
                }
            };
            let verdict =
                subproblem.tighten(&mut separator, &mut self.incumbent, &self.workshop, on_bound);
            let relaxation = &mut subproblem.relaxation;
            let split = match verdict {
                Verdict::Closed => continue,
                // With nothing to split on it holds one cycle, which has been offered.
                Verdict::Split => {
                    brancher.choose(relaxation, self.incumbent.ceiling(), &self.workshop)
                }
                Verdict::Undecided => self.split_blindly(&subproblem),
            };
            if let Some(split) = split {
                self.split(subproblem, &split, held < MEMORY * 3 / 4);
            }
        }
    }

    /// The halves of a program that the solver failed on are other programs, which it may solve.
    fn split_blindly(&mut self, subproblem: &Subproblem<'_>) -> Option<Split> {
        self.failures += 1;
        let column = subproblem.relaxation.fixings.iter().rposition(Option::is_none);
        let column = column.filter(|_| self.failures <= MOST_FAILURES);
        if column.is_none() {
            self.undecided = self.undecided.min(subproblem.bound);
        }
        column.map(|column| Split { column, estimates: [subproblem.estimate; 2] })
    }

    fn take_next(&mut self, has_memory: bool) -> Option<Subproblem<'a>> {
        let rank = |at: usize| {
            if has_memory { self.waiting[at].estimate } else { -(self.waiting[at].depth as f64) }
        };
        let next = (0..self.waiting.len()).rev().min_by(|&a, &b| rank(a).total_cmp(&rank(b)))?;
        Some(self.waiting.swap_remove(next))
    }

    fn split(&mut self, parent: Subproblem<'a>, split: &Split, keeps_state: bool) {
        // The half that goes first inherits the solver's state in any case.
        let mut relaxations = [parent.relaxation.fork(keeps_state), parent.relaxation];
        let better = usize::from(split.estimates[1] <= split.estimates[0]);
        relaxations.swap(1, better);
        for (side, mut relaxation) in relaxations.into_iter().enumerate() {
            relaxation.fixings[split.column] = Some(side == 1);
            relaxation.close_off_skipped_nodes();
            let (bound, estimate, depth) = (parent.bound, split.estimates[side], parent.depth + 1);
            self.waiting.push(Subproblem { relaxation, bound, estimate, depth });
        }
    }

    /// The least cost that a cycle can have, the subproblem in hand aside.
    fn bound(&self) -> i64 {
        let open = self.waiting.iter().map(|waiting| waiting.bound);
        open.chain(self.incumbent.cost()).fold(self.undecided, i64::min)
    }

    fn outcome(self) -> Outcome<i64> {
        let bound = self.bound();
        if bound > self.incumbent.ceiling() {
            return self.incumbent.proved();
        }
        let cycle = self.incumbent.cycle().map(<[usize]>::to_vec);
        Outcome {
            bound: Some(bound),
            ..Outcome::unproved(cycle, self.workshop.limits.stop_reason())
        }
    }
}
