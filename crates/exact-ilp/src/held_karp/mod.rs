//! The Lagrangian bound of Held and Karp (1971), by subgradient ascent on node potentials.
//!
//! The ascent runs on a sparse graph. A bound is taken only after a minimum spanning tree of the
//! complete graph has joined that graph, so it holds whatever the ascent did.

mod merge_tree;
mod spanning_tree;

use std::time::Instant;

use tour_model::solver::{Graph, KdTree, Neighbours, Reach};
use tour_model::{BudgetForm, Distance, Limits, Prize, TourForm};

use crate::form::Form;
use merge_tree::{INDEX_BITS, MergeTree};
use spanning_tree::{Instance, Potentials};

/// A request for a bound, in time and memory that are nearly linear for points, and quadratic
/// for a matrix. It ignores fixed edges. Unless a limit cuts in, it is the same on every run.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldKarp {
    /// The steps of the ascent. A time limit may cut their number.
    pub iterations: usize,
    /// The nearest neighbours of each node in the sparse graph.
    pub neighbours: usize,
    /// The first and the last step, as shares of the distances around a node.
    pub steps: (f64, f64),
    /// The share of a direction that is kept from the last one, which damps zigzags.
    pub momentum: f64,
    /// The step of a cluster that moves as one, as a multiple of a single node's.
    pub cluster_step: f64,
    /// The most pricings of the complete graph after the start. One that finds little skips some.
    pub pricings: usize,
}

impl Default for HeldKarp {
    fn default() -> Self {
        Self {
            iterations: 200,
            neighbours: 5,
            steps: (0.2, 0.004),
            momentum: 0.5,
            cluster_step: 0.4,
            pricings: 16,
        }
    }
}

impl HeldKarp {
    /// A length that no cycle is below; `None` if a limit cuts in at once, or there is no cycle.
    pub fn tour(&self, form: &TourForm, limits: &Limits) -> Option<Distance> {
        let nodes = (0..form.graph().size()).collect();
        let most = self.ascend(Form::Tour(form), nodes, [form.start(), form.end()], limits)?;
        Some(Distance((-most).ceil().max(0.0) as i64))
    }

    /// A prize that no cycle is above; `None` if a limit cuts in at once, or there is no cycle.
    pub fn budget(&self, form: &BudgetForm, limits: &Limits) -> Option<Prize> {
        let reach = Reach::of(form, limits)?;
        let is_kept = |&node: &usize| reach.has_node(node) || !reach.is_proved();
        let nodes: Vec<usize> = (0..form.graph().size()).filter(is_kept).collect();
        let all = form.cycle_prize(&nodes);
        let most = self.ascend(Form::Budget(form), nodes, [form.start(), form.end()], limits)?;
        Some(Prize(most.max(0.0) as i64).min(all))
    }

    /// An upper bound on minus the form's cost.
    fn ascend(
        &self,
        form: Form<'_>,
        mut nodes: Vec<usize>,
        ends: [Option<usize>; 2],
        limits: &Limits,
    ) -> Option<f64> {
        let (graph, began) = (form.graph(), Instant::now());
        nodes.retain(|&node| Some(node) != graph.hub());
        if nodes.is_empty() || limits.is_reached() {
            return None;
        }
        let mut positions = graph.positions();
        if let Some(all) = &positions {
            nodes = KdTree::new(nodes.iter().map(|&node| (node, all[node]))).order().collect();
            positions = Some(nodes.iter().map(|&node| all[node]).collect());
        }
        let mut instance = Instance::new(form, nodes, positions, ends)?;
        let mut scales = self.add_neighbours(graph, &mut instance, limits)?;
        let mut potentials = Potentials::initial(&instance);
        let (mut tree, mut directions) = (MergeTree::default(), vec![[0.0; 2]; scales.len()]);

        let price = |instance: &mut Instance<'_>, potentials: &Potentials, tree: &mut MergeTree| {
            instance
                .add_spanning_tree(potentials, limits)
                .filter(|()| instance.arcs.len() >> INDEX_BITS == 0)?;
            tree.grow(instance, potentials);
            tree.safe_bound(instance, potentials)
        };
        let mut best = price(&mut instance, &potentials, &mut tree)?;
        // Where the neighbours all tie, the tree's edges give the scale.
        let usual = tree.mean_cost();
        scales.iter_mut().filter(|scale| **scale == 0.0).for_each(|scale| *scale = usual);
        // The ascent must leave time for the last pricing.
        let (time, began) =
            (limits.remaining().map(|left| left.saturating_sub(began.elapsed())), Instant::now());
        let (mut due, mut skip) = (1, 1);
        for iteration in 1..=self.iterations {
            let by_time = time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            let done = (iteration as f64 / self.iterations as f64).max(by_time).min(1.0);
            let step = self.steps.0 * libm::pow(self.steps.1 / self.steps.0, done);
            let ascent = tree.direction(&instance, &potentials, &scales, self.cluster_step)?;
            for ((potential, direction), new) in
                potentials.0.iter_mut().zip(&mut directions).zip(ascent)
            {
                for side in 0..2 {
                    direction[side] = self.momentum * direction[side] + new[side];
                    potential[side] += step * direction[side];
                }
            }
            tree.grow(&instance, &potentials);
            // Early pricings matter most, since the potentials then move most.
            if done.sqrt() * self.pricings as f64 >= due as f64 || done == 1.0 {
                let sparse = tree.total_cost();
                let Some(bound) = price(&mut instance, &potentials, &mut tree) else { break };
                let is_close = sparse - tree.total_cost() <= 1e-3 * usual * scales.len() as f64;
                skip = if is_close { 2 * skip } else { 1 };
                (best, due) = (best.min(bound), due + skip);
            }
            if done == 1.0 || limits.is_reached() {
                break;
            }
        }
        Some(best)
    }

    /// Adds the arcs to each node's neighbours, and returns how far their weights spread there.
    fn add_neighbours(
        &self,
        graph: &Graph,
        instance: &mut Instance<'_>,
        limits: &Limits,
    ) -> Option<Vec<f64>> {
        let outward = Neighbours::nearest(graph, self.neighbours, limits)?;
        let inward = match graph.is_symmetric() {
            true => None,
            false => Some(Neighbours::nearest_inward(graph, self.neighbours, limits)?),
        };
        let mut scales = Vec::new();
        for node in instance.nodes.clone() {
            let list = outward.of(node);
            list.iter().for_each(|other| instance.add_arc(node, other.node()));
            let sources = inward.iter().flat_map(|inward| inward.of(node));
            sources.for_each(|other| instance.add_arc(other.node(), node));
            let spread = list.first().zip(list.last()).map(|(a, b)| b.weight() - a.weight());
            scales.push(spread.unwrap_or_default().0 as f64);
        }
        Some(scales)
    }
}
