//! Thousands of small problems, proved from no route or a worse one, against the oracle.

use std::fmt::Debug;

use exact_ilp::{Backend, BranchAndCut, mtz};
use rand::RngExt;
use tour_model::solver::stream;
use tour_model::{BudgetForm, Costs, Limits, Metric, Outcome, Problem, Status, TourForm, check};

use crate::oracle;
use crate::problems::{problem, scattered};

fn assert_proves<V: Copy + Debug + PartialEq>(
    outcome: &Outcome<V>,
    optimum: Option<V>,
    value: impl Fn(&[usize]) -> V,
    seed: u64,
) {
    let status = if optimum.is_some() { Status::Optimal } else { Status::Infeasible };
    let found = (outcome.status, outcome.cycle.as_deref().map(value), outcome.bound);
    assert_eq!(found, (status, optimum, optimum), "seed {seed}");
}

fn assert_valid(problem: &Problem, route: Option<Vec<usize>>, seed: u64) {
    let Some(route) = route else { return };
    assert_eq!(check(problem, &route).faults, [], "seed {seed}: {route:?} for {problem:?}");
}

/// Each seed on each back end, with a size from 1 to `largest`.
fn cases(count: u64, largest: u64) -> impl Iterator<Item = (u64, usize, Backend)> {
    let sized = move |seed| (seed, 1 + (seed % largest) as usize);
    let backends = |(seed, size)| Backend::ALL.iter().map(move |&backend| (seed, size, backend));
    (0..count).map(sized).flat_map(backends)
}

#[test]
fn tours_match_the_oracle() {
    let mut infeasible = 0;
    for (seed, size, backend) in cases(2000, 12) {
        let Some(problem) = problem(seed, size, false) else { continue };
        let Ok(form) = TourForm::new(&problem) else { continue };
        let optimum = oracle::tour(&form);
        // Swapping two neighbours in the best tour gives one that is often only just worse.
        let mut start = optimum.clone().map(|(_, cycle)| cycle).filter(|_| seed % 5 < 2);
        start.iter_mut().for_each(|cycle| cycle.swap(0, 1 % size));
        let request = BranchAndCut { backend, start, ..BranchAndCut::default() };
        let outcome = request.tour(&form, &Limits::default());
        let length = |cycle: &[usize]| form.graph().cycle_length(cycle);
        let optimum = optimum.map(|(length, _)| length);
        if let (Some(cycle), Some(bound), true) =
            (&outcome.cycle, outcome.bound, form.rounding().0 > 0)
        {
            assert_eq!(outcome.status, Status::Optimal, "seed {seed}");
            assert!(
                Some(bound) <= optimum && length(cycle) <= bound + form.rounding() * 2,
                "seed {seed}"
            );
        } else {
            assert_proves(&outcome, optimum, length, seed);
        }
        assert_valid(&problem, outcome.cycle.as_ref().map(|cycle| form.route(cycle)), seed);
        infeasible += usize::from(outcome.status == Status::Infeasible);
    }
    assert!(infeasible > 20, "only {infeasible} problems had no tour");
}

#[test]
fn budgeted_routes_match_the_oracle() {
    let mut infeasible = 0;
    for (seed, size, backend) in cases(3000, 12) {
        let Some(problem) = problem(seed, size, true) else { continue };
        let Ok(form) = BudgetForm::new(&problem) else { continue };
        let ranked = oracle::budgeted(&form);
        let optimum = ranked.first().map(|&(prize, _)| prize);
        let runner_up = ranked.into_iter().find(|&(prize, _)| Some(prize) != optimum);
        let start = runner_up.map(|(_, cycle)| cycle).filter(|_| seed % 5 < 2);
        let request = BranchAndCut { backend, start, ..BranchAndCut::default() };
        let outcome = request.budget(&form, &Limits::default());
        assert_proves(&outcome, optimum, |cycle| form.cycle_prize(cycle), seed);
        assert_valid(&problem, outcome.cycle.as_ref().map(|cycle| form.route(cycle)), seed);
        infeasible += usize::from(outcome.status == Status::Infeasible);
    }
    assert!(infeasible > 20, "only {infeasible} problems had no route");
}

/// At this size most edges start outside the program, so a wrong price would show.
#[test]
fn priced_problems_match_the_oracle() {
    for (seed, _, backend) in cases(12, 1) {
        let form = BudgetForm::new(&scattered(seed, 16, true)).unwrap();
        let request = BranchAndCut { backend, ..BranchAndCut::default() };
        let outcome = request.budget(&form, &Limits::default());
        let optimum = oracle::budgeted(&form)[0].0;
        assert_proves(&outcome, Some(optimum), |cycle| form.cycle_prize(cycle), seed);
    }
}

/// Rounded distances may make a detour through a twin a shortcut, and then it must stay apart.
#[test]
fn problems_with_twins_match_the_oracle() {
    for (seed, _, backend) in cases(400, 1) {
        let random = &mut stream(seed, &[]);
        let mut draw = |most: u32| f64::from(random.random_range(0..most));
        let places: Vec<_> = (0..2 + seed % 5).map(|_| [draw(6), draw(6)]).collect();
        let points: Vec<_> = (0..10).map(|_| places[draw(places.len() as u32) as usize]).collect();
        let metric = if seed % 2 == 0 { Metric::RoundedEuclidean } else { Metric::CeilEuclidean };
        let builder = Problem::builder(Costs::planar(metric, points))
            .prizes((0..10).map(|_| draw(9)).collect::<Vec<_>>());
        let problem = builder.budget(Some(draw(14))).build().unwrap();
        let request = || BranchAndCut { backend, ..BranchAndCut::default() };

        let form = TourForm::new(&problem).unwrap();
        let optimum = oracle::tour(&form).map(|(length, _)| length);
        let length = |cycle: &[usize]| form.graph().cycle_length(cycle);
        assert_proves(&request().tour(&form, &Limits::default()), optimum, length, seed);
        let form = BudgetForm::new(&problem).unwrap();
        let optimum = oracle::budgeted(&form).first().map(|&(prize, _)| prize);
        let prize = |cycle: &[usize]| form.cycle_prize(cycle);
        assert_proves(&request().budget(&form, &Limits::default()), optimum, prize, seed);
    }
}

#[test]
fn mtz_matches_the_oracle() {
    let mut proved = 0;
    for (seed, size, backend) in cases(600, 6) {
        let Some(problem) = problem(seed, size, true) else { continue };
        let Ok(form) = BudgetForm::new(&problem) else { continue };
        let optimum = oracle::budgeted(&form).first().map(|&(prize, _)| prize);
        let outcome = mtz(&form, backend, &Limits::default());
        assert!(outcome.cycle.iter().all(|cycle| form.admits(cycle)));
        if matches!(outcome.status, Status::Optimal | Status::Infeasible) {
            assert_proves(&outcome, optimum, |cycle| form.cycle_prize(cycle), seed);
            proved += 1;
        }
    }
    assert!(proved > 350 * Backend::ALL.len(), "only {proved} proofs");
}
