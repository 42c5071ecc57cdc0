//! One route of a population, seen as edges, with its own price of length.
//!
//! A node that a route skips counts as a loop on that node. Every route then has two links at every
//! node, so the AB-cycles of edge-assembly crossover exist although the nodes visited differ.

use super::terrain::Terrain;
use super::walker::Plan;
use crate::tour::crossover::Edge;

/// A node's successor and predecessor, or without direction its two partners.
pub(super) type Links = [u32; 2];

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub plan: Plan,
    /// Without direction the lower partner comes first, so routes that agree have equal entries.
    pub links: Vec<Links>,
    pub purse: Purse,
    symmetric: bool,
}

/// What a route keeps from one generation to the next, besides its nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Purse {
    pub price: f64,
    /// Work done since the route was last fitted to the budget.
    pub credit: u64,
}

impl Member {
    pub fn new(terrain: &Terrain<'_>, plan: Plan, purse: Purse) -> Self {
        let (symmetric, order) = (terrain.graph.is_symmetric(), &plan.order);
        let mut links: Vec<Links> = (0..terrain.size() as u32).map(|node| [node; 2]).collect();
        let (mut before, mut node) = (order[order.len() - 1], order[0]);
        for &after in order[1..].iter().chain(&order[..1]) {
            let [a, b] = [after as u32, before as u32];
            links[node] = if symmetric { [a.min(b), a.max(b)] } else { [a, b] };
            (before, node) = (node, after);
        }
        Self { plan, links, purse, symmetric }
    }

    /// Each edge once, loops included.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        (0..self.links.len()).flat_map(|node| self.edges_from(node))
    }

    /// The edges that `other` lacks, and those that only `other` has.
    pub fn differences(&self, other: &Self) -> [Vec<Edge>; 2] {
        let mut differences = [Vec::new(), Vec::new()];
        for (node, (own, others)) in self.links.iter().zip(&other.links).enumerate() {
            if own != others {
                differences[0].extend(self.edges_from(node).filter(|&edge| !other.has(edge)));
                differences[1].extend(other.edges_from(node).filter(|&edge| !self.has(edge)));
            }
        }
        differences
    }

    fn has(&self, (from, to): Edge) -> bool {
        let [first, second] = self.links[from as usize];
        first == to || (self.symmetric && second == to)
    }

    /// The arc from a node, or without direction the edges of which it is the lower end.
    fn edges_from(&self, node: usize) -> impl Iterator<Item = Edge> {
        let ([first, second], node) = (self.links[node], node as u32);
        let has_first = !self.symmetric || node <= first;
        let has_second = self.symmetric && node <= second && first != second;
        has_first.then_some((node, first)).into_iter().chain(has_second.then_some((node, second)))
    }
}
