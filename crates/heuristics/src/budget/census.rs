//! How many members use each link, from which follows what a change costs in diversity.

use super::member::Links;

/// A node whose links change from one pair to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relink {
    pub node: usize,
    pub old: Links,
    pub new: Links,
}

/// Whether two pairs name the same partners, in either order.
#[inline]
pub(super) fn are_alike(a: Links, b: Links) -> bool {
    a == b || a == [b[1], b[0]]
}

pub(super) struct Census {
    /// For each node, its partners and how often each occurs.
    counts: Vec<Vec<(u32, u32)>>,
    /// The rise in `k ln k` from each count to the next.
    crowding: Vec<f64>,
}

impl Census {
    pub fn new<'a>(size: usize, members: impl ExactSizeIterator<Item = &'a [Links]>) -> Self {
        let term = |count: usize| count as f64 * libm::log(count.max(1) as f64);
        let crowding = (0..=2 * members.len()).map(|count| term(count + 1) - term(count)).collect();
        let mut census = Self { counts: vec![Vec::new(); size], crowding };
        for (node, links) in members.flat_map(|links| links.iter().enumerate()) {
            links.iter().for_each(|&partner| *census.count_mut(node, partner) += 1);
        }
        census
    }

    fn count(&self, node: usize, partner: u32) -> usize {
        let entry = self.counts[node].iter().find(|&&(other, _)| other == partner);
        entry.map_or(0, |&(_, count)| count as usize)
    }

    fn count_mut(&mut self, node: usize, partner: u32) -> &mut u32 {
        let counts = &mut self.counts[node];
        let at = counts.iter().position(|&(other, _)| other == partner).unwrap_or_else(|| {
            counts.push((partner, 0));
            counts.len() - 1
        });
        &mut counts[at].1
    }

    pub fn apply(&mut self, Relink { node, old, new }: Relink) {
        old.iter().for_each(|&partner| *self.count_mut(node, partner) -= 1);
        new.iter().for_each(|&partner| *self.count_mut(node, partner) += 1);
    }

    /// The entropy that the population would lose, up to a constant factor.
    pub fn loss(&self, Relink { node, old, new }: Relink) -> f64 {
        let gained = new.iter().filter(|partner| !old.contains(partner));
        let lost = old.iter().filter(|partner| !new.contains(partner));
        gained.map(|&partner| self.crowding[self.count(node, partner)]).sum::<f64>()
            - lost.map(|&partner| self.crowding[self.count(node, partner) - 1]).sum::<f64>()
    }
}
