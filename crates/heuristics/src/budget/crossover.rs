//! Edge-assembly crossover between routes over different nodes: which edges to take from the mate.

use tour_model::{Distance, Prize, Random};

use super::alternating::AlternatingCycles;
use super::census::Census;
use super::child::Child;
use super::member::Member;
use super::tariff::{Tariff, Totals};
use super::terrain::Terrain;
use super::walker::Plan;

/// A route with fewer nodes travels an edge twice, or none.
const LEAST_NODES: usize = 3;
/// Children assembled in one mating of short routes.
const CHILDREN: usize = 20;
/// A child takes one more trade for each so many nodes of its parent.
const NODES_PER_HELPING: usize = 500;

pub(super) struct Crossover<'a> {
    terrain: &'a Terrain<'a>,
    cycles: AlternatingCycles,
    /// What each cycle does to the prize and the length.
    effects: Vec<(Prize, Distance)>,
    pub child: Child<'a>,
}

impl<'a> Crossover<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let (cycles, child) = (AlternatingCycles::default(), Child::new(terrain));
        Self { terrain, cycles, effects: Vec::new(), child }
    }

    /// The child that gains most over `parent` for the diversity that it costs, with the nodes at
    /// which the two differ; `None` if no child gains.
    pub fn breed(
        &mut self,
        [parent, mate]: [&Member; 2],
        tariff: &Tariff,
        census: &Census,
        random: &mut Random,
    ) -> Option<(Plan, Vec<usize>)> {
        let len = parent.plan.order.len();
        if len.min(mate.plan.order.len()) < LEAST_NODES {
            return None;
        }
        self.cycles.split(&parent.links, &mate.links, self.terrain.graph.is_symmetric(), random);
        self.effects = (0..self.cycles.len()).map(|index| self.effect(index)).collect();
        self.child.work += (self.cycles.differing() / 8 + self.terrain.size() / 64) as u64;
        self.child.adopt(parent);

        // A long route takes several choices at once, or the generations would grow with it.
        let helpings = 1 + len / NODES_PER_HELPING;
        let (mut ranked, mut tries) = (Vec::new(), CHILDREN + 4 * helpings);
        for index in 0..self.cycles.len() {
            let Some(choice) = self.choice(index, parent.plan.totals, tariff) else { continue };
            if let Some(gain) = self.gain(parent, &choice, tariff) {
                let loss: f64 = self.child.changes(parent).map(|change| census.loss(change)).sum();
                ranked.push((gain / loss.max(1e-3), choice));
            }
            tries -= 1;
            if tries == 0 {
                break;
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = helpings.min(ranked.len());
        while taken > 0 {
            let mut choice: Vec<usize> =
                ranked[..taken].iter().flat_map(|(_, own)| own).copied().collect();
            choice.sort_unstable();
            choice.dedup();
            if self.gain(parent, &choice, tariff).is_some() {
                let changed = self.child.changes(parent).map(|change| change.node).collect();
                return Some((self.child.plan(), changed));
            }
            taken /= 2;
        }
        None
    }

    /// Assembles the child of these cycles, and returns its gain if it has one.
    fn gain(&mut self, parent: &Member, choice: &[usize], tariff: &Tariff) -> Option<f64> {
        let totals = choice.iter().fold(parent.plan.totals, |sum, &index| self.with(sum, index));
        let cycles = choice.iter().map(|&index| self.cycles.get(index));
        let totals = self.child.assemble(parent, cycles, totals, tariff)?;
        Some(tariff.score(totals) - tariff.score(parent.plan.totals)).filter(|&gain| gain > 0.0)
    }

    fn with(&self, totals: Totals, index: usize) -> Totals {
        totals.plus(self.effects[index].0, self.effects[index].1)
    }

    /// This cycle, if it would gain were it to leave no subtour.
    ///
    /// One that pays at the plain price but strays too far from the budget is paired with the
    /// cycle that best makes up for it. That is how a route trades one region for another.
    fn choice(&self, index: usize, parent: Totals, tariff: &Tariff) -> Option<Vec<usize>> {
        let (alone, score) = (self.with(parent, index), tariff.score(parent));
        if tariff.score(alone) > score {
            return Some(vec![index]);
        }
        if tariff.promise(alone) <= tariff.promise(parent) {
            return None;
        }
        let lengthens = |index: usize| self.effects[index].1 > Distance::ZERO;
        let others = (0..self.effects.len()).filter(|&other| lengthens(other) != lengthens(index));
        let reliefs = others.map(|other| {
            let without = tariff.score(self.with(parent, other)).max(score);
            (tariff.score(self.with(alone, other)) - without, other)
        });
        let (relief, other) = reliefs.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (relief > 0.0).then(|| vec![index, other])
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
}
