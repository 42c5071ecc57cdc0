//! Branching on a variable, or on the border of a set (Clochard and Naddef 1993). The choice is by
//! pseudo-costs that strong branching initialises (Achterberg, Koch and Martin 2005).

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use crate::cut::{Cut, NodeSet, complement};
use crate::lp::Failure;
use crate::model::Variable;
use crate::relaxation::{Column, Constraint, INTEGRAL, Relaxation, Role};
use crate::separation::Support;
use crate::subproblem::{Shared, Subproblem};

/// The candidates that are tried at once, on any number of threads.
const TRIALS_AT_ONCE: usize = 2;

/// Two sides, of which each cycle is on one.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Disjunction {
    /// It is 0 or 1.
    Variable(Variable),
    /// A cycle crosses the border of the cut's one set `rhs - 2` times, or at least `rhs` times.
    Border(Arc<Cut>),
}

impl Disjunction {
    fn apply(&self, relaxation: &mut Relaxation<'_>, side: usize) {
        let (size, depot) = (relaxation.model.vertices(), relaxation.model.depot() as u16);
        let mut fix = |is_chosen: &dyn Fn(Variable) -> bool| {
            for column in relaxation.columns.iter_mut().filter(|at| is_chosen(at.variable)) {
                column.fixing.get_or_insert(side == 1);
            }
        };
        match self {
            Self::Variable(chosen) => fix(&|variable| variable == *chosen),
            Self::Border(cut) => {
                let cut = Arc::new(Cut { rhs: cut.rhs + 2 * side as i32 - 2, ..Cut::clone(cut) });
                if cut.rhs == 0 {
                    let set = &cut.sets[0];
                    let beyond = if set.contains(&depot) { &complement(set, size) } else { set };
                    fix(&|at| at.is_node() && beyond.binary_search(&(at.ends().0 as u16)).is_ok());
                }
                let row = relaxation.formulation().writer().sparse_row(&cut);
                let role = Role::Branch { is_equation: side == 0 };
                relaxation.constraints.push(Constraint::new(cut, role, row));
            }
        }
        relaxation.fix_edges_of_skipped_nodes();
    }

    /// Nodes, edges and sets each have their own mean pseudo-cost.
    fn kind(&self) -> usize {
        match self {
            Self::Variable(variable) => usize::from(variable.is_node()),
            Self::Border(_) => 2,
        }
    }
}

/// A disjunction, and where the solution lies between its sides, from 0 to 1.
#[derive(Clone)]
struct Candidate {
    disjunction: Disjunction,
    value: f64,
    /// Its promise, for want of pseudo-costs, as a multiple of the usual for its kind.
    weight: f64,
}

impl Candidate {
    fn distance(&self, side: usize) -> f64 {
        (side as f64 - self.value).abs()
    }
}

/// The decision that made a subproblem.
#[derive(Clone)]
pub(crate) struct Origin {
    candidate: Candidate,
    side: usize,
    parent_estimate: f64,
}

/// The rise in an LP's cost for each unit that it was moved towards a side.
pub(crate) struct Observation(Disjunction, usize, f64);

impl Origin {
    pub fn observe(self, estimate: f64, cutoff: i64) -> Observation {
        let rise = (estimate.min(cutoff as f64) - self.parent_estimate).max(0.0);
        let rate = rise / self.candidate.distance(self.side).max(0.01);
        Observation(self.candidate.disjunction, self.side, rate)
    }
}

/// A sum, and the number of its terms.
type Mean = (f64, u32);

#[derive(Default)]
pub(crate) struct PseudoCosts {
    of_disjunctions: HashMap<Disjunction, [Mean; 2]>,
    of_kinds: [[Mean; 2]; 3],
}

impl PseudoCosts {
    pub fn record(&mut self, Observation(disjunction, side, rate): Observation) {
        let of_kind = &mut self.of_kinds[disjunction.kind()];
        for means in [of_kind, self.of_disjunctions.entry(disjunction).or_default()] {
            means[side] = (means[side].0 + rate, means[side].1 + 1);
        }
    }

    /// The rise to expect on each side, and the fewest observations that either rests on.
    fn expect(&self, candidate: &Candidate, gap: f64) -> ([f64; 2], u32) {
        let own = self.of_disjunctions.get(&candidate.disjunction).copied().unwrap_or_default();
        let mean = |(sum, count): Mean| (count > 0).then(|| sum / f64::from(count));
        let rise = |side: usize| {
            let usual =
                mean(self.of_kinds[candidate.disjunction.kind()][side]).unwrap_or(gap / 2.0);
            let rate = mean(own[side]).unwrap_or(usual * candidate.weight);
            (rate * candidate.distance(side)).min(gap)
        };
        ([0, 1].map(rise), own[0].1.min(own[1].1))
    }
}

/// The children of the best branch, or `None` if the solution is integral and all that it uses is fixed.
pub(crate) fn branch<'a>(
    parent: &mut Subproblem<'a>,
    support: &Support,
    shared: &Shared<'_>,
    observations: &mut Vec<Observation>,
) -> Option<Box<[Subproblem<'a>; 2]>> {
    // The trials share these rows.
    parent.relaxation.formulation();
    let (parent, context) = (&*parent, parent.relaxation.context);
    let (tuning, cutoff) = (&context.tuning, parent.relaxation.model.cutoff(shared.cutoff));
    let gap = (cutoff as f64 - parent.estimate).max(INTEGRAL);
    let score = |rises: [f64; 2]| rises.map(|rise| rise.max(1e-4 * gap)).iter().product::<f64>();
    let rate = |candidate| (shared.pseudo_costs.expect(&candidate, gap), candidate);
    let mut ranked: Vec<_> =
        candidates(&parent.relaxation, support).into_iter().map(rate).collect();
    ranked.sort_by(|a, b| score(b.0.0).total_cmp(&score(a.0.0)));
    ranked.truncate(tuning.candidates.0.max(1));

    let child = |candidate: &Candidate, side: usize, rise: f64| {
        let mut child = parent.child(parent.relaxation.clone(), parent.estimate + rise);
        candidate.disjunction.apply(&mut child.relaxation, side);
        let (candidate, parent_estimate) = (candidate.clone(), parent.estimate);
        child.origin = Some(Origin { candidate, side, parent_estimate });
        child
    };
    let trial = |candidate: &Candidate, side: usize| {
        let mut child = child(candidate, side, 0.0);
        match child.relaxation.solve() {
            Ok(_) => child.estimate = child.relaxation.estimate(),
            Err(Failure::Infeasible) => child.estimate = cutoff as f64,
            Err(Failure::Unsolved) => {}
        }
        child
    };
    let is_reliable = |count: u32| count >= tuning.reliability || context.limits.is_reached();
    let (reliable, unsure): (Vec<_>, Vec<_>) =
        ranked.into_iter().partition(|&((_, count), _)| is_reliable(count));
    let mut best = reliable.first().map(|((rises, _), candidate)| {
        (score(*rises), [0, 1].map(|side| child(candidate, side, rises[side])))
    });
    let mut since_best = 0;
    for batch in unsure.chunks(TRIALS_AT_ONCE) {
        let is_settled = best.as_ref().is_some_and(|&(leading, _)| {
            since_best >= tuning.candidates.1
                || leading >= score([gap; 2])
                || context.limits.is_reached()
        });
        if is_settled {
            break;
        }
        let both = |(_, candidate): &(_, Candidate)| {
            <[_; 2]>::from(rayon::join(|| trial(candidate, 0), || trial(candidate, 1)))
        };
        for mut children in batch.par_iter().map(both).collect::<Vec<_>>() {
            let rises = children.each_mut().map(|child| {
                let origin = child.origin.take();
                observations.extend(origin.map(|origin| origin.observe(child.estimate, cutoff)));
                (child.estimate - parent.estimate).min(gap)
            });
            since_best += 1;
            if best.as_ref().is_none_or(|&(leading, _)| score(rises) > leading) {
                (best, since_best) = (Some((score(rises), children)), 0);
            }
        }
    }
    best.map(|(_, children)| Box::new(children))
}

/// The children of an LP that the solver failed on are other LPs, which it may solve.
pub(crate) fn branch_on_any<'a>(parent: &Subproblem<'a>) -> Option<Box<[Subproblem<'a>; 2]>> {
    let column = parent.relaxation.columns.iter().rfind(|column| column.fixing.is_none())?;
    Some(Box::new([0, 1].map(|side| {
        let mut child = parent.child(parent.relaxation.clone(), parent.estimate);
        Disjunction::Variable(column.variable).apply(&mut child.relaxation, side);
        child.relaxation.forget_basis();
        child
    })))
}

fn candidates(relaxation: &Relaxation<'_>, support: &Support) -> Vec<Candidate> {
    let (model, tuning) = (relaxation.model, &relaxation.context.tuning);
    let is_used = |column: &&Column| column.fixing.is_none() && column.value > INTEGRAL;
    let used = relaxation.columns.iter().filter(is_used);
    let fraction = |value: f64| value.min(1.0 - value);
    let mut columns: Vec<_> = used.clone().filter(|at| fraction(at.value) > INTEGRAL).collect();
    let is_fractional_node =
        |at: &&Column| at.variable.is_node() && fraction(at.value) > tuning.node_fraction;
    if columns.is_empty() {
        // Rounding let through a cycle that is over budget, or kept the bound from closing.
        columns.extend(used.take(1));
    } else if columns.iter().any(is_fractional_node) {
        columns.retain(is_fractional_node);
    }
    let variables = columns.into_iter().map(|&Column { variable, value, .. }| {
        let size = if variable.is_node() {
            model.prize(variable.ends().0)
        } else {
            model.weight(variable)
        };
        Candidate { disjunction: Disjunction::Variable(variable), value, weight: size as f64 }
    });

    // A set matters as much as the cuts that have it.
    let mut duals: BTreeMap<&NodeSet, f64> = BTreeMap::new();
    for row in relaxation.constraints.iter().filter(|row| row.dual > 0.0) {
        for (set, &weight) in row.cut.sets.iter().zip(&row.cut.weights) {
            *duals.entry(set).or_default() += row.dual * f64::from(weight);
        }
    }
    // Two opposite arcs are more than either.
    let is_directed_tour = !model.graph().is_symmetric() && model.budget().is_none();
    let arcs =
        relaxation.columns.iter().filter(|at| is_directed_tour && fraction(at.value) > INTEGRAL);
    let pair = |&Column { variable, .. }: &Column| {
        let (from, to) = variable.ends();
        let nodes = [from.min(to), from.max(to)];
        let vertices = [nodes, nodes.map(|node| model.entry(node))].concat();
        (vertices.into_iter().map(|vertex| vertex as u16).collect(), model.weight(variable))
    };
    let pairs: BTreeMap<NodeSet, i64> = arcs.map(pair).collect();
    pairs.iter().for_each(|(pair, &weight)| *duals.entry(pair).or_default() += weight as f64);
    let mut violation = support.gauge();
    let rhs = if model.budget().is_some() { 2 } else { 4 };
    let borders = duals.into_iter().filter(|(set, _)| set.len() > 2).filter_map(|(set, weight)| {
        let cut = Cut::on_sets(vec![set.clone()], Vec::new(), rhs);
        let value = 1.0 - violation(&cut) / 2.0;
        let disjunction = Disjunction::Border(Arc::new(cut));
        (fraction(value) > tuning.border_fraction).then_some(Candidate {
            disjunction,
            value,
            weight,
        })
    });

    let mut all = Vec::new();
    for mut kind in [variables.collect::<Vec<_>>(), borders.collect()] {
        let mean = kind.iter().map(|at| at.weight).sum::<f64>() / kind.len() as f64;
        kind.iter_mut()
            .for_each(|at| at.weight = ((at.weight + 1e-9) / (mean + 1e-9)).sqrt().sqrt());
        all.extend(kind);
    }
    all
}
