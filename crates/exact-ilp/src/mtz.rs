//! The orienteering integer program of Gonzalez, Asendorf and Tang's poster, with the ordering
//! constraints of Miller, Tucker and Zemlin (1960).
//!
//! Numbers in brackets are those of the poster's equations. The depot is split in two: arcs leave
//! it as `s` and enter it as `t`.

use good_lp::{Constraint, Expression, ProblemVariables, Variable, variable};
use tour_model::solver::Graph;
use tour_model::{BudgetForm, Limits, Outcome, Prize};

use crate::form::{Form, short_cycles};
use crate::incumbent::Incumbent;
use crate::lp::{Backend, Failure, Solved};

/// With a prize above this many steps, one step is within a solver's tolerance of nothing.
const FINEST_PRIZE: i64 = 1_000_000;

type Arc = (usize, usize);

/// The cycle with the largest prize, by the back end's own branch-and-bound on the MTZ model.
///
/// `Optimal` and `Infeasible` rest on that library's floating-point tolerances. Where the prizes
/// are too fine for those, the status is `Feasible` at best.
pub fn mtz(form: &BudgetForm, backend: Backend, limits: &Limits) -> Outcome<Prize> {
    let mut incumbent = Incumbent::new(Form::Budget(form), None, limits);
    let (mut banned, mut is_proved) = (Vec::new(), false);
    while !limits.is_reached() {
        match Program::new(form, &banned).solve(backend, limits) {
            Ok((arcs, is_finished)) => {
                let cycle = follow(form.depot(), &arcs);
                if Form::Budget(form).cycle_cost(&cycle).is_none() && !banned.contains(&cycle) {
                    // The solver's tolerance let a cycle through that is just over the budget.
                    banned.push(cycle);
                    continue;
                }
                incumbent.offer(&cycle);
                let is_coarse = form.prizes().iter().all(|prize| prize.0 <= FINEST_PRIZE);
                is_proved = is_finished && is_coarse && incumbent.cost().is_some();
            }
            Err(failure) => is_proved = failure == Failure::Infeasible,
        }
        break;
    }
    // A route of one or two stops stands in if the solver was stopped before it had any.
    let claimed = incumbent.cost();
    short_cycles(form.depot(), form.graph().size()).for_each(|cycle| incumbent.offer(&cycle));
    let bound = (is_proved && incumbent.cost() == claimed).then_some(i64::MAX);
    incumbent.outcome(bound).map_bound(|cost| Prize(-cost))
}

struct Program {
    variables: ProblemVariables,
    arcs: Vec<(Arc, Variable)>,
    prize: Expression,
    constraints: Vec<Constraint>,
}

impl Program {
    fn new(form: &BudgetForm, banned: &[Vec<usize>]) -> Self {
        let (graph, depot, size) = (form.graph(), form.depot(), form.graph().size());
        let mut variables = ProblemVariables::new();
        // (2). The arc from the depot to itself is the one from s straight to t.
        let pairs = (0..size).flat_map(|from| (0..size).map(move |to| (from, to)));
        let pairs =
            pairs.filter(|&(from, to)| (from != to || to == depot) && graph.allows(from, to));
        let arcs: Vec<_> = pairs.map(|arc| (arc, variables.add(variable().binary()))).collect();
        let sum = |factor: &dyn Fn(Arc) -> f64| -> Expression {
            let terms = arcs.iter().map(|&(arc, x)| (factor(arc), x));
            terms.filter(|&(factor, _)| factor != 0.0).map(|(factor, x)| factor * x).sum()
        };
        let count = |counts: &dyn Fn(Arc) -> bool| sum(&|arc| counts(arc).into());

        let prize = sum(&|(from, _)| form.prizes()[from].0 as f64); // (1)
        let mut constraints = Vec::new();
        for node in 0..size {
            let (leaving, entering) = (count(&|arc| arc.0 == node), count(&|arc| arc.1 == node));
            constraints.push(entering.eq(leaving.clone())); // (3) and (4)
            constraints.push(if form.required()[node] { leaving.eq(1) } else { leaving.leq(1) });
        }
        let scale = 1000.0 / form.budget().0.max(1) as f64;
        let length = sum(&|(from, to)| graph.weight(from, to).0 as f64 * scale);
        constraints.push(length.leq(form.budget().0 as f64 * scale)); // (5)

        // (6), in which the depot's slot is t's. With s, there is one node more than in the form.
        let nodes = size as f64 + 1.0;
        let orders = variables.add_vector(variable().min(2).max(nodes), size);
        for &((from, to), x) in arcs.iter().filter(|((from, _), _)| *from != depot) {
            constraints.push((orders[from] - orders[to] + 1).leq((nodes - 1.0) * (1 - x))); // (7)
        }

        for &(a, b) in form.fixed().edges() {
            let is_edge = |arc| arc == (a, b) || graph.is_symmetric() && arc == (b, a);
            constraints.push(count(&is_edge).geq(1));
        }
        for cycle in banned {
            let used: Vec<Arc> = Graph::arcs(cycle).collect();
            constraints.push(count(&|arc| used.contains(&arc)).leq(used.len() as f64 - 1.0));
        }
        Self { variables, arcs, prize, constraints }
    }

    /// The arcs of the best solution found, and whether it is proved.
    fn solve(self, backend: Backend, limits: &Limits) -> Solved<(Vec<Arc>, bool)> {
        let problem = self.variables.maximise(self.prize);
        let (values, is_finished) = backend.solve_integer(problem, self.constraints, limits)?;
        // The arcs' variables were added first.
        let used = self.arcs.iter().zip(values).filter(|&(_, x)| x > 0.5).map(|(&(arc, _), _)| arc);
        Ok((used.collect(), is_finished))
    }
}

fn follow(depot: usize, arcs: &[Arc]) -> Vec<usize> {
    let next =
        |&here: &usize| arcs.iter().find(|arc| arc.0 == here && arc.1 != depot).map(|arc| arc.1);
    std::iter::successors(Some(depot), next).take(arcs.len() + 1).collect()
}
