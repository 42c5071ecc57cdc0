//! The differences between two routes, split into cycles whose edges come from each in turn.
//!
//! A node that a route skips counts as a loop on that node. Every node then has two links in both
//! routes, so the AB-cycles of edge-assembly crossover exist although the nodes visited differ.

use rand::RngExt;
use rand::seq::SliceRandom;
use tour_model::Random;

use super::census::are_alike;
use super::member::Links;

const NONE: u32 = u32::MAX;

/// Each cycle lists its nodes. The edge from an even place is the first route's and the edge from
/// an odd place the second's, which with direction is travelled backwards.
#[derive(Default)]
pub(super) struct AlternatingCycles {
    nodes: Vec<u32>,
    ends: Vec<usize>,
    differing: Vec<usize>,
    /// For each node and each route, the links that the other route lacks and no cycle has taken.
    unused: Vec<[Links; 2]>,
    /// For each node, its even place and its odd place on the path.
    places: Vec<[u32; 2]>,
    path: Vec<u32>,
}

impl AlternatingCycles {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of nodes whose links differ.
    pub fn differing(&self) -> usize {
        self.differing.len()
    }

    pub fn get(&self, index: usize) -> &[u32] {
        &self.nodes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// Finds cycles, at random, that together hold every difference once.
    pub fn split(&mut self, a: &[Links], b: &[Links], symmetric: bool, random: &mut Random) {
        self.unused.resize(a.len(), [[NONE; 2]; 2]);
        self.places.resize(a.len(), [NONE; 2]);
        self.nodes.clear();
        self.ends.clear();
        self.differing.clear();
        for (node, (&a, &b)) in a.iter().zip(b).enumerate() {
            if a != b && !(symmetric && are_alike(a, b)) {
                let unless = |link: u32, is_shared: bool| if is_shared { NONE } else { link };
                let lacking =
                    |own: Links, other: Links| own.map(|to| unless(to, other.contains(&to)));
                self.unused[node] = match symmetric {
                    true => [lacking(a, b), lacking(b, a)],
                    false => {
                        [[unless(a[0], a[0] == b[0]), NONE], [unless(b[1], a[1] == b[1]), NONE]]
                    }
                };
                self.differing.push(node);
            }
        }
        self.differing.shuffle(random);
        for at in 0..self.differing.len() {
            let start = self.differing[at];
            while self.unused[start][0] != [NONE; 2] {
                self.walk(start, symmetric, random);
            }
        }
    }

    /// Walks from `start` until it is back, cutting off each cycle that closes on the way.
    fn walk(&mut self, start: usize, symmetric: bool, random: &mut Random) {
        let (mut node, mut coins) = (start, random.random::<u64>());
        loop {
            let side = self.path.len() % 2;
            let first = self.places[node][side] as usize;
            if first != NONE as usize {
                for (place, &node) in self.path.iter().enumerate().skip(first) {
                    self.places[node as usize][place % 2] = NONE;
                }
                self.path[first..].rotate_left(side);
                self.nodes.extend(self.path.drain(first..));
                self.ends.push(self.nodes.len());
                if first == 0 {
                    return;
                }
            }
            self.places[node][side] = self.path.len() as u32;
            self.path.push(node as u32);

            coins = coins.rotate_left(1);
            let links = &mut self.unused[node][side];
            let slot = usize::from(links[0] == NONE || (links[1] != NONE && coins & 1 == 1));
            let next = std::mem::replace(&mut links[slot], NONE) as usize;
            if symmetric {
                let links = &mut self.unused[next][side];
                links[usize::from(links[0] != node as u32)] = NONE;
            }
            node = next;
        }
    }
}
