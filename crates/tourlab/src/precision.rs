//! Tours over matrices that mix tiny and huge costs, which fixed point cannot hold at once.
//!
//! No best tour has an arc longer than a tour that is known. So each tour found lets the huge
//! costs be lowered, until the steps of the tour form are fine enough for the tiny ones.

use tour_model::{Costs, Matrix, Problem, Status, TourForm, check};

use crate::{Attempt, Error, Feature, Job, Method};

/// Lowering costs pays only if some arc is this many times a whole tour.
const LEAST_EXCESS: f64 = 16.0;
/// The most that rounding may change an arc by, as a share of a tour's length.
const TOLERANCE: f64 = 1e-10;

/// Runs a method, on lowered costs if need be. It proves nothing on costs that are blurred.
pub(crate) fn run(method: &dyn Method, job: &Job<'_>) -> Result<Attempt, Error> {
    let Some(floor) = length_floor(job.problem) else { return method.run(job) };
    let length = |attempt: &Attempt| Some(check(job.problem, attempt.route.as_ref()?).length);
    let (mut problem, mut initial) = (job.problem.clone(), job.initial.map(<[usize]>::to_vec));
    let mut is_doubtful = is_blurred(&problem, floor);
    while is_doubtful && method.honours(Feature::InitialRoute) {
        let limits = &job.limits.silenced().counting_work().share(0.5);
        let scout =
            method.run(&Job { problem: &problem, initial: initial.as_deref(), limits, ..*job })?;
        let Some(length) = length(&scout) else { break };
        initial = scout.route;
        if length == 0.0 || !is_blurred(&problem, length) {
            break;
        }
        problem = lowered(&problem, 2.0 * length)?;
        is_doubtful = is_blurred(&problem, floor);
    }
    let mut attempt =
        method.run(&Job { problem: &problem, initial: initial.as_deref(), ..*job })?;
    if is_doubtful
        && length(&attempt).is_some_and(|found| found > 0.0 && is_blurred(&problem, found))
    {
        (attempt.status, attempt.bound) = (Status::Feasible, None);
    }
    Ok(attempt)
}

fn matrix(problem: &Problem) -> Option<&Matrix> {
    match problem.costs() {
        Costs::Matrix(matrix) if problem.budget().is_none() => Some(matrix),
        _ => None,
    }
}

/// A length that no tour over a matrix is below: the cheapest way out of all stops but one.
fn length_floor(problem: &Problem) -> Option<f64> {
    let matrix = matrix(problem)?;
    let cheapest = (0..problem.size()).map(|from| {
        let (before, after) = matrix.row(from).split_at(from);
        before.iter().chain(&after[1..]).copied().fold(f64::INFINITY, f64::min)
    });
    let mut cheapest: Vec<f64> = cheapest.collect();
    cheapest.sort_by(f64::total_cmp);
    Some(cheapest.iter().rev().skip(1).sum::<f64>() * problem.scale())
}

/// Whether huge arcs make the tour form round the arcs of a tour of this length too coarsely.
fn is_blurred(problem: &Problem, length: f64) -> bool {
    let (size, scale) = (problem.size(), problem.scale());
    let costs = || matrix(problem).map_or(&[][..], Matrix::cells).iter().map(|cost| cost * scale);
    if !costs().any(|cost| cost > LEAST_EXCESS * length && cost.is_finite()) {
        return false;
    }
    TourForm::new(problem).is_ok_and(|form| {
        let held = |at: usize| form.user_length(form.graph().weight(at / size, at % size));
        let is_lost = |(at, cost): (usize, f64)| {
            // A length that is only a floor may lie below arcs that round to nothing.
            (cost <= length || held(at) == 0.0) && (held(at) - cost).abs() > TOLERANCE * length
        };
        costs().enumerate().any(is_lost)
    })
}

fn lowered(problem: &Problem, ceiling: f64) -> Result<Problem, Error> {
    let Some(matrix) = matrix(problem) else { return Ok(problem.clone()) };
    let ceiling = ceiling / problem.scale();
    let lower = |&cost: &f64| if cost.is_finite() { cost.min(ceiling) } else { cost };
    let lowered = Matrix::new(problem.size(), matrix.cells().iter().map(lower).collect())?;
    let lowered = if problem.costs().is_symmetric() { lowered } else { lowered.directed() };
    Ok(problem.to_builder().costs(Costs::Matrix(lowered)).build()?)
}
