//! microlp as a back end. It solves again after every edit, and resumes from a copy of itself.

use microlp::{
    ComparisonOp, Error, LinearExpr, OptimizationDirection, Problem, Solution, SolveOptions,
    SolveOutcome, Variable,
};
use tour_model::Limits;

use super::{Basis, Failure, Program, Row, Simplex, Solved};
use crate::detach::detach;

/// From this many rows on, a first solve can take long enough to keep an interrupt waiting.
const SLOW_ROWS: usize = 1500;

#[derive(Clone)]
pub(super) struct Microlp {
    solution: Option<Solution>,
    variables: Vec<Variable>,
    values: Vec<f64>,
    pivots: u64,
}

impl Microlp {
    pub fn new(program: &Program, limits: &Limits) -> Solved<Self> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let columns = program.costs.iter().zip(&program.upper_bounds);
        let variables = columns.map(|(&cost, &most)| problem.add_var(cost, (0.0, most))).collect();
        let mut lp = Self { solution: None, variables, values: Vec::new(), pivots: 0 };
        for row in &program.rows {
            problem.add_constraint(lp.expression(row), comparison(row), row.rhs);
        }
        let mut options = SolveOptions::default();
        options.presolve = false;
        options.time_limit = limits.remaining();
        let solve = move || problem.solve_with(options);
        let is_slow = program.rows.len() >= SLOW_ROWS;
        let outcome = if is_slow { detach(limits, solve) } else { Some(solve()) };
        lp.adopt(0, outcome.ok_or(Failure::Unsolved)?)?;
        Ok(lp)
    }

    fn expression(&self, row: &Row) -> LinearExpr {
        row.terms.iter().map(|&(column, factor)| (self.variables[column], factor)).collect()
    }

    fn edit(&mut self, change: impl FnOnce(Solution) -> Result<SolveOutcome, Error>) -> Solved {
        let solution = self.solution.take().ok_or(Failure::Unsolved)?;
        self.adopt(solution.stats().lp_iterations, change(solution))
    }

    fn adopt(&mut self, earlier_pivots: u64, outcome: Result<SolveOutcome, Error>) -> Solved {
        let solution = solution_of(outcome)?;
        self.pivots += solution.stats().lp_iterations - earlier_pivots;
        self.values.clear();
        self.values.extend(solution.iter().map(|(_, value)| value));
        self.solution = Some(solution);
        Ok(())
    }
}

fn comparison(row: &Row) -> ComparisonOp {
    if row.is_equation { ComparisonOp::Eq } else { ComparisonOp::Ge }
}

fn solution_of(outcome: Result<SolveOutcome, Error>) -> Solved<Solution> {
    match outcome {
        Ok(outcome) => outcome.into_solution().map_err(|_| Failure::Unsolved),
        Err(Error::Infeasible) => Err(Failure::Infeasible),
        Err(_) => Err(Failure::Unsolved),
    }
}

impl Simplex for Microlp {
    fn add_row(&mut self, row: &Row) -> Solved {
        let expression = self.expression(row);
        self.edit(|solution| Ok(solution.add_constraint(expression, comparison(row), row.rhs)?.0))
    }

    fn fix(&mut self, column: usize, value: f64) -> Solved {
        let variable = self.variables[column];
        self.edit(|solution| solution.fix_var(variable, value))
    }

    fn settle(&mut self) -> Solved {
        Ok(())
    }

    fn probe(&mut self, column: usize, value: f64) -> Solved<f64> {
        let copy = self.solution.clone().ok_or(Failure::Unsolved)?;
        let earlier_pivots = copy.stats().lp_iterations;
        let solution = solution_of(copy.fix_var(self.variables[column], value))?;
        self.pivots += solution.stats().lp_iterations - earlier_pivots;
        Ok(solution.objective())
    }

    fn objective(&self) -> f64 {
        self.solution.as_ref().map_or(f64::NEG_INFINITY, Solution::objective)
    }

    fn values(&self) -> &[f64] {
        &self.values
    }

    fn duals(&self) -> &[f64] {
        self.solution.as_ref().and_then(Solution::duals).unwrap_or_default()
    }

    fn fork(&self) -> Option<Box<dyn Simplex>> {
        Some(Box::new(Self { pivots: 0, ..self.clone() }))
    }

    fn basis(&self) -> Option<Basis> {
        None
    }

    fn take_pivots(&mut self) -> u64 {
        std::mem::take(&mut self.pivots)
    }
}
