//! Domino-parity cuts of a graph that is far from planar, as mod-2 cuts (Caprara, Fischetti and
//! Letchford 2000).
//!
//! Some edges and an odd number of dominoes give a cut if, added modulo 2, they are the border of a
//! handle. A border meets every cycle an even number of times, so that is a linear system over GF(2).
//! The cut is violated if the edges' values and the dominoes' slacks add up to less than 1.

use std::collections::HashSet;

use tour_model::solver::stream;

use super::decoding::{Bits, Decoder, add};
use super::regions::Regions;
use super::support::Support;
use super::tight_sets::{Pair, TightSets};
use crate::context::Context;
use crate::cut::{Cut, VIOLATED};

/// What a column of the system stands for.
enum Term<'a> {
    Edge(usize),
    Domino(&'a Pair),
}

/// Cuts on `size` nodes.
pub(super) fn cuts(graph: &Support, size: usize, round: usize, context: &Context) -> Vec<Cut> {
    let (tuning, edges) = (&context.tuning, graph.edges().collect::<Vec<_>>());
    let regions = Regions::new(graph, &edges);
    // The first equation counts the dominoes, and each other is a fundamental cycle.
    let equations = 1 + edges.len() - regions.forest.len();
    if equations > tuning.parity_equations {
        return Vec::new();
    }
    let mut odd = vec![0; equations.div_ceil(64)];
    odd[0] = 1;
    let cycles = fundamental_cycles(graph.size(), &edges, &regions.forest, odd.len());
    let sets = TightSets::new(&regions.incident, tuning.half_groups, tuning.domino_slack);
    let pairs = sets.pairs();

    let edge_cost = tuning.mod_two_edge_cost;
    let of_edges = cycles.iter().zip(&edges).enumerate();
    let of_edges =
        of_edges.map(|(at, (bits, edge))| (Term::Edge(at), bits.clone(), edge.2 + edge_cost));
    let of_dominoes = pairs.iter().map(|pair| {
        let mut bits = odd.clone();
        pair.between.iter().for_each(|&edge| add(&mut bits, &cycles[edge]));
        (Term::Domino(pair), bits, pair.slack + edge_cost * pair.edge_count as f64)
    });
    let (limit, mut seen) = (1.0 - VIOLATED, HashSet::new());
    let mut columns: Vec<_> = of_edges.chain(of_dominoes).collect();
    columns.sort_by(|a, b| a.2.total_cmp(&b.2));
    // Of equal columns, only the lightest is of use.
    let columns: Vec<_> = columns.iter().filter(|at| at.2 < limit && seen.insert(&at.1)).collect();

    let mut decoder = Decoder::new(columns.iter().map(|(_, bits, weight)| (bits, *weight)), &odd);
    let random = &mut stream(round as u64, &[]);
    let penalty = |at: usize| match columns[at].0 {
        Term::Edge(_) => 0.0,
        Term::Domino(_) => tuning.domino_reuse_cost,
    };
    for attempt in (0..tuning.information_sets).take_while(|_| !context.limits.is_reached()) {
        decoder.search(limit, (if attempt == 0 { 0.0 } else { 1.0 }, random), penalty);
    }
    context.charge(decoder.steps + 400 * pairs.len() + 100 * edges.len() * decoder.solutions.len());

    let cut = |solution: &Vec<usize>| {
        let (mut border, mut teeth) = (Vec::new(), Vec::new());
        for &at in solution {
            match columns[at].0 {
                Term::Edge(edge) => border.push(edge),
                Term::Domino(pair) => teeth.push(sets.edges(pair)),
            }
        }
        regions.cut(border, &teeth.iter().map(Vec::as_slice).collect::<Vec<_>>(), size)
    };
    decoder.solutions.iter().filter_map(cut).collect()
}

/// For each edge, the cycles through it. Each edge outside the forest closes one, numbered from 1.
fn fundamental_cycles(
    size: usize,
    edges: &[(usize, usize, f64)],
    forest: &[(usize, usize, usize)],
    words: usize,
) -> Vec<Bits> {
    let mut closes_cycle = vec![true; edges.len()];
    forest.iter().for_each(|&(.., edge)| closes_cycle[edge] = false);
    let mut cycles = vec![vec![0; words]; edges.len()];
    // The cycles that leave each group's subtree.
    let mut leaving = vec![vec![0; words]; size];
    for (edge, cycle) in (0..edges.len()).filter(|&edge| closes_cycle[edge]).zip(1..) {
        cycles[edge][cycle / 64] = 1 << (cycle % 64);
        add(&mut leaving[edges[edge].0], &cycles[edge]);
        add(&mut leaving[edges[edge].1], &cycles[edge]);
    }
    for &(group, parent, edge) in forest.iter().rev() {
        cycles[edge] = std::mem::take(&mut leaving[group]);
        add(&mut leaving[parent], &cycles[edge]);
    }
    cycles
}
