//! Larger problems: stopping early, reporting, and agreement between different proofs.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use exact_ilp::{Backend, BranchAndCut, Tuning, mtz};
use tour_model::{BudgetForm, Limits, Progress, Status, StopReason, TourForm};

use crate::problems::scattered;

fn with_work(work: f64) -> BranchAndCut<'static> {
    BranchAndCut { work: Some(work), ..BranchAndCut::default() }
}

#[test]
fn a_proof_cut_short_has_a_valid_bound() {
    let limits = Limits::default();
    let mut cut_short = 0;
    for seed in 0..4 {
        let tour = TourForm::new(&scattered(seed, 70, false)).unwrap();
        let budget = BudgetForm::new(&scattered(seed, 35, true)).unwrap();
        let shortest = BranchAndCut::default().tour(&tour, &limits).bound.unwrap();
        let richest = BranchAndCut::default().budget(&budget, &limits).bound.unwrap();
        for work in [0.0, 0.001, 0.003, 0.01] {
            let outcome = with_work(work).tour(&tour, &limits);
            assert!(outcome.bound.unwrap() <= shortest);
            assert!(outcome.cycle.iter().all(|cycle| tour.graph().cycle_length(cycle) >= shortest));
            let outcome = with_work(work).budget(&budget, &limits);
            assert!(outcome.bound.unwrap() >= richest);
            assert!(outcome.cycle.iter().all(|cycle| budget.cycle_prize(cycle) <= richest));
            cut_short += usize::from(outcome.status == Status::Feasible);
        }
    }
    assert!(cut_short >= 4);
}

#[test]
fn the_optimum_is_the_same_from_any_start_and_on_any_back_end() {
    let limits = Limits::default();
    for seed in 0..6 {
        let form = BudgetForm::new(&scattered(seed, 30, true)).unwrap();
        let first = BranchAndCut::default().budget(&form, &limits);
        assert_eq!(first.status, Status::Optimal);
        assert_eq!(first, BranchAndCut::default().budget(&form, &limits));
        for &backend in Backend::ALL {
            let mut start = first.cycle.clone().unwrap();
            start.remove(start.iter().position(|&node| node != form.depot()).unwrap());
            let request = BranchAndCut { backend, start: Some(start), ..BranchAndCut::default() };
            assert_eq!(request.budget(&form, &limits).bound, first.bound);
        }
    }
}

#[test]
fn a_proof_is_the_same_on_any_number_of_threads() {
    let (tour, budget) = (scattered(3, 150, false), scattered(3, 60, true));
    let (tour, budget) = (TourForm::new(&tour).unwrap(), BudgetForm::new(&budget).unwrap());
    let limits = Limits::default();
    let outcomes = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let stopped =
            |work| (with_work(work).tour(&tour, &limits), with_work(work).budget(&budget, &limits));
        pool.install(|| [0.03, 0.15].map(stopped))
    };
    assert_eq!(outcomes(1), outcomes(3));
}

/// Past the oracle's reach, a search that branches early, on edges, and has no dominoes stands in.
#[test]
fn strong_cuts_leave_the_optimum_as_it_is() {
    let plain = Tuning {
        most_rounds: 40,
        tailing_gain: [0.5; 2],
        domino_slack: 0.0,
        border_fraction: 1.0,
        ..Tuning::default()
    };
    let (limits, plainly) =
        (Limits::default(), || BranchAndCut { tuning: plain.clone(), ..BranchAndCut::default() });
    for seed in 0..8 {
        let form = TourForm::new(&scattered(seed, 70, false)).unwrap();
        let outcome = BranchAndCut::default().tour(&form, &limits);
        assert_eq!(
            (outcome.status, outcome.bound),
            (Status::Optimal, plainly().tour(&form, &limits).bound)
        );
    }
}

#[test]
fn invalid_starts_and_repairs_are_ignored() {
    let form = TourForm::new(&scattered(0, 20, false)).unwrap();
    let request = BranchAndCut {
        start: Some(vec![0; 20]),
        repair: Some(Box::new(|_, _| Some(vec![99; 20]))),
        ..BranchAndCut::default()
    };
    let limits = Limits::default();
    assert_eq!(request.tour(&form, &limits), BranchAndCut::default().tour(&form, &limits));
}

#[test]
fn progress_closes_in_from_both_sides() {
    let form = BudgetForm::new(&scattered(1, 35, true)).unwrap();
    let news = Arc::new(Mutex::new(Vec::new()));
    let inbox = news.clone();
    let limits = Limits::default().with_observer(move |item| inbox.lock().unwrap().push(item));
    let optimum = form.user_prize(BranchAndCut::default().budget(&form, &limits).bound.unwrap());
    let (mut prize, mut bound) = (0.0, f64::INFINITY);
    for &item in news.lock().unwrap().iter() {
        match item {
            Progress::Prize(better) if better >= prize => prize = better,
            Progress::Bound(tighter) if tighter < bound => bound = tighter,
            other => panic!("{other:?} after {prize} and {bound}"),
        }
    }
    assert_eq!(prize, optimum);
    assert!(optimum <= bound && bound < 1.2 * optimum);
}

#[test]
fn an_interrupt_returns_the_start() {
    let form = TourForm::new(&scattered(0, 40, false)).unwrap();
    let limits = Limits::default().with_interrupt(Arc::new(AtomicBool::new(true)));
    let start = Some((0..40).collect::<Vec<_>>());
    let outcome =
        BranchAndCut { start: start.clone(), ..BranchAndCut::default() }.tour(&form, &limits);
    assert_eq!((outcome.status, outcome.cycle), (Status::Feasible, start));
    assert_eq!(outcome.stop_reason, StopReason::Interrupted);
}

#[test]
fn mtz_claims_no_proof_at_its_time_limit() {
    let form = BudgetForm::new(&scattered(0, 40, true)).unwrap();
    for &backend in Backend::ALL {
        let limits = Limits::default().with_time_limit(std::time::Duration::from_millis(20));
        let outcome = mtz(&form, backend, &limits);
        assert!(matches!(outcome.status, Status::Feasible | Status::Unknown));
        assert_eq!(outcome.stop_reason, StopReason::TimeLimit);
    }
}

/// No thread is left to compute, so this ends only if the solver itself stops.
#[test]
fn mtz_stops_at_an_interrupt() {
    let form = BudgetForm::new(&scattered(0, 25, true)).unwrap();
    for &backend in Backend::ALL {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::default().with_interrupt(Arc::clone(&flag));
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
        });
        assert_eq!(mtz(&form, backend, &limits).stop_reason, StopReason::Interrupted);
    }
}
