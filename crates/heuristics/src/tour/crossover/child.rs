//! A tour with some edges traded for another tour's, and its subtours joined up again.

use tour_model::Distance;

use super::ab_cycles::AbCycle;
use super::member::{Edge, Member};
use super::subtours::Subtours;
use crate::tour::terrain::Terrain;

/// Two edges, one in a subtour and one outside, and the two that would replace them.
#[derive(Clone, Copy, Debug)]
struct Joint {
    removed: [Edge; 2],
    added: [Edge; 2],
    cost: Distance,
}

/// A trial change to a tour, and the room to work it out.
#[derive(Debug, Default)]
pub(super) struct Child {
    /// The parent's edges that the child lacks.
    pub removed: Vec<Edge>,
    /// The child's edges that the parent lacks.
    pub added: Vec<Edge>,
    /// Where each AB-cycle's edges end in those two lists, until subtours are joined.
    cycle_ends: Vec<usize>,
    pub subtours: Subtours,
    spare: Subtours,
    inside: Vec<u32>,
    is_inside: Vec<bool>,
    is_linked: bool,
    symmetric: bool,
}

impl Child {
    pub fn new(size: usize, symmetric: bool) -> Self {
        Self { is_inside: vec![false; size], symmetric, ..Self::default() }
    }

    /// Makes the child equal to its parent.
    pub fn reset(&mut self) {
        self.removed.clear();
        self.added.clear();
        self.cycle_ends.clear();
        self.is_linked = false;
    }

    /// Trades the edges of one more AB-cycle, unless the parent has changed there since it was
    /// traced, or it would leave `most` subtours or more.
    pub fn trade(&mut self, parent: &Member, cycle: AbCycle<'_>, most: usize) -> bool {
        let symmetric = self.symmetric;
        if !cycle
            .trades()
            .all(|[out, into]| parent.has(out, symmetric) && !parent.has(into, symmetric))
        {
            return false;
        }
        let kept = self.removed.len();
        self.removed.extend(cycle.trades().map(|[removed, _]| removed));
        self.cycle_ends.push(self.removed.len());
        self.spare.find(parent, &self.removed, &self.cycle_ends);
        if self.spare.count() >= most {
            self.removed.truncate(kept);
            self.cycle_ends.pop();
            return false;
        }
        self.added.extend(cycle.trades().map(|[_, added]| added));
        std::mem::swap(&mut self.subtours, &mut self.spare);
        true
    }

    /// The nodes of the smallest subtour.
    pub fn smallest_subtour(&mut self, parent: &Member) -> &[u32] {
        self.subtours.list(parent, self.subtours.smallest().unwrap_or(0), &mut self.inside);
        &self.inside
    }

    /// Joins the subtours, smallest first, each by the cheapest exchange of two edges. Returns
    /// what that costs, unless it is `allowance` or more.
    pub fn join(
        &mut self,
        parent: &mut Member,
        terrain: &Terrain<'_>,
        allowance: Distance,
    ) -> Option<Distance> {
        let symmetric = self.symmetric;
        let mut cost = Distance::ZERO;
        for left in (1..self.subtours.count()).rev() {
            let smallest = self.subtours.smallest()?;
            self.link(parent);
            let joint = self.cheapest_joint(parent, terrain, smallest, allowance - cost)?;
            cost += joint.cost;
            for edge in joint.removed {
                parent.unlink(edge, symmetric);
                note(edge, &mut self.removed, &mut self.added, symmetric);
            }
            for edge in joint.added {
                parent.link(edge, symmetric);
                note(edge, &mut self.added, &mut self.removed, symmetric);
            }
            if left > 1 {
                self.subtours.absorb(smallest, self.subtours.of(parent, joint.added[0].1));
            }
        }
        Some(cost)
    }

    fn cheapest_joint(
        &mut self,
        parent: &Member,
        Terrain { graph, fixed, neighbours, .. }: &Terrain<'_>,
        subtour: u32,
        mut bound: Distance,
    ) -> Option<Joint> {
        self.subtours.list(parent, subtour, &mut self.inside);
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = true);

        let weight = |from: u32, to: u32| graph.weight(from as usize, to as usize);
        let sides = 1 + usize::from(graph.is_symmetric());
        let mut best = None;
        for &a in &self.inside {
            let outside = neighbours.of(a as usize).iter().filter(|c| !self.is_inside[c.node()]);
            let mut savings = None;
            for to in outside {
                let c = to.node() as u32;
                let followers = parent.links[a as usize];
                let savings = *savings
                    .get_or_insert_with(|| [weight(a, followers[0]), weight(a, followers[1])]);
                for &d in &parent.links[c as usize][2 - sides..] {
                    let opened = to.weight() - weight(d, c);
                    for (&b, &saving) in followers.iter().zip(&savings).take(sides) {
                        // The lighter of the two new edges is met from its own end.
                        let least = if sides == 2 { to.weight() } else { Distance::ZERO };
                        if opened - saving + least >= bound {
                            continue;
                        }
                        let cost = opened - saving + weight(d, b);
                        let is_fixed =
                            |from: u32, to: u32| fixed.contains(from as usize, to as usize);
                        if cost < bound && !is_fixed(a, b) && !is_fixed(d, c) {
                            bound = cost;
                            best = Some(Joint {
                                removed: [(a, b), (d, c)],
                                added: [(a, c), (d, b)],
                                cost,
                            });
                        }
                    }
                }
            }
        }
        self.inside.iter().for_each(|&node| self.is_inside[node as usize] = false);
        best
    }

    fn link(&mut self, parent: &mut Member) {
        let symmetric = self.symmetric;
        if !std::mem::replace(&mut self.is_linked, true) {
            self.removed.iter().for_each(|&edge| parent.unlink(edge, symmetric));
            self.added.iter().for_each(|&edge| parent.link(edge, symmetric));
        }
    }

    /// Makes the parent this child.
    pub fn adopt(&mut self, parent: &mut Member, gain: Distance) {
        self.link(parent);
        parent.reorder(&self.removed, self.symmetric, &mut self.inside);
        parent.length -= gain;
    }

    /// Leaves the parent as it was.
    pub fn discard(&self, parent: &mut Member) {
        let symmetric = self.symmetric;
        if self.is_linked {
            self.added.iter().for_each(|&edge| parent.unlink(edge, symmetric));
            self.removed.iter().for_each(|&edge| parent.link(edge, symmetric));
        }
    }
}

/// Puts an edge on one list, unless that only undoes its being on the opposite one.
fn note(edge: Edge, list: &mut Vec<Edge>, opposite: &mut Vec<Edge>, symmetric: bool) {
    let is_same = |&other: &Edge| other == edge || (symmetric && other == (edge.1, edge.0));
    match opposite.iter().position(is_same) {
        Some(at) => drop(opposite.swap_remove(at)),
        None => list.push(edge),
    }
}
