//! Star inequalities (Fleischmann 1988), which include the path inequalities: combs with several
//! nested handles. They are built from combs, after Naddef and Thienel (2002).
//!
//! With `h` handles and an odd number `t` of disjoint teeth, a tour has
//! `Σ x(δ(H)) + Σ β(T) (x(δ(T)) - 2) ≥ h (t + 1)`, where `β(T)` is the most handles that split `T` in
//! the same way. So a tooth that can be split in many ways pays for its slack once, not `h` times.

use super::support::Support;
use crate::cut::Cut;

/// The numbers of handles that are tried.
const HANDLES: [usize; 4] = [2, 3, 4, 6];

/// The most nodes that a tooth gains, and that change sides in it in each direction.
const MOST_MOVES: usize = 7;

/// A tooth and a chain of ways to split it.
#[derive(Clone)]
struct Tooth {
    nodes: Vec<usize>,
    slack: f64,
    /// The nodes that leave the handle one after another, and those that join it.
    moves: [Vec<usize>; 2],
    /// What each split adds to the handle's border, and how many nodes join for it; the lightest first.
    splits: Vec<(f64, isize)>,
}

impl Tooth {
    /// The least that it adds to the slack of a star with so many handles, and its `β` for that.
    fn cost(&self, handles: usize) -> (f64, usize) {
        let with = |weight: usize| {
            let borders: Option<f64> =
                (0..handles).map(|at| Some(self.splits.get(at / weight)?.0)).sum();
            Some((borders? + weight as f64 * self.slack, weight))
        };
        let costs = (1..=handles).rev().filter_map(with);
        costs.min_by(|a, b| (a.0 - 1e-9).total_cmp(&b.0)).unwrap_or((f64::INFINITY, handles))
    }
}

struct Comb<'a> {
    support: &'a Support,
    in_handle: Vec<bool>,
    tooth_of: Vec<Option<usize>>,
}

/// A star on the handle and teeth of a comb or another star, if one promises to be violated.
pub(super) fn star(support: &Support, seed: &Cut) -> Option<Cut> {
    let size = support.size();
    let mut comb = Comb { support, in_handle: vec![false; size], tooth_of: vec![None; size] };
    let (handle, teeth) = (&seed.sets[seed.handles / 2], &seed.sets[seed.handles..]);
    handle.iter().for_each(|&node| comb.in_handle[usize::from(node)] = true);
    for (tooth, nodes) in teeth.iter().enumerate() {
        nodes.iter().for_each(|&node| comb.tooth_of[usize::from(node)] = Some(tooth));
    }
    let edges = handle.iter().flat_map(|&node| &support.neighbours[usize::from(node)]);
    let border: f64 = edges.filter(|edge| !comb.in_handle[edge.0]).map(|edge| edge.1).sum();
    let choices: Vec<Vec<Tooth>> =
        teeth.iter().enumerate().map(|(tooth, nodes)| comb.grow(tooth, nodes)).collect();

    let with = |handles: usize| {
        let cost = |tooth: &Tooth| tooth.cost(handles).0;
        let best = |choices: &'_ Vec<Tooth>| {
            (0..choices.len())
                .min_by(|&a, &b| cost(&choices[a]).total_cmp(&(cost(&choices[b]) + 1e-9)))
        };
        let chosen: Vec<usize> = choices.iter().filter_map(best).collect();
        let of_teeth: f64 =
            choices.iter().zip(&chosen).map(|(choices, &at)| cost(&choices[at])).sum();
        (of_teeth / handles as f64 + border - (teeth.len() + 1) as f64, handles, chosen)
    };
    let (slack, handles, chosen) =
        HANDLES.map(with).into_iter().min_by(|a, b| a.0.total_cmp(&(b.0 + 1e-9)))?;
    (slack < -1e-3)
        .then(|| comb.cut(handles, choices.iter().zip(chosen).map(|(choices, at)| &choices[at])))?
}

impl Comb<'_> {
    /// The tooth as it is, and after each step of greedy growth. It keeps none of those nodes.
    fn grow(&mut self, tooth: usize, nodes: &[u16]) -> Vec<Tooth> {
        let neighbours = &self.support.neighbours;
        let mut nodes: Vec<usize> = nodes.iter().map(|&node| node.into()).collect();
        let (first_size, mut stages) = (nodes.len(), Vec::new());
        loop {
            let edges = nodes
                .iter()
                .flat_map(|&node| neighbours[node].iter().map(move |edge| (node, edge)));
            let border: Vec<_> =
                edges.filter(|(_, edge)| self.tooth_of[edge.0] != Some(tooth)).collect();
            let slack = border.iter().map(|(_, edge)| edge.1).sum::<f64>() - 2.0;
            stages.push(self.split(&nodes, slack));
            let attachment = |node: usize| -> f64 {
                neighbours[node]
                    .iter()
                    .filter(|edge| self.tooth_of[edge.0] == Some(tooth))
                    .map(|edge| edge.1)
                    .sum()
            };
            let free =
                border.iter().map(|(_, edge)| edge.0).filter(|&node| self.tooth_of[node].is_none());
            let next = free.max_by(|&a, &b| attachment(a).total_cmp(&attachment(b)));
            let Some(next) = next.filter(|_| stages.len() <= MOST_MOVES) else { break };
            self.tooth_of[next] = Some(tooth);
            nodes.push(next);
        }
        nodes[first_size..].iter().for_each(|&node| self.tooth_of[node] = None);
        stages
    }

    /// Moves the nodes of a tooth out of the handle one by one, the cheapest first, and likewise into it.
    fn split(&mut self, nodes: &[usize], slack: f64) -> Tooth {
        let (mut moves, mut splits) = ([Vec::new(), Vec::new()], vec![(0.0, 0)]);
        for (moved, joins) in moves.iter_mut().zip([false, true]) {
            let mut left: Vec<usize> =
                nodes.iter().copied().filter(|&at| self.in_handle[at] != joins).collect();
            let mut total = 0.0;
            while left.len() > 1 && moved.len() < MOST_MOVES {
                let change = |at: usize| -> f64 {
                    let edges = self.support.neighbours[left[at]].iter();
                    edges
                        .map(|&(other, x)| if self.in_handle[other] == joins { -x } else { x })
                        .sum()
                };
                let changes = (0..left.len()).map(|at| (change(at), at));
                let Some((change, at)) = changes.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
                let node = left.swap_remove(at);
                (self.in_handle[node], total) = (joins, total + change);
                moved.push(node);
                splits.push((total, moved.len() as isize * if joins { 1 } else { -1 }));
            }
            moved.iter().for_each(|&node| self.in_handle[node] = !joins);
        }
        splits.sort_by(|a, b| a.0.total_cmp(&b.0));
        Tooth { nodes: nodes.to_vec(), slack, moves, splits }
    }

    /// The star, unless two of the teeth have grown into each other.
    fn cut<'t>(&self, handles: usize, teeth: impl Iterator<Item = &'t Tooth>) -> Option<Cut> {
        let size = self.support.size();
        let (mut members, mut is_free) = (vec![self.in_handle.clone(); handles], vec![true; size]);
        let mut weighted = Vec::new();
        for tooth in teeth {
            if !tooth.nodes.iter().all(|&node| std::mem::take(&mut is_free[node])) {
                return None;
            }
            let weight = tooth.cost(handles).1;
            let mut splits: Vec<isize> =
                (0..handles).map(|at| tooth.splits[at / weight].1).collect();
            splits.sort_unstable();
            for (handle, split) in members.iter_mut().zip(splits) {
                let moved = &tooth.moves[usize::from(split > 0)][..split.unsigned_abs()];
                moved.iter().for_each(|&node| handle[node] = split > 0);
            }
            weighted.push((self.support.nodes(tooth.nodes.iter().copied()), weight as i32));
        }
        let nodes = |handle: Vec<bool>| self.support.nodes((0..size).filter(|&node| handle[node]));
        Some(Cut::star(members.into_iter().map(nodes).collect(), weighted))
    }
}
