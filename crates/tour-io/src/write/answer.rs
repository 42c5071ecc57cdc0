//! What every format tells: a checked route, its running totals, and what it leaves out.

use std::sync::OnceLock;

use tour_model::{LeftOut, Problem, Report, Status, StopReason, check, left_out};

use super::WriteError;
use super::text::rounded;

/// How an answer came about, and what its method proved.
#[derive(Clone, Debug, PartialEq)]
pub struct Provenance {
    /// What is known.
    pub status: Status,
    /// A proved bound on the length or, with a budget, on the prize.
    pub bound: Option<f64>,
    /// How far the route may be from the best, as a fraction.
    pub gap: Option<f64>,
    /// Why there is no route.
    pub explanation: Option<String>,
    /// The least budget that any route needs, if this one falls short.
    pub least_budget: Option<f64>,
    /// The method's name.
    pub method: String,
    /// Its parameters' names and values.
    pub settings: Vec<(String, String)>,
    /// The seed that it ran with.
    pub seed: u64,
    /// Why it stopped.
    pub stop_reason: StopReason,
    /// How long it took.
    pub seconds: f64,
}

/// One arrival at a stop. The return that closes a route is one too, but serves and earns nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Visit {
    /// Its place in the route, from 1.
    pub order: usize,
    /// Where.
    pub stop: usize,
    /// The travel from the stop before.
    pub leg: f64,
    /// All travel and service up to this arrival.
    pub arrival: f64,
    /// The service here.
    pub service: f64,
    /// The prize here.
    pub prize: f64,
    /// All travel so far.
    pub total_length: f64,
    /// All service so far, with this stop's.
    pub total_service: f64,
    /// All prizes so far, with this stop's.
    pub total_prize: f64,
}

impl Visit {
    /// All travel and service on leaving.
    pub fn departure(&self) -> f64 {
        self.total_length + self.total_service
    }
}

/// A problem with a valid route, or with none.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    problem: &'a Problem,
    route: Option<(&'a [usize], Report)>,
    provenance: Option<Provenance>,
    left_out: OnceLock<Vec<LeftOut>>,
}

impl<'a> Answer<'a> {
    /// Checks and measures a route, so that no file ever holds an invalid one.
    ///
    /// # Errors
    /// The first rule that the route breaks.
    pub fn new(
        problem: &'a Problem,
        route: Option<&'a [usize]>,
        provenance: Option<Provenance>,
    ) -> Result<Self, WriteError> {
        let route = route.map(|route| (route, check(problem, route)));
        match route.as_ref().and_then(|(_, report)| report.faults.first()) {
            Some(fault) => Err(WriteError::InvalidRoute(fault.clone())),
            None => Ok(Self { problem, route, provenance, left_out: OnceLock::new() }),
        }
    }

    /// The problem.
    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    /// The stops in order, from the start.
    pub fn route(&self) -> Option<&'a [usize]> {
        self.route.as_ref().map(|(route, _)| *route)
    }

    /// What the route measures.
    pub fn report(&self) -> Option<&Report> {
        self.route.as_ref().map(|(_, report)| report)
    }

    /// How the answer came about.
    pub fn provenance(&self) -> Option<&Provenance> {
        self.provenance.as_ref()
    }

    /// What is known.
    pub fn status(&self) -> Status {
        let plain = if self.route.is_some() { Status::Feasible } else { Status::Unknown };
        self.provenance.as_ref().map_or(plain, |provenance| provenance.status)
    }

    /// What the route leaves of the budget.
    pub fn budget_left(&self) -> Option<f64> {
        let report = self.report()?;
        Some((self.problem.budget()? - (report.length + report.service)).max(0.0))
    }

    /// The stops that the route leaves out, each with its reason.
    pub fn left_out(&self) -> &[LeftOut] {
        let explain = |route| left_out(self.problem, route);
        self.left_out.get_or_init(|| self.route().map(explain).unwrap_or_default())
    }

    /// Each arrival in order, from the start to the end or back to the start.
    pub fn visits(&self) -> impl Iterator<Item = Visit> + 'a {
        let (problem, route) = (self.problem, self.route().unwrap_or_default());
        let arrivals = route.first().map(|&start| (start, start)).into_iter();
        arrivals.chain(problem.legs(route)).scan(Visit::default(), move |last, (from, stop)| {
            let (leg, is_return) = (problem.cost(from, stop), last.order == route.len());
            let (service, prize) =
                if is_return { (0.0, 0.0) } else { (problem.service(stop), problem.prize(stop)) };
            *last = Visit {
                order: last.order + 1,
                stop,
                leg,
                arrival: last.total_length + leg + last.total_service,
                service,
                prize,
                total_length: last.total_length + leg,
                total_service: last.total_service + service,
                total_prize: last.total_prize + prize,
            };
            Some(*last)
        })
    }

    /// The main figures in one line.
    pub fn headline(&self) -> String {
        let (status, stops) = (self.status().name(), self.problem.size());
        let Some((route, report)) = &self.route else { return format!("no route, {status}") };
        let (length, visited) = (rounded(report.length), route.len());
        match report.prize.zip(self.problem.budget()) {
            None => format!("{stops} stops, length {length}, {status}"),
            Some((prize, budget)) => format!(
                "{visited} of {stops} stops, prize {}, length {length}, budget {}, {status}",
                rounded(prize),
                rounded(budget)
            ),
        }
    }
}
