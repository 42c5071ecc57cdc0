//! Local search under a tariff: add, replace and drop nodes, and reorder, while the score rises.

use tour_model::{Distance, Prize};

use super::tariff::{Tariff, Totals};
use super::walker::Walker;
use crate::tour::Cycle;

/// The longest run of nodes that one move drops.
const LONGEST_DROP: usize = 3;

/// Bringing `node` in after `after`, perhaps in the place of another.
#[derive(Clone, Copy, Debug)]
struct Addition {
    node: usize,
    after: usize,
    replaced: Option<usize>,
    totals: Totals,
}

impl Walker<'_> {
    /// Improves the route around its woken nodes until none is awake.
    pub fn descend(&mut self, tariff: &Tariff) {
        let mut batch = std::mem::take(&mut self.scratch);
        loop {
            self.shorten();
            self.take_woken(&mut batch);
            if batch.is_empty() || (batch.len() > 256 && self.limits.is_reached()) {
                break;
            }
            // Adding comes first: a node that a kick forced in may only pay with company.
            let mut at = 0;
            while let Some(&node) = batch.get(at) {
                at += 1;
                if self.ring.contains(node) {
                    batch.extend(self.add_beside(node, tariff));
                }
            }
            for &node in &batch {
                if self.ring.contains(node) && !self.drop_from(node, true, tariff) {
                    self.drop_from(node, false, tariff);
                }
            }
            self.work += batch.len() as u64;
        }
        self.scratch = batch;
    }

    /// Brings in the best of a node's neighbours, if any pays, and returns it.
    fn add_beside(&mut self, node: usize, tariff: &Tariff) -> Option<usize> {
        let (terrain, slope) = (self.terrain, tariff.slope(self.totals.length));
        let (mut best, mut best_gain) = (None, 0.0);
        let hub = self.graph.hub();
        for forward in [true, false] {
            let weight =
                |a, b| if forward { self.graph.weight(a, b) } else { self.graph.weight(b, a) };
            let near = terrain.near(node, forward).iter();
            let mut outsiders = near.filter(|near| !self.ring.contains(near.node())).peekable();
            let first = self.ring.beside(node, forward);
            let (from, to) = if forward { (node, first) } else { (first, node) };
            if outsiders.peek().is_none() || !self.is_open(from, to) {
                continue;
            }
            let second = self.ring.beside(first, forward);
            let one_arc = weight(node, first);
            let two_arcs = one_arc + weight(first, second);
            let may_replace = !terrain.required[first] && first != node;
            for outsider in outsiders {
                let (newcomer, prize) = (outsider.node(), terrain.prizes[outsider.node()]);
                let mut weigh = |prize: Prize, end: usize, arcs: Distance, after, replaced| {
                    let gain = |cost: Distance| prize.0 as f64 - slope * cost.0 as f64;
                    // A newcomer that is nearer to the other end is seen from there.
                    let least = if Some(end) == hub { Distance::ZERO } else { outsider.weight() };
                    if gain(outsider.weight() + least - arcs) > best_gain {
                        let cost = outsider.weight() + weight(newcomer, end) - arcs;
                        if gain(cost) > best_gain {
                            let totals = self.totals.plus(prize, cost);
                            best_gain = gain(cost);
                            best = Some(Addition { node: newcomer, after, replaced, totals });
                        }
                    }
                };
                weigh(prize, first, one_arc, from, None);
                if may_replace {
                    let after = if forward { node } else { second };
                    weigh(prize - terrain.prizes[first], second, two_arcs, after, Some(first));
                }
            }
        }
        let best = best.filter(|best| tariff.score(best.totals) > tariff.score(self.totals))?;
        let slot = self.slot_after(best.node, best.after)?;
        self.insert(best.node, slot);
        if let Some(replaced) = best.replaced {
            self.remove(replaced);
        }
        debug_assert_eq!(self.totals, best.totals);
        Some(best.node)
    }

    /// Drops the run of nodes, from `first` on, that pays least, if it does not pay.
    fn drop_from(&mut self, first: usize, forward: bool, tariff: &Tariff) -> bool {
        let weight = |a, b| if forward { self.graph.weight(a, b) } else { self.graph.weight(b, a) };
        let (kept, slope) = (self.ring.beside(first, !forward), tariff.slope(self.totals.length));
        let (mut last, mut prize, mut length) = (first, Prize::ZERO, weight(kept, first));
        let (mut best, mut best_gain) = (None, 0.0);
        for count in 1..=LONGEST_DROP {
            if self.terrain.required[last] {
                break;
            }
            let beyond = self.ring.beside(last, forward);
            prize += self.terrain.prizes[last];
            length += weight(last, beyond);
            let gain = |saving: Distance| slope * saving.0 as f64 - prize.0 as f64;
            if gain(length) > best_gain {
                let saving = length - weight(kept, beyond);
                if gain(saving) > best_gain {
                    best = Some((count, self.totals.plus(-prize, -saving)));
                    best_gain = gain(saving);
                }
            }
            last = beyond;
        }
        let pays =
            |&(_, totals): &(usize, Totals)| tariff.score(totals) > tariff.score(self.totals);
        let Some((count, totals)) = best.filter(pays) else { return false };
        for _ in 0..count {
            self.remove(self.ring.beside(kept, forward));
        }
        debug_assert_eq!(self.totals, totals);
        true
    }
}
