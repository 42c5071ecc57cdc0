//! Turns edges of a support graph into the sets of nodes that they enclose, and so into a
//! domino-parity cut.

use super::support::Support;
use crate::cut::{Cut, Domino};

/// The edges between a domino's three parts, each with a number from 1 to 3 for its pair of parts.
pub(super) type DominoEdges = [(usize, u8)];

/// A group's edges, each as the other end, the edge's number and its value.
pub(super) type Edges = Vec<(usize, usize, f64)>;

pub(super) struct Regions<'a> {
    graph: &'a Support,
    edge_count: usize,
    pub incident: Vec<Edges>,
    /// A spanning forest: each group but the roots, after its parent, with that and their edge.
    pub forest: Vec<(usize, usize, usize)>,
}

impl<'a> Regions<'a> {
    pub fn new(graph: &'a Support, edges: &[(usize, usize, f64)]) -> Self {
        let mut incident = vec![Vec::new(); graph.size()];
        for (edge, &(from, to, value)) in edges.iter().enumerate() {
            incident[from].push((to, edge, value));
            incident[to].push((from, edge, value));
        }
        let (mut forest, mut is_new) = (Vec::new(), vec![true; graph.size()]);
        for root in 0..graph.size() {
            let mut stack = Vec::from_iter(std::mem::take(&mut is_new[root]).then_some(root));
            while let Some(parent) = stack.pop() {
                for &(group, edge, _) in &incident[parent] {
                    if std::mem::take(&mut is_new[group]) {
                        forest.push((group, parent, edge));
                        stack.push(group);
                    }
                }
            }
        }
        Self { graph, edge_count: edges.len(), incident, forest }
    }

    /// Labels for the groups that differ across each edge by that edge's label, bit by bit.
    fn labels(&self, edges: impl IntoIterator<Item = (usize, u8)>) -> Vec<u8> {
        let (mut changes, mut labels) = (vec![0; self.edge_count], vec![0; self.graph.size()]);
        edges.into_iter().for_each(|(edge, label)| changes[edge] ^= label);
        self.forest
            .iter()
            .for_each(|&(at, parent, edge)| labels[at] = labels[parent] ^ changes[edge]);
        labels
    }

    /// The groups of a domino's two smaller parts, the number of the edges between them, and the anchors.
    fn domino(&self, edges: &DominoEdges) -> Option<([Vec<usize>; 2], u8, [u16; 2])> {
        let (graph, labels) = (self.graph, self.labels(edges.iter().copied()));
        let mut parts = [0, 1, 2, 3].map(|label| (0, label, Vec::new()));
        for (group, &label) in labels.iter().enumerate() {
            parts[usize::from(label)].0 += graph.members[group].len();
            parts[usize::from(label)].2.push(group);
        }
        parts.sort_unstable();
        if parts[0].0 > 0 || parts[1].0 == 0 {
            return None;
        }
        let beyond_depot = parts[1..].iter().filter(|part| part.1 != labels[graph.depot]);
        let mut anchors = beyond_depot.filter_map(|part| graph.anchor(&part.2));
        let anchors = [anchors.next()?, anchors.next()?];
        let [_, (_, a, first), (_, b, second), _] = parts;
        Some(([first, second], a ^ b, anchors))
    }

    /// The cut on `size` nodes whose handle has these edges and the dominoes as its border, modulo 2.
    pub fn cut(
        &self,
        mut border: Vec<usize>,
        dominoes: &[&DominoEdges],
        size: usize,
    ) -> Option<Cut> {
        let (graph, mut teeth) = (self.graph, Vec::new());
        for edges in dominoes {
            let (halves, between, anchors) = self.domino(edges)?;
            border.extend(edges.iter().filter(|edge| edge.1 == between).map(|edge| edge.0));
            teeth.push((halves, anchors));
        }
        if teeth.len() < 3 || teeth.len() % 2 == 0 {
            return None;
        }
        let sides = self.labels(border.into_iter().map(|edge| (edge, 1)));
        let handle = graph.nodes((0..graph.size()).filter(|&group| sides[group] == 1));

        let mut is_free = vec![true; graph.size()];
        let is_comb = teeth.iter().all(|(halves, _)| {
            let side = sides[halves[0][0]];
            let mut groups =
                (0..2).flat_map(|half| halves[half].iter().map(move |&at| (at, half as u8)));
            groups.all(|(at, half)| sides[at] == side ^ half && std::mem::take(&mut is_free[at]))
        });
        if is_comb {
            return Some(graph.comb(handle, teeth.iter().map(|(halves, _)| halves), size));
        }
        let domino = |(halves, anchors): ([Vec<usize>; 2], _)| Domino {
            halves: halves.map(|half| graph.nodes(half)),
            anchors,
        };
        Some(Cut::domino_parity(handle, teeth.into_iter().map(domino).collect(), size))
    }
}
