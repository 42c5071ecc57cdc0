//! HiGHS as a back end.

use std::ffi::{c_char, c_int, c_void};

use highs::{HighsModelStatus, HighsSolutionStatus, Model, RowProblem, Sense, SolvedModel};
use highs_sys::{HighsCallbackDataIn, HighsCallbackDataOut, HighsInt};
use tour_model::Limits;

use super::{Failure, Program, Solution, Solved, Status};

/// The most pivots between two looks at the limits.
const PIVOTS_AT_A_TIME: usize = 2000;

/// Each status, at the index that is its code in HiGHS.
const STATUSES: [Status; 3] = [Status::AtLower, Status::Basic, Status::AtUpper];

pub(super) fn solve(program: &Program<'_>, limits: &Limits) -> Solved<Solution> {
    let mut problem = RowProblem::new();
    let columns = program.columns.iter().map(|column| (column.cost, column.bounds));
    let columns: Vec<_> =
        columns.map(|(cost, (least, most))| problem.add_column(cost, least..=most)).collect();
    for (row, _) in &program.rows {
        let (least, most) = row.bounds();
        problem.add_row(least..=most, row.terms.iter().map(|&(at, factor)| (columns[at], factor)));
    }
    let mut model = problem.try_optimise(Sense::Minimise).map_err(|_| Failure::Unsolved)?;
    model.set_option("threads", 1);
    model.set_option("presolve", "off");
    model.set_option("solver", "simplex");
    model.set_option("simplex_iteration_limit", PIVOTS_AT_A_TIME as i32);
    // Rows are scaled already, and steepest-edge weights cost more to set up than they save.
    model.set_option("simplex_scale_strategy", 0);
    model.set_option("simplex_dual_edge_weight_strategy", 1);
    set_basis(&mut model, program);

    let mut pivots = 0;
    loop {
        let solved = model.try_solve().map_err(|_| Failure::Unsolved)?;
        pivots += solved.simplex_iteration_count().max(0) as usize;
        let may_go_on = pivots < program.most_pivots() && !limits.is_reached();
        match solved.status() {
            HighsModelStatus::Optimal => return Ok(solution(solved, pivots)),
            HighsModelStatus::Infeasible => return Err(Failure::Infeasible),
            HighsModelStatus::ReachedIterationLimit if may_go_on => model = solved.into(),
            _ => return Err(Failure::Unsolved),
        }
    }
}

#[expect(unsafe_code, reason = "the `highs` crate does not wrap bases")]
fn set_basis(model: &mut Model, program: &Program<'_>) {
    let columns: Vec<_> = program.columns.iter().map(|column| column.status as HighsInt).collect();
    let rows: Vec<_> = program.rows.iter().map(|&(_, status)| status as HighsInt).collect();
    // SAFETY: the model is alive, and the arrays have a cell for each of its columns and rows.
    unsafe { highs_sys::Highs_setBasis(model.as_mut_ptr(), columns.as_ptr(), rows.as_ptr()) };
}

#[expect(unsafe_code, reason = "the `highs` crate does not wrap bases")]
fn solution(solved: SolvedModel, pivots: usize) -> Solution {
    let (numbers, model) = (solved.get_solution(), Model::from(solved));
    let mut columns: Vec<HighsInt> = vec![0; model.num_cols()];
    let mut rows: Vec<HighsInt> = vec![0; model.num_rows()];
    // SAFETY: the model is alive and solved, and the arrays have a cell for each column and row.
    unsafe { highs_sys::Highs_getBasis(model.as_ptr(), columns.as_mut_ptr(), rows.as_mut_ptr()) };
    let status = |code| STATUSES.get(code as usize).copied().unwrap_or(Status::AtLower);
    let pairs = |numbers: &[f64], codes: Vec<HighsInt>| {
        numbers.iter().copied().zip(codes.into_iter().map(status)).collect()
    };
    let (columns, rows) = (pairs(numbers.columns(), columns), pairs(numbers.dual_rows(), rows));
    Solution { columns, rows, pivots }
}

#[expect(unsafe_code, reason = "the `highs` crate does not wrap callbacks")]
pub(super) fn solve_integer(mut model: Model, limits: &Limits) -> Solved<(Vec<f64>, bool)> {
    unsafe extern "C" fn interrupt(
        _: c_int,
        _: *const c_char,
        _: *const HighsCallbackDataOut,
        reply: *mut HighsCallbackDataIn,
        limits: *mut c_void,
    ) {
        // SAFETY: HiGHS passes its own live reply, and the limits that it was given below.
        unsafe { (*reply).user_interrupt = (*limits.cast::<Limits>()).is_reached().into() };
    }
    model.set_option("threads", 1);
    model.set_option("mip_rel_gap", 0.0);
    model.set_option(
        "time_limit",
        limits.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64()),
    );
    // SAFETY: the model is alive, and the limits outlive it and are only read.
    unsafe {
        let limits = std::ptr::from_ref(limits).cast_mut().cast();
        highs_sys::Highs_setCallback(model.as_mut_ptr(), Some(interrupt), limits);
        highs_sys::Highs_startCallback(model.as_mut_ptr(), highs_sys::kHighsCallbackMipInterrupt);
    }
    let solved = model.try_solve().map_err(|_| Failure::Unsolved)?;
    match (solved.status(), solved.primal_solution_status()) {
        (HighsModelStatus::Infeasible | HighsModelStatus::UnboundedOrInfeasible, _) => {
            Err(Failure::Infeasible)
        }
        (status, HighsSolutionStatus::Feasible) => {
            Ok((solved.get_solution().columns().to_vec(), status == HighsModelStatus::Optimal))
        }
        _ => Err(Failure::Unsolved),
    }
}
