//! The environment against the checker, and elitist Q-learning in it against brute force.

use bctsp_env::{BudgetEnvironment, Error};
use rand::RngExt;
use rl_core::{BadAction, ElitistParams, ElitistQ, Environment, RouteEnvironment};
use tour_model::solver::stream;
use tour_model::{BudgetForm, Problem, check};

use crate::scatter::scatter;

const ENDS: [(Option<usize>, Option<usize>); 5] =
    [(Some(0), Some(0)), (Some(2), Some(5)), (Some(1), None), (None, Some(3)), (None, None)];

fn problems(stops: usize) -> impl Iterator<Item = (Problem, BudgetEnvironment)> {
    (0..20).map(move |seed| {
        let (start, end) = ENDS[seed as usize % ENDS.len()];
        let builder = scatter(stops, 0.65, seed).start(start).end(end);
        let problem = builder.services(vec![10.0 * (seed % 2) as f64; stops]).build().unwrap();
        let environment = BudgetEnvironment::owning(BudgetForm::new(&problem).unwrap()).unwrap();
        (problem, environment)
    })
}

#[test]
fn the_mask_is_the_checkers_and_the_rewards_add_up_to_the_prize() {
    let mut random = stream(0, &[]);
    for (problem, mut environment) in problems(12) {
        let end = problem.end().filter(|_| !problem.is_closed());
        for _ in 0..20 {
            let (mut route, mut total) = (Vec::from_iter(problem.start()), 0.0);
            while environment.route().is_none() {
                let (mask, home) = (environment.mask(), environment.home());
                for (action, &is_open) in mask.iter().enumerate() {
                    let next = Some(action).filter(|&action| action != home);
                    let whole = Vec::from_iter(route.iter().copied().chain(next).chain(end));
                    assert_eq!(is_open, check(&problem, &whole).is_valid(), "{whole:?}");
                }
                let action = random.random_range(0..mask.len() + 1);
                let step = environment.try_step(action);
                assert_eq!(step.is_ok(), mask.get(action) == Some(&true));
                if let Ok(step) = step {
                    assert_eq!((step.state, step.is_last), (action, action == home));
                    route.extend(if step.is_last { end } else { Some(action) });
                    total += step.reward;
                }
            }
            assert_eq!(environment.route().as_ref(), Some(&route));
            let report = check(&problem, &route);
            assert_eq!(report.prize, Some(total));
            let left = problem.budget().unwrap() - report.length - report.service;
            assert!((environment.budget_left() - left).abs() < 1e-4);
            assert_eq!(environment.try_step(1), Err(BadAction::EpisodeOver));
            environment.reset();
        }
    }
}

#[test]
fn the_mask_of_many_stops_is_the_open_set() {
    let mut random = stream(0, &[]);
    for (_, mut environment) in problems(150) {
        while !environment.is_over() {
            let open = environment.open();
            let listed = (0..environment.actions()).map(|action| open.contains(action));
            assert_eq!(environment.mask(), Vec::from_iter(listed));
            let action = open.nth(random.random_range(0..open.len()));
            environment.step(action);
        }
        assert!(!environment.mask().contains(&true));
    }
}

#[test]
fn required_stops_are_refused() {
    let problem = scatter(3, 9.0, 0).required([false, true, false]).build().unwrap();
    let refusal = BudgetEnvironment::owning(BudgetForm::new(&problem).unwrap()).err();
    assert_eq!(refusal, Some(Error::Constrained));
}

/// The largest prize of a valid route that begins with `route`.
fn brute_force(problem: &Problem, route: &[usize]) -> f64 {
    let report = check(problem, route);
    let own = report.prize.filter(|_| report.is_valid()).unwrap_or(0.0);
    let others = (0..problem.size()).filter(|stop| !route.contains(stop));
    others.map(|stop| brute_force(problem, &[route, &[stop]].concat())).fold(own, f64::max)
}

#[test]
fn elitist_q_solves_tiny_problems_with_any_ends() {
    for (problem, mut environment) in problems(7) {
        let (params, random) = (ElitistParams::default(), stream(0, &[]));
        let mut learner = ElitistQ::new(&environment, params, None, random, || false).unwrap();
        for done in 0..2000 {
            learner.learn(&mut environment, done, 2000);
        }
        learner.finish();
        learner.exploit(&mut environment);
        let report = check(&problem, &environment.route().unwrap());
        assert!(report.is_valid());
        assert_eq!(report.prize, Some(brute_force(&problem, &[])), "{problem:?}");
    }
}
