//! The dominoes of any support graph, as pairs of neighbouring sets whose borders are nearly tight.
//!
//! The sets grow in max-back order (Naddef and Thienel 2002): the next group is the one that is most
//! heavily joined to the set so far.

use std::collections::HashSet;

use tour_model::solver::derive_seed;

use super::regions::Edges;

struct TightSet {
    groups: Vec<usize>,
    border: Edges,
    /// What the border weighs beyond 2.
    slack: f64,
}

pub(super) struct TightSets {
    sets: Vec<TightSet>,
    size: usize,
    limit: f64,
}

/// A domino, as two of the sets.
pub(super) struct Pair {
    halves: [usize; 2],
    pub slack: f64,
    /// The edges from one half to the other.
    pub between: Vec<usize>,
    /// The number of edges between any of its three parts.
    pub edge_count: usize,
}

impl TightSets {
    /// Sets of up to `most` of a graph's groups, whose slack is below `limit`.
    pub fn new(incident: &[Edges], most: usize, limit: f64) -> Self {
        let size = incident.len();
        let (mut sets, mut seen) = (Vec::new(), HashSet::new());
        let (mut back, mut is_inside) = (vec![0.0_f64; size], vec![false; size]);
        for start in 0..size {
            let (mut groups, mut frontier) = (Vec::new(), vec![start]);
            let (mut slack, mut hash) = (-2.0, 0);
            while groups.len() < most.min(size / 2) {
                let by_back =
                    |&a: &usize, &b: &usize| back[frontier[a]].total_cmp(&back[frontier[b]]);
                let Some(next) = (0..frontier.len()).max_by(by_back) else { break };
                let group = frontier.swap_remove(next);
                groups.push(group);
                (is_inside[group], hash) = (true, hash ^ derive_seed(0, &[group as u64]));
                slack -= back[group];
                for &(other, _, value) in incident[group].iter().filter(|edge| !is_inside[edge.0]) {
                    frontier.extend((back[other] == 0.0).then_some(other));
                    back[other] += value;
                    slack += value;
                }
                if slack < limit && seen.insert(hash) {
                    let edges = groups.iter().flat_map(|&group| &incident[group]);
                    let border = edges.filter(|edge| !is_inside[edge.0]).copied().collect();
                    sets.push(TightSet { groups: groups.clone(), border, slack: slack.max(0.0) });
                }
            }
            for &group in groups.iter().chain(&frontier) {
                (back[group], is_inside[group]) = (0.0, false);
            }
        }
        Self { sets, size, limit }
    }

    /// The pairs of disjoint sets whose slack as a domino is below the limit.
    pub fn pairs(&self) -> Vec<Pair> {
        let (mut pairs, mut neighbours) = (Vec::new(), Vec::new());
        // For each group, the sets so far that hold it.
        let mut holders: Vec<Vec<usize>> = vec![Vec::new(); self.size];
        let mut joining = vec![0.0; self.sets.len()];
        for (at, set) in self.sets.iter().enumerate() {
            for &(group, _, value) in &set.border {
                for &other in &holders[group] {
                    neighbours.extend((joining[other] == 0.0).then_some(other));
                    joining[other] += value;
                }
            }
            set.groups.iter().for_each(|&group| holders[group].push(at));
            let is_inside = |group: usize| holders[group].last() == Some(&at);
            for other in neighbours.drain(..) {
                let TightSet { groups, border, slack } = &self.sets[other];
                let slack = set.slack + slack + 1.0 - std::mem::take(&mut joining[other]);
                if slack < self.limit && !groups.iter().any(|&group| is_inside(group)) {
                    let between = border.iter().filter(|edge| is_inside(edge.0));
                    let between: Vec<_> = between.map(|edge| edge.1).collect();
                    let edge_count = set.border.len() + border.len() - between.len();
                    let (halves, slack) = ([at, other], slack.max(0.0));
                    pairs.push(Pair { halves, slack, between, edge_count });
                }
            }
        }
        pairs
    }

    /// A pair's [edges](super::regions::DominoEdges).
    pub fn edges(&self, pair: &Pair) -> Vec<(usize, u8)> {
        let mut edges: Vec<_> = pair.between.iter().map(|&edge| (edge, 3)).collect();
        for (half, number) in pair.halves.into_iter().zip(1..) {
            let border = self.sets[half].border.iter().map(|edge| (edge.1, number));
            edges.extend(border.filter(|edge| !pair.between.contains(&edge.0)));
        }
        edges
    }
}
