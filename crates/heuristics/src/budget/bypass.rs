//! Bringing a node in along paths through other outsiders.
//!
//! Where most arcs are forbidden, a node seldom fits between two neighbours on the
//! route by itself. On a grid it never does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use tour_model::{Distance, Prize};

use super::walker::Walker;
use crate::tour::Cycle;

/// The way back to the route may look at this many nodes, and at so many more for each that the
/// way out looked at.
const LEAST_LOOKS: usize = 16;
const LOOKS_BACK: usize = 3;

/// Outsiders to be visited in this order after a node of the route, and the length that they add.
#[derive(Debug)]
pub(super) struct Bypass {
    after: usize,
    nodes: Vec<usize>,
    pub cost: Distance,
}

/// Dijkstra's algorithm over the neighbour lists, which goes on from outsiders only.
struct Paths<'w, 'a> {
    walker: &'w Walker<'a>,
    forward: bool,
    /// Each node that is settled, and the one before it.
    previous: BTreeMap<usize, usize>,
    queue: BinaryHeap<Reverse<(Distance, usize, usize)>>,
}

impl<'w, 'a> Paths<'w, 'a> {
    fn new(walker: &'w Walker<'a>, root: usize, forward: bool, barred: &[usize]) -> Self {
        let previous = barred.iter().map(|&node| (node, node)).collect();
        Self { walker, forward, previous, queue: [Reverse((Distance::ZERO, root, root))].into() }
    }

    /// The nodes from a settled one to the root, both included.
    fn back_from(&self, node: usize) -> Vec<usize> {
        let step = |here: &usize| Some(self.previous[here]).filter(|before| before != here);
        std::iter::successors(Some(node), step).collect()
    }
}

impl Iterator for Paths<'_, '_> {
    type Item = (usize, Distance);

    fn next(&mut self) -> Option<Self::Item> {
        let mut entries = std::iter::from_fn(|| self.queue.pop());
        let is_new = |Reverse((_, node, _)): &_| !self.previous.contains_key(node);
        let Reverse((distance, node, before)) = entries.find(is_new)?;
        self.previous.insert(node, before);
        if !self.walker.ring.contains(node) {
            let near = self.walker.terrain.near(node, self.forward).iter();
            self.queue.extend(near.map(|to| Reverse((distance + to.weight(), to.node(), node))));
        }
        Some((node, distance))
    }
}

impl Walker<'_> {
    /// A cheap bypass through an outsider: from the route's nearest node, and back to one beside it.
    pub fn bypass(&mut self, outsider: usize) -> Option<Bypass> {
        let (graph, ring) = (self.graph, &self.ring);
        let sides: &[bool] = if graph.is_symmetric() { &[true, false] } else { &[true] };
        let is_open = |node, forward| self.is_open(node, ring.beside(node, forward));
        let is_exit = |node| ring.contains(node) && sides.iter().any(|&side| is_open(node, side));
        let mut inward = Paths::new(self, outsider, false, &[]);
        let (exit, way_out) = inward.find(|&(node, _)| is_exit(node))?;
        let mut nodes = inward.back_from(exit);
        nodes.pop();

        let mut onward = Paths::new(self, outsider, true, &nodes);
        let looks = LEAST_LOOKS + LOOKS_BACK * inward.previous.len();
        let lasts = onward.by_ref().take(looks).filter(|&(last, _)| !ring.contains(last));
        let endings = lasts.flat_map(|(last, way)| {
            sides.iter().filter(|&&side| is_open(exit, side)).filter_map(move |&forward| {
                let entry = ring.beside(exit, forward);
                let cost = way_out + way + graph.weight(last, entry) - graph.weight(exit, entry);
                graph.allows(last, entry).then_some((cost, last, forward))
            })
        });
        let bypass = endings.min().map(|(cost, last, forward)| {
            nodes.remove(0);
            nodes.extend(onward.back_from(last).into_iter().rev());
            if !forward {
                nodes.reverse();
            }
            Bypass { after: if forward { exit } else { ring.previous(exit) }, nodes, cost }
        });
        self.work += (inward.previous.len() + onward.previous.len()) as u64;
        bypass
    }

    pub fn take_bypass(&mut self, bypass: &Bypass) {
        let (mut after, expected) = (bypass.after, self.totals.length + bypass.cost);
        for &node in &bypass.nodes {
            self.insert(node, self.slot_in(node, after));
            after = node;
        }
        debug_assert_eq!(self.totals.length, expected);
    }

    /// Takes every bypass through a neighbour of the route that fits, richest first.
    pub fn fill_by_bypasses(&mut self) {
        let prizes = &self.terrain.prizes;
        let mut fringe = self.fringe();
        fringe.retain(|&node| prizes[node] > Prize::ZERO);
        fringe.sort_by_key(|&node| Reverse(prizes[node]));
        for node in fringe {
            if self.limits.is_reached() {
                break;
            }
            if !self.ring.contains(node)
                && let Some(bypass) = self.bypass(node).filter(|way| way.cost <= self.slack())
            {
                self.take_bypass(&bypass);
            }
        }
    }
}
