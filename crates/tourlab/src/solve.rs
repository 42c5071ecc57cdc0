//! Running one method on one problem: validate, run, then check all that it returns.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tour_model::{Limits, Objective, Problem, Status, StopReason, check};

use crate::{
    Attempt, Error, Feature, Job, LearnedTable, MeasuredRoutes, Method, Record, Registry, Settings,
    Solution, precision, shortfall,
};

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
    /// When to stop, and whom to tell of progress. A time limit counts from the start of each solve.
    pub limits: Limits,
    /// A valid route to start from. The answer is never worse.
    pub initial: Option<Vec<usize>>,
    /// Several routes to start from. They follow `initial`, if that is given too.
    pub initial_routes: Vec<Vec<usize>>,
    /// A table for a learner to start from, such as that of an earlier run's [`Record`].
    pub table: Option<LearnedTable>,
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
            initial_routes: Vec::new(),
            table: None,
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
        let initial =
            Vec::from_iter(options.initial.iter().chain(&options.initial_routes).cloned());
        let starts = [
            (!initial.is_empty()).then_some(Feature::InitialRoute),
            options.table.is_some().then_some(Feature::InitialTable),
        ];
        self.admit_with(method, problem, starts.into_iter().flatten())?;
        let initial = (!initial.is_empty()).then(|| MeasuredRoutes::new(problem, initial));
        let initial = initial.transpose().map_err(Error::InvalidInitial)?;

        let limits = showing_improvements(options.limits.renewed(), problem);
        let given = initial.as_ref().map(|initial| &initial.stops[..]);
        let job = Job {
            problem,
            settings: &settings,
            seed: options.seed,
            limits: &limits,
            initial: given.filter(|_| !problem.is_fleet()).map(|routes| &routes[0][..]),
            initial_routes: given.filter(|_| problem.is_fleet()),
            table: options.table.as_ref(),
        };
        let mut attempt = match options.threads {
            Some(ceiling) => thread_pool(Some(ceiling))?.install(|| run(method, &job)),
            None => run(method, &job),
        }?;

        let checked = |stops| {
            MeasuredRoutes::new(problem, stops)
                .map_err(|faults| Error::InvalidRoute { method: method.name().to_owned(), faults })
        };
        let stage = |(name, stops)| Ok((name, checked(vec![stops])?.into_single()));
        let stages = attempt.stages.into_iter().map(stage).collect::<Result<_, Error>>()?;
        let found = attempt.route.map(|first| [first].into_iter().chain(attempt.further_routes));
        let mut routes = found.map(|found| checked(found.collect())).transpose()?;
        if routes.is_none() && initial.is_some() {
            (attempt.status, attempt.explanation) = (Status::Feasible, None);
        }
        if let Some(initial) = initial
            && routes.as_ref().is_none_or(|found| initial.is_better_than(found))
        {
            routes = Some(initial);
        }
        routes.iter().for_each(|routes| limits.report_routes(|| routes.stops.clone()));
        let single = routes.as_ref().filter(|_| problem.routes() == 1);
        Ok(Solution {
            status: attempt.status,
            bound: settled_bound(attempt.status, routes.as_ref(), attempt.bound),
            route: single.cloned().map(MeasuredRoutes::into_single),
            routes,
            stop_reason: attempt.stop_reason,
            explanation: attempt.explanation,
            least_budget: attempt.least_budget,
            method: method.name().to_owned(),
            settings,
            seed: options.seed,
            record: Record {
                stages,
                figures: attempt.figures,
                curves: attempt.curves,
                table: attempt.table,
            },
            seconds: limits.elapsed().as_secs_f64(),
        })
    }

    /// Shows what more budget would buy: solves a problem at each budget, and returns each
    /// variant with its solution, in the order given.
    ///
    /// The budgets share a time limit. A method that takes an initial route starts from the route
    /// of the next smaller budget, so its prize never falls as the budget grows.
    ///
    /// # Errors
    /// If a budget is not valid, or as for [`Registry::solve`]. An initial route must fit them all.
    pub fn solve_budgets(
        &self,
        problem: &Problem,
        budgets: &[f64],
        options: &Options,
    ) -> Result<Vec<(Problem, Solution)>, Error> {
        let variant = |&budget: &f64| problem.to_builder().budget(Some(budget)).build();
        let variants: Vec<Problem> = budgets.iter().map(variant).collect::<Result<_, _>>()?;
        let carries_routes = self.get(&options.method)?.honours(Feature::InitialRoute);
        let mut rising: Vec<usize> = (0..budgets.len()).collect();
        rising.sort_by(|&a, &b| budgets[a].total_cmp(&budgets[b]));

        let limits = options.limits.renewed();
        let (mut next, mut solutions) = (options.clone(), Vec::new());
        for (done, &at) in rising.iter().enumerate() {
            next.limits = limits.share(1.0 / (budgets.len() - done) as f64);
            let solution = self.solve(&variants[at], &next)?;
            if let Some(routes) = solution.routes.as_ref().filter(|_| carries_routes) {
                (next.initial, next.initial_routes) = (None, routes.stops.clone());
            }
            solutions.push((at, solution));
        }
        solutions.sort_by_key(|(at, _)| *at);
        Ok(variants.into_iter().zip(solutions.into_iter().map(|(_, solution)| solution)).collect())
    }
}

/// Runs the method, and says what can be said if it finds no route.
fn run(method: &dyn Method, job: &Job<'_>) -> Result<Attempt, Error> {
    let mut attempt = precision::run(method, job)?;
    if attempt.route.is_none()
        && attempt.stop_reason != StopReason::Finished
        && let Some(route) = ends_alone(job.problem)
    {
        (attempt.route, attempt.status) = (Some(route), Status::Feasible);
    }
    if attempt.route.is_none() && job.initial.is_none() && job.initial_routes.is_none() {
        let solve =
            |other: &Problem, limits| solve(other, &Options { limits, ..Options::default() }).ok();
        shortfall::explain(job.problem, job.limits, &solve, &mut attempt);
    }
    Ok(attempt)
}

/// The route of the start and the end alone, if it is valid, for a method that was cut short.
fn ends_alone(problem: &Problem) -> Option<Vec<usize>> {
    let mut route = problem.terminals();
    route.resize(route.len().max(1), 0);
    check(problem, &route).is_valid().then_some(route)
}

/// Limits whose route observer sees only valid answers, each better than the last, however many
/// phases a method has.
fn showing_improvements(limits: Limits, problem: &Problem) -> Limits {
    if !limits.observes_routes() {
        return limits;
    }
    let (user, problem, best) = (limits.clone(), problem.clone(), Mutex::new(None));
    limits.with_route_observer(move |routes| {
        if let (Ok(found), Ok(mut best)) = (MeasuredRoutes::new(&problem, routes), best.lock())
            && best.as_ref().is_none_or(|best| found.is_better_than(best))
        {
            user.report_routes(|| best.insert(found).stops.clone());
        }
    })
}

/// A proved answer is its own bound, and no answer passes one, whatever fixed point made of the
/// last digits.
fn settled_bound(
    status: Status,
    routes: Option<&MeasuredRoutes>,
    bound: Option<f64>,
) -> Option<f64> {
    let Some(routes) = routes else { return bound.filter(|_| status != Status::Infeasible) };
    let value = routes.objective();
    match (status, routes.goal) {
        (Status::Optimal, _) => Some(value),
        (Status::Infeasible, _) => None,
        (_, Objective::MostPrize) => bound.map(|bound| bound.max(value)),
        (_, Objective::LeastTravel | Objective::LeastLongest) => {
            bound.map(|bound| bound.min(value))
        }
    }
}

/// One thread for each core, up to a ceiling, as [`Options::threads`] asks for.
pub fn thread_count(ceiling: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().ok();
    cores.into_iter().chain(ceiling).min().map_or(1, NonZeroUsize::get)
}

/// A pool of [so many](thread_count) threads.
///
/// # Errors
/// If the threads cannot be started.
pub fn thread_pool(ceiling: Option<NonZeroUsize>) -> Result<ThreadPool, Error> {
    Ok(ThreadPoolBuilder::new().num_threads(thread_count(ceiling)).build()?)
}
