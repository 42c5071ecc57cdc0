//! Agreement with brute force on problems that mix every option.

use heuristics::fleet::{Outcome, Parameters, search_with};
use heuristics::tour_model::solver::fleet::FleetForm;
use heuristics::tour_model::solver::stream;
use heuristics::tour_model::{Limits, Problem, Status};

use crate::brute_force::{aims, best};
use crate::problems::{mixed, report, scattered, solve};

fn aims_of(problem: &Problem, outcome: &Outcome) -> Option<[f64; 2]> {
    outcome.routes.is_some().then(|| aims(problem, &report(problem, outcome)))
}

fn without_table(problem: &Problem) -> Outcome {
    let parameters = Parameters { effort: 0.4, most_for_table: 0, ..Parameters::default() };
    search_with(&FleetForm::new(problem), None, 1, &parameters, &Limits::default())
}

#[test]
fn the_table_proves_what_brute_force_finds() {
    let mut infeasible = 0;
    for seed in 0..700 {
        let problem = mixed(1 + seed as usize % 7, &mut stream(seed, &[]));
        let (outcome, expected) = (solve(&problem, 1.0), best(&problem));
        assert_eq!(aims_of(&problem, &outcome), expected, "seed {seed}");
        assert_eq!(outcome.status, expected.map_or(Status::Infeasible, |_| Status::Optimal));
        infeasible += usize::from(expected.is_none());
    }
    assert!((50..350).contains(&infeasible), "{infeasible} infeasible problems are a poor mix");
}

#[test]
fn the_stops_that_are_said_to_conflict_do() {
    let mut several = 0;
    for seed in 0..700 {
        let problem = mixed(3 + seed as usize % 4, &mut stream(seed, &[1]));
        let Outcome { status: Status::Infeasible, conflict, .. } = solve(&problem, 1.0) else {
            continue;
        };
        let required = Vec::from_iter((0..problem.size()).map(|stop| conflict.contains(&stop)));
        let budget = problem.budget().or(Some(1e9));
        let eased = problem.to_builder().required(required).budget(budget).build().unwrap();
        assert_eq!(best(&eased), None, "seed {seed}");
        several += usize::from(conflict.iter().filter(|&&at| !problem.is_terminal(at)).count() > 1);
    }
    assert!(several > 3, "only {several} conflicts of several stops");
}

#[test]
fn annealing_finds_what_the_table_proves() {
    let mut longer = 0;
    for seed in 0..100 {
        let problem = mixed(2 + seed as usize % 8, &mut stream(seed, &[2]));
        let [found, proved] = [without_table(&problem), solve(&problem, 1.0)]
            .map(|outcome| aims_of(&problem, &outcome));
        assert_eq!(found.map(|aims| aims[0]), proved.map(|aims| aims[0]), "seed {seed}");
        longer += usize::from(found != proved);
    }
    assert!(longer <= 2, "{longer} answers travel more than they need");
}

#[test]
fn no_bound_is_beaten() {
    let hasty = Parameters { effort: 0.0, most_for_table: 0, ..Parameters::default() };
    let mut bounded = 0;
    for seed in 0..1500 {
        let problem = mixed(3 + seed as usize % 6, &mut stream(seed, &[3]));
        let outcome = search_with(&FleetForm::new(&problem), None, 1, &hasty, &Limits::default());
        if let (Some([best, _]), Some(bound)) =
            (aims_of(&problem, &solve(&problem, 1.0)), outcome.bound)
        {
            let bound = if problem.budget().is_some() { -bound } else { bound };
            assert!(bound <= best + 1e-6, "seed {seed}");
            bounded += 1;
        }
    }
    assert!(bounded > 500, "only {bounded} bounds");
}

#[test]
fn bounds_count_the_time_that_the_routes_share() {
    // Each visit takes 1,000, which is far more than any travel.
    let services = Vec::from_iter((0..31).map(|stop| if stop == 0 { 0.0 } else { 1000.0 }));
    let stops = || scattered(31).routes(3).services(services.clone());
    let four_each = stops().prizes(vec![1.0; 31]).budget(Some(4900.0)).build().unwrap();
    let outcome = solve(&four_each, 0.01);
    assert_eq!((outcome.status, outcome.bound), (Status::Optimal, Some(13.0)));

    let shared = stops().build().unwrap();
    let outcome = solve(&shared, 0.01);
    let (bound, longest) = (outcome.bound.unwrap(), report(&shared, &outcome).longest());
    assert!(10_100.0 < bound && bound < longest, "{bound} against {longest}");
}

#[test]
fn larger_mixed_problems_get_valid_answers() {
    let mut answered = 0;
    for seed in 0..60 {
        let problem = mixed(35 + seed as usize, &mut stream(seed, &[4]));
        answered += usize::from(aims_of(&problem, &solve(&problem, 0.005)).is_some());
    }
    assert!(answered > 40, "only {answered} answers");
}
