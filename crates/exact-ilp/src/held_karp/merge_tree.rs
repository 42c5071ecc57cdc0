//! The relaxation: the tree of the clusters that Kruskal's algorithm merges.
//!
//! No arc that leaves a cluster is cheaper than the one that merges it. So a path through some
//! stops costs at least the merges with a visited stop on both sides, and a cycle pays for the
//! last of those twice. For a tour that is the 1-tree bound. With a budget, a multiplier prices
//! the length, and a dynamic programme on the tree picks the best stops. That extension is this
//! project's own.

use super::spanning_tree::{Arc, Instance, Potentials};
use crate::form::Form;
use crate::union_find::UnionFind;

/// The low bits of a sort key, which hold the arc's index.
pub(super) const INDEX_BITS: u32 = 26;
/// The share of the terms' size that covers the rounding of their sum.
const MARGIN: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Merge {
    /// Clusters are numbered after the stops. One that holds the start comes first.
    parts: [usize; 2],
    arc: Arc,
    cost: f64,
}

#[derive(Clone, Copy)]
struct Cluster {
    /// The best value of a path through one or more of its stops, and the parts that this visits.
    path: (f64, [bool; 2]),
    /// Likewise for a cycle through the start, and whether that visits the second part.
    cycle: (f64, bool),
    is_required: bool,
    is_merged: bool,
}

pub(super) struct MergeTree {
    merges: Vec<Merge>,
    /// The prize that a unit of length is worth; 1 for a tour, which has no prizes.
    multiplier: f64,
    /// The last change in its logarithm.
    change: f64,
}

/// The best choice of stops at one multiplier.
struct Solution {
    value: f64,
    length: f64,
    /// The arcs that leave and enter each stop, less 1 each if it is visited.
    excess: Vec<[f64; 2]>,
}

impl Default for MergeTree {
    fn default() -> Self {
        Self { merges: Vec::new(), multiplier: 1.0, change: 0.05 }
    }
}

impl MergeTree {
    /// Kruskal's algorithm. Costs are rounded down to fit a sort key, which keeps the bound valid.
    pub fn grow(&mut self, instance: &Instance<'_>, potentials: &Potentials) {
        // Flipping the other bits of a negative float makes integer order agree with its order.
        let ordered = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
        let mask = (1 << INDEX_BITS) - 1;
        let key = |(at, &arc): (usize, &Arc)| {
            ordered(potentials.cost(arc).to_bits() as i64) & !mask | at as i64
        };
        let mut keys: Vec<i64> = instance.arcs.iter().enumerate().map(key).collect();
        keys.sort_unstable();

        let size = instance.nodes.len();
        let (mut sets, mut clusters) = (UnionFind::new(size), Vec::from_iter(0..size));
        self.merges.clear();
        for key in keys {
            let arc = instance.arcs[(key & mask) as usize];
            let (mut first, mut second) =
                (sets.find(arc.from as usize), sets.find(arc.to as usize));
            if first == second {
                continue;
            }
            if instance.ends[0].is_some_and(|start| sets.find(start) == second) {
                (first, second) = (second, first);
            }
            let (parts, cost) =
                ([clusters[first], clusters[second]], f64::from_bits(ordered(key & !mask) as u64));
            sets.union(first, second);
            clusters[sets.find(first)] = size + self.merges.len();
            self.merges.push(Merge { parts, arc, cost });
        }
    }

    pub fn total_cost(&self) -> f64 {
        self.merges.iter().map(|merge| merge.cost).sum()
    }

    /// The mean of the merges' costs that are above 0, or else 1.
    pub fn mean_cost(&self) -> f64 {
        let costs = self.merges.iter().map(|merge| merge.cost).filter(|&cost| cost > 0.0);
        (costs.clone().sum::<f64>() / costs.count() as f64).max(1.0)
    }

    /// An upper bound on minus the form's cost, if the tree is minimal in the complete graph.
    /// With a budget, it first finds the best multiplier by bisection.
    pub fn safe_bound(&mut self, instance: &Instance<'_>, potentials: &Potentials) -> Option<f64> {
        let lengths =
            potentials.0.iter().flatten().chain(self.merges.iter().map(|merge| &merge.cost));
        let lengths: f64 = lengths.map(|length| length.abs()).sum();
        let (prizes, budget) = match instance.form {
            Form::Budget(form) => (-instance.form.cost_range().0 as f64, form.budget().0 as f64),
            _ => return Some(self.solve(instance, potentials)?.value + MARGIN * lengths),
        };
        let (mut bound, mut range) = (f64::INFINITY, 10.0);
        self.multiplier = (prizes + 1.0) / (budget + 1.0);
        for _ in 0..16 {
            let solution = self.solve(instance, potentials)?;
            let margin = MARGIN * (prizes + self.multiplier * (lengths + budget));
            bound = bound.min(solution.value + self.multiplier * budget + margin);
            self.multiplier *= libm::exp(if solution.length > budget { range } else { -range });
            range /= 2.0;
        }
        Some(bound)
    }

    /// A direction in which to move the potentials. It also steps the multiplier towards the budget.
    ///
    /// The subgradient alone moves a far cluster's potentials very slowly. So each cluster also
    /// moves as one, by its own excess times its distance from the rest.
    pub fn direction(
        &mut self,
        instance: &Instance<'_>,
        potentials: &Potentials,
        scales: &[f64],
        cluster_step: f64,
    ) -> Option<Vec<[f64; 2]>> {
        let Solution { mut excess, length, .. } = self.solve(instance, potentials)?;
        if let Some(budget) = instance.form.budget() {
            let factor = if (length > budget as f64) == (self.change > 0.0) { 1.2 } else { -0.5 };
            self.change =
                (self.change * factor).abs().clamp(0.002, 0.3).copysign(self.change * factor);
            self.multiplier *= libm::exp(self.change);
        }
        if instance.form.graph().is_symmetric() {
            excess.iter_mut().for_each(|both| *both = [both[0] + both[1]; 2]);
        }
        let size = excess.len();
        for &Merge { parts: [a, b], .. } in &self.merges {
            excess.push([0, 1].map(|side| excess[a][side] + excess[b][side]));
        }
        let mut direction = vec![[0.0; 2]; excess.len()];
        for (at, merge) in self.merges.iter().enumerate().rev() {
            for part in merge.parts {
                let scale = match part.checked_sub(size) {
                    Some(inner) => cluster_step * (merge.cost - self.merges[inner].cost),
                    None => scales[part],
                };
                direction[part] = [0, 1].map(|side| {
                    direction[size + at][side] + scale * excess[part][side].clamp(-2.0, 2.0)
                });
            }
        }
        direction.truncate(size);
        Some(direction)
    }

    /// The dynamic programme; `None` if no arcs join the required stops.
    fn solve(&self, instance: &Instance<'_>, potentials: &Potentials) -> Option<Solution> {
        let (form, size, multiplier) = (instance.form, instance.nodes.len(), self.multiplier);
        let clusters = self.clusters(instance, potentials);
        let roots = (0..clusters.len()).filter(|&at| !clusters[at].is_merged);
        let rank = |at: usize| (clusters[at].is_required, clusters[at].path.0);
        let root = roots.clone().reduce(|a, b| if rank(b) > rank(a) { b } else { a })?;
        if roots.filter(|&at| clusters[at].is_required).count() > 1 {
            return None;
        }

        let hub = form.graph().hub();
        let value = if hub.is_some() { clusters[root].path.0 } else { clusters[root].cycle.0 };
        let mut solution = Solution { value, length: 0.0, excess: vec![[0.0; 2]; size] };
        let mut stack = vec![(root, hub.is_none())];
        while let Some((at, is_cycle)) = stack.pop() {
            let Some(merge) = at.checked_sub(size).map(|merge| &self.merges[merge]) else {
                // The start alone is a cycle of no arcs.
                if !is_cycle {
                    solution.length -= potentials.0[at][0] + potentials.0[at][1];
                    solution.excess[at] = solution.excess[at].map(|count| count - 1.0);
                }
                continue;
            };
            let visits = if is_cycle { [true, clusters[at].cycle.1] } else { clusters[at].path.1 };
            if visits == [true; 2] {
                let times = if is_cycle { 2.0 } else { 1.0 };
                solution.length += times * merge.cost;
                solution.excess[merge.arc.from as usize][0] += times;
                solution.excess[merge.arc.to as usize][1] += times;
            }
            let parts = merge.parts.into_iter().zip(visits).filter(|&(_, is_visited)| is_visited);
            stack.extend(parts.map(|(part, _)| (part, is_cycle && !visits[1])));
        }
        // An open route has an arc from the hub to its start, and one from its end to the hub.
        for (end, side) in instance.ends.into_iter().zip([1, 0]).filter(|_| hub.is_some()) {
            let cost = |at: usize| {
                form.graph().weight(hub.unwrap_or(0), instance.nodes[at]).0 as f64
                    + potentials.0[at][side]
            };
            let end = end.or_else(|| (0..size).min_by(|&a, &b| cost(a).total_cmp(&cost(b))))?;
            solution.value -= multiplier * cost(end);
            solution.length += cost(end);
            solution.excess[end][side] += 1.0;
        }
        Some(solution)
    }

    /// The best values of all clusters, from the stops up. A value is prize less priced length.
    fn clusters(&self, instance: &Instance<'_>, potentials: &Potentials) -> Vec<Cluster> {
        let stop = |(at, &node): (usize, &usize)| {
            let prize = instance.form.prize(node) as f64;
            Cluster {
                path: (
                    prize + self.multiplier * (potentials.0[at][0] + potentials.0[at][1]),
                    [true; 2],
                ),
                cycle: (prize, false),
                is_required: instance.form.requires(node),
                is_merged: false,
            }
        };
        let mut clusters = Vec::with_capacity(2 * instance.nodes.len());
        clusters.extend(instance.nodes.iter().enumerate().map(stop));
        for merge in &self.merges {
            let ([a, b], cost) =
                (merge.parts.map(|part| clusters[part]), self.multiplier * merge.cost);
            let mut path = (a.path.0 + b.path.0 - cost, [true; 2]);
            let mut cycle = (path.0 - cost, true);
            if !b.is_required && a.path.0 > path.0 {
                path = (a.path.0, [true, false]);
            }
            if !a.is_required && b.path.0 > path.0 {
                path = (b.path.0, [false, true]);
            }
            if !b.is_required && a.cycle.0 > cycle.0 {
                cycle = (a.cycle.0, false);
            }
            merge.parts.iter().for_each(|&part| clusters[part].is_merged = true);
            clusters.push(Cluster {
                path,
                cycle,
                is_required: a.is_required || b.is_required,
                is_merged: false,
            });
        }
        clusters
    }
}
