//! Domino-parity cuts (Letchford 2000; Cook, Espinoza and Goycoolea 2007), which include the combs.
//!
//! A cycle in the planar dual is the border of a handle. It may cross an edge, at the edge's value,
//! or take a domino from face to face, at the domino's slack. If it has an odd number of dominoes and
//! weighs less than 1, it is a violated cut.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use tour_model::solver::derive_seed;

use super::dominoes::{Dual, ONE, Paths};
use super::planar::embed;
use super::regions::Regions;
use super::support::Support;
use crate::context::Context;
use crate::cut::{Cut, VIOLATED};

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
    let regions = Regions::new(graph, &embedding.edges);
    let cut = |cycle: Vec<Step>| {
        let (mut border, mut teeth) = (Vec::new(), Vec::new());
        for step in cycle {
            match step {
                Step::Edge(edge) => border.push(edge as usize),
                Step::Domino(at) => teeth.push(&*dominoes[at as usize].edges),
            }
        }
        regions.cut(border, &teeth, size)
    };
    cycles.into_iter().filter_map(cut).collect()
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
