//! The cut pool: combs and domino-parity cuts are kept for other subproblems, since they are the
//! hardest to find.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::support::Support;
use crate::context::Context;
use crate::cut::Cut;

/// The fewest cuts that are worth a task of their own.
const TASK_CUTS: usize = 128;

#[derive(Default)]
pub(crate) struct Pool {
    /// Each cut with the last round in which it held an LP up.
    cuts: BTreeMap<Arc<Cut>, u64>,
    round: u64,
}

impl Pool {
    /// Takes the cuts of a round. If there are then more than `most`, the longest unused go.
    pub fn add(&mut self, cuts: Vec<Arc<Cut>>, most: usize) {
        self.round += 1;
        self.cuts.extend(cuts.into_iter().map(|cut| (cut, self.round)));
        if self.cuts.len() > most {
            let mut rounds: Vec<u64> = self.cuts.values().copied().collect();
            rounds.sort_unstable();
            self.cuts.retain(|_, round| *round > rounds[most / 4]);
        }
    }

    /// The cuts with less than so much slack, each with its violation, the most violated first.
    pub(super) fn near(
        &self,
        support: &Support,
        slack: f64,
        context: &Context,
    ) -> Vec<(f64, &Arc<Cut>)> {
        let cuts: Vec<_> = self.cuts.keys().collect();
        context.charge(8 * cuts.iter().map(|cut| cut.len()).sum::<usize>());
        let rated = cuts.into_par_iter().with_min_len(TASK_CUTS);
        let rated = rated.map_init(|| support.gauge(), |violation, cut| (violation(cut), cut));
        let mut near: Vec<_> = rated.filter(|&(violation, _)| violation > -slack).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near
    }
}
