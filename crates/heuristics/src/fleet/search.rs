//! The search from start to finish.

use tour_model::solver::derive_seed;
use tour_model::solver::fleet::FleetForm;
use tour_model::{Limits, Objective, check_routes};

use super::bounds::bound;
use super::conflict::find_conflict;
use super::incumbent::Incumbent;
use super::instance::Instance;
use super::neighbourhood::Context;
use super::population::Round;
use super::schedule::Schedule;
use super::single_route::giant_tour;
use super::table::{Verdict, solve_by_table};
use super::{Outcome, Parameters};

/// The share of the work that is kept for lessening the travel, where that is the second aim.
const SHARE_FOR_TRAVEL: f64 = 0.03;

/// Looks for the best routes, and returns none worse than `initial`, if that is valid.
///
/// Routes are the problem's own, as [`check_routes`] takes them. The search runs to the deadline
/// if there is one, and otherwise stops by a count of work. Unless a limit cuts in, the answer
/// depends on the seed alone, not on the threads.
pub fn search(
    form: &FleetForm,
    initial: Option<&[Vec<usize>]>,
    seed: u64,
    limits: &Limits,
) -> Outcome {
    search_with(form, initial, seed, &Parameters::default(), limits)
}

/// As [`search`], with other parameters.
pub fn search_with(
    form: &FleetForm,
    initial: Option<&[Vec<usize>]>,
    seed: u64,
    parameters: &Parameters,
    limits: &Limits,
) -> Outcome {
    let parameters = &parameters.clamped();
    let conflict = find_conflict(form, limits).map(Verdict::Infeasible);
    if let Some(verdict) =
        conflict.or_else(|| solve_by_table(form, parameters.most_for_table, limits))
    {
        return Outcome::proved(form, verdict, limits);
    }
    let bound = bound(form, limits);
    let initial = initial.filter(|routes| check_routes(form.problem(), routes).is_valid());
    let initial = initial.map(|routes| form.lower(routes));
    let instance =
        Some(form).filter(|form| !form.timetable().clients().is_empty()).map(Instance::new);
    let found =
        instance.map(|instance| improve(&instance, initial.as_deref(), seed, parameters, limits));
    let answers = [found, initial, Some(Vec::new())].into_iter().flatten();
    Outcome::best_of(form, answers, bound, limits)
}

/// Anneals one population after another: for the first aim, and then for the least travel.
fn improve(
    instance: &Instance<'_>,
    initial: Option<&[Vec<usize>]>,
    seed: u64,
    parameters: &Parameters,
    limits: &Limits,
) -> Vec<Vec<usize>> {
    let mut incumbent = Incumbent::new(instance, limits);
    if let Some(routes) = initial {
        incumbent.consider(&incumbent.scored(&instance.to_clients(routes)));
    }
    if let Some(neighbours) = &instance.neighbours(limits) {
        let giant_tour = &giant_tour(instance, seed, limits);
        let context = Context { instance, neighbours, parameters, giant_tour };
        let (mut schedule, mut work) = (Schedule::new(instance.size(), parameters, limits), 0.0);
        for number in 0.. {
            let is_last_aim = incumbent.goal().objective == Objective::LeastTravel;
            let reserve = if is_last_aim { 0.0 } else { SHARE_FOR_TRAVEL };
            let Some(allowance) = schedule.next(work, reserve, limits) else { break };
            work = Round::run(
                context,
                &mut incumbent,
                allowance,
                derive_seed(seed, &[number]),
                limits,
            );
            if allowance.is_main {
                incumbent.settle();
            }
        }
    }
    instance
        .to_stops(&incumbent.best().map_or_else(|| instance.in_order(), |best| best.routes.clone()))
}
