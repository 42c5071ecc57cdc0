//! Domino-parity cuts (Letchford 2000; Cook, Espinoza and Goycoolea 2007), which include the combs.
//!
//! A cycle in the planar dual is the border of a handle. It may cross an edge, at the edge's value,
//! or take a domino from face to face, at the domino's slack. If it has an odd number of dominoes and
//! weighs less than 1, it is a violated cut.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use tour_model::solver::derive_seed;

use super::dominoes::{Dual, ONE, Paths};
use super::planar::{Embedding, embed};
use super::support::Support;
use crate::context::Context;
use crate::cut::{Cut, Domino, VIOLATED};

/// Cuts on `size` nodes that are violated if the graph is planar, and mostly if it is nearly so.
pub(super) fn cuts(graph: &Support, size: usize, round: usize, context: &Context) -> Vec<Cut> {
    let tuning = &context.tuning;
    let whole = |share: f64| (share * f64::from(ONE)) as i32;
    let embedding = embed(graph.size(), graph.edges().collect(), tuning.nonplanar_edges);
    let dual = Dual::new(&embedding);
    let (dominoes, steps) = dual.dominoes(whole(tuning.domino_slack));

    let mut search = OddCycles::new(&dual, &dominoes, whole(tuning.domino_edge_cost));
    let mut faces: Vec<usize> = (0..embedding.face_count).collect();
    faces.sort_by_cached_key(|&face| derive_seed(round as u64, &[face as u64]));
    let mut cycles = BTreeSet::new();
    for face in faces.into_iter().take_while(|_| !context.limits.is_reached()) {
        if let Some(cycle) = search.lightest_through(face, whole(1.0 - VIOLATED)) {
            search.penalise(&cycle, whole(tuning.domino_reuse_cost));
            cycles.insert(cycle);
        }
    }
    let edges = embedding.edges.len();
    context.charge(10 * steps + 4 * search.steps + 60 * edges * (embedding.tests + cycles.len()));
    let regions = Regions::new(graph, &embedding);
    cycles.iter().filter_map(|cycle| regions.cut(cycle, &dominoes, size)).collect()
}

/// A step from face to face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Edge(u32),
    Domino(u32),
}

/// Dijkstra's algorithm on states: state `2 f + p` is face `f` after a number of dominoes of parity `p`.
struct OddCycles {
    /// The steps from each face as the weight and the state that they reach from an even one, the lightest first.
    steps_from: Vec<Vec<(i32, u32, Step)>>,
    penalties: Vec<i32>,
    distances: Vec<i32>,
    arrivals: Vec<(usize, Step)>,
    steps: usize,
}

impl OddCycles {
    fn new(dual: &Dual, dominoes: &[Paths], edge_cost: i32) -> Self {
        let step = |&(face, arc, weight): &(usize, usize, i32)| {
            (weight + edge_cost, 2 * face as u32, Step::Edge(arc as u32 / 2))
        };
        let mut steps_from: Vec<Vec<_>> =
            dual.arcs.iter().map(|arcs| arcs.iter().map(step).collect()).collect();
        for (at, domino) in dominoes.iter().enumerate() {
            let weight = domino.slack.max(0) + edge_cost * domino.edges.len() as i32;
            for [from, to] in [domino.faces, [domino.faces[1], domino.faces[0]]] {
                steps_from[from].push((weight, 2 * to as u32 + 1, Step::Domino(at as u32)));
            }
        }
        steps_from.iter_mut().for_each(|steps| steps.sort_unstable());
        let states = 2 * steps_from.len();
        let (distances, arrivals) = (vec![0; states], vec![(0, Step::Edge(0)); states]);
        Self { steps_from, penalties: vec![0; dominoes.len()], distances, arrivals, steps: 0 }
    }

    /// The steps of the lightest odd closed walk from a face, if it is below `limit`. Those that it
    /// takes twice cancel.
    fn lightest_through(&mut self, face: usize, mut limit: i32) -> Option<Vec<Step>> {
        self.distances.fill(ONE);
        self.distances[2 * face] = 0;
        let (mut heap, mut meeting) = (BinaryHeap::from([Reverse((0, 2 * face))]), None);
        while let Some(Reverse((distance, state))) = heap.pop() {
            // The two halves of the walk meet in a face, with different parities.
            if 2 * distance >= limit {
                break;
            } else if distance > self.distances[state] {
                continue;
            }
            for &(weight, next, step) in &self.steps_from[state / 2] {
                self.steps += 1;
                if 2 * distance + weight >= limit {
                    break;
                }
                let penalty =
                    if let Step::Domino(at) = step { self.penalties[at as usize] } else { 0 };
                let (further, next) = (distance + weight + penalty, next as usize ^ state & 1);
                if further < self.distances[next] {
                    (self.distances[next], self.arrivals[next]) = (further, (state, step));
                    if further + self.distances[next ^ 1] < limit {
                        (limit, meeting) = (further + self.distances[next ^ 1], Some(next));
                    }
                    if 2 * further < limit {
                        heap.push(Reverse((further, next)));
                    }
                }
            }
        }
        let mut cycle = BTreeSet::new();
        for mut state in [meeting?, meeting? ^ 1] {
            while state != 2 * face {
                let step;
                (state, step) = self.arrivals[state];
                if !cycle.remove(&step) {
                    cycle.insert(step);
                }
            }
        }
        Some(cycle.into_iter().collect())
    }

    fn penalise(&mut self, cycle: &[Step], penalty: i32) {
        for &step in cycle {
            if let Step::Domino(at) = step {
                self.penalties[at as usize] += penalty;
            }
        }
    }
}

/// Turns paths in the dual into the sets of nodes that they enclose.
struct Regions<'a> {
    graph: &'a Support,
    edge_count: usize,
    /// A spanning forest: each group but the roots, after its parent, with that and their edge.
    forest: Vec<(usize, usize, usize)>,
}

impl<'a> Regions<'a> {
    fn new(graph: &'a Support, embedding: &Embedding) -> Self {
        let mut incident = vec![Vec::new(); graph.size()];
        for (edge, &(from, to, _)) in embedding.edges.iter().enumerate() {
            incident[from].push((to, edge));
            incident[to].push((from, edge));
        }
        let (mut forest, mut is_new) = (Vec::new(), vec![true; graph.size()]);
        for root in 0..graph.size() {
            let mut stack = Vec::from_iter(std::mem::take(&mut is_new[root]).then_some(root));
            while let Some(parent) = stack.pop() {
                for &(group, edge) in &incident[parent] {
                    if std::mem::take(&mut is_new[group]) {
                        forest.push((group, parent, edge));
                        stack.push(group);
                    }
                }
            }
        }
        Self { graph, edge_count: embedding.edges.len(), forest }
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

    /// The groups of a domino's two smaller parts, the path between them, and the anchors.
    fn domino(&self, paths: &Paths) -> Option<([Vec<usize>; 2], u8, [u16; 2])> {
        let (graph, labels) = (self.graph, self.labels(paths.edges.iter().copied()));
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

    fn cut(&self, cycle: &[Step], dominoes: &[Paths], size: usize) -> Option<Cut> {
        let (graph, mut border, mut teeth) = (self.graph, Vec::new(), Vec::new());
        for &step in cycle {
            match step {
                Step::Edge(edge) => border.push(edge as usize),
                Step::Domino(at) => {
                    let paths = &dominoes[at as usize];
                    let (halves, between, anchors) = self.domino(paths)?;
                    border.extend(
                        paths.edges.iter().filter(|edge| edge.1 == between).map(|edge| edge.0),
                    );
                    teeth.push((halves, anchors));
                }
            }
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
