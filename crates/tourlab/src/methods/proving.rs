//! How `auto` and `exact` combine the heuristic search, the Held-Karp bound and branch-and-cut.

mod form;

use exact_ilp::{Backend, BranchAndCut, HeldKarp, MAX_NODES, Repair};
use tour_model::solver::derive_seed;
use tour_model::{Limits, Outcome, Progress, Status, StopReason};

use crate::Job;
use form::Form;

/// How effort is shared out. Work is in the units of [`BranchAndCut::work`], about a second each.
struct Tuning {
    /// The most nodes of an everyday problem, which `auto` tries hard to prove, and its work.
    everyday: (usize, f64),
    /// Likewise for a larger problem, whose proof is often cheap.
    cheap: (usize, f64),
    /// Likewise for a symmetric tour.
    cheap_tour: (usize, f64),
    /// The most arcs for each node of a sparse graph, where the LP is strong and local search weak.
    sparse_arcs: usize,
    /// The most nodes, and the gap after the search, at which a sparse tour gets a proof.
    sparse_tour: (usize, f64),
    /// Likewise for other sparse or asymmetric problems.
    irregular: (usize, f64),
    /// The work of such a proof.
    gap_work: f64,
    /// The work if the search has found no route: more than `exact` does in a second.
    routeless_work: f64,
    /// The share of a time limit that a proof gets instead of counted work.
    proof_share: f64,
    /// The most nodes that get a Held-Karp bound, and its share of a time limit.
    bound: (usize, f64),
    /// Above this many nodes the bound takes fewer steps, as the search's time grows more slowly.
    full_ascent: usize,
    /// The effort of a search from the LP's solution, for each unit of work that a proof has taken.
    effort_per_work: f64,
}

const TUNING: Tuning = Tuning {
    everyday: (64, 1.5),
    cheap: (150, 0.5),
    cheap_tour: (400, 0.5),
    sparse_arcs: 12,
    sparse_tour: (2000, 0.005),
    irregular: (400, 0.04),
    gap_work: 1.0,
    routeless_work: 2.0,
    proof_share: 0.5,
    bound: (100_001, 0.1),
    full_ascent: 3000,
    effort_per_work: 0.15,
};

pub(super) fn backend(job: &Job<'_>) -> Backend {
    let is_chosen = |backend: &Backend| backend.name() == job.settings.choice("backend");
    Backend::ALL.iter().copied().find(is_chosen).unwrap_or_default()
}

/// The multiple of the usual work that the user asked for.
fn effort(job: &Job<'_>) -> f64 {
    job.settings.real("effort")
}

/// A proof where one is cheap. Failing that, a bound and the whole search, and a proof after all
/// if the search leaves no route or a wide gap.
pub(super) fn auto<F: Form>(
    form: &F,
    initial: Option<Vec<usize>>,
    job: &Job<'_>,
) -> Outcome<F::Value> {
    let counted = job.limits.counting_work();
    let limits = if job.settings.is_given("effort") { &counted } else { job.limits };
    let half = || limits.share(TUNING.proof_share);
    let mut outcome = Outcome::unproved(initial, StopReason::Finished);
    if let Some(work) = cheap_work(form, limits) {
        outcome = search_and_prove(form, outcome.cycle, work, &Job { limits: &half(), ..*job });
    }
    if is_settled(&outcome) {
        return outcome;
    }
    // A proof that was cut short may have a weaker bound than this.
    let relaxed = held_karp(form, &limits.share(TUNING.bound.1));
    let mut bound = outcome.bound.into_iter().chain(relaxed).reduce(F::tighter);
    bound.into_iter().for_each(|bound| limits.report(Progress::Bound(form.user_bound(bound))));

    let tolerated = tolerated_gap(form);
    if let Some(tolerated) = tolerated {
        outcome = form.search(outcome.cycle, 1.0, &Job { limits: &half().counting_work(), ..*job });
        let gap = |cycle: &[usize]| {
            let [value, bound] = [form.value(cycle), bound?].map(|value| form.user_bound(value));
            Some((value - bound).abs() / value)
        };
        let work = match outcome.cycle.as_deref() {
            None if limits.fills_time() => Some(f64::INFINITY),
            None => Some(TUNING.routeless_work),
            Some(cycle) => (gap(cycle) > Some(tolerated)).then_some(TUNING.gap_work),
        };
        if let Some(work) = work.filter(|_| !is_settled(&outcome)) {
            outcome = prove(form, outcome.cycle, work, &Job { limits: &half(), ..*job });
            bound = outcome.bound.into_iter().chain(bound).reduce(F::tighter);
        }
    }
    let is_done =
        tolerated.is_some() && !limits.fills_time() && outcome.stop_reason == StopReason::Finished;
    if !is_done && !is_settled(&outcome) {
        outcome = form.search(outcome.cycle, 1.0, &Job { limits, ..*job });
    }
    if matches!(outcome.status, Status::Feasible | Status::Unknown) {
        outcome.bound = bound;
        if outcome.cycle.as_deref().is_some_and(|cycle| Some(form.value(cycle)) == bound) {
            outcome.status = Status::Optimal;
        }
    }
    outcome
}

/// The work that `auto` gives a proof before the search, if one is likely to be cheap. It is
/// infinite under a time limit that should suffice.
fn cheap_work<F: Form>(form: &F, limits: &Limits) -> Option<f64> {
    let size = form.graph().size();
    let is_symmetric_tour = F::IS_TOUR && form.graph().is_symmetric();
    let (most_nodes, work) = if is_symmetric_tour { TUNING.cheap_tour } else { TUNING.cheap };
    let expected_seconds = work * (size as f64 / most_nodes as f64).powi(4);
    let time = limits.remaining().filter(|_| limits.fills_time() && size <= MAX_NODES);
    let has_time = |time: f64| size <= most_nodes || expected_seconds <= TUNING.proof_share * time;
    if time.is_some_and(|time| has_time(time.as_secs_f64())) {
        Some(f64::INFINITY)
    } else if size <= TUNING.everyday.0 {
        Some(TUNING.everyday.1)
    } else {
        (size <= most_nodes).then_some(work)
    }
}

/// For a problem on which the search may fail, the gap beyond which branch-and-cut follows it.
/// That is infinite if only the lack of any route calls for it.
fn tolerated_gap<F: Form>(form: &F) -> Option<f64> {
    let (graph, size) = (form.graph(), form.graph().size());
    if size > MAX_NODES {
        return None;
    }
    let rows = if graph.positions().is_none() { 0..size } else { 0..0 };
    let forbidden: usize =
        rows.map(|from| (0..size).filter(|&to| !graph.allows(from, to)).count()).sum();
    let is_sparse = size * size - forbidden <= TUNING.sparse_arcs * size;
    let (most_nodes, gap) =
        if is_sparse && F::IS_TOUR { TUNING.sparse_tour } else { TUNING.irregular };
    if size <= most_nodes && (is_sparse || !graph.is_symmetric()) {
        return Some(gap);
    }
    form.may_have_no_route(forbidden).then_some(f64::INFINITY)
}

fn held_karp<F: Form>(form: &F, limits: &Limits) -> Option<F::Value> {
    let (size, usual) = (form.graph().size(), HeldKarp::default());
    let share = (TUNING.full_ascent as f64 / size as f64).sqrt().min(1.0);
    let [iterations, pricings] =
        [usual.iterations, usual.pricings].map(|count| (count as f64 * share).ceil() as usize);
    (size <= TUNING.bound.0)
        .then(|| form.bound(&HeldKarp { iterations, pricings, ..usual }, limits))?
}

/// A brief search, then branch-and-cut until it has a proof.
pub(super) fn exact<F: Form>(
    form: &F,
    initial: Option<Vec<usize>>,
    job: &Job<'_>,
) -> Outcome<F::Value> {
    search_and_prove(form, initial, f64::INFINITY, job)
}

fn search_and_prove<F: Form>(
    form: &F,
    initial: Option<Vec<usize>>,
    work: f64,
    job: &Job<'_>,
) -> Outcome<F::Value> {
    // The larger the problem, the more a good start is worth, and the less likely a proof.
    let scale = (form.graph().size() as f64 / F::SMALL_NODES).powi(2).max(1.0);
    let limits = &job.limits.share(0.5).counting_work();
    let first = form.search(initial, (F::FIRST_EFFORT * scale).min(1.0), &Job { limits, ..*job });
    if is_settled(&first) { first } else { prove(form, first.cycle, work, job) }
}

/// Branch-and-cut for at most so much work, with the search as its primal heuristic.
fn prove<F: Form>(
    form: &F,
    start: Option<Vec<usize>>,
    work: f64,
    job: &Job<'_>,
) -> Outcome<F::Value> {
    let (limits, mut calls) = (&job.limits.silenced().counting_work(), 0);
    let mut repair_quickly = form.repairer(limits);
    let repair: Repair<'_> = Box::new(|sequence, work| {
        calls += 1;
        let cycle = repair_quickly(sequence);
        if work == 0.0 {
            return cycle;
        }
        let seed = derive_seed(job.seed, &[calls]);
        form.search(cycle, work * TUNING.effort_per_work, &Job { seed, limits, ..*job }).cycle
    });
    let work = work.is_finite().then(|| work * effort(job));
    let request = BranchAndCut {
        backend: backend(job),
        start,
        repair: Some(repair),
        work,
        ..BranchAndCut::default()
    };
    form.branch_and_cut(request, job)
}

fn is_settled<V>(outcome: &Outcome<V>) -> bool {
    matches!(outcome.status, Status::Optimal | Status::Infeasible)
        || outcome.stop_reason == StopReason::Target
}
