//! Solving many problems, one on each core at a time.

use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::executor::{self, Messenger};
use crate::problem::Problem;
use crate::solve::{REGISTRY, Solver, fields};
use crate::value_error;

/// For each problem, its solution's fields or the message of its error. `on_progress` is told now
/// and then how many are done.
#[pyfunction]
pub fn solve_batch<'py>(
    py: Python<'py>,
    solver: &Solver,
    problems: Vec<Bound<'py, Problem>>,
    on_progress: Py<PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let problems = Vec::from_iter(problems.iter().map(|problem| &problem.get().0.problem));
    let results = Vec::from_iter(problems.iter().map(|_| OnceLock::new()));
    let interrupt: Arc<AtomicBool> = Arc::default();
    let (options, next, done) =
        (solver.options(&interrupt), AtomicUsize::new(0), AtomicUsize::new(0));
    let worker = || {
        while let at = next.fetch_add(1, Relaxed)
            && at < problems.len()
            && !interrupt.load(Relaxed)
        {
            results[at].get_or_init(|| REGISTRY.solve(problems[at], &options));
            done.fetch_add(1, Relaxed);
        }
    };
    // In one shared pool a solve that waits would begin another, and spend its time limit on that.
    let one_thread = |_| ThreadPoolBuilder::new().num_threads(1).build();
    let pools = (0..tourlab::thread_count(solver.threads)).map(one_thread);
    let pools = pools.collect::<Result<Vec<_>, _>>().map_err(value_error)?;
    let work = |_: Messenger<()>| {
        std::thread::scope(|scope| {
            for pool in &pools {
                scope.spawn(|| pool.install(worker));
            }
        });
    };
    let listen = |py: Python<'_>, _| on_progress.call1(py, (done.load(Relaxed),)).map(drop);
    executor::run_interruptible(py, solver.threads, &interrupt, work, listen)?;

    let convert = |(problem, result): (_, OnceLock<Result<_, tourlab::Error>>)| match result
        .into_inner()
        .expect("only an exception interrupts a batch")
    {
        Ok(solution) => fields(py, problem, &solution).map(Bound::into_any),
        Err(error) => error.to_string().into_bound_py_any(py),
    };
    problems.iter().copied().zip(results).map(convert).collect()
}
