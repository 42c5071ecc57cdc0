//! What a run returns on open routes, fixed edges and forbidden arcs, and under limits.

use std::time::Duration;

use rl_core::{DoubleQ, QLearning, Sarsa};
use tour_model::{Costs, Limits, Matrix, Problem, StopReason, TourForm, check};
use tsp_env::{Negative, NegativeSquare, Reciprocal, Trained, Training};

use crate::{matrix, points};

fn train(problem: &Problem, episodes: u64, limits: &Limits) -> (TourForm, Trained) {
    let form = TourForm::new(problem).unwrap();
    let training = Training { episodes, ..Training::default() };
    let trained = training.run(&form, &Reciprocal, DoubleQ::default(), limits).unwrap();
    (form, trained)
}

/// The length of the shortest valid route that begins with `route`.
fn brute_force(problem: &Problem, route: &mut Vec<usize>) -> f64 {
    if route.len() == problem.size() {
        let report = check(problem, route);
        return if report.faults.is_empty() { report.length } else { f64::INFINITY };
    }
    let mut shortest = f64::INFINITY;
    for stop in 0..problem.size() {
        if !route.contains(&stop) {
            route.push(stop);
            shortest = shortest.min(brute_force(problem, route));
            route.pop();
        }
    }
    shortest
}

#[test]
fn every_kind_of_route_is_valid_and_a_tiny_one_optimal() {
    let ends =
        [(Some(2), Some(2)), (Some(0), Some(5)), (Some(0), None), (None, Some(5)), (None, None)];
    let fixed = [vec![], vec![(3, 1)], vec![(0, 3), (3, 4)], vec![(1, 2), (4, 5)]];
    for costs in [points(6, 1), matrix(6, 2)] {
        for ((start, end), edges) in
            ends.iter().flat_map(|&ends| fixed.iter().map(move |edges| (ends, edges)))
        {
            let builder = Problem::builder(costs.clone()).start(start).end(end);
            let problem = builder.fixed_edges(edges.clone()).build().unwrap();
            let (form, trained) = train(&problem, 20_000, &Limits::default());
            let best = trained.best.clone().unwrap().length;
            for tour in [trained.best, trained.last, trained.greedy].map(Option::unwrap) {
                let report = check(&problem, &form.route(&tour.cycle));
                assert!(report.faults.is_empty(), "{start:?} to {end:?} by {edges:?}");
                assert!((report.length - tour.length).abs() < 1e-6);
            }
            assert!((best - brute_force(&problem, &mut Vec::new())).abs() < 1e-6);
        }
    }
}

#[test]
fn one_stop_is_a_tour() {
    let problem = Problem::builder(points(1, 0)).build().unwrap();
    let best = train(&problem, 3, &Limits::default()).1.best.unwrap();
    assert_eq!((best.cycle, best.length), (vec![0], 0.0));
}

/// Stops that lead only to the next in a ring, whose last arc may be missing.
fn ring(stops: usize, is_closed: bool) -> TourForm {
    let is_open =
        |from: usize, to: usize| to == from + 1 || (is_closed && (from + 1, to) == (stops, 0));
    let cost = |arc: usize| if is_open(arc / stops, arc % stops) { 1.0 } else { f64::INFINITY };
    let costs = Costs::Matrix(Matrix::new(stops, (0..stops * stops).map(cost).collect()).unwrap());
    TourForm::new(&Problem::builder(costs).build().unwrap()).unwrap()
}

#[test]
fn forbidden_arcs_are_learned_and_never_returned() {
    let (training, limits) =
        (Training { episodes: 1000, ..Training::default() }, Limits::default());
    let closed =
        training.run(&ring(12, true), &NegativeSquare, QLearning::default(), &limits).unwrap();
    assert_eq!(closed.greedy.unwrap().length, 12.0);

    let broken = training.run(&ring(12, false), &Negative, Sarsa, &limits).unwrap();
    assert_eq!((broken.best, broken.last, broken.greedy, broken.curve), (None, None, None, vec![]));
}

#[test]
fn limits_stop_a_run_with_a_tour_in_hand() {
    let problem = Problem::builder(points(30, 0)).build().unwrap();
    let (_, whole) = train(&problem, 1000, &Limits::default());
    assert_eq!(
        (whole.episodes, whole.curve.len(), whole.stop_reason),
        (1000, 100, StopReason::Finished)
    );

    let (_, hurried) = train(&problem, 1000, &Limits::default().with_time_limit(Duration::ZERO));
    assert_eq!((hurried.episodes, hurried.stop_reason), (1, StopReason::TimeLimit));
    assert!(hurried.best.is_some());

    let target = 1.5 * whole.best.unwrap().length;
    let (_, content) = train(&problem, 1000, &Limits::default().with_target(target));
    assert_eq!(content.stop_reason, StopReason::Target);
    assert!(content.episodes < 1000 && content.best.unwrap().length <= target);
}
