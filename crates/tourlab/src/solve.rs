//! Running one method on one problem: validate, run, then check all that it returns.

use std::num::NonZeroUsize;

use tour_model::{Fault, Limits, Problem, Status, check};

use crate::{Attempt, Error, Job, Measured, Record, Registry, Settings, Solution};

/// How to solve a problem.
#[derive(Clone, Debug)]
pub struct Options {
    /// The method's name; `auto` by default.
    pub method: String,
    /// Pairs of a parameter's name and its value's text.
    pub settings: Vec<(String, String)>,
    /// The source of all randomness.
    pub seed: u64,
    /// The most threads to use; by default, those of the current rayon pool.
    pub threads: Option<NonZeroUsize>,
    /// When to stop, and whom to tell of progress.
    pub limits: Limits,
    /// A valid route to start from. The answer is never worse.
    pub initial: Option<Vec<usize>>,
}

impl Default for Options {
    fn default() -> Self {
        Self::method("auto")
    }
}

impl Options {
    /// The named method at its defaults, with seed 0 and no limits.
    pub fn method(name: &str) -> Self {
        Self {
            method: name.to_owned(),
            settings: Vec::new(),
            seed: 0,
            threads: None,
            limits: Limits::default(),
            initial: None,
        }
    }

    /// Sets one of the method's parameters.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.push((name.to_owned(), value.to_string()));
        self
    }
}

/// Solves a problem with a built-in method.
///
/// # Errors
/// As for [`Registry::solve`].
pub fn solve(problem: &Problem, options: &Options) -> Result<Solution, Error> {
    Registry::default().solve(problem, options)
}

impl Registry {
    /// Solves a problem with one of these methods.
    ///
    /// # Errors
    /// If the method, a setting or the initial route is not valid, or the method cannot take
    /// this problem. Finding no route is not an error.
    pub fn solve(&self, problem: &Problem, options: &Options) -> Result<Solution, Error> {
        let method = self.get(&options.method)?;
        let settings = Settings::resolve(method, &options.settings)?;
        self.admit(method, problem, options.initial.is_some())?;
        let initial = options.initial.clone().map(|stops| measure(problem, stops));
        let initial = initial.transpose().map_err(Error::InvalidInitial)?;

        let limits = options.limits.renewed();
        let job = Job {
            problem,
            settings: &settings,
            seed: options.seed,
            limits: &limits,
            initial: options.initial.as_deref(),
        };
        let Attempt {
            mut status,
            route,
            bound,
            stop_reason,
            explanation,
            least_budget,
            stages,
            figures,
            curves,
        } = on_threads(options.threads, || method.run(&job))??;

        let checked = |stops| {
            measure(problem, stops)
                .map_err(|faults| Error::InvalidRoute { method: method.name().to_owned(), faults })
        };
        let stages = stages.into_iter().map(|(name, stops)| Ok((name, checked(stops)?)));
        let record = Record { stages: stages.collect::<Result<_, Error>>()?, figures, curves };
        let mut route = route.map(checked).transpose()?;
        if let Some(initial) = initial
            && route.as_ref().is_none_or(|found| initial.is_better_than(found))
        {
            status = if route.is_some() { status } else { Status::Feasible };
            route = Some(initial);
        }
        Ok(Solution {
            status,
            bound: settled_bound(status, route.as_ref(), bound),
            route,
            stop_reason,
            explanation,
            least_budget,
            method: method.name().to_owned(),
            settings,
            seed: options.seed,
            record,
            seconds: limits.elapsed().as_secs_f64(),
        })
    }
}

fn measure(problem: &Problem, stops: Vec<usize>) -> Result<Measured, Vec<Fault>> {
    let report = check(problem, &stops);
    if !report.is_valid() {
        return Err(report.faults);
    }
    Ok(Measured { stops, length: report.length, service: report.service, prize: report.prize })
}

/// A proved route is its own bound, whatever fixed point made of the last digits.
fn settled_bound(status: Status, route: Option<&Measured>, bound: Option<f64>) -> Option<f64> {
    match status {
        Status::Optimal => route.map(Measured::objective),
        Status::Infeasible => None,
        Status::Feasible | Status::Unknown => bound,
    }
}

fn on_threads<T: Send>(
    ceiling: Option<NonZeroUsize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    let Some(ceiling) = ceiling else { return Ok(work()) };
    let threads = ceiling.min(std::thread::available_parallelism().unwrap_or(ceiling));
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build()?.install(work))
}
