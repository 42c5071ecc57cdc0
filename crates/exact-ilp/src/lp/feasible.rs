//! The `feasible` library as a back end: a dual simplex method with steepest-edge pricing.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use feasible::{Basis, BasisStatus, Interrupt, LinExpr, Model, Options, Outcome, Sense, Var};
use tour_model::Limits;

use super::{Failure, Program, Solution, Solved, Status};

/// A program with more rows than this may take so long that a thread watches the limits for it.
const WATCHED_ROWS: usize = 1500;
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

pub(super) fn solve(program: &Program<'_>, limits: &Limits) -> Solved<Solution> {
    let mut model = Model::new(Sense::Minimize);
    for column in &program.columns {
        model.add_var(column.bounds, column.cost);
    }
    for (row, _) in &program.rows {
        let mut sum = LinExpr::new();
        for &(column, factor) in &row.terms {
            sum.add_term(Var::from_index(column), factor);
        }
        model.add_constr(sum, row.bounds());
    }
    let rows = program.rows.iter().map(|&(_, status)| status.into()).collect();
    let columns = program.columns.iter().map(|column| column.status.into()).collect();
    let options = Options::default()
        .threads(1)
        .presolve(false)
        .concurrent(false)
        .warm_start(Basis::new(rows, columns))
        .iteration_limit(program.most_pivots() as u64)
        .time_limit(limits.remaining());

    let outcome = match program.rows.len() > WATCHED_ROWS {
        true => watched(limits, |interrupt| model.solve(&options.interrupt(interrupt))),
        false => model.solve(&options),
    };
    let solution = match outcome {
        Ok(Outcome::Optimal(solution)) => solution,
        Ok(Outcome::Infeasible) => return Err(Failure::Infeasible),
        _ => return Err(Failure::Unsolved),
    };
    let (basis, duals) = solution.basis().zip(solution.duals()).ok_or(Failure::Unsolved)?;
    let columns = model.vars().map(|var| (solution.value(var), basis.var_status(var).into()));
    let rows = model.constrs().map(|row| (duals[row.index()], basis.constr_status(row).into()));
    let pivots = solution.stats().iterations as usize;
    Ok(Solution { columns: columns.collect(), rows: rows.collect(), pivots })
}

/// Runs a solve whose interrupt is triggered once a limit is reached.
fn watched<T>(limits: &Limits, solve: impl FnOnce(&Interrupt) -> T) -> T {
    let (interrupt, (running, ended)) = (&Interrupt::new(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if limits.is_reached() {
                    interrupt.trigger();
                }
            }
        });
        let _running = running;
        solve(interrupt)
    })
}

impl From<Status> for BasisStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::AtLower => Self::AtLower,
            Status::Basic => Self::Basic,
            Status::AtUpper => Self::AtUpper,
        }
    }
}

impl From<BasisStatus> for Status {
    fn from(status: BasisStatus) -> Self {
        match status {
            BasisStatus::Basic => Self::Basic,
            BasisStatus::AtUpper => Self::AtUpper,
            _ => Self::AtLower,
        }
    }
}
