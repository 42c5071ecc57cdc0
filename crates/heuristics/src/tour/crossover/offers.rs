//! What each AB-cycle offers one parent, and which others would close the subtours that it leaves.

use tour_model::Distance;

use super::ab_cycles::AbCycles;
use super::child::Child;
use super::member::{Member, NONE};

/// Partners tried for one leading cycle.
const TRIES: usize = 30;

/// What trading along AB-cycles would do for a parent, subtours aside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Worth {
    /// The length saved.
    pub gain: Distance,
    /// The gain, less the worth of the entropy lost.
    pub surplus: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub cycle: u32,
    pub worth: Worth,
}

/// One parent's offers, best first, each known by its rank.
#[derive(Debug, Default)]
pub(super) struct Offers {
    ranked: Vec<Offer>,
    is_taken: Vec<bool>,
    /// For each node, the best offer that passes it.
    owners: Vec<u32>,
    /// For each offer, the nodes that it owns, and those of them in the subtour at hand.
    owned: Vec<u32>,
    hits: Vec<u32>,
    found: Vec<u32>,
    /// The offers that make up the child at hand.
    chosen: Vec<usize>,
}

impl Offers {
    pub fn new(size: usize) -> Self {
        Self { owners: vec![NONE; size], found: vec![0; size + 1], ..Self::default() }
    }

    /// Ranks the offers, and returns how many are worth taking alone.
    pub fn open(&mut self, offers: &mut Vec<Offer>, cycles: &AbCycles) -> usize {
        std::mem::swap(&mut self.ranked, offers);
        self.ranked.sort_unstable_by(|a, b| {
            b.worth.surplus.total_cmp(&a.worth.surplus).then(a.cycle.cmp(&b.cycle))
        });
        self.is_taken.clear();
        self.is_taken.resize(self.ranked.len(), false);
        self.owned.clear();
        for (offer, rank) in self.ranked.iter().zip(0..) {
            let mut owned = 0;
            for &node in cycles.get(offer.cycle as usize).nodes() {
                let owner = &mut self.owners[node as usize];
                owned += u32::from(*owner == NONE);
                *owner = rank.min(*owner);
            }
            self.owned.push(owned);
        }
        self.better_than(0.0)
    }

    /// Forgets the owners, ready for other cycles.
    pub fn close(&mut self, cycles: &AbCycles) {
        cycles.nodes().iter().for_each(|&node| self.owners[node as usize] = NONE);
    }

    fn better_than(&self, surplus: f32) -> usize {
        self.ranked.partition_point(|offer| offer.worth.surplus > surplus)
    }

    /// Makes the child of the offer `lead` and of as many others as cut down its subtours while
    /// the whole is still worth taking.
    pub fn assemble(
        &mut self,
        lead: usize,
        cycles: &AbCycles,
        parent: &Member,
        child: &mut Child,
    ) -> Option<Worth> {
        let Offer { cycle, mut worth } = self.ranked[lead];
        child.reset();
        let is_open = !self.is_taken[lead] && worth.gain >= Distance::ZERO;
        if !(is_open && child.trade(parent, cycles.get(cycle as usize), usize::MAX)) {
            return None;
        }
        self.chosen.clear();
        self.chosen.push(lead);
        let mut tries = TRIES;
        while let subtours @ 2.. = child.subtours.count() {
            self.count_hits(child.smallest_subtour(parent), self.better_than(-worth.surplus));
            // Only a cycle with nodes both in and out of the subtour can join it to another.
            let straddles = |&rank: &usize| {
                self.hits[rank].wrapping_sub(1) < self.owned[rank].saturating_sub(1)
            };
            let is_open = |&rank: &usize| {
                !self.is_taken[rank]
                    && worth.gain + self.ranked[rank].worth.gain >= Distance::ZERO
                    && !self.chosen.contains(&rank)
            };
            let mut partners = (0..self.hits.len()).filter(straddles).filter(is_open).take(tries);
            let Some(partner) = partners.find(|&rank| {
                tries -= 1;
                child.trade(parent, cycles.get(self.ranked[rank].cycle as usize), subtours)
            }) else {
                break;
            };
            worth.gain += self.ranked[partner].worth.gain;
            worth.surplus += self.ranked[partner].worth.surplus;
            self.chosen.push(partner);
        }
        Some(worth)
    }

    /// Counts the `nodes` that each of the first `useful` offers owns.
    fn count_hits(&mut self, nodes: &[u32], useful: usize) {
        let mut count = 0;
        for &node in nodes {
            let owner = self.owners[node as usize];
            self.found[count] = owner;
            count += usize::from((owner as usize) < useful);
        }
        self.hits.clear();
        self.hits.resize(useful, 0);
        self.found[..count].iter().for_each(|&owner| self.hits[owner as usize] += 1);
    }

    /// Notes that the parent has become the child last assembled.
    pub fn take_chosen(&mut self) {
        self.chosen.iter().for_each(|&rank| self.is_taken[rank] = true);
    }
}
