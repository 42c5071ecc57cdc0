//! `tourlab._native`, the compiled part of the Python package. It only moves values across: the
//! rules, checks and messages are those of the library.
#![cfg(feature = "extension")]

mod batch;
mod columns;
mod environments;
mod executor;
mod problem;
mod render;
mod solve;
mod source;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, program: PathBuf, words: Vec<OsString>) -> Option<u8> {
    let status = py.detach(|| tourlab_cli::run(Some(program), words));
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<source::Source>()?;
    module.add_class::<problem::Problem>()?;
    module.add_class::<solve::Solver>()?;
    module.add_class::<environments::Environments>()?;
    module.add_function(wrap_pyfunction!(batch::solve_batch, module)?)?;
    module.add_function(wrap_pyfunction!(render::render, module)?)?;
    module.add_function(wrap_pyfunction!(render::write, module)?)?;
    module.add_function(wrap_pyfunction!(render::table, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}
