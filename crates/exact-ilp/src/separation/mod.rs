//! Finding cuts that a fractional solution violates.

mod blossoms;
mod budget;
mod comb;
mod flow;
mod subtours;
mod support;

use std::collections::BTreeMap;
use std::rc::Rc;

use tour_model::derive_seed;

use crate::cut::Cut;
use crate::model::Model;
use crate::relaxation::{Relaxation, VIOLATED};
use crate::rounding;
use crate::workshop::Workshop;
use support::Support;

/// The most cuts that the pool keeps. The longest unused go first.
const POOL_SIZE: usize = 1500;

/// Finds cuts, and pools those that were hard to find for use in other subproblems.
#[derive(Default)]
pub(crate) struct Separator {
    /// Each cut with the last round in which it was violated.
    pool: BTreeMap<Rc<Cut>, u64>,
    round: u64,
}

impl Separator {
    /// Cuts for the cycles that cost at most `ceiling`, the most violated first.
    pub fn separate(
        &mut self,
        relaxation: &Relaxation<'_>,
        ceiling: i64,
        workshop: &Workshop<'_>,
    ) -> Vec<Rc<Cut>> {
        self.round += 1;
        let model = relaxation.model;
        let support = Support::new(model, relaxation.solution());
        let mut cuts = subtours::subtour_cuts(model, &support);
        cuts.extend(subtours::edge_cuts(model, &support));
        if let Model::Budget(form) = model {
            if 1.0 > 0.0 {
                cuts.extend(budget::prize_cuts(form, &support, -ceiling));
            }
            if 1.0 > 0.0 {
                cuts.extend(budget::cover_cut(form, &support));
                let cycle = rounding::sequence(model, relaxation.solution(), 0.5);
                cuts.extend(budget::cycle_cover_cut(form, &cycle));
            }
        }
        let rate = |cut: Rc<Cut>| Some((support.violation(&cut), cut)).filter(|r| r.0 > VIOLATED);
        let mut found: Vec<_> = cuts.into_iter().map(Rc::new).filter_map(rate).collect();
        workshop.charge(2000 * model.size() as u64);

        if found.iter().filter(|(violation, _)| *violation > 0.5).count() < 3 {
            let combs = self.combs(relaxation, &support, workshop);
            for (violation, comb) in combs.into_iter().filter_map(rate) {
                self.pool.insert(comb.clone(), self.round);
                found.push((violation, comb));
            }
            self.trim_pool();
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        found.dedup_by(|a, b| a.1 == b.1);
        found.truncate(20 + (0.5 * model.size() as f64) as usize);
        found.into_iter().map(|(_, cut)| cut).collect()
    }

    /// Combs from the pool, from those in the program, and from blossoms in shrunk graphs.
    fn combs(
        &self,
        relaxation: &Relaxation<'_>,
        support: &Support,
        workshop: &Workshop<'_>,
    ) -> Vec<Rc<Cut>> {
        let (mut combs, mut near) = (Vec::new(), Vec::new());
        for comb in self.pool.keys() {
            match support.violation(comb) {
                violation if violation > VIOLATED => combs.push(comb.clone()),
                violation if violation > -0.3 => near.push((violation, comb)),
                _ => {}
            }
        }
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.truncate(50);
        let tighten =
            |(_, comb): &(f64, &Rc<Cut>)| comb::tightened(support, &comb.sets[0], &comb.sets[1..]);
        combs.extend(near.iter().filter_map(tighten).map(Rc::new));
        let mut tightenings = near.len();

        let mut drafts = Vec::new();
        let ceiling = 1.3;
        {
            drafts.extend(blossoms::blossoms(support, ceiling));
            for attempt in 0..2 {
                let mut graph = None;
                for level in 0..3 {
                    let finer: &Support = graph.as_ref().unwrap_or(support);
                    let is_chosen = |edge: (usize, usize, f64)| {
                        let identity = [attempt, level, edge.0 as u64, edge.1 as u64];
                        let share = if attempt % 2 == 0 { 1.0 } else { 0.8 };
                        finer.is_heavy(edge, share) && derive_seed(self.round, &identity) % 4 != 0
                    };
                    let coarser = finer.shrunk(is_chosen);
                    drafts.extend(blossoms::blossoms(&coarser, ceiling));
                    graph = Some(coarser);
                }
            }
        };
        tightenings += drafts.len();
        let tighten = |draft: &comb::Comb| comb::tightened(support, &draft.handle, &draft.teeth);
        combs.extend(drafts.iter().filter_map(tighten).map(Rc::new));
        let size = relaxation.model.size();
        workshop.charge((size * (5000 + 3 * self.pool.len() + 100 * tightenings)) as u64);
        combs
    }

    fn trim_pool(&mut self) {
        if self.pool.len() > POOL_SIZE {
            let mut rounds: Vec<u64> = self.pool.values().copied().collect();
            let oldest_kept = *rounds.select_nth_unstable(POOL_SIZE / 4).1;
            self.pool.retain(|_, round| *round > oldest_kept);
        }
    }
}
