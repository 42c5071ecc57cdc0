//! The interface to the LP solvers: a program and a basis in, a solution and a basis out.
//!
//! Rows and columns come and go between two solves, and the basis carries over, so a subproblem
//! holds no state of a solver and may resume on any thread.

mod feasible;
#[cfg(feature = "highs")]
mod highs;
mod microlp;

use good_lp::variable::UnsolvedProblem;
use good_lp::{Constraint, SolverModel};
use tour_model::Limits;

/// The libraries that solve the linear and integer programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Those written in Rust: feasible for branch-and-cut, and microlp for the MTZ model.
    #[default]
    Rust,
    /// HiGHS.
    #[cfg(feature = "highs")]
    Highs,
}

impl Backend {
    /// The back ends of this build, the default first.
    pub const ALL: &[Self] = &[
        Self::Rust,
        #[cfg(feature = "highs")]
        Self::Highs,
    ];

    /// The name of the library that solves the LPs of branch-and-cut.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "feasible",
            #[cfg(feature = "highs")]
            Self::Highs => "highs",
        }
    }

    /// The name of the library that solves the MTZ model.
    pub fn mtz_name(self) -> &'static str {
        if self == Self::Rust { "microlp" } else { self.name() }
    }

    pub(crate) fn solve(self, program: &Program<'_>, limits: &Limits) -> Solved<Solution> {
        match self {
            Self::Rust => feasible::solve(program, limits),
            #[cfg(feature = "highs")]
            Self::Highs => highs::solve(program, limits),
        }
    }

    /// The best solution found to an integer program, and whether it is optimal. good_lp builds
    /// the library's model, but cannot interrupt its solve.
    pub(crate) fn solve_integer(
        self,
        problem: UnsolvedProblem,
        constraints: Vec<Constraint>,
        limits: &Limits,
    ) -> Solved<(Vec<f64>, bool)> {
        match self {
            Self::Rust => microlp::solve_integer(
                good_lp::microlp(problem).with_all(constraints).as_inner(),
                limits,
            ),
            #[cfg(feature = "highs")]
            Self::Highs => {
                let model = good_lp::highs(problem).with_all(constraints).try_into_inner();
                highs::solve_integer(model.map_err(|_| Failure::Unsolved)?, limits)
            }
        }
    }
}

/// Why a program has no solution to show. Nothing is concluded from this alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Infeasible,
    /// A limit or a numerical fault cut in.
    Unsolved,
}

pub(crate) type Solved<T = ()> = Result<T, Failure>;

/// Minimise the cost of the columns, starting from the basis that their statuses and the rows' give.
pub(crate) struct Program<'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<(&'a Row, Status)>,
}

impl Program<'_> {
    pub fn nonzeros(&self) -> usize {
        self.rows.iter().map(|(row, _)| row.terms.len()).sum()
    }

    /// Far more pivots than a program of this size needs, unless the method is cycling.
    fn most_pivots(&self) -> usize {
        10_000 + 50 * self.rows.len()
    }
}

pub(crate) struct Column {
    pub cost: f64,
    pub bounds: (f64, f64),
    pub status: Status,
}

/// A sum of columns that is at least, or exactly, `rhs`.
#[derive(Clone)]
pub(crate) struct Row {
    pub terms: Vec<(usize, f64)>,
    pub rhs: f64,
    pub is_equation: bool,
}

impl Row {
    fn bounds(&self) -> (f64, f64) {
        (self.rhs, if self.is_equation { self.rhs } else { f64::INFINITY })
    }
}

/// The place of a column or a row in a simplex basis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    AtLower,
    Basic,
    AtUpper,
}

pub(crate) struct Solution {
    /// The value of each column.
    pub columns: Vec<(f64, Status)>,
    /// The dual of each row.
    pub rows: Vec<(f64, Status)>,
    pub pivots: usize,
}
