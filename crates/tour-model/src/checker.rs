//! The one checker: measures a route in the user's units, using nothing of the core forms.

use crate::Problem;

/// By how much of itself a budget may be exceeded, to forgive rounding such as 0.1 + 0.2 > 0.3.
pub const BUDGET_TOLERANCE: f64 = 1e-9;

/// Whether travel plus service of `spent` fits a budget.
pub fn fits_budget(spent: f64, budget: f64) -> bool {
    spent <= budget * (1.0 + BUDGET_TOLERANCE)
}

/// A rule that a route breaks. Stops appear by name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("the route has no stops")]
    Empty,
    #[error("there is no stop with index {index}")]
    NoSuchStop { index: usize },
    #[error("stop {stop:?} is visited more than once")]
    Repeated { stop: String },
    #[error("the route starts at {found:?}, not at {expected:?}")]
    WrongStart { expected: String, found: String },
    #[error("the route ends at {found:?}, not at {expected:?}")]
    WrongEnd { expected: String, found: String },
    #[error("stop {stop:?} must be visited, but is not")]
    Missing { stop: String },
    #[error("the arc from {from:?} to {to:?} is forbidden")]
    ForbiddenArc { from: String, to: String },
    #[error("the fixed edge from {from:?} to {to:?} is not used")]
    FixedEdgeUnused { from: String, to: String },
    #[error("travel and service take {spent}, over the budget of {budget}")]
    OverBudget { spent: f64, budget: f64 },
}

/// What a route measures, and what it breaks.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Travel alone, with the way back of a closed route; infinite over a forbidden arc.
    pub length: f64,
    /// The service times of the stops visited.
    pub service: f64,
    /// The prizes of the stops visited; `None` without a budget.
    pub prize: Option<f64>,
    /// Every rule broken.
    pub faults: Vec<Fault>,
}

impl Report {
    /// Whether the route breaks nothing.
    pub fn is_valid(&self) -> bool {
        self.faults.is_empty()
    }
}

/// Measures a route, given from its start. A closed route does not repeat its first stop.
pub fn check(problem: &Problem, route: &[usize]) -> Report {
    let prize = problem.budget().map(|_| 0.0);
    let mut report = Report { length: 0.0, service: 0.0, prize, faults: Vec::new() };
    if route.is_empty() {
        report.faults.push(Fault::Empty);
    } else if let Some(&index) = route.iter().find(|&&stop| stop >= problem.size()) {
        report.faults.push(Fault::NoSuchStop { index });
    } else {
        check_ends(problem, route, &mut report);
        check_visits(problem, route, &mut report);
        check_legs(problem, route, &mut report);
        let spent = report.length + report.service;
        if let Some(budget) = problem.budget().filter(|&budget| !fits_budget(spent, budget))
            && spent.is_finite()
        {
            report.faults.push(Fault::OverBudget { spent, budget });
        }
    }
    report
}

fn name(problem: &Problem, stop: usize) -> String {
    problem.names().get(stop).into_owned()
}

fn check_ends(problem: &Problem, route: &[usize], report: &mut Report) {
    let (first, last) = (route[0], route[route.len() - 1]);
    if let Some(start) = problem.start().filter(|&start| start != first) {
        let (expected, found) = (name(problem, start), name(problem, first));
        report.faults.push(Fault::WrongStart { expected, found });
    }
    if let Some(end) = problem.end().filter(|&end| end != last && !problem.is_closed()) {
        let (expected, found) = (name(problem, end), name(problem, last));
        report.faults.push(Fault::WrongEnd { expected, found });
    }
}

fn check_visits(problem: &Problem, route: &[usize], report: &mut Report) {
    let mut visits = vec![0_u8; problem.size()];
    for &stop in route {
        visits[stop] = visits[stop].saturating_add(1);
        if visits[stop] == 1 {
            report.service += problem.service(stop);
            report.prize = report.prize.map(|prize| prize + problem.prize(stop));
        } else if visits[stop] == 2 {
            report.faults.push(Fault::Repeated { stop: name(problem, stop) });
        }
    }
    let is_needed = |stop| problem.budget().is_none() || problem.is_required(stop);
    let missing = (0..problem.size()).filter(|&stop| visits[stop] == 0 && is_needed(stop));
    report.faults.extend(missing.map(|stop| Fault::Missing { stop: name(problem, stop) }));
}

fn check_legs(problem: &Problem, route: &[usize], report: &mut Report) {
    let mut next = vec![None; if problem.fixed_edges().is_empty() { 0 } else { problem.size() }];
    for (from, to) in problem.legs(route) {
        let cost = problem.cost(from, to);
        report.length += cost;
        if cost.is_infinite() {
            let (from, to) = (name(problem, from), name(problem, to));
            report.faults.push(Fault::ForbiddenArc { from, to });
        }
        if let Some(slot) = next.get_mut(from) {
            *slot = Some(to);
        }
    }
    for &(from, to) in problem.fixed_edges() {
        let backwards = problem.costs().is_symmetric() && next[to] == Some(from);
        if next[from] != Some(to) && !backwards {
            let (from, to) = (name(problem, from), name(problem, to));
            report.faults.push(Fault::FixedEdgeUnused { from, to });
        }
    }
}
