//! `search` and `nearest-neighbour`.

use std::sync::Arc;

use heuristics::{budget, tour};

use crate::{Attempt, Error, Feature, Job, Method, Problem, Settings};

pub(super) fn methods() -> Vec<Arc<dyn Method>> {
    vec![Arc::new(Search), Arc::new(NearestNeighbour)]
}

pub(super) struct Search;

impl Method for Search {
    fn name(&self) -> &str {
        "search"
    }

    fn summary(&self) -> &str {
        "the best heuristic; it uses all of a time limit"
    }

    fn honours(&self, _: Feature) -> bool {
        true
    }

    fn estimated_seconds(&self, problem: &Problem, _: &Settings) -> f64 {
        let stops = problem.size() as f64;
        (2e-3 * stops).min(0.25 * stops.sqrt())
    }

    fn run(&self, job: &Job<'_>) -> Result<Attempt, Error> {
        let (seed, limits) = (job.seed, job.limits);
        if job.problem.budget().is_some() {
            job.on_budget_form(|form, initial| Ok(budget::search(form, initial, seed, limits)))
        } else {
            job.on_tour_form(|form, initial| Ok(tour::search(form, initial, seed, limits)))
        }
    }
}

struct NearestNeighbour;

impl Method for NearestNeighbour {
    fn name(&self) -> &str {
        "nearest-neighbour"
    }

    fn summary(&self) -> &str {
        "always goes to the nearest stop not yet visited"
    }

    fn honours(&self, feature: Feature) -> bool {
        use Feature::{ForbiddenArcs, FreeEnd, FreeStart, OtherEnd, Tour};
        matches!(feature, Tour | OtherEnd | FreeStart | FreeEnd | ForbiddenArcs)
    }

    fn run(&self, job: &Job<'_>) -> Result<Attempt, Error> {
        job.on_tour_form(|form, _| Ok(tour::nearest_neighbour(form, job.limits)))
    }
}

#[cfg(test)]
mod tests;
