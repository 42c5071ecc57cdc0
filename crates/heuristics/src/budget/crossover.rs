//! Edge-assembly crossover between routes over different nodes.
//!
//! A child is its first parent with the edges of one or two alternating cycles exchanged for the
//! second parent's. That may leave subtours, and each is joined to another or dropped.

use tour_model::{Distance, Prize, Random};

use super::alternating::AlternatingCycles;
use super::census::{Census, Relink};
use super::member::{Links, Member};
use super::tariff::{Tariff, Totals};
use super::terrain::Terrain;
use super::walker::Plan;

/// A route with fewer nodes travels an edge twice, or none.
const LEAST_NODES: usize = 3;

/// A run of the first parent that the child keeps whole, or a node that only the child has.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// A piece of the same subtour; one piece of each names itself.
    leader: usize,
    /// For a leader, the nodes in its subtour, or 0 if that is off the route.
    size: usize,
    node: usize,
}

pub(super) struct Crossover<'a> {
    terrain: &'a Terrain<'a>,
    cycles: AlternatingCycles,
    /// The child's links; in no order if the graph is symmetric.
    links: Vec<Links>,
    totals: Totals,
    touched: Vec<usize>,
    /// Where each node is in the first parent; beyond its end for the child's newcomers.
    places: Vec<u32>,
    /// The places after which the first parent is cut.
    cuts: Vec<u32>,
    pieces: Vec<Piece>,
    subtour: Vec<usize>,
    in_subtour: Vec<bool>,
    pub work: u64,
}

impl<'a> Crossover<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self {
            terrain,
            cycles: AlternatingCycles::default(),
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

    /// The number of nodes at which the last two parents differed.
    pub fn distance(&self) -> usize {
        self.cycles.differing()
    }

    /// The child that gains most over `a` for the diversity that it costs, with the nodes at
    /// which it differs from `a`; `None` if no child gains.
    pub fn breed(
        &mut self,
        [a, b]: [&Member; 2],
        tariff: &Tariff,
        census: &Census,
        random: &mut Random,
    ) -> Option<(Plan, Vec<usize>)> {
        if a.plan.order.len().min(b.plan.order.len()) < LEAST_NODES {
            return None;
        }
        self.cycles.split(&a.links, &b.links, self.terrain.graph.is_symmetric(), random);
        self.work += (self.cycles.differing() / 8 + self.terrain.size() / 64) as u64;
        self.links.clone_from(&a.links);
        a.plan.order.iter().enumerate().for_each(|(at, &node)| self.places[node] = at as u32);

        let (mut best, mut best_merit, mut changes) = (None, 0.0, Vec::new());
        for (chosen, totals) in self.choices(a.plan.totals, tariff).into_iter().take(20) {
            self.totals = totals;
            let is_whole = self.assemble(a, chosen, tariff);
            self.touched.sort_unstable();
            self.touched.dedup();
            let relink = |&node: &usize| Relink { node, old: a.links[node], new: self.links[node] };
            let gain = tariff.score(self.totals) - tariff.score(a.plan.totals);
            if is_whole && gain > 0.0 {
                let loss: f64 = self.touched.iter().map(|node| census.loss(relink(node))).sum();
                let merit = gain / loss.max(1e-3);
                if merit > best_merit {
                    (best, best_merit) = (Some(self.totals), merit);
                    changes.clear();
                    changes.extend(self.touched.iter().map(relink));
                }
            }
            self.work += self.touched.len() as u64 / 4;
            self.touched.drain(..).for_each(|node| self.links[node] = a.links[node]);
        }
        let totals = best?;
        changes.iter().for_each(|change| self.links[change.node] = change.new);
        let mut order = Vec::with_capacity(a.plan.order.len() + changes.len());
        follow(&self.links, self.terrain.depot, self.terrain.graph.is_symmetric(), &mut order);
        debug_assert_eq!(Plan::new(self.terrain, order.clone()).totals, totals);
        Some((Plan { order, totals }, changes.iter().map(|change| change.node).collect()))
    }

    /// The sets of cycles that would gain if they left no subtour, with the totals they lead to.
    ///
    /// A cycle that pays at the plain price but strays too far from the budget is paired with the
    /// one that best makes up for it. That is how a route trades one region for another.
    fn choices(&self, parent: Totals, tariff: &Tariff) -> Vec<([Option<usize>; 2], Totals)> {
        let effects: Vec<_> = (0..self.cycles.len()).map(|index| self.effect(index)).collect();
        let with = |totals: Totals, index: usize| totals.plus(effects[index].0, effects[index].1);
        let gains = |totals: Totals| tariff.score(totals) > tariff.score(parent);
        let choice = |index: usize| {
            let alone = with(parent, index);
            if gains(alone) {
                return Some(([Some(index), None], alone));
            }
            if tariff.promise(alone) <= tariff.promise(parent) || 1.0 == 0.0 {
                return None;
            }
            let opposes =
                |&other: &usize| effects[other].1.0.signum() != effects[index].1.0.signum();
            let relief = |other| {
                tariff.score(with(alone, other))
                    - tariff.score(with(parent, other)).max(tariff.score(parent))
            };
            let partner = (0..effects.len()).filter(opposes).map(|other| (relief(other), other));
            let (_, other) = partner.max_by(|a, b| a.0.total_cmp(&b.0))?;
            gains(with(alone, other)).then(|| ([Some(index), Some(other)], with(alone, other)))
        };
        (0..effects.len()).filter_map(choice).collect()
    }

    /// What exchanging one cycle's edges does to the prize and the length.
    fn effect(&self, index: usize) -> (Prize, Distance) {
        let (cycle, terrain) = (self.cycles.get(index), self.terrain);
        let (mut prize, mut length) = (Prize::ZERO, Distance::ZERO);
        let mut new = cycle[cycle.len() - 1] as usize;
        for pair in cycle.chunks_exact(2) {
            let (node, old) = (pair[0] as usize, pair[1] as usize);
            prize += terrain.prizes[node] * (i64::from(old == node) - i64::from(new == node));
            length += terrain.graph.weight(node, new) - terrain.graph.weight(node, old);
            new = old;
        }
        (prize, length)
    }

    /// Exchanges the chosen cycles and mends the subtours; returns whether that succeeded.
    fn assemble(&mut self, parent: &Member, chosen: [Option<usize>; 2], tariff: &Tariff) -> bool {
        let cycles = std::mem::take(&mut self.cycles);
        let chosen = || chosen.into_iter().flatten().map(|index| cycles.get(index));
        chosen().for_each(|cycle| self.exchange(cycle));
        self.cut_into_pieces(parent, chosen());
        let len = parent.plan.order.len();
        for cycle in chosen() {
            for at in (0..cycle.len()).step_by(2) {
                self.unite(cycle[at], cycle[at.checked_sub(1).unwrap_or(cycle.len() - 1)], len);
            }
        }
        self.cycles = cycles;
        loop {
            let leads = |&at: &usize| self.pieces[at].leader == at && self.pieces[at].size > 0;
            let subtours = (0..self.pieces.len()).filter(leads);
            if subtours.clone().nth(1).is_none() {
                return true;
            }
            let smallest = subtours.min_by_key(|&at| self.pieces[at].size);
            if !smallest.is_some_and(|at| self.mend(at, len, tariff)) {
                return false;
            }
        }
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
