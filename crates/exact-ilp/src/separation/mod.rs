//! Separation: finding cuts that a fractional solution violates.

mod blossoms;
mod budget;
mod comb;
mod decoding;
mod domino_parity;
mod dominoes;
mod flow;
mod mod_two;
mod nested;
mod planar;
mod pool;
mod regions;
mod stars;
mod subtours;
mod support;
#[cfg(test)]
mod tests;
mod tight_sets;

use std::sync::Arc;

use rayon::prelude::*;

use crate::context::Context;
use crate::cut::{Cut, DEEP, VIOLATED};
use crate::model::{Model, Variable};
use crate::rounding;
use crate::subproblem::Shared;
pub(crate) use pool::Pool;
pub(crate) use support::Support;

/// The fewest combs that are worth a task of their own.
const TASK_COMBS: usize = 8;

/// One round of separation.
pub(crate) struct Separator<'s> {
    pub model: Model<'s>,
    pub solution: &'s [(Variable, f64)],
    pub support: &'s Support,
    /// The support on vertices, which differs if the graph is asymmetric.
    pub vertices: &'s Support,
    /// The cuts that hold the LP up.
    pub binding: &'s [Arc<Cut>],
    pub shared: &'s Shared<'s>,
    pub context: &'s Context,
    /// Seeds the choices that are made at random.
    pub round: usize,
    /// Whether the last round gained so little that combs should not wait for the subtours to go.
    pub is_stalled: bool,
}

pub(crate) struct Separated {
    pub cuts: Vec<Arc<Cut>>,
    /// Whether the solution has so many subtours that no comb was sought.
    pub has_subtours: bool,
    /// Whether it is all but a better route, which is just over the budget.
    pub is_near_tie: bool,
}

impl Separator<'_> {
    /// Violated cuts that hold for the cycles that beat the incumbent.
    pub fn separate(&self) -> Separated {
        let Self { model, support, .. } = *self;
        self.context.charge(600 * model.size());
        let (mut cuts, subtours) = subtours::subtour_cuts(model, support);
        let mut is_near_tie = false;
        if model.budget().is_some() {
            let (cycle, wanted) =
                (rounding::sequence(model, self.solution, 0.5), -self.shared.cutoff);
            self.context.charge(2 * model.size().pow(2));
            cuts.extend(nested::nested_cuts(model, support, subtours, &self.context.tuning));
            cuts.extend(subtours::cluster_cuts(support, self.shared.clusters));
            cuts.extend(subtours::logical_cuts(model, support));
            cuts.extend(budget::connectivity_cuts(model, support, wanted));
            cuts.extend(budget::edge_cover_cut(model, support));
            cuts.extend(budget::cycle_cover_cut(model, &cycle));
            is_near_tie = budget::is_near_tie(model, self.solution, &cycle, wanted);
        } else if !cuts.is_empty() && self.shared.best.len() == model.size() {
            cuts.extend(subtours::segment_cuts(support, self.shared.best));
        }

        // Combs wait until the solution is nearly free of subtours.
        let (mut violation, mut deep) = (support.gauge(), 0);
        cuts.retain(|cut| {
            let violation = violation(cut) / f64::from(cut.weights[0]);
            deep += usize::from(violation > DEEP);
            violation > VIOLATED
        });
        let is_split = !model.graph().is_symmetric();
        let lifted =
            |cut: Cut| Arc::new(if is_split { cut.on_vertices(model.size()) } else { cut });
        let mut cuts: Vec<_> = cuts.into_iter().map(lifted).collect();
        let has_subtours = !self.is_stalled && deep > 1;
        if !has_subtours {
            cuts.extend(self.handle_cuts());
        }
        cuts.sort_unstable();
        cuts.dedup();
        Separated { cuts, has_subtours, is_near_tie }
    }

    /// Cuts with handles: from the pool, from blossoms, from dominoes, and stars from those.
    fn handle_cuts(&self) -> Vec<Arc<Cut>> {
        let Self { model, vertices, context, .. } = *self;
        let (tuning, size) = (&context.tuning, model.size());
        let from_pool = || {
            let near = self.shared.pool.near(vertices, tuning.tightening_slack, context);
            let (violated, near) = near.split_at(near.partition_point(|rated| rated.0 > VIOLATED));
            let combs = near.iter().map(|(_, cut)| &***cut).filter(|cut| cut.is_comb());
            let mut cuts = self.tightened(combs.take(tuning.tightenings).cloned().collect());
            cuts.extend(violated.iter().map(|&(_, cut)| Arc::clone(cut)));
            cuts
        };
        let from_graph = |graph: &Support| {
            let shrunk = graph.without_paths();
            let from_blossoms = || {
                context.charge(2000 * shrunk.size());
                self.tightened(blossoms::blossoms(
                    &shrunk,
                    vertices.size(),
                    1.0 + tuning.tightening_slack,
                ))
            };
            let from_dominoes = || {
                let graph = shrunk.without_light_visits(tuning.domino_visit);
                self.tightened(domino_parity::cuts(&graph, vertices.size(), self.round, context))
            };
            <[_; 2]>::from(rayon::join(from_dominoes, from_blossoms)).concat()
        };
        let from_solution = || {
            if model.graph().is_symmetric() {
                return from_graph(vertices);
            }
            // With its nodes whole, an asymmetric solution is near to planar. Split, it is far from it.
            let from_nodes = || from_graph(&vertices.shrunk(|(from, to, _)| to == from + size));
            let from_vertices = || {
                let graph = vertices.without_paths().without_light_visits(tuning.domino_visit);
                self.tightened(mod_two::cuts(&graph, vertices.size(), self.round, context))
            };
            <[_; 2]>::from(rayon::join(from_vertices, from_nodes)).concat()
        };
        let (first, (second, third)) =
            rayon::join(from_solution, || rayon::join(from_pool, || self.stars()));
        [first, second, third].concat()
    }

    fn stars(&self) -> Vec<Arc<Cut>> {
        if self.model.budget().is_some() {
            return Vec::new();
        }
        let seeds: Vec<_> = self.binding.iter().filter(|cut| cut.halves.is_empty()).collect();
        self.context.charge(500 * seeds.iter().map(|cut| cut.len()).sum::<usize>());
        let seeds = seeds.into_par_iter().with_min_len(TASK_COMBS);
        self.tightened(seeds.filter_map(|seed| stars::star(self.vertices, seed)).collect())
    }

    /// Those of some cuts that are violated, once the combs among them have been tightened.
    fn tightened(&self, cuts: Vec<Cut>) -> Vec<Arc<Cut>> {
        self.context.charge(30 * self.vertices.size() * cuts.len());
        let cuts = cuts.into_par_iter().with_min_len(TASK_COMBS).map_init(
            || self.vertices.gauge(),
            |violation, cut| {
                let cut = if cut.is_comb() { comb::tightened(self.vertices, &cut)? } else { cut };
                (violation(&cut) > VIOLATED).then(|| Arc::new(cut))
            },
        );
        cuts.flatten_iter().collect()
    }
}
