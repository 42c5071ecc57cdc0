//! `auto`, `exact` and `mtz`: the methods that prove.

use std::sync::Arc;

use exact_ilp::{Backend, MAX_NODES};

use super::proving::{auto, backend, exact};
use super::search::Search;
use crate::{Attempt, Error, Feature, Job, Method, Parameter, Problem, Settings};

/// Far more stops than the MTZ model can prove. It has a row for every arc.
const MTZ_STOPS: usize = 200;

pub(super) fn methods() -> Vec<Arc<dyn Method>> {
    vec![Arc::new(Auto), Arc::new(Exact), Arc::new(Mtz)]
}

fn backend_parameter(name: fn(Backend) -> &'static str) -> Parameter {
    let names = Backend::ALL.iter().copied().map(name);
    let help = "the solver of linear programs; highs needs a build with the feature of that name";
    Parameter::choice("backend", name(Backend::default()), names, help)
}

struct Auto;

impl Method for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn summary(&self) -> &str {
        "the best search, and a proof where one is cheap"
    }

    fn parameters(&self) -> Vec<Parameter> {
        [vec![backend_parameter(Backend::name)], Search.parameters()].concat()
    }

    fn honours(&self, feature: Feature) -> bool {
        Search.honours(feature)
    }

    fn estimated_seconds(&self, problem: &Problem, settings: &Settings) -> f64 {
        Search.estimated_seconds(problem, settings)
    }

    fn run(&self, job: &Job<'_>) -> Result<Attempt, Error> {
        if job.problem.is_fleet() {
            Search.run(job)
        } else if job.problem.budget().is_some() {
            job.on_budget_form(|form, initial| Ok(auto(form, initial, job)))
        } else {
            job.on_tour_form(|form, initial| Ok(auto(form, initial, job)))
        }
    }
}

struct Exact;

impl Method for Exact {
    fn name(&self) -> &str {
        "exact"
    }

    fn summary(&self) -> &str {
        "branch-and-cut, started from the search; it runs until it has a proof"
    }

    fn parameters(&self) -> Vec<Parameter> {
        Auto.parameters()
    }

    fn honours(&self, feature: Feature) -> bool {
        Feature::OF_CORE_FORMS.contains(&feature)
    }

    fn max_stops(&self) -> usize {
        MAX_NODES - 1
    }

    fn estimated_seconds(&self, problem: &Problem, _: &Settings) -> f64 {
        let in_a_second = if problem.budget().is_some() { 200.0 } else { 450.0 };
        (problem.size() as f64 / in_a_second).powi(4)
    }

    fn run(&self, job: &Job<'_>) -> Result<Attempt, Error> {
        if job.problem.budget().is_some() {
            job.on_budget_form(|form, initial| Ok(exact(form, initial, job)))
        } else {
            job.on_tour_form(|form, initial| Ok(exact(form, initial, job)))
        }
    }
}

struct Mtz;

impl Method for Mtz {
    fn name(&self) -> &str {
        "mtz"
    }

    fn summary(&self) -> &str {
        "the poster's integer program, which stalls at about 20 stops"
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![backend_parameter(Backend::mtz_name)]
    }

    fn honours(&self, feature: Feature) -> bool {
        use Feature::{
            Budget, FixedEdges, ForbiddenArcs, FreeEnd, FreeStart, OtherEnd, RequiredStops,
        };
        matches!(
            feature,
            Budget | OtherEnd | FreeStart | FreeEnd | RequiredStops | FixedEdges | ForbiddenArcs
        )
    }

    fn max_stops(&self) -> usize {
        MTZ_STOPS
    }

    fn estimated_seconds(&self, problem: &Problem, _: &Settings) -> f64 {
        (problem.size() as f64 / 10.0).powi(8)
    }

    fn run(&self, job: &Job<'_>) -> Result<Attempt, Error> {
        job.on_budget_form(|form, _| Ok(exact_ilp::mtz(form, backend(job), job.limits)))
    }
}
