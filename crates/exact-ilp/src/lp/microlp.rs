//! microlp as the back end of the MTZ model.

use std::time::Duration;

use microlp::{Error, Problem, SolutionStatus, SolveOptions};
use tour_model::Limits;

use super::{Failure, Solved};

/// microlp cannot be interrupted, so it is paused this often for a look at the limits.
const PAUSE_TIME: Duration = Duration::from_secs(1);
const PAUSE_NODES: u64 = 20;

pub(super) fn solve_integer(problem: &Problem, limits: &Limits) -> Solved<(Vec<f64>, bool)> {
    let until_pause = || Some(limits.remaining().map_or(PAUSE_TIME, |left| left.min(PAUSE_TIME)));
    let failure = |error| match error {
        Error::Infeasible => Failure::Infeasible,
        _ => Failure::Unsolved,
    };
    let mut options = SolveOptions::default();
    (options.time_limit, options.node_limit) = (until_pause(), Some(PAUSE_NODES));
    let mut outcome = problem.solve_with(options).map_err(failure)?;
    while !outcome.is_optimal() && !limits.is_reached() {
        let mut options = outcome.last_resume_options();
        options.time_limit = until_pause();
        outcome = outcome.resume_with(options).map_err(failure)?;
    }
    let solution = outcome.into_solution().map_err(|_| Failure::Unsolved)?;
    let values = solution.iter().map(|(_, value)| value).collect();
    Ok((values, solution.status() == SolutionStatus::Optimal))
}
