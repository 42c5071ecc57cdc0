//! A proof from start to finish.

use std::time::Duration;

use tour_model::{Limits, Outcome};

use crate::context::Context;
use crate::form::{Form, short_cycles};
use crate::incumbent::Incumbent;
use crate::model::Model;
use crate::presolve::Presolved;
use crate::separation::Pool;
use crate::tree::Tree;
use crate::{BranchAndCut, MAX_NODES};

/// The best cycle, and a bound on the form's cost.
pub(crate) fn solve(form: Form<'_>, request: BranchAndCut<'_>, limits: &Limits) -> Outcome<i64> {
    let BranchAndCut { backend, start, repair, work: allowance, tuning } = request;
    let limits = limits.reserving(last_round(form.size()));
    let context = &Context { backend, tuning, limits, allowance, ..Context::default() };
    let mut incumbent = Incumbent::new(form, repair, &context.limits);
    start.into_iter().for_each(|cycle| incumbent.offer(&cycle));
    if form.size() > MAX_NODES {
        return incumbent.outcome(Some(form.cost_range().0));
    }
    let presolved = Presolved::new(form, &context.limits);
    let model = Model::new(&presolved);
    for cycle in short_cycles(model.depot(), model.size()) {
        incumbent.offer(&presolved.expand(&cycle));
    }

    let mut pool = Pool::default();
    let mut tree = Tree::new(model, &incumbent, context);
    let mut quota_search = QuotaSearch::default();
    while !context.is_spent() {
        let (work, near_ties) = (context.work(), tree.near_ties);
        if !tree.step(&mut pool, &mut incumbent) {
            break;
        }
        if tree.near_ties > near_ties.max(context.tuning.near_ties)
            && quota_search.proves(model, context.work() - work, &mut pool, &mut incumbent, context)
        {
            return incumbent.outcome(Some(i64::MAX));
        }
    }
    incumbent.outcome(Some(tree.bound()))
}

/// A second tree, for when the best prize hangs on routes that are just over the budget.
///
/// An LP holds the budget only to its tolerance, so it cannot rule those out. This tree looks for
/// the shortest cycle that beats the incumbent's prize, and there the budget is the cutoff, which
/// the safe bound meets exactly.
#[derive(Default)]
struct QuotaSearch<'a> {
    tree: Option<(i64, Tree<'a>)>,
    /// The work that it may yet take.
    credit: i64,
}

impl<'a> QuotaSearch<'a> {
    /// Goes on for a multiple of the work that near ties took, and says whether the incumbent is optimal.
    fn proves(
        &mut self,
        model: Model<'a>,
        work: u64,
        pool: &mut Pool,
        incumbent: &mut Incumbent<'_>,
        context: &'a Context,
    ) -> bool {
        self.credit += 4 * work as i64;
        while self.credit > 0 && !context.is_spent() {
            let (quota, work) = (-incumbent.cutoff(), context.work());
            let model = Model { quota: Some(quota), ..model };
            self.tree.take_if(|(old, _)| *old != quota);
            let (_, tree) =
                self.tree.get_or_insert_with(|| (quota, Tree::new(model, incumbent, context)));
            if !tree.step(pool, incumbent) {
                return tree.bound() > model.cost_range().1;
            }
            self.credit -= (context.work() - work) as i64;
        }
        false
    }
}

/// About what a pass over the edges and a round of cuts take. Neither is cut short by a deadline.
fn last_round(size: usize) -> Duration {
    Duration::from_nanos((8 * size.min(MAX_NODES).pow(2) + 100_000 * size.min(400)) as u64)
}
