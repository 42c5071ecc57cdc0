//! Fitting a route to the hard budget: trim it, fill it, and trade nodes while the prize rises.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tour_model::{Distance, Prize};

use super::walker::{Slot, Walker};
use crate::tour::Cycle;

/// The most pairs of a node and an arc that one look at remote nodes may try.
const REMOTE_PAIRS: usize = 100_000;
/// Each round of filling or trading is a pass over the route, so a long one gets few: this many,
/// and as many more as pass over so many nodes.
const LEAST_ROUNDS: usize = 3;
const ROUND_NODES: usize = 10_000;
/// With so many nodes for each on the route, it is quicker to look outward from the route.
const FRINGE_RATIO: usize = 8;
/// Up to this many nodes, a route is always searched in full for a place.
const SHORT_ROUTE: usize = 12;

/// Prize for each step of length, as a key that sorts. What costs nothing comes top.
fn yield_of(prize: Prize, length: Distance) -> u64 {
    if length <= Distance::ZERO { u64::MAX } else { (prize.0 as f64 / length.0 as f64).to_bits() }
}

impl Walker<'_> {
    /// Brings the route within the budget and leaves no room that a node could use. Returns
    /// whether it fits, which it may not if the required nodes are in a poor order.
    pub fn fit(&mut self) -> bool {
        self.shorten();
        self.trim();
        self.shorten();
        let fits = self.slack() >= Distance::ZERO;
        for _ in 0..LEAST_ROUNDS + ROUND_NODES / self.ring.len() {
            if !fits || self.limits.is_reached() || !(self.fill() || self.trade()) {
                break;
            }
            self.shorten();
        }
        self.rest();
        fits
    }

    /// Drops the nodes that yield nothing, and then those that yield least until the route fits or
    /// only required ones are left.
    fn trim(&mut self) {
        let entry = |walker: &Self, node: usize| {
            let key =
                || Reverse((yield_of(walker.terrain.prizes[node], walker.saving(node)), node));
            (walker.ring.contains(node) && !walker.terrain.required[node]).then(key)
        };
        let mut heap: BinaryHeap<_> = self.nodes().filter_map(|node| entry(self, node)).collect();
        self.work += self.ring.len() as u64 / 8;
        while let Some(top @ Reverse((worth, node))) = heap.pop() {
            if worth > 0 && self.slack() >= Distance::ZERO {
                break;
            }
            if entry(self, node) == Some(top) {
                let beside = [self.ring.previous(node), self.ring.next(node)];
                self.remove(node);
                heap.extend(beside.into_iter().filter_map(|node| entry(self, node)));
            }
        }
    }

    /// Adds the nodes that yield most while any fits; returns whether one did.
    pub fn fill(&mut self) -> bool {
        let (before, offers) = (self.ring.len(), self.offers());
        let entry = |walker: &Self, node: usize, slot: Slot| {
            let prize = walker.terrain.prizes[node];
            let is_wanted = prize > Prize::ZERO || slot.cost < Distance::ZERO;
            (is_wanted && slot.cost <= walker.slack())
                .then(|| (yield_of(prize, slot.cost), Reverse(slot), node))
        };
        let mut heap: BinaryHeap<_> =
            offers.into_iter().filter_map(|(slot, node)| entry(self, node, slot)).collect();
        while let Some((_, Reverse(slot), node)) = heap.pop() {
            if self.ring.contains(node) || slot.cost > self.slack() {
                continue;
            }
            if self.slot_after(node, slot.after) != Some(slot) {
                let slot = self.nearby_slot(node);
                heap.extend(slot.and_then(|slot| entry(self, node, slot)));
                continue;
            }
            self.insert(node, slot);
            self.work += 4;
            for near in self.terrain.outward.of(node).iter().map(|near| near.node()) {
                if !self.ring.contains(near) {
                    let slots = [slot.after, node].map(|after| self.slot_after(near, after));
                    let slot = slots.into_iter().flatten().min();
                    heap.extend(slot.and_then(|slot| entry(self, near, slot)));
                }
            }
            if self.ring.len().is_multiple_of(1024) && self.limits.is_reached() {
                break;
            }
        }
        if self.terrain.is_sparse && self.ring.len() == before {
            self.fill_by_bypasses();
        }
        self.ring.len() > before
    }

    /// A cheap place for each node that is off the route and within its sight.
    fn offers(&mut self) -> Vec<(Slot, usize)> {
        let (size, len) = (self.terrain.size(), self.ring.len());
        // With much slack the route may have used up its cluster, so it looks further afield.
        let looks_afield = len <= SHORT_ROUTE
            || (self.slack() * 16 > self.totals.length && !self.terrain.is_sparse);
        let mut offers = Vec::new();
        let pairs = (size - len) * len;
        if !looks_afield || pairs > REMOTE_PAIRS {
            for node in self.fringe() {
                offers.extend(self.nearby_slot(node).map(|slot| (slot, node)));
            }
        }
        if looks_afield {
            let stride = pairs.div_ceil(REMOTE_PAIRS).max(1);
            for node in (len % stride..size).step_by(stride) {
                if !self.ring.contains(node) {
                    offers.extend(self.best_slot(node).map(|slot| (slot, node)));
                }
            }
        }
        offers
    }

    /// The outsiders that the route lists, or all of them where that is no slower to work through.
    pub fn fringe(&self) -> Vec<usize> {
        let is_off = |&node: &usize| !self.ring.contains(node);
        if self.terrain.size() <= FRINGE_RATIO * self.ring.len() && !self.terrain.is_sparse {
            return (0..self.terrain.size()).filter(is_off).collect();
        }
        let listed = self.nodes().flat_map(|node| self.terrain.outward.of(node));
        let mut fringe: Vec<usize> = listed.map(|near| near.node()).filter(is_off).collect();
        fringe.sort_unstable();
        fringe.dedup();
        fringe
    }

    /// Makes the best exchange of one node for another anywhere; returns whether any gains.
    fn trade(&mut self) -> bool {
        let (terrain, offers) = (self.terrain, self.offers());
        let optional = self.nodes().filter(|&node| !terrain.required[node]);
        let mut leavers: Vec<_> = optional.map(|node| (Reverse(self.saving(node)), node)).collect();
        leavers.sort_unstable();
        self.work += leavers.len() as u64 / 4;
        // Among the nodes that save at least as much as each, the poorest.
        let mut poorest = leavers.clone();
        for at in 1..poorest.len() {
            if terrain.prizes[poorest[at - 1].1] <= terrain.prizes[poorest[at].1] {
                poorest[at] = poorest[at - 1];
            }
        }
        let (mut best, mut best_totals) = (None, self.totals);
        for (slot, node) in offers {
            let needed = slot.cost - self.slack();
            let enough = leavers.partition_point(|&(Reverse(saving), _)| saving >= needed);
            let apart = enough.checked_sub(1).map(|last| poorest[last]);
            let ends = [slot.after, self.ring.next(slot.after)];
            let apart = apart
                .filter(|(_, leaver)| !ends.contains(leaver))
                .map(|(Reverse(saving), leaver)| (leaver, slot.cost - saving));
            let in_place = ends.into_iter().filter(|&end| !terrain.required[end]).map(|end| {
                let (from, to) = (self.ring.previous(end), self.ring.next(end));
                (end, self.detour(from, node, to) - self.saving(end))
            });
            for (leaver, cost) in in_place.chain(apart) {
                let totals = self.totals.plus(terrain.prizes[node] - terrain.prizes[leaver], cost);
                if cost <= self.slack() && totals.beats(best_totals) {
                    (best, best_totals) = (Some((node, slot, leaver)), totals);
                }
            }
        }
        let Some((node, slot, leaver)) = best else { return false };
        self.insert(node, slot);
        self.remove(leaver);
        debug_assert_eq!(self.totals, best_totals);
        true
    }
}
