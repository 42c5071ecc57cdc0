//! One of the paper's instances, with the lengths that its tours are held against.

use anyhow::{Context, Result};
use bench_harness::{Case, Sweep};
use tourlab::{Options, Problem, check, learners};

use super::printed::Printed;

pub struct Instance {
    pub name: String,
    /// Its place in the paper's tables.
    pub column: usize,
    pub problem: Problem,
    /// In TSPLIB's metric.
    pub optimum: f64,
    /// The nearest-neighbour tour from the first city, built and measured in unrounded distances.
    pub nearest: f64,
    /// That tour in TSPLIB's metric.
    pub nearest_remeasured: f64,
}

impl Instance {
    pub fn all(sweep: &Sweep, printed: &Printed) -> Result<Vec<Self>> {
        let instance = |(case, problem): (&Case, &Problem)| {
            let name = case.instance.clone();
            let column = printed.instances.iter().position(|own| *own == name);
            let unrounded = learners::unrounded(problem);
            let options = Options::method("nearest-neighbour");
            let nearest = tourlab::solve(unrounded.as_ref().unwrap_or(problem), &options)?.route;
            let nearest = nearest.with_context(|| format!("{name} has no tour"))?;
            Ok(Self {
                column: column.with_context(|| format!("the paper has no {name}"))?,
                optimum: sweep
                    .reference(case)
                    .with_context(|| format!("{name} needs an optimum"))?,
                nearest: nearest.length,
                nearest_remeasured: check(problem, &nearest.stops).length,
                problem: problem.clone(),
                name,
            })
        };
        sweep.cases().map(instance).collect()
    }

    pub fn is_symmetric(&self) -> bool {
        self.problem.costs().is_symmetric()
    }
}

/// How far a value lies above a base, in percent of the base.
pub fn excess(value: f64, base: f64) -> f64 {
    100.0 * (value - base) / base
}
