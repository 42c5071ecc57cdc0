//! A subproblem's LP relaxation: a sparse core of its edges, its cuts, and its last basic solution.

use std::sync::Arc;

use crate::context::Context;
use crate::cut::Cut;
use crate::formulation::{Formulation, Multiples};
use crate::lp::{self, Program, Row, Solved, Status};
use crate::model::{Model, Variable};

/// A value this near to 0 or 1 counts as integral.
pub(crate) const INTEGRAL: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub variable: Variable,
    pub fixing: Option<bool>,
    pub status: Status,
    pub value: f64,
}

impl Column {
    pub fn new(variable: Variable) -> Self {
        Self { variable, fixing: None, status: Status::AtLower, value: 0.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It holds for every route, and leaves the LP when it is idle.
    Cut,
    /// It defines the subproblem.
    Branch { is_equation: bool },
}

#[derive(Clone)]
pub(crate) struct Constraint {
    pub cut: Arc<Cut>,
    pub role: Role,
    pub multiples: Arc<Multiples>,
    /// In the form's units of cost.
    pub dual: f64,
    status: Status,
    /// The solves since it last had a dual.
    idle: u32,
    /// Its row in the present formulation, once that is written.
    row: Option<Arc<Row>>,
}

impl Constraint {
    pub fn new(cut: Arc<Cut>, role: Role, (mut row, multiples): (Row, Vec<(u16, i32)>)) -> Self {
        row.is_equation = role == Role::Branch { is_equation: true };
        let (multiples, row) = (multiples.into(), Some(Arc::new(row)));
        Self { cut, role, multiples, dual: 0.0, status: Status::Basic, idle: 0, row }
    }
}

#[derive(Clone)]
pub(crate) struct Relaxation<'a> {
    pub model: Model<'a>,
    pub context: &'a Context,
    pub columns: Vec<Column>,
    /// The variables that are fixed to 1 and have left the LP.
    pub ones: Arc<Vec<Variable>>,
    /// The edges that are neither in the LP nor ruled out. Pricing may bring them in.
    pub outside: Arc<Vec<Variable>>,
    /// The dual, in the form's units, and the status of each [base row](Formulation::base_rows).
    pub base_rows: Vec<(f64, Status)>,
    pub constraints: Vec<Constraint>,
    formulation: Option<Arc<Formulation>>,
}

impl<'a> Relaxation<'a> {
    pub fn new(
        model: Model<'a>,
        [columns, ones, outside]: [Vec<Variable>; 3],
        context: &'a Context,
    ) -> Self {
        Self {
            model,
            context,
            columns: columns.into_iter().map(Column::new).collect(),
            ones: Arc::new(ones),
            outside: Arc::new(outside),
            base_rows: vec![(0.0, Status::Basic); model.vertices() + 1],
            constraints: Vec::new(),
            formulation: None,
        }
    }

    /// Roughly the memory that this holds without its rows.
    pub fn bytes(&self) -> usize {
        let shared = 4 * (self.outside.len() + self.ones.len());
        shared + 16 * (self.columns.len() + self.base_rows.len()) + 100 * self.constraints.len()
    }

    /// Each variable that the last solution uses, with its value.
    pub fn solution(&self) -> Vec<(Variable, f64)> {
        let columns = self.columns.iter().map(|column| (column.variable, column.value));
        let ones = self.ones.iter().map(|&one| (one, 1.0));
        columns.filter(|&(_, value)| value > INTEGRAL).chain(ones).collect()
    }

    /// The cost of the last solution. It guides the search and proves nothing.
    pub fn estimate(&self) -> f64 {
        let cost = |&variable: &Variable| self.model.cost(variable) as f64;
        let used = self.columns.iter().filter(|column| column.value != 0.0);
        let of_columns: f64 = used.map(|column| cost(&column.variable) * column.value).sum();
        of_columns + self.ones.iter().map(cost).sum::<f64>()
    }

    /// Whether the last solution breaks a fixing that has been made since.
    pub fn violates_fixings(&self) -> bool {
        let breaks = |fixed: bool, value: f64| (value - f64::from(fixed)).abs() > INTEGRAL;
        self.columns.iter().any(|at| at.fixing.is_some_and(|fixed| breaks(fixed, at.value)))
    }

    /// The formulation of the present columns. All rows are written once this returns.
    pub fn formulation(&mut self) -> Arc<Formulation> {
        if let Some(formulation) = &self.formulation {
            return Arc::clone(formulation);
        }
        let columns = self.columns.iter().map(|column| column.variable).collect();
        let formulation = Arc::new(Formulation::new(self.model, columns, &self.ones));
        let (mut writer, mut listed) = (formulation.writer(), 0);
        for constraint in &mut self.constraints {
            let is_equation = constraint.role == Role::Branch { is_equation: true };
            let row = Row { is_equation, ..writer.row(&constraint.cut, &constraint.multiples) };
            constraint.row = Some(Arc::new(row));
            listed += constraint.cut.len();
        }
        self.context.charge(20 * listed + 100 * self.columns.len());
        self.formulation = Some(Arc::clone(&formulation));
        formulation
    }

    /// Frees the rows, which take most of the memory and are quick to write again.
    pub fn forget_rows(&mut self) {
        self.formulation = None;
        self.constraints.iter_mut().for_each(|constraint| constraint.row = None);
    }

    fn program<'p>(&'p self, formulation: &'p Formulation) -> Program<'p> {
        let column = |column: &Column| lp::Column {
            cost: self.model.cost(column.variable) as f64 * formulation.cost_scale,
            bounds: column.fixing.map_or((0.0, 1.0), |fixed| (fixed.into(), fixed.into())),
            status: column.status,
        };
        let mut columns: Vec<_> = self.columns.iter().map(column).collect();
        if columns.is_empty() {
            // HiGHS calls a program without columns neither solved nor infeasible.
            columns.push(lp::Column { cost: 0.0, bounds: (0.0, 0.0), status: Status::AtLower });
        }
        let base = formulation.base_rows.iter().map(|(at, row)| (row, self.base_rows[*at].1));
        let cuts = self.constraints.iter().filter_map(|at| Some((at.row.as_deref()?, at.status)));
        Program { columns, rows: base.chain(cuts).collect() }
    }

    /// Calls the solver, and returns its solution with the work that it took.
    fn run(&self, program: &Program<'_>) -> Solved<(lp::Solution, usize)> {
        let solution = self.context.backend.solve(program, &self.context.limits);
        let pivots = solution.as_ref().map_or(100, |solution| solution.pivots);
        let pass = program.nonzeros() + 4 * program.columns.len() + 20 * program.rows.len();
        // A side constraint makes the pivots dense.
        let work =
            20_000 + pass * (50 + pivots * if self.model.budget().is_some() { 5 } else { 3 });
        self.context.charge(work);
        Ok((solution?, work))
    }

    /// Solves the LP from the last basis, and returns the work that it took.
    pub fn solve(&mut self) -> Solved<usize> {
        let formulation = self.formulation();
        let (solution, work) = self.run(&self.program(&formulation))?;
        for (column, &(value, status)) in self.columns.iter_mut().zip(&solution.columns) {
            (column.value, column.status) = (value, status);
        }
        let statuses = solution.rows.iter().map(|&(_, status)| status);
        let (base, cuts) = (formulation.base_rows.iter(), statuses.clone());
        base.zip(statuses).for_each(|(&(at, _), status)| self.base_rows[at].1 = status);
        self.set_duals(&formulation, &solution, formulation.cost_scale);
        for (row, status) in self.constraints.iter_mut().zip(cuts.skip(formulation.base_rows.len()))
        {
            (row.status, row.idle) = (status, if row.dual > 0.0 { 0 } else { row.idle + 1 });
        }
        Ok(work)
    }

    fn set_duals(&mut self, formulation: &Formulation, solution: &lp::Solution, cost_scale: f64) {
        let mut duals = solution.rows.iter().map(|&(dual, _)| dual / cost_scale);
        self.base_rows.iter_mut().for_each(|(dual, _)| *dual = 0.0);
        let side = self.base_rows.len() - 1;
        for (&(at, _), dual) in formulation.base_rows.iter().zip(&mut duals) {
            self.base_rows[at].0 = if at == side { dual * formulation.load_scale } else { dual };
        }
        self.constraints.iter_mut().zip(duals).for_each(|(row, dual)| row.dual = dual);
    }

    /// Sets duals that may prove the LP infeasible by Farkas' lemma, by minimising the rows' violations.
    pub fn solve_for_infeasibility(&mut self) -> Solved {
        let formulation = self.formulation();
        let Program { mut columns, rows } = self.program(&formulation);
        columns.iter_mut().for_each(|column| column.cost = 0.0);
        let elastic = |(row, status): (&Row, Status)| {
            let mut row = row.clone();
            for factor in [1.0, -1.0].into_iter().take(1 + usize::from(row.is_equation)) {
                row.terms.push((columns.len(), factor));
                let bounds = (0.0, f64::INFINITY);
                columns.push(lp::Column { cost: 1.0, bounds, status: Status::AtLower });
            }
            (row, status)
        };
        let rows: Vec<_> = rows.into_iter().map(elastic).collect();
        let rows = rows.iter().map(|(row, status)| (row, *status)).collect();
        let (solution, _) = self.run(&Program { columns, rows })?;
        self.set_duals(&formulation, &solution, 1.0);
        Ok(())
    }

    /// Starts the next solve afresh, after a failure that the basis may have caused.
    pub fn forget_basis(&mut self) {
        self.columns.iter_mut().for_each(|column| column.status = Status::AtLower);
        self.base_rows.iter_mut().for_each(|(_, status)| *status = Status::Basic);
        self.constraints.iter_mut().for_each(|row| row.status = Status::Basic);
    }

    /// Drops the cuts that have had no dual for so many solves, and that the basis can spare.
    pub fn drop_idle_cuts(&mut self, solves: u32) {
        let stays = |row: &Constraint| {
            row.idle < solves || row.status != Status::Basic || row.role != Role::Cut
        };
        self.constraints.retain(stays);
    }

    /// The number of fixed columns that the basis can spare.
    pub fn spare_columns(&self) -> usize {
        self.columns.iter().filter(|at| at.fixing.is_some() && at.status != Status::Basic).count()
    }

    /// Exchanges edges with the outside, and drops the fixed columns that the basis can spare.
    /// Both lists are in rising order.
    pub fn exchange(&mut self, entering: &[Variable], leaving: &[Variable]) {
        let is_among = |edges: &[Variable], edge: &Variable| edges.binary_search(edge).is_ok();
        let mut ones = Vec::new();
        self.columns.retain(|column| {
            let is_spare = column.fixing.is_some() && column.status != Status::Basic;
            ones.extend((is_spare && column.fixing == Some(true)).then_some(column.variable));
            !is_spare && !is_among(leaving, &column.variable)
        });
        if !ones.is_empty() {
            Arc::make_mut(&mut self.ones).extend(ones);
        }
        if !entering.is_empty() || !leaving.is_empty() {
            self.columns.extend(entering.iter().copied().map(Column::new));
            let (outside, mut entering) =
                (Arc::make_mut(&mut self.outside), entering.iter().peekable());
            outside.retain(|edge| entering.next_if_eq(&edge).is_none());
            outside.extend(leaving);
            // A stable sort merges the two sorted runs in one pass.
            outside.sort();
        }
        self.forget_rows();
    }

    /// Fixes to 0 the edges of the nodes that are fixed to 0, and rules out those outside.
    pub fn fix_edges_of_skipped_nodes(&mut self) {
        let mut is_skipped = vec![false; self.model.size()];
        for Column { variable, fixing, .. } in &self.columns {
            is_skipped[variable.ends().0] |= variable.is_node() && *fixing == Some(false);
        }
        let is_dead = |edge: &Variable| is_skipped[edge.ends().0] || is_skipped[edge.ends().1];
        for column in self.columns.iter_mut().filter(|column| is_dead(&column.variable)) {
            column.fixing.get_or_insert(false);
        }
        if is_skipped.contains(&true) && self.outside.iter().any(is_dead) {
            Arc::make_mut(&mut self.outside).retain(|edge| !is_dead(edge));
        }
    }
}
