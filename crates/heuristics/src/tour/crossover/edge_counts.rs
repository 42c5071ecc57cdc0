//! How many tours of the population use each edge, and so how diverse it is.

use std::collections::BTreeMap;

use super::member::Edge;

/// The edges counted at one node: a cache line, searched without a branch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Row {
    others: [u32; 8],
    counts: [u32; 8],
}

#[derive(Debug)]
pub(crate) struct EdgeCounts {
    symmetric: bool,
    rows: Vec<Row>,
    /// Edges that found their row full.
    spilled: BTreeMap<Edge, u32>,
    /// The rise in `f ln f`, which is the fall in entropy, as a count `f` rises by one.
    crowding: Vec<f32>,
}

impl EdgeCounts {
    pub fn new(size: usize, symmetric: bool, most: usize) -> Self {
        let term = |count: usize| count as f64 * libm::log(count.max(1) as f64);
        let crowding = (0..=most).map(|count| (term(count + 1) - term(count)) as f32).collect();
        Self { symmetric, rows: vec![Row::default(); size], spilled: BTreeMap::new(), crowding }
    }

    /// An undirected edge is counted at one of its ends, picked so that rows fill evenly.
    #[inline(always)]
    fn key(&self, (a, b): Edge) -> Edge {
        let turns = self.symmetric & ((a < b) == ((a ^ b) & 1 == 0));
        if turns { (b, a) } else { (a, b) }
    }

    #[inline(always)]
    fn count(&self, edge: Edge) -> usize {
        let (node, other) = self.key(edge);
        let Row { others, counts } = &self.rows[node as usize];
        let matches =
            others.iter().zip(counts).map(|(&slot, &count)| u32::from(slot == other) * count);
        match matches.sum() {
            0 => self.spilled.get(&(node, other)).map_or(0, |&count| count as usize),
            count => count as usize,
        }
    }

    /// The entropy lost if a tour trades the first edge for the second, and if one does the opposite.
    #[inline(always)]
    pub fn losses(&self, edges: [Edge; 2]) -> [f32; 2] {
        let [a, b] = [self.count(edges[0]), self.count(edges[1])];
        let loss =
            |from: usize, to: usize| self.crowding[to] - self.crowding[from.saturating_sub(1)];
        [loss(a, b), loss(b, a)]
    }

    pub fn add(&mut self, edge: Edge) {
        let (node, other) = self.key(edge);
        let Row { others, counts } = &mut self.rows[node as usize];
        if let Some(slot) = (0..8).find(|&slot| others[slot] == other && counts[slot] > 0) {
            counts[slot] += 1;
        } else if let Some(slot) = counts.iter().position(|&count| count == 0)
            && !self.spilled.contains_key(&(node, other))
        {
            (others[slot], counts[slot]) = (other, 1);
        } else {
            *self.spilled.entry((node, other)).or_default() += 1;
        }
    }

    pub fn remove(&mut self, edge: Edge) {
        let (node, other) = self.key(edge);
        let Row { others, counts } = &mut self.rows[node as usize];
        if let Some(slot) = (0..8).find(|&slot| others[slot] == other && counts[slot] > 0) {
            counts[slot] -= 1;
        } else if let Some(count @ 2..) = self.spilled.remove(&(node, other)) {
            self.spilled.insert((node, other), count - 1);
        }
    }
}
