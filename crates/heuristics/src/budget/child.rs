//! Assembling a child: its parent with the edges of some alternating cycles exchanged.
//!
//! The exchange may leave subtours, and each is joined to another or dropped.

use tour_model::{Distance, Prize};

use super::census::Relink;
use super::member::{Links, Member};
use super::tariff::{Tariff, Totals};
use super::terrain::Terrain;
use super::walker::Plan;

/// Mending a subtour takes time in proportion to it, so a child with a larger one is given up.
const LARGEST_SUBTOUR: usize = 2000;

/// A run of the first parent that the child keeps whole, or a node that only the child has.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// A piece of the same subtour; one piece of each names itself.
    leader: usize,
    /// For a leader, the nodes in its subtour, or 0 if that is off the route.
    size: usize,
    node: usize,
}

pub(super) struct Child<'a> {
    terrain: &'a Terrain<'a>,
    /// In no order if the graph is symmetric.
    links: Vec<Links>,
    totals: Totals,
    touched: Vec<usize>,
    /// Where each node is in the parent; beyond its end for the child's newcomers.
    places: Vec<u32>,
    /// The places after which the parent is cut.
    cuts: Vec<u32>,
    pieces: Vec<Piece>,
    subtour: Vec<usize>,
    in_subtour: Vec<bool>,
    pub work: u64,
}

impl<'a> Child<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self {
            terrain,
            links: Vec::new(),
            totals: Totals::default(),
            touched: Vec::new(),
            places: vec![0; terrain.size()],
            cuts: Vec::new(),
            pieces: Vec::new(),
            subtour: Vec::new(),
            in_subtour: vec![false; terrain.size()],
            work: 0,
        }
    }

    /// Takes on the parent that all later calls must be given.
    pub fn adopt(&mut self, parent: &Member) {
        self.links.clone_from(&parent.links);
        self.touched.clear();
        parent.plan.order.iter().enumerate().for_each(|(at, &node)| self.places[node] = at as u32);
    }

    /// Starts again from the parent and exchanges `cycles`, which leads to `totals` before any
    /// subtour is mended. Returns the totals after, unless some subtour could not be.
    pub fn assemble<'c>(
        &mut self,
        parent: &Member,
        cycles: impl Iterator<Item = &'c [u32]> + Clone,
        totals: Totals,
        tariff: &Tariff,
    ) -> Option<Totals> {
        self.touched.drain(..).for_each(|node| self.links[node] = parent.links[node]);
        self.totals = totals;
        cycles.clone().for_each(|cycle| self.exchange(cycle));
        self.work += self.touched.len() as u64 / 4;
        self.cut_into_pieces(parent, cycles.clone());
        let len = parent.plan.order.len();
        for cycle in cycles {
            for at in (0..cycle.len()).step_by(2) {
                self.unite(cycle[at], cycle[at.checked_sub(1).unwrap_or(cycle.len() - 1)], len);
            }
        }
        loop {
            let leads = |&at: &usize| self.pieces[at].leader == at && self.pieces[at].size > 0;
            let subtours = (0..self.pieces.len()).filter(leads);
            if subtours.clone().nth(1).is_none() {
                self.touched.sort_unstable();
                self.touched.dedup();
                return Some(self.totals);
            }
            let smallest = subtours.min_by_key(|&at| self.pieces[at].size)?;
            if self.pieces[smallest].size > LARGEST_SUBTOUR || !self.mend(smallest, len, tariff) {
                return None;
            }
        }
    }

    /// How the assembled child differs from its parent.
    pub fn changes(&self, parent: &Member) -> impl Iterator<Item = Relink> {
        let relink =
            |&node: &usize| Relink { node, old: parent.links[node], new: self.links[node] };
        self.touched.iter().map(relink)
    }

    /// The assembled child.
    pub fn plan(&self) -> Plan {
        let mut order = Vec::new();
        follow(&self.links, self.terrain.depot, self.terrain.graph.is_symmetric(), &mut order);
        debug_assert_eq!(Plan::new(self.terrain, order.clone()).totals, self.totals);
        Plan { order, totals: self.totals }
    }

    /// Replaces the edges from the even places of an alternating cycle by those from the odd.
    fn exchange(&mut self, cycle: &[u32]) {
        let (symmetric, mut before) = (self.terrain.graph.is_symmetric(), cycle[cycle.len() - 1]);
        for (at, &node) in cycle.iter().enumerate() {
            let after = cycle.get(at + 1).copied().unwrap_or(cycle[0]);
            let (old, new) = if at % 2 == 0 { (after, before) } else { (before, after) };
            let links = &mut self.links[node as usize];
            links[if symmetric { usize::from(links[0] != old) } else { at % 2 }] = new;
            self.touched.push(node as usize);
            before = node;
        }
    }

    fn cut_into_pieces<'c>(&mut self, parent: &Member, cycles: impl Iterator<Item = &'c [u32]>) {
        let order = &parent.plan.order;
        self.cuts.clear();
        self.subtour.clear();
        for pair in cycles.flat_map(|cycle| cycle.chunks_exact(2)) {
            let is_forward = parent.links[pair[0] as usize][0] == pair[1];
            match pair[0] == pair[1] {
                true => self.subtour.push(pair[0] as usize),
                false => self.cuts.push(self.places[pair[usize::from(!is_forward)] as usize]),
            }
        }
        self.cuts.sort_unstable();
        self.pieces.clear();
        let mut last_cut = self.cuts[self.cuts.len() - 1] as isize - order.len() as isize;
        for (leader, &cut) in self.cuts.iter().enumerate() {
            let node = order[cut as usize];
            let is_dropped = self.links[node][0] as usize == node;
            let size = if is_dropped { 0 } else { (cut as isize - last_cut) as usize };
            self.pieces.push(Piece { leader, size, node });
            last_cut = cut as isize;
        }
        for &node in &self.subtour {
            self.places[node] = (order.len() + self.pieces.len()) as u32;
            self.pieces.push(Piece { leader: self.pieces.len(), size: 1, node });
        }
    }

    /// The leading piece of a node's subtour, where the first parent has `len` nodes.
    fn leader(&self, node: u32, len: usize) -> usize {
        let place = self.places[node as usize];
        let kept = || self.cuts.partition_point(|&cut| cut < place) % self.cuts.len();
        let mut at = (place as usize).checked_sub(len).unwrap_or_else(kept);
        while self.pieces[at].leader != at {
            at = self.pieces[at].leader;
        }
        at
    }

    fn unite(&mut self, a: u32, b: u32, len: usize) {
        let (a, b) = (self.leader(a, len), self.leader(b, len));
        if a != b {
            let (small, large) =
                if self.pieces[a].size < self.pieces[b].size { (a, b) } else { (b, a) };
            self.pieces[small].leader = large;
            self.pieces[large].size += self.pieces[small].size;
        }
    }

    /// Joins a subtour to another or drops it, whichever scores more; returns whether it could.
    fn mend(&mut self, leader: usize, len: usize, tariff: &Tariff) -> bool {
        let terrain = self.terrain;
        self.subtour.clear();
        follow(
            &self.links,
            self.pieces[leader].node,
            terrain.graph.is_symmetric(),
            &mut self.subtour,
        );
        self.work += 1 + self.subtour.len() as u64 / 8;
        let joined = self.cheapest_join();
        let may_drop = self.subtour.iter().all(|&node| !terrain.required[node]);
        let dropped = may_drop.then(|| {
            let prize: Prize = self.subtour.iter().map(|&node| terrain.prizes[node]).sum();
            self.totals.plus(-prize, -terrain.graph.cycle_length(&self.subtour))
        });
        let joined = joined.map(|(cost, cycle)| (self.totals.plus(Prize::ZERO, cost), cycle));
        let beats_dropping =
            |totals| dropped.is_none_or(|d| tariff.score(totals) >= tariff.score(d));
        if let Some((totals, cycle)) = joined.filter(|&(totals, _)| beats_dropping(totals)) {
            self.exchange(&cycle);
            self.unite(cycle[0], cycle[2], len);
            self.totals = totals;
        } else if let Some(totals) = dropped {
            self.subtour.iter().for_each(|&node| self.links[node] = [node as u32; 2]);
            self.touched.extend(&self.subtour);
            (self.pieces[leader].size, self.totals) = (0, totals);
        } else {
            return false;
        }
        true
    }

    /// The cheapest exchange of two edges that joins the subtour to another, and its cost.
    fn cheapest_join(&mut self) -> Option<(Distance, [u32; 4])> {
        let (graph, fixed) = (&*self.terrain.graph, &self.terrain.fixed);
        let sides: &[usize] = if graph.is_symmetric() { &[0, 1] } else { &[0] };
        self.subtour.iter().for_each(|&node| self.in_subtour[node] = true);
        let mut best: Option<(Distance, [u32; 4])> = None;
        for &node in &self.subtour {
            for near in self.terrain.outward.of(node) {
                let other = near.node();
                if self.in_subtour[other] || self.links[other][0] as usize == other {
                    continue;
                }
                for (&own_side, &side) in
                    sides.iter().flat_map(|a| sides.iter().map(move |b| (a, b)))
                {
                    let next = self.links[node][own_side] as usize;
                    let before = self.links[other][1 - side] as usize;
                    let cost = near.weight() + graph.weight(before, next)
                        - graph.weight(node, next)
                        - graph.weight(before, other);
                    if best.is_none_or(|(least, _)| cost < least)
                        && !fixed.contains(node, next)
                        && !fixed.contains(before, other)
                    {
                        best = Some((cost, [node, next, before, other].map(|node| node as u32)));
                    }
                }
            }
        }
        self.subtour.iter().for_each(|&node| self.in_subtour[node] = false);
        best
    }
}

/// Appends the nodes of the cycle that passes `first`.
fn follow(links: &[Links], first: usize, symmetric: bool, order: &mut Vec<usize>) {
    let (mut previous, mut node) = (links[first][1], first);
    loop {
        order.push(node);
        let next = links[node][usize::from(symmetric && links[node][0] == previous)];
        (previous, node) = (node as u32, next as usize);
        if node == first {
            return;
        }
    }
}
