//! The checked answer that `solve` returns.

use tour_io::write::{Answer, Provenance, WriteError};
use tour_model::{Problem, Status, StopReason};

use crate::Settings;

/// A valid route, as the checker measured it in the user's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    /// The stops in order, from the start. A closed route does not repeat its first stop.
    pub stops: Vec<usize>,
    /// Travel alone, with the way back of a closed route.
    pub length: f64,
    /// The service times of the stops visited.
    pub service: f64,
    /// The prizes of the stops visited; `None` without a budget.
    pub prize: Option<f64>,
}

impl Measured {
    /// What is optimised: the prize if there is a budget, else the length.
    pub fn objective(&self) -> f64 {
        self.prize.unwrap_or(self.length)
    }

    /// Whether this route has more prize, or the same prize and less length.
    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.prize, -self.length) > (other.prize, -other.length)
    }
}

/// A value sampled as a method works, such as the length of a learner's episodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// What the values are.
    pub name: String,
    /// Pairs of the work done, such as episodes, and the value then, in the user's units.
    pub points: Vec<(u64, f64)>,
}

/// What a method recorded besides its answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// Other valid routes, by name.
    pub stages: Vec<(String, Measured)>,
    /// Other numbers, by name.
    pub figures: Vec<(String, f64)>,
    /// How the method got on over time.
    pub curves: Vec<Curve>,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// What is known.
    pub status: Status,
    /// The best route; `None` if the status is infeasible or unknown.
    pub route: Option<Measured>,
    /// A proved bound on the length or, with a budget, on the prize.
    pub bound: Option<f64>,
    /// Why the method stopped.
    pub stop_reason: StopReason,
    /// Why there is no route, where that can be said.
    pub explanation: Option<String>,
    /// The least budget that any route needs, where that is known and the budget falls short.
    pub least_budget: Option<f64>,
    /// The method's name.
    pub method: String,
    /// The values that it ran with.
    pub settings: Settings,
    /// The seed that it ran with.
    pub seed: u64,
    /// What else it recorded.
    pub record: Record,
    /// The time since the limits' clock started.
    pub seconds: f64,
}

impl Solution {
    /// How far the route may be from the best, as a fraction of the larger of it and the bound.
    pub fn gap(&self) -> Option<f64> {
        let (value, bound) = (self.route.as_ref()?.objective(), self.bound?);
        Some(if value == bound { 0.0 } else { (value - bound).abs() / value.max(bound) })
    }

    /// This solution as the writers take it, with its legs and the stops left out.
    ///
    /// # Errors
    /// If its route is not valid for `problem`, which must then be another than the one solved.
    pub fn answer<'a>(&'a self, problem: &'a Problem) -> Result<Answer<'a>, WriteError> {
        let settings = self.settings.iter().map(|(name, value)| (name.into(), value.to_string()));
        let provenance = Provenance {
            status: self.status,
            bound: self.bound,
            gap: self.gap(),
            explanation: self.explanation.clone(),
            least_budget: self.least_budget,
            method: self.method.clone(),
            settings: settings.collect(),
            seed: self.seed,
            stop_reason: self.stop_reason,
            seconds: self.seconds,
        };
        Answer::new(problem, self.route.as_ref().map(|route| &route.stops[..]), Some(provenance))
    }
}
