//! Random changes that shake one part of a route out of its local optimum.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use tour_model::{Distance, Random};

use super::tariff::Tariff;
use super::walker::Walker;
use crate::tour::Cycle;

/// A size from 1 to `most`, with a chance that falls as its square, so that large kicks take no
/// more time than small ones.
fn kick_size(least: f64, most: usize, random: &mut Random) -> usize {
    ((least / (1.0 - random.random::<f64>())) as usize).clamp(1, most.max(1))
}

impl Walker<'_> {
    /// Changes the route near `centre`, which is on it, and wakes what it changed.
    pub fn kick(&mut self, centre: usize, tariff: &Tariff, random: &mut Random) {
        let most = (self.ring.len() / 3).clamp(3, 200);
        let pick = random.random::<f64>() * (1.0 + 1.0 + 1.0 + 0.1);
        if pick < 1.0 {
            self.cut(centre, kick_size(2.0, most, random), random.random());
        } else if pick < 1.0 + 1.0 {
            self.rebuild(centre, 2 + kick_size(4.0, most.min(30), random), tariff, random);
        } else if pick < 1.0 + 1.0 + 1.0
            && let Some(seed) = self.outsider_near(centre, random)
        {
            self.grow(seed, kick_size(1.5, most, random), random);
        } else if pick < 1.0 + 1.0 + 1.0 {
            self.rebuild(centre, 2 + kick_size(4.0, most.min(30), random), tariff, random);
        } else {
            let seed = random.random_range(0..self.terrain.size());
            self.grow(seed, kick_size(4.0, most, random), random);
        }
    }

    /// A random node of the route.
    pub fn insider(&self, random: &mut Random) -> usize {
        let (size, len) = (self.terrain.size(), self.ring.len());
        if len * len < size {
            return self.nodes().nth(random.random_range(0..len)).unwrap_or(self.terrain.depot);
        }
        let mut draws = std::iter::repeat_with(|| random.random_range(0..size));
        draws.find(|&node| self.ring.contains(node)).unwrap_or(self.terrain.depot)
    }

    /// Where a short random walk from `node` ends, if that is off the route.
    fn outsider_near(&self, mut node: usize, random: &mut Random) -> Option<usize> {
        for _ in 0..8 {
            node = self.terrain.outward.of(node).choose(random)?.node();
            if !self.ring.contains(node) && random.random_ratio(2, 3) {
                return Some(node);
            }
        }
        None
    }

    /// Drops the optional nodes among `count` in a row.
    fn cut(&mut self, mut node: usize, count: usize, forward: bool) {
        for _ in 0..count.min(self.ring.len()) {
            let beyond = self.ring.beside(node, forward);
            if !self.terrain.required[node] {
                self.remove(node);
            }
            node = beyond;
        }
    }

    /// Forces in up to `count` nodes that hang together, beginning with `seed`.
    fn grow(&mut self, seed: usize, count: usize, random: &mut Random) {
        let (terrain, mut node) = (self.terrain, seed);
        for _ in 0..count {
            if !self.ring.contains(node) {
                let Some(slot) = self.nearby_slot(node).or_else(|| self.best_slot(node)) else {
                    return;
                };
                self.insert(node, slot);
            }
            let outsiders =
                terrain.outward.of(node).iter().filter(|to| !self.ring.contains(to.node()));
            let appeals = outsiders.map(|to| {
                let worth = (terrain.prizes[to.node()].0 + 1) as f64 / (to.weight().0 + 1) as f64;
                (worth * random.random::<f64>(), to.node())
            });
            let Some((_, next)) = appeals.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            node = next;
        }
    }

    /// Empties a patch of `count` nodes, and offers them again in random order at a discount.
    fn rebuild(&mut self, centre: usize, count: usize, tariff: &Tariff, random: &mut Random) {
        let (terrain, mut patch) = (self.terrain, std::mem::take(&mut self.scratch));
        patch.clear();
        patch.push(centre);
        let mut at = 0;
        while at < patch.len() && patch.len() < count {
            for near in terrain.outward.of(patch[at]) {
                if patch.len() < count && !patch.contains(&near.node()) {
                    patch.push(near.node());
                }
            }
            at += 1;
        }
        let slope = tariff.slope(self.totals.length) * random.random::<f64>() * 1.0;
        patch
            .retain(|&node| node != terrain.depot && terrain.fixed.partners(node).next().is_none());
        let mut gap = terrain.depot;
        for &node in &patch {
            if self.ring.contains(node) {
                gap = self.ring.previous(node);
                self.remove(node);
            }
        }
        patch.shuffle(random);
        for &node in &patch {
            let slot = self.nearby_slot(node).into_iter().chain(self.slot_after(node, gap)).min();
            let pays = |cost: Distance| terrain.prizes[node].0 as f64 >= slope * cost.0 as f64;
            if let Some(slot) = slot.filter(|slot| terrain.required[node] || pays(slot.cost)) {
                self.insert(node, slot);
            }
        }
        self.scratch = patch;
    }
}
