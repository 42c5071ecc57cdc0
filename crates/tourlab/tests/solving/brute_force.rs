//! The oracle: the best of all routes, and what every method's answer owes to it.

use tourlab::model::fits_budget;
use tourlab::{Problem, Solution, Status, check};

use crate::support::{PROVERS, are_close, by_every_method, with_budget};

/// Every valid route, by showing each sequence of stops to the checker.
pub fn valid_routes(problem: &Problem) -> Vec<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = match problem.start() {
        Some(start) => vec![vec![start]],
        None => (0..problem.size()).map(|stop| vec![stop]).collect(),
    };
    let mut valid = Vec::new();
    while let Some(route) = open.pop() {
        let unvisited = (0..problem.size()).filter(|stop| !route.contains(stop));
        open.extend(unvisited.map(|stop| [&route[..], &[stop]].concat()));
        valid.extend(check(problem, &route).is_valid().then_some(route));
    }
    valid
}

/// The least length or, with a budget, the largest prize; `None` if no route is valid.
pub fn best(problem: &Problem) -> Option<f64> {
    if problem.size() > 7 {
        return best_by_subsets(problem);
    }
    let reports = valid_routes(problem).into_iter().map(|route| check(problem, &route));
    let better = if problem.budget().is_some() { f64::max } else { f64::min };
    reports.map(|report| report.prize.unwrap_or(report.length)).reduce(better)
}

/// Held and Karp's recurrence, for problems too large to list and without fixed edges.
fn best_by_subsets(problem: &Problem) -> Option<f64> {
    assert!(problem.fixed_edges().is_empty());
    let (size, stops) = (problem.size(), 0..problem.size());
    let mut travel = vec![f64::INFINITY; size << size];
    for start in stops.clone().filter(|&stop| problem.start().is_none_or(|start| start == stop)) {
        travel[(size << start) + start] = 0.0;
    }
    let mut values = Vec::new();
    for set in 1_usize..1 << size {
        let (inside, outside): (Vec<_>, Vec<_>) = stops.clone().partition(|s| set >> s & 1 == 1);
        let mut length = f64::INFINITY;
        for &last in &inside {
            let so_far = travel[set * size + last];
            for &next in &outside {
                let cell = &mut travel[(set | 1 << next) * size + next];
                *cell = cell.min(so_far + problem.cost(last, next));
            }
            match problem.end() {
                Some(end) if problem.is_closed() => {
                    length = length.min(so_far + problem.cost(last, end))
                }
                Some(end) if end != last => {}
                _ => length = length.min(so_far),
            }
        }
        let total = |of: fn(&Problem, usize) -> f64| inside.iter().map(|&s| of(problem, s)).sum();
        values.extend(match problem.budget() {
            None => (outside.is_empty() && length.is_finite()).then_some(length),
            Some(budget) => (fits_budget(length + total(Problem::service), budget)
                && !outside.iter().any(|&stop| problem.is_required(stop)))
            .then(|| total(Problem::prize)),
        });
    }
    values.into_iter().reduce(f64::max)
}

/// The least that any route takes, whatever the budget.
pub fn least_budget(problem: &Problem) -> Option<f64> {
    let unlimited = with_budget(problem, 1e100);
    let reports = valid_routes(&unlimited).into_iter().map(|route| check(&unlimited, &route));
    reports.map(|report| report.length + report.service).reduce(f64::min)
}

/// Holds all that a solution claims to the best value, and a prover to reaching it.
pub fn judge(problem: &Problem, solution: &Solution, best: Option<f64>) {
    let context = || format!("the best is {best:?}\n{solution:?}\n{problem:?}");
    let must_prove = PROVERS.contains(&&*solution.method);
    let has_route = matches!(solution.status, Status::Optimal | Status::Feasible);
    assert_eq!(solution.route.is_some(), has_route, "{}", context());
    let Some(best) = best else {
        assert!(solution.status == Status::Infeasible || !must_prove, "{}", context());
        return;
    };
    assert_ne!(solution.status, Status::Infeasible, "{}", context());
    assert!(solution.status == Status::Optimal || !must_prove, "{}", context());
    if let Some(bound) = solution.bound {
        let is_beyond = if problem.budget().is_some() { bound > best } else { bound < best };
        assert!(is_beyond || are_close(bound, best), "{}", context());
    }
    if let (Status::Optimal, Some(route)) = (solution.status, &solution.route) {
        assert!(are_close(route.objective(), best), "{}", context());
    }
}

/// Every method's solution, each judged against brute force.
pub fn judged(problem: &Problem) -> Vec<Solution> {
    let (solutions, best) = (by_every_method(problem, |options| options), best(problem));
    solutions.iter().for_each(|solution| judge(problem, solution, best));
    solutions
}
