//! The second core form: the richest cycle through a depot that fits a budget.

use super::ends::Ends;
use super::fixed_point::{Weighting, binary_unit, bits_for, decimal_unit, to_steps};
use super::prizes::Prizes;
use super::{FixedEdges, Infeasible};
use crate::solver::{Graph, Reach};
use crate::{BUDGET_TOLERANCE, Costs, Distance, Limits, Prize, Problem};

/// A budget this many times what any route could spend is read as no limit.
const AMPLE: f64 = 1024.0;

/// A cycle through the depot and all required nodes, over all fixed edges, within a budget.
///
/// Service times are part of the weights, half on the way in and half on the way out. A cycle may
/// be the depot alone, which weighs nothing, or the depot and one node, there and back. An arc
/// over the budget is forbidden; the weights of up to 256 such arcs add up within an `i64`.
#[derive(Clone, Debug)]
pub struct BudgetForm {
    graph: Graph,
    fixed: FixedEdges,
    ends: Ends,
    budget: Distance,
    prizes: Prizes,
    required: Vec<bool>,
    /// The route that the hub alone stands for, since a route needs a stop.
    lone_stop: usize,
    /// Steps in one unit of the user's cost.
    unit: f64,
    has_exact_lengths: bool,
}

impl BudgetForm {
    /// Reduces a problem. One without a budget is read as having a budget of 0.
    ///
    /// # Errors
    /// If its fixed edges or its unavoidable service times rule out every route.
    pub fn new(problem: &Problem) -> Result<Self, Infeasible> {
        Self::reduce(problem, true)
    }

    /// As [`new`](Self::new), but with no table of the weights between points. That is quicker
    /// where only a few routes are built, as in an episode on a fresh problem.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn untabulated(problem: &Problem) -> Result<Self, Infeasible> {
        Self::reduce(problem, false)
    }

    fn reduce(problem: &Problem, may_tabulate: bool) -> Result<Self, Infeasible> {
        let ends = Ends::of(problem);
        let fixed = ends.fixed_edges(problem)?;
        let stops = 0..problem.size();
        let mut required: Vec<bool> = stops
            .clone()
            .map(|stop| problem.is_required(stop))
            .chain(ends.hub.map(|_| true))
            .collect();
        required[ends.depot()] = true;
        for &(from, to) in fixed.edges() {
            (required[from], required[to]) = (true, true);
        }
        let required_count = required.iter().filter(|&&is_required| is_required).count();
        if fixed.closed_loop().is_some_and(|cycle| cycle.len() < required_count) {
            return Err(Infeasible::FixedEdges);
        }

        let (weighting, budget, has_exact_lengths) = weighting(problem, &required)?;
        let unit = weighting.unit / problem.scale();
        let graph = weighting.graph(problem.costs(), ends.hub, may_tabulate);
        let fits_alone = |&stop: &usize| graph.cycle_length(&ends.cycle(&[stop])) <= budget;
        let lone_stop = stops.clone().find(fits_alone).ok_or(Infeasible::Service)?;
        let prizes = Prizes::default();
        let mut form = Self {
            graph,
            fixed,
            ends,
            budget,
            prizes,
            required,
            lone_stop,
            unit,
            has_exact_lengths,
        };
        form.prizes = form.scaled_prizes(stops.map(|stop| problem.prize(stop)).collect());
        form.prizes.steps.resize(form.graph.size(), Prize::ZERO);
        Ok(form)
    }

    fn scaled_prizes(&self, mut given: Vec<f64>) -> Prizes {
        Prizes::on_one_scale(&given).unwrap_or_else(|| {
            // A prize out of reach must take no precision from the others.
            if let Some(reach) = Reach::of(self, &Limits::default()).filter(Reach::is_proved) {
                (0..given.len()).filter(|&at| !reach.has_node(at)).for_each(|at| given[at] = 0.0);
            }
            Prizes::in_tiers(&given)
        })
    }

    /// The weights.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The edges that every cycle must use. Their nodes are all required.
    pub fn fixed(&self) -> &FixedEdges {
        &self.fixed
    }

    /// The node on every cycle: the hub if there is one, else the start.
    pub fn depot(&self) -> usize {
        self.ends.depot()
    }

    /// The problem's fixed start.
    pub fn start(&self) -> Option<usize> {
        self.ends.start
    }

    /// The problem's fixed end.
    pub fn end(&self) -> Option<usize> {
        self.ends.end
    }

    /// The most that a cycle may weigh.
    pub fn budget(&self) -> Distance {
        self.budget
    }

    /// Each node's prize. They have no common divisor, so a better cycle may be better by 1.
    pub fn prizes(&self) -> &[Prize] {
        &self.prizes.steps
    }

    /// Whether each node must be on the cycle.
    pub fn required(&self) -> &[bool] {
        &self.required
    }

    /// The prize of a cycle.
    pub fn cycle_prize(&self, cycle: &[usize]) -> Prize {
        cycle.iter().map(|&node| self.prizes.steps[node]).sum()
    }

    /// Whether a cycle of distinct nodes fits the budget and has all that is required.
    pub fn admits(&self, cycle: &[usize]) -> bool {
        let required = self.required.iter().filter(|&&is_required| is_required).count();
        cycle.iter().filter(|&&node| self.required[node]).count() == required
            && self.graph.cycle_length(cycle) <= self.budget
            && self.fixed.are_used_by(cycle)
    }

    /// The route that a cycle stands for, whatever its rotation.
    pub fn route(&self, cycle: &[usize]) -> Vec<usize> {
        let route = self.ends.route(cycle);
        if route.is_empty() { vec![self.lone_stop] } else { route }
    }

    /// The cycle that stands for a route.
    pub fn cycle(&self, route: &[usize]) -> Vec<usize> {
        self.ends.cycle(route)
    }

    /// A weight in the user's units. The service of required stops is in no weight.
    pub fn user_length(&self, length: Distance) -> f64 {
        length.0 as f64 / self.unit
    }

    /// Whether the weights are the user's costs exactly, rather than rounded.
    pub fn has_exact_lengths(&self) -> bool {
        self.has_exact_lengths
    }

    /// The prize of a node or a cycle in the user's units.
    pub fn user_prize(&self, prize: Prize) -> f64 {
        self.prizes.value(prize)
    }

    /// An upper bound on the form's prize as one on the user's, which allows for rounding.
    pub fn user_bound(&self, bound: Prize) -> f64 {
        self.prizes.bound(bound)
    }
}

/// The weights, the budget that is left once the required stops have been served, and whether
/// the weights are exact.
fn weighting(
    problem: &Problem,
    required: &[bool],
) -> Result<(Weighting, Distance, bool), Infeasible> {
    let unscaled_service = |stop| problem.service(stop) / problem.scale();
    let stops = 0..problem.size();
    let mut whole =
        problem.budget().unwrap_or(0.0) / problem.scale() * (1.0 + BUDGET_TOLERANCE * 0.99);
    let mut left =
        whole - stops.clone().filter(|&stop| required[stop]).map(unscaled_service).sum::<f64>();
    if left < 0.0 {
        return Err(Infeasible::Service);
    }
    let mut services: Vec<f64> =
        stops.map(|stop| if required[stop] { 0.0 } else { unscaled_service(stop) }).collect();
    // The scale must follow what a route can spend, or a huge budget would flatten the lengths.
    let most_travel = longest_arc(problem.costs(), left) * required.len() as f64;
    let most_service: f64 = services.iter().filter(|&&service| service <= left).sum();
    if most_travel > 0.0 && left > AMPLE * most_travel && left > most_travel + most_service {
        let is_too_long = |service: f64| if service > left { f64::MAX } else { 0.0 };
        services = services.into_iter().map(is_too_long).collect();
        (whole, left) = (2.0 * most_travel, 2.0 * most_travel);
    } else if whole > AMPLE * left && left > 0.0 {
        whole = left;
    }
    let has_service = services.iter().any(|&service| service > 0.0);

    let bits = (36 + bits_for(required.len())).min(53);
    let finest = binary_unit(whole.max(f64::MIN_POSITIVE), bits);
    // An amount just over the budget must be exact too, or it could round down into it.
    let usable = |cost: &f64| *cost <= whole + 1.0;
    let amounts = services.iter().copied().filter(usable);
    let exact_unit = match problem.costs() {
        Costs::Points { metric, .. } if metric.is_integral() => decimal_unit(amounts, f64::MAX),
        Costs::Points { .. } => None,
        Costs::Matrix(matrix) => decimal_unit(
            amounts.chain(matrix.cells().iter().copied().filter(usable)),
            whole * finest,
        ),
    };
    // Halving a service time must leave it whole.
    let exact_unit = exact_unit.map(|unit| if has_service { 2.0 * unit } else { unit });
    let (unit, rounding) = match exact_unit {
        Some(unit) if unit <= finest && whole > 0.0 => (unit, 0),
        _ => (finest, 2 * required.len() as i64),
    };
    let budget = Distance(((left * unit) as i64 - rounding).max(0));
    let forbidden = budget + Distance(1);
    let toll = |service: &f64| to_steps(service * unit / 2.0).min(forbidden.0);
    let mut tolls = Vec::new();
    if has_service {
        tolls.extend(services.iter().map(toll));
        tolls.resize(required.len(), 0);
    }
    Ok((Weighting { unit, cap: f64::INFINITY, tolls, forbidden }, budget, rounding == 0))
}

/// A cost that no arc within the budget exceeds.
fn longest_arc(costs: &Costs, budget: f64) -> f64 {
    match costs {
        Costs::Points { metric, points } => metric.diameter_bound(points),
        Costs::Matrix(matrix) => {
            matrix.cells().iter().copied().filter(|&cost| cost <= budget).fold(0.0, f64::max)
        }
    }
}
