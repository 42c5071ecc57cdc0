//! The dominoes of a planar support graph (Letchford 2000).
//!
//! Three edge-disjoint paths between two faces split the nodes into three parts. The paths weigh at
//! least 3, and what they weigh beyond that is the domino's slack. They are found as a minimum-cost
//! flow, with the pruning of Cook, Espinoza and Goycoolea (2007).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::planar::Embedding;

/// A value of 1, in the whole numbers that paths are measured in.
pub(super) const ONE: i32 = 1 << 20;

/// The fewest faces that are worth a task of their own.
const TASK_FACES: usize = 16;

const FAR: i32 = i32::MAX / 4;

pub(super) struct Paths {
    pub faces: [usize; 2],
    pub slack: i32,
    /// The edges, each with the number of its path, from 1 to 3.
    pub edges: Vec<(usize, u8)>,
}

/// The planar dual. Arc `2 e` crosses edge `e` from its first side, and `2 e + 1` from its second.
pub(super) struct Dual {
    /// The arcs from each face, as the face reached, the arc and its weight, the lightest first.
    pub arcs: Vec<Vec<(usize, usize, i32)>>,
    tails: Vec<usize>,
}

impl Dual {
    pub fn new(embedding: &Embedding) -> Self {
        let mut arcs = vec![Vec::new(); embedding.face_count];
        for (edge, (&[left, right], &(.., value))) in
            embedding.sides.iter().zip(&embedding.edges).enumerate().rev()
        {
            let weight = (value * f64::from(ONE)) as i32 + 1;
            arcs[left].push((right, 2 * edge, weight));
            arcs[right].push((left, 2 * edge + 1, weight));
        }
        Self { arcs, tails: embedding.sides.concat() }
    }

    /// For each pair of faces the lightest three paths, if their slack is below `limit`; and the
    /// number of arcs that were looked at.
    pub fn dominoes(&self, limit: i32) -> (Vec<Paths>, usize) {
        let faces = (0..self.arcs.len()).into_par_iter().with_min_len(TASK_FACES);
        let found: Vec<_> = faces
            .map_init(
                || Search::new(self),
                |search, face| (search.dominoes(face, limit), std::mem::take(&mut search.steps)),
            )
            .collect();
        let steps = found.iter().map(|&(_, steps)| steps).sum();
        (found.into_iter().flat_map(|(paths, _)| paths).collect(), steps)
    }
}

/// Successive shortest paths, with potentials that keep every weight at 0 or above.
struct Search<'a> {
    dual: &'a Dual,
    potentials: Vec<i32>,
    has_flow: Vec<bool>,
    distances: Vec<i32>,
    arrivals: Vec<usize>,
    /// The faces that have a distance.
    reached: Vec<usize>,
    heap: BinaryHeap<Reverse<u64>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn new(dual: &'a Dual) -> Self {
        let faces = dual.arcs.len();
        Self {
            dual,
            potentials: vec![0; faces],
            has_flow: vec![false; dual.tails.len()],
            distances: vec![FAR; faces],
            arrivals: vec![0; faces],
            reached: Vec::new(),
            heap: BinaryHeap::new(),
            steps: 0,
        }
    }

    /// The dominoes between a face and the later ones. Flow runs towards this face, so that one tree
    /// of shortest paths gives the first path and the potentials for all of them.
    fn dominoes(&mut self, sink: usize, limit: i32) -> Vec<Paths> {
        // Any two paths are a cut and weigh 2, so the longest weighs less than this.
        let radius = ONE + limit;
        self.shortest_path(sink, usize::MAX, radius);
        let (near, tree) = (self.reached.clone(), self.arrivals.clone());
        near.iter().for_each(|&face| self.potentials[face] = self.distances[face] - radius);

        let (mut found, mut used, mut raised) = (Vec::new(), Vec::new(), Vec::new());
        for &source in near.iter().filter(|&&face| face > sink) {
            let first = self.potentials[source] + radius;
            if first <= ONE - limit || 3 * first >= 3 * ONE + limit {
                continue;
            }
            let mut face = source;
            while face != sink {
                self.push_flow(tree[face] ^ 1, &mut used);
                face = self.dual.tails[tree[face]];
            }
            // Each path weighs at least as much as the one before.
            let mut slack = 3 * first - 3 * ONE;
            let is_complete = [2, 1].into_iter().all(|paths| {
                let Some(extra) = self.shortest_path(source, sink, (limit - slack) / paths) else {
                    return false;
                };
                slack += paths * extra;
                for &face in self.reached.iter().filter(|&&face| self.distances[face] < extra) {
                    raised.push((face, self.potentials[face]));
                    self.potentials[face] += extra - self.distances[face];
                }
                let mut face = sink;
                while face != source {
                    self.push_flow(self.arrivals[face], &mut used);
                    face = self.dual.tails[self.arrivals[face]];
                }
                true
            });
            if is_complete {
                found.push(Paths {
                    faces: [sink, source],
                    slack,
                    edges: self.take_paths(source, sink),
                });
            }
            used.drain(..).for_each(|arc| self.has_flow[arc] = false);
            raised.drain(..).rev().for_each(|(face, old)| self.potentials[face] = old);
        }
        near.iter().for_each(|&face| self.potentials[face] = 0);
        found
    }

    fn push_flow(&mut self, arc: usize, used: &mut Vec<usize>) {
        if !std::mem::take(&mut self.has_flow[arc ^ 1]) {
            self.has_flow[arc] = true;
            used.push(arc);
        }
    }

    fn take_paths(&mut self, source: usize, sink: usize) -> Vec<(usize, u8)> {
        let mut edges = Vec::new();
        for path in 1..=3 {
            let mut face = source;
            while face != sink {
                let mut arcs = self.dual.arcs[face].iter();
                let Some(&(next, arc, _)) = arcs.find(|arc| self.has_flow[arc.1]) else { break };
                (self.has_flow[arc], face) = (false, next);
                edges.push((arc / 2, path));
            }
        }
        edges
    }

    /// Dijkstra's algorithm on the residual graph, as far as `radius`.
    fn shortest_path(&mut self, source: usize, sink: usize, radius: i32) -> Option<i32> {
        self.reached.drain(..).for_each(|face| self.distances[face] = FAR);
        self.heap.clear();
        self.reached.push(source);
        self.distances[source] = 0;
        self.heap.push(Reverse(source as u64));
        while let Some(Reverse(key)) = self.heap.pop() {
            let (distance, face) = ((key >> 32) as i32, key as u32 as usize);
            if face == sink {
                return Some(distance);
            } else if distance > self.distances[face] {
                continue;
            }
            let radius = self.distances.get(sink).map_or(radius, |&known| known.min(radius));
            let base = distance - self.potentials[face];
            self.steps += self.dual.arcs[face].len();
            for &(next, arc, weight) in &self.dual.arcs[face] {
                let weight = if self.has_flow[arc ^ 1] { -weight } else { weight };
                let further = base + weight + self.potentials[next];
                if further < radius.min(self.distances[next]) && !self.has_flow[arc] {
                    if self.distances[next] == FAR {
                        self.reached.push(next);
                    }
                    (self.distances[next], self.arrivals[next]) = (further, arc);
                    self.heap.push(Reverse((further as u64) << 32 | next as u64));
                }
            }
        }
        None
    }
}
