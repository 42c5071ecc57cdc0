//! Quick bounds on the prize and on the longest route, from the time that all routes have together.
//!
//! They see windows only in which clients are within reach, so they are often far from the optimum.

use tour_model::solver::fleet::FleetForm;
use tour_model::{Limits, Objective};

/// Up to this many clients, every arc is looked at. Among more, only service counts.
const MOST_FOR_ARCS: usize = 2000;
/// The most of a time limit that looking at arcs may take.
const SHARE_OF_TIME: f64 = 0.02;
/// Covers the rounding of the sums below, as a share of them.
const MARGIN: f64 = 1e-9;

/// A value of the first aim that no answer can beat, in the user's units.
pub(super) fn bound(form: &FleetForm, limits: &Limits) -> Option<f64> {
    let limits = &limits.share(SHARE_OF_TIME);
    match form.problem().objective() {
        Objective::MostPrize => Some(most_prize(form, limits)),
        Objective::LeastLongest => Some(least_longest(form, limits)),
        Objective::LeastTravel => None,
    }
}

/// The clients are the items of a knapsack that holds the time of all routes. Its bound is
/// Dantzig's (1957), or the largest prizes of as many visits as fit.
fn most_prize(form: &FleetForm, limits: &Limits) -> f64 {
    let (problem, timetable) = (form.problem(), form.timetable());
    let (shift, (first_leg, last_leg)) = (timetable.shift(), least_end_legs(form));
    let time =
        (shift.deadline * (1.0 + MARGIN) - shift.leaves - (first_leg + last_leg) / 2.0).max(0.0);
    let prizes = timetable.clients().iter().map(|&client| problem.prize(client));
    let mut items = Vec::from_iter(prizes.zip(least_visits(form, limits)));
    items.retain(|&(prize, _)| prize > 0.0);

    items.sort_by(|a, b| a.1.total_cmp(&b.1));
    let visits = fitting(&items, time).saturating_mul(problem.routes());
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    let by_count: f64 = items.iter().take(visits).map(|&(prize, _)| prize).sum();

    // This is the Lagrangian, which is a bound at any price of time, so ties cannot spoil it.
    items.sort_by(|a, b| (b.0 / b.1).total_cmp(&(a.0 / a.1)));
    let capacity = time * problem.routes() as f64;
    let price = items.get(fitting(&items, capacity)).map_or(0.0, |(prize, time)| prize / time);
    let surplus: f64 = items.iter().map(|(prize, time)| (prize - price * time).max(0.0)).sum();
    let by_time = (price * capacity + surplus) * (1.0 + MARGIN);

    let are_whole = items.iter().all(|(prize, _)| prize.fract() == 0.0);
    let of_ends: f64 = problem.terminals().into_iter().map(|stop| problem.prize(stop)).sum();
    of_ends + by_count.min(if are_whole { by_time.floor() } else { by_time })
}

/// How many of the first items, each a prize and a time, fit into some time.
fn fitting(items: &[(f64, f64)], mut left: f64) -> usize {
    let fits = |&&(_, time): &&(f64, f64)| {
        left -= time;
        left >= 0.0
    };
    items.iter().take_while(fits).count()
}

/// The longest route is no shorter than the mean one, or than the trip to the most remote client.
fn least_longest(form: &FleetForm, limits: &Limits) -> f64 {
    let (problem, timetable) = (form.problem(), form.timetable());
    let (clients, (first_leg, last_leg)) = (timetable.clients(), least_end_legs(form));
    let mut arrival = timetable.least_longest();
    if !clients.is_empty() {
        let routes = problem.routes().min(clients.len()) as f64;
        let visits: f64 = least_visits(form, limits).into_iter().sum();
        let service: f64 = clients.iter().map(|&client| problem.service(client)).sum();
        // Without their last legs, the routes are a tree that spans the start and the clients.
        let by_tree = (spanning_tree(form, limits).unwrap_or(0.0) + service) / routes + last_leg;
        let mean = by_tree.max(visits / routes + (first_leg + last_leg) / 2.0);
        arrival = arrival.max((timetable.shift().leaves + mean) * (1.0 - MARGIN));
    }
    let end = problem.end().filter(|_| !problem.is_closed());
    arrival + end.map_or(0.0, |end| problem.service(end))
}

/// The travel from the start to a client, and from there to the end. A free end costs nothing.
fn end_legs(form: &FleetForm, client: usize) -> (f64, f64) {
    let problem = form.problem();
    (
        problem.start().map_or(0.0, |start| problem.cost(start, client)),
        problem.end().map_or(0.0, |end| problem.cost(client, end)),
    )
}

fn least_end_legs(form: &FleetForm) -> (f64, f64) {
    let legs = form.timetable().clients().iter().map(|&client| end_legs(form, client));
    legs.fold((f64::INFINITY, f64::INFINITY), |a, b| (a.0.min(b.0), a.1.min(b.1)))
}

/// For each client, its service and half of the least travel to it and on from it.
fn least_visits(form: &FleetForm, limits: &Limits) -> Vec<f64> {
    let (problem, clients) = (form.problem(), form.timetable().clients());
    let least_travel = |client: usize| {
        let (mut least_in, mut least_out) = end_legs(form, client);
        let mut least = least_in + least_out;
        // Each neighbour is paired with earlier ones only, since none is on both sides.
        for &other in clients.iter().filter(|&&other| other != client) {
            let (inward, outward) = (problem.cost(other, client), problem.cost(client, other));
            least = least.min(inward + least_out).min(least_in + outward);
            (least_in, least_out) = (least_in.min(inward), least_out.min(outward));
        }
        least
    };
    let visit = |&client: &usize| {
        let is_affordable = clients.len() <= MOST_FOR_ARCS && !limits.is_reached();
        problem.service(client) + if is_affordable { least_travel(client) / 2.0 } else { 0.0 }
    };
    clients.iter().map(visit).collect()
}

/// The least length of a tree on the start and the clients, by Prim's algorithm, if affordable.
fn spanning_tree(form: &FleetForm, limits: &Limits) -> Option<f64> {
    let (problem, clients) = (form.problem(), form.timetable().clients());
    let mut outside = Vec::from_iter(clients.iter().map(|&at| (at, end_legs(form, at).0)));
    let mut length = 0.0;
    while let Some(nearest) =
        (0..outside.len()).min_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1))
    {
        if clients.len() > MOST_FOR_ARCS || limits.is_reached() {
            return None;
        }
        let (joined, edge) = outside.swap_remove(nearest);
        length += edge;
        for (other, edge) in &mut outside {
            *edge = edge.min(problem.cost(joined, *other)).min(problem.cost(*other, joined));
        }
    }
    Some(length)
}
