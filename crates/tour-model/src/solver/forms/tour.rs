//! The first core form: the shortest cycle through all nodes.

use super::ends::Ends;
use super::fixed_point::{Weighting, binary_unit, bits_for, decimal_unit, to_steps};
use super::{FixedEdges, Infeasible};
use crate::solver::Graph;
use crate::{Costs, Distance, Matrix, Problem};

/// The longest arc of a real-valued problem gets at least this many bits, some eleven digits.
const REAL_BITS: u32 = 38;
/// It gets this many beyond those that count the nodes, so that the rounding of a whole tour
/// stays well within a proof's tolerance, at the sizes where a proof can be had.
const PROOF_BITS: u32 = 33;
const PROOF_NODES: std::ops::RangeInclusive<usize> = 65..=8192;
/// An arc between near stops gets this many, even if a far stop makes the longest arc huge.
const SHORT_ARC_BITS: u32 = 20;
/// The stops that are looked at to learn how near stops are.
const SAMPLE: usize = 32;

/// A cycle through every node of a graph that uses all fixed edges and no forbidden one.
///
/// The weights of any such cycle add up within an `i64`, even if all of them are forbidden.
#[derive(Clone, Debug)]
pub struct TourForm {
    graph: Graph,
    fixed: FixedEdges,
    ends: Ends,
    /// The user's units in one step.
    step: f64,
    is_exact: bool,
}

impl TourForm {
    /// Reduces a problem, as one of visiting every stop whether or not it has a budget.
    ///
    /// # Errors
    /// If its fixed edges rule out every tour.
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
        let nodes = problem.size() + usize::from(ends.hub.is_some());
        if fixed.closed_loop().is_some_and(|cycle| cycle.len() < nodes) {
            return Err(Infeasible::FixedEdges);
        }
        let (weighting, is_exact) = weighting(problem, nodes);
        let step = problem.scale() / weighting.unit;
        Ok(Self {
            graph: weighting.graph(problem.costs(), ends.hub, may_tabulate),
            fixed,
            ends,
            step,
            is_exact,
        })
    }

    /// The weights.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The edges that every cycle must use.
    pub fn fixed(&self) -> &FixedEdges {
        &self.fixed
    }

    /// The node that routes are read from: the hub if there is one, else the start.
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

    /// Whether an ordering of all nodes uses every fixed edge and no forbidden arc.
    pub fn admits(&self, cycle: &[usize]) -> bool {
        cycle.len() == self.graph.size()
            && self.graph.cycle_length(cycle) < self.graph.forbidden()
            && self.fixed.are_used_by(cycle)
    }

    /// The route that a cycle stands for, whatever its rotation.
    pub fn route(&self, cycle: &[usize]) -> Vec<usize> {
        self.ends.route(cycle)
    }

    /// The cycle that stands for a route.
    pub fn cycle(&self, route: &[usize]) -> Vec<usize> {
        self.ends.cycle(route)
    }

    /// A length in the user's units.
    pub fn user_length(&self, length: Distance) -> f64 {
        length.0 as f64 * self.step
    }

    /// The most by which rounding changes the length of a cycle; 0 if the weights are exact.
    pub fn rounding(&self) -> Distance {
        Distance(if self.is_exact { 0 } else { self.graph.size().div_ceil(2) as i64 })
    }

    /// A lower bound on the form's length as one on the user's, which allows for rounding.
    pub fn user_bound(&self, bound: Distance) -> f64 {
        self.user_length((bound - self.rounding()).max(Distance::ZERO))
    }
}

/// The weights, and whether they are exact.
fn weighting(problem: &Problem, nodes: usize) -> (Weighting, bool) {
    let (longest, spare_bits, exact_unit);
    match problem.costs() {
        Costs::Points { metric, points } => {
            longest = metric.diameter_bound(points);
            spare_bits = (60 - bits_for(nodes)).min(52);
            exact_unit = (metric.is_integral() && longest < power(spare_bits)).then_some(1.0);
        }
        Costs::Matrix(matrix) => {
            let allowed = || matrix.cells().iter().copied().filter(|cost| cost.is_finite());
            longest = allowed().fold(0.0, f64::max).min(useless_cost(problem, matrix));
            // A forbidden arc outweighs a whole tour, and a tour may consist of them.
            spare_bits = (61 - 2 * bits_for(nodes)).min(52);
            exact_unit = decimal_unit(allowed().filter(|&cost| cost <= longest), power(spare_bits))
                .filter(|&unit| {
                    longest * unit
                        <= power(if unit == 1.0 { spare_bits } else { REAL_BITS.min(spare_bits) })
                });
        }
    }
    let unit = exact_unit.unwrap_or_else(|| {
        let bits =
            if PROOF_NODES.contains(&nodes) { PROOF_BITS + bits_for(nodes) } else { REAL_BITS };
        let for_short_arcs = short_arc(problem.costs()).map(|arc| binary_unit(arc, SHORT_ARC_BITS));
        let wanted = binary_unit(longest, bits).max(for_short_arcs.unwrap_or(0.0));
        wanted.min(binary_unit(longest, spare_bits))
    });
    let forbidden = Distance((to_steps(longest * unit) + 1) * nodes as i64);
    (Weighting { unit, cap: longest, tolls: Vec::new(), forbidden }, exact_unit.is_some())
}

/// Among a sample of the stops, the median cost from one to the nearest at another place.
fn short_arc(costs: &Costs) -> Option<f64> {
    let (stride, is_symmetric) = (costs.size().div_ceil(SAMPLE), costs.is_symmetric());
    let mut nearest = vec![f64::INFINITY; costs.size().div_ceil(stride)];
    let least = |known: f64, cost: f64| {
        let cost = if cost >= f64::MIN_POSITIVE { cost } else { f64::INFINITY };
        if cost < known { cost } else { known }
    };
    for a in 0..nearest.len() {
        let mut own = f64::INFINITY;
        for (b, other) in nearest[..a].iter_mut().enumerate() {
            let there = costs.between(a * stride, b * stride);
            let back = if is_symmetric { there } else { costs.between(b * stride, a * stride) };
            (own, *other) = (least(own, there), least(*other, back));
        }
        nearest[a] = own;
    }
    nearest.retain(|cost| cost.is_finite());
    nearest.sort_unstable_by(f64::total_cmp);
    nearest.get(nearest.len() / 2).copied()
}

fn power(bits: u32) -> f64 {
    (1_u64 << bits) as f64
}

/// A cost so high that no best tour has such an arc, so that a few huge entries, as people write
/// for "never", can be lowered to it and cost the other arcs none of their precision.
fn useless_cost(problem: &Problem, matrix: &Matrix) -> f64 {
    if !problem.fixed_edges().is_empty() {
        return f64::INFINITY;
    }
    let end = problem.end();
    let first = problem.start().or((0..problem.size()).find(|&stop| Some(stop) != end));
    let Some(mut here) = first else { return f64::INFINITY };
    let mut left: Vec<usize> =
        (0..problem.size()).filter(|&stop| stop != here && Some(stop) != end).collect();
    let mut greedy_length = 0.0;
    while let Some(nearest) = (0..left.len())
        .min_by(|&a, &b| matrix.row(here)[left[a]].total_cmp(&matrix.row(here)[left[b]]))
    {
        let next = left.swap_remove(nearest);
        greedy_length += matrix.row(here)[next];
        here = next;
    }
    greedy_length += end.map_or(0.0, |end| matrix.row(here)[end]);
    if greedy_length > 0.0 { 2.0 * greedy_length } else { f64::INFINITY }
}
