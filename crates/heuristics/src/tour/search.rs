//! The search from start to finish.

use tour_model::{Distance, Limits, Neighbours, Outcome, Progress, TourForm, stream};

use super::greedy::{greedy_tour, random_tour};
use super::{ArrayCycle, Cycle, LocalSearch};

/// Looks for the shortest cycle.
pub fn search(
    form: &TourForm,
    initial: Option<Vec<usize>>,
    seed: u64,
    limits: &Limits,
) -> Outcome<Distance> {
    search_briefly(form, initial, seed, 1.0, limits)
}

/// As [`search`], with `effort` times its usual work, however much time there is.
pub fn search_briefly(
    form: &TourForm,
    initial: Option<Vec<usize>>,
    seed: u64,
    effort: f64,
    limits: &Limits,
) -> Outcome<Distance> {
    let (graph, fixed) = (form.graph(), form.fixed());
    let Some(neighbours) = Neighbours::surrounding(graph, 5, 1, limits) else {
        return Outcome::unproved(initial, limits.stop_reason());
    };
    let positions = graph.positions();
    let mut best =
        initial.unwrap_or_else(|| greedy_tour(graph, fixed, &neighbours, positions.as_deref()));
    let (mut search, mut random) =
        (LocalSearch::new(graph, fixed, &neighbours, 10), stream(seed, &[]));
    let mut order = best.clone();
    for _ in 0..=(200.0 * effort) as usize {
        let mut cycle = ArrayCycle::new(&order);
        order.iter().for_each(|&node| search.wake(node));
        search.optimise(&mut cycle, limits);
        order = cycle.order_from(0);
        if graph.cycle_length(&order) <= graph.cycle_length(&best) {
            best = order;
        }
        if form.admits(&best) {
            limits.report(Progress::Length(form.user_length(graph.cycle_length(&best))));
        }
        if limits.is_reached() {
            break;
        }
        order = random_tour(graph, fixed, &neighbours, positions.as_deref(), &mut random);
    }
    Outcome::unproved(Some(best).filter(|best| form.admits(best)), limits.stop_reason())
}
