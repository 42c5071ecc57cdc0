//! Trying every cycle, which settles a handful of nodes at once.

use tour_model::{BudgetForm, Distance};

use super::tariff::Totals;

/// The most nodes, the depot included, worth trying in every order.
pub(super) const MOST_NODES: usize = 8;

/// The richest cycle through some of `nodes` that the form admits, and the shortest of its prize.
pub(super) fn best_cycle(form: &BudgetForm, nodes: &[usize]) -> Option<Vec<usize>> {
    let mut best = None;
    extend(form, nodes, &mut vec![form.depot()], Distance::ZERO, &mut best);
    best.map(|(_, cycle)| cycle)
}

fn extend(
    form: &BudgetForm,
    nodes: &[usize],
    path: &mut Vec<usize>,
    length: Distance,
    best: &mut Option<(Totals, Vec<usize>)>,
) {
    let (graph, last) = (form.graph(), path[path.len() - 1]);
    let totals =
        Totals { prize: form.cycle_prize(path), length: length + graph.weight(last, path[0]) };
    let is_better = best.as_ref().is_none_or(|(best, _)| totals.beats(*best));
    if is_better && totals.length <= form.budget() && form.admits(path) {
        *best = Some((totals, path.clone()));
    }
    for &node in nodes {
        let length = length + graph.weight(last, node);
        if length <= form.budget() && !path.contains(&node) {
            path.push(node);
            extend(form, nodes, path, length, best);
            path.pop();
        }
    }
}
