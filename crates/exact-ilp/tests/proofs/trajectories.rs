//! Each proof's seeded trajectory. A rename or a move leaves these digests as they are; a change
//! to the algorithm records the new ones.

use std::sync::{Arc, Mutex};

use exact_ilp::{Backend, BranchAndCut, mtz};
use rand::RngExt;
use tour_model::solver::{derive_seed, stream};
use tour_model::{
    BudgetForm, Costs, Limits, Matrix, Metric, Outcome, Problem, Progress, Status, TourForm,
};

fn integer_problem(size: usize, is_symmetric: bool, budget: Option<f64>) -> Problem {
    let random = &mut stream(1, &[size as u64]);
    let mut draw = |most: u32| f64::from(random.random_range(1..most));
    let costs = if is_symmetric {
        let points: Vec<_> = (0..size).map(|_| [draw(1000), draw(1000)]).collect();
        Costs::planar(Metric::RoundedEuclidean, points)
    } else {
        Costs::Matrix(Matrix::new(size, (0..size * size).map(|_| draw(1000)).collect()).unwrap())
    };
    let prizes: Vec<f64> = (0..size).map(|_| draw(100)).collect();
    Problem::builder(costs).prizes(prizes).budget(budget).build().unwrap()
}

/// The number of routes and bounds that a proof reports, and a digest of them and its cycle.
fn trajectory<V>(prove: impl FnOnce(&Limits) -> Outcome<V>) -> (usize, u64) {
    let news = Arc::new(Mutex::new(Vec::new()));
    let inbox = Arc::clone(&news);
    let outcome = prove(&Limits::default().with_observer(move |progress| {
        if let Progress::Length(value) | Progress::Prize(value) | Progress::Bound(value) = progress
        {
            inbox.lock().unwrap().push(value.to_bits());
        }
    }));
    assert_eq!(outcome.status, Status::Optimal);
    let news = news.lock().unwrap();
    let cycle: Vec<u64> = outcome.cycle.unwrap().into_iter().map(|node| node as u64).collect();
    (news.len(), derive_seed(derive_seed(0, &news), &cycle))
}

#[test]
fn branch_and_cut_keeps_its_trajectories() {
    let from = |start| BranchAndCut { start: Some(start), ..BranchAndCut::default() };
    let tour = |size, is_symmetric| {
        let form = TourForm::new(&integer_problem(size, is_symmetric, None)).unwrap();
        trajectory(|limits| from((0..size).collect()).tour(&form, limits))
    };
    let budgeted = |size, is_symmetric, budget| {
        let form = BudgetForm::new(&integer_problem(size, is_symmetric, Some(budget))).unwrap();
        trajectory(|limits| from(vec![0]).budget(&form, limits))
    };
    let found =
        [tour(110, true), tour(60, false), budgeted(45, true, 2700.0), budgeted(40, false, 500.0)];
    assert_eq!(
        found,
        [
            (9, 10737461445307847785),
            (7, 15977435245942229477),
            (32, 4204105095218375624),
            (24, 1761726545963431548)
        ]
    );
}

#[test]
fn mtz_keeps_its_route() {
    let form = BudgetForm::new(&integer_problem(9, true, Some(1900.0))).unwrap();
    assert_eq!(trajectory(|limits| mtz(&form, Backend::Rust, limits)), (1, 12059423799203061450));
}
