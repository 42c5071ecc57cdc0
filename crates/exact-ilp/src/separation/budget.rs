//! Cuts for orienteering that follow from the prizes and the budget: connectivity, edge cover and
//! cycle cover (Fischetti, Salazar-González and Toth 1998; Kobeaga, Merino and Lozano 2024).

use tour_model::solver::Graph;

use super::support::Support;
use crate::cut::{Cut, VIOLATED};
use crate::model::{Model, Variable};

/// A route must leave any set around the depot whose prizes add up to less than `wanted`.
///
/// The LP often mixes a short cycle of low prize with one over the budget. This forbids the first.
pub(super) fn connectivity_cuts(model: Model<'_>, support: &Support, wanted: i64) -> Vec<Cut> {
    let by_border = |node: usize, attachment: f64| 2.0 * attachment - support.degrees[node];
    let by_visit = |node: usize, attachment: f64| support.visit(node) + 0.01 * attachment;
    let grown = [
        low_prize_set(model, support, wanted, by_border),
        low_prize_set(model, support, wanted, by_visit),
    ];
    let prize = |node: u16| model.prize(node.into());
    let cut = |visited: Vec<usize>| {
        let mut set: Vec<u16> = visited.iter().map(|&node| node as u16).collect();
        let mut total: i64 = set.iter().map(|&node| prize(node)).sum();
        for &unvisited in visited.iter().flat_map(|&node| &support.members[node][1..]) {
            if total + prize(unvisited) < wanted {
                total += prize(unvisited);
                set.push(unvisited);
            }
        }
        Cut::crossing(set, None, support.size())
    };
    grown.into_iter().filter(|set| set.len() > 1).map(cut).collect()
}

/// Grows a set from the depot by the neighbour of best score, and keeps the stage with the
/// lightest border.
fn low_prize_set(
    model: Model<'_>,
    support: &Support,
    wanted: i64,
    score: impl Fn(usize, f64) -> f64,
) -> Vec<usize> {
    let (mut set, mut fringe) = (Vec::new(), vec![support.depot]);
    let mut attachments = vec![0.0; support.size()];
    attachments[support.depot] = f64::MIN_POSITIVE;
    let (mut border, mut prize, mut lightest) = (0.0, 0, (2.0 - VIOLATED, 0));
    loop {
        fringe.retain(|&node| prize + model.prize(node) < wanted);
        let score = |at: usize| score(fringe[at], attachments[fringe[at]]);
        let Some(at) = (0..fringe.len()).max_by(|&a, &b| score(a).total_cmp(&score(b))) else {
            set.truncate(lightest.1);
            return set;
        };
        let node = fringe.swap_remove(at);
        set.push(node);
        prize += model.prize(node);
        border += support.degrees[node] - 2.0 * attachments[node];
        if border < lightest.0 + 1e-9 {
            lightest = (border, set.len());
        }
        for &(other, value) in &support.neighbours[node] {
            if attachments[other] == 0.0 {
                fringe.push(other);
            }
            attachments[other] += value;
        }
    }
}

/// The edge-cover cut: of edges that together exceed the budget, one goes unused.
pub(super) fn edge_cover_cut(model: Model<'_>, support: &Support) -> Option<Cut> {
    let mut edges: Vec<_> = support.edges().collect();
    edges.sort_by(|a, b| b.2.total_cmp(&a.2));
    let edges = edges.iter().map(|&(from, to, _)| (from, to));
    let cover: Vec<_> = edges.clone().take(count_over_budget(model, edges)?).collect();
    let anchors = cover.iter().flat_map(|&(from, to)| [from, to]);
    Some(on_edges(&cover, anchors, 2 - 2 * cover.len() as i32))
}

/// The cycle-cover cut: of a cycle that exceeds the budget, a route uses only paths, and so fewer
/// edges than nodes. The cycle must pass through the depot.
pub(super) fn cycle_cover_cut(model: Model<'_>, cycle: &[usize]) -> Option<Cut> {
    count_over_budget(model, Graph::arcs(cycle)).filter(|_| cycle.len() > 2)?;
    Some(on_edges(&Graph::arcs(cycle).collect::<Vec<_>>(), cycle.iter().copied(), 2))
}

/// Whether a solution is nearly the integral one of a cycle that has the prize wanted, but exceeds
/// the budget by so little that cuts hardly see it.
pub(super) fn is_near_tie(
    model: Model<'_>,
    solution: &[(Variable, f64)],
    cycle: &[usize],
    wanted: i64,
) -> bool {
    let budget = model.budget().unwrap_or(0);
    let excess = (model.graph().cycle_length(cycle).0 - budget) as f64;
    solution.iter().all(|&(_, value)| value.min(1.0 - value) < 10.0 * VIOLATED)
        && (1.0..VIOLATED * budget as f64).contains(&excess)
        && cycle.iter().map(|&node| model.prize(node)).sum::<i64>() >= wanted
}

/// How many of these edges it takes to exceed the budget, each in its lighter direction.
fn count_over_budget(
    model: Model<'_>,
    mut edges: impl Iterator<Item = (usize, usize)>,
) -> Option<usize> {
    let (graph, mut left) = (model.graph(), model.budget()?);
    let exhausts = |(from, to)| {
        left -= graph.weight(from, to).min(graph.weight(to, from)).0;
        left < 0
    };
    edges.position(exhausts).map(|last| last + 1)
}

/// A cut whose sets are edges: the border of `{u, v}` weighs `2 y(u) + 2 y(v) - 2 x(u, v)`.
fn on_edges(edges: &[(usize, usize)], anchors: impl Iterator<Item = usize>, rhs: i32) -> Cut {
    let sets = edges.iter().map(|&(a, b)| vec![a.min(b) as u16, a.max(b) as u16]).collect();
    Cut::on_sets(sets, anchors.map(|node| node as u16).collect(), rhs)
}
