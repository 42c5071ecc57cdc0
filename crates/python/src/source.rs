//! Inputs: a file's bytes, columns of cells, or arrays. Each pickles as what it was made from.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use serde_json::{Map, Value, json};
use tourlab::io::{self, ProblemOptions};
use tourlab::model::{Costs, MAX_MATRIX_STOPS, Metric, Names, ProblemError, Window};

use crate::columns::{self, Cells};
use crate::problem::Problem;
use crate::value_error;

/// What a problem, or its costs, are read from.
#[pyclass(frozen, module = "tourlab._native")]
pub struct Source {
    pub inner: io::Source,
    pub origin: Origin,
}

pub enum Origin {
    File(String),
    Columns(Vec<(String, Cells)>),
    Arrays(Box<tourlab::Problem>),
}

type Column<'py> = Option<PyReadonlyArray1<'py, f64>>;

/// Reads the options, which come as JSON with the keys of [`ProblemOptions`].
pub fn options(json: &str) -> PyResult<ProblemOptions> {
    serde_json::from_str(json).map_err(|cause| {
        // Serde's message names neither the keyword nor its value, so each is tried alone.
        let entries: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
        let fault = entries.into_iter().find_map(|(key, value)| {
            let cause = serde_json::from_value::<ProblemOptions>(json!({ &key: value })).err()?;
            Some(format!("invalid value {value} for {key}: {cause}"))
        });
        value_error(fault.unwrap_or(cause.to_string()))
    })
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let inner = py.detach(|| io::Source::open(&path)).map_err(value_error)?;
        Ok(Self { inner, origin: Origin::File(path.display().to_string()) })
    }

    #[staticmethod]
    fn of_bytes(name: String, bytes: &[u8]) -> PyResult<Self> {
        let inner = io::Source::new(&name, bytes).map_err(value_error)?;
        Ok(Self { inner, origin: Origin::File(name) })
    }

    #[staticmethod]
    fn of_columns(py: Python<'_>, columns: Vec<(String, Cells)>) -> PyResult<Self> {
        let inner = py.detach(|| columns::source(&columns))?;
        Ok(Self { inner, origin: Origin::Columns(columns) })
    }

    /// In `columns` are prizes, service times, and the three times of each window, NaN if none.
    #[staticmethod]
    fn of_arrays(
        points: Option<PyReadonlyArray2<'_, f64>>,
        are_degrees: bool,
        matrix: Option<PyReadonlyArray2<'_, f64>>,
        columns: [Column<'_>; 5],
        names: Option<Vec<String>>,
        fixed_edges: Vec<(usize, usize)>,
        json: &str,
    ) -> PyResult<Self> {
        let metric = if are_degrees { Metric::Haversine } else { Metric::Euclidean };
        let points = points.map(|points| {
            let point = |row: numpy::ndarray::ArrayView1<'_, f64>| {
                [0, 1, 2].map(|axis| row.get(axis).copied().unwrap_or(0.0))
            };
            Vec::from_iter(points.as_array().outer_iter().map(point))
        });
        let mut builder = match (matrix, points) {
            (Some(matrix), points) => {
                let builder = tourlab::Problem::builder(costs_of(&matrix, &options(json)?)?);
                points.into_iter().fold(builder, |builder, points| builder.display(metric, points))
            }
            (None, points) => {
                let points = points.unwrap_or_default().into();
                tourlab::Problem::builder(Costs::Points { metric, points })
            }
        };
        let size = builder.stop_names().size();
        let names = names.map_or(Ok(Names::numbered(0, size)), Names::new);
        builder = builder.names(names.map_err(value_error)?).fixed_edges(fixed_edges);
        let [prizes, services, times @ ..] =
            columns.map(|column| column.map(|column| column.as_array().to_vec()));
        builder = prizes.into_iter().fold(builder, |builder, prizes| builder.prizes(prizes));
        builder = services.into_iter().fold(builder, |builder, times| builder.services(times));
        if times.iter().any(Option::is_some) {
            builder = builder.windows(windows_of(&times, size).map_err(value_error)?);
        }
        let problem = builder.build().map_err(value_error)?;
        let inner = io::Source::from_problem("the arrays", problem.clone());
        Ok(Self { inner, origin: Origin::Arrays(Box::new(problem)) })
    }

    /// The stops as they stand, if the source has them without being read.
    fn as_problem(&self) -> Option<Problem> {
        let Origin::Arrays(problem) = &self.origin else { return None };
        let (problem, reading) = ((**problem).clone(), io::Reading::default());
        Some(Problem(io::Loaded { problem, budgets: Vec::new(), reading, warnings: Vec::new() }))
    }

    /// The name of the constructor that makes this source again, and its arguments.
    fn recipe<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        Ok(match &self.origin {
            Origin::File(name) => {
                ("of_bytes", (name, PyBytes::new(py, self.inner.bytes())).into_bound_py_any(py)?)
            }
            Origin::Columns(columns) => ("of_columns", (columns,).into_bound_py_any(py)?),
            Origin::Arrays(problem) => ("of_arrays", arguments_of(py, problem)?),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let restore = py.import("tourlab._inputs")?.getattr("restore")?;
        Ok((restore, self.recipe(py)?.into_bound_py_any(py)?))
    }
}

/// Makes the one copy of a matrix.
fn costs_of(matrix: &PyReadonlyArray2<'_, f64>, options: &ProblemOptions) -> PyResult<Costs> {
    let matrix = matrix.as_array();
    if matrix.nrows().max(matrix.ncols()) > MAX_MATRIX_STOPS {
        return Err(value_error(ProblemError::MatrixTooLarge));
    }
    let cells = matrix.as_slice().map_or_else(|| matrix.iter().copied().collect(), <[f64]>::to_vec);
    io::read_matrix(matrix.nrows(), cells, options).map(Costs::Matrix).map_err(value_error)
}

fn windows_of(times: &[Option<Vec<f64>>; 3], size: usize) -> Result<Vec<Window>, ProblemError> {
    if let Some(found) = times.iter().flatten().map(Vec::len).find(|&found| found != size) {
        return Err(ProblemError::WrongCount { what: "time windows", expected: size, found });
    }
    let window = |stop: usize| {
        let given = |time: &f64| !time.is_nan() && *time != f64::INFINITY;
        let [opens, closes, latest] =
            times.each_ref().map(|times| times.as_ref().map(|times| times[stop]).filter(given));
        Window { opens, closes, latest }
    };
    Ok((0..size).map(window).collect())
}

/// What [`Source::of_arrays`] takes to give this problem.
fn arguments_of<'py>(py: Python<'py>, problem: &tourlab::Problem) -> PyResult<Bound<'py, PyAny>> {
    let size = problem.size();
    let table = |cells: &[f64]| PyArray1::from_slice(py, cells).reshape([size, cells.len() / size]);
    let points = problem.positions().map(|(_, points)| table(points.as_flattened())).transpose()?;
    let are_degrees = problem.positions().is_some_and(|(metric, _)| metric == Metric::Haversine);
    let matrix = match problem.costs() {
        Costs::Matrix(matrix) => Some(table(matrix.cells())?),
        Costs::Points { .. } => None,
    };
    let column = |value: &dyn Fn(usize) -> f64| PyArray1::from_iter(py, (0..size).map(value));
    let times = |time: fn(Window) -> Option<f64>| {
        let time = |stop| time(problem.window(stop)).unwrap_or(f64::NAN);
        problem.has_windows().then(|| column(&time))
    };
    let columns = [
        problem.has_prizes().then(|| column(&|stop| problem.prize(stop))),
        Some(column(&|stop| problem.service(stop))),
        times(|window| window.opens),
        times(|window| window.closes),
        times(|window| window.latest),
    ];
    let names = (*problem.names() != Names::numbered(0, size)).then(|| names_of(problem));
    // The matrix has been through the rules for reading one, and is taken as it stands.
    let as_it_stands =
        json!({"no_road": "none", "directed": !problem.costs().is_symmetric()}).to_string();
    (points, are_degrees, matrix, columns, names, problem.fixed_edges(), as_it_stands)
        .into_bound_py_any(py)
}

pub fn names_of(problem: &tourlab::Problem) -> Vec<String> {
    (0..problem.size()).map(|stop| problem.names().get(stop).into_owned()).collect()
}

/// A dictionary's entry, which the Python side always fills.
pub fn entry<'py, T: FromPyObjectOwned<'py>>(
    fields: &Bound<'py, PyDict>,
    key: &str,
) -> PyResult<T> {
    fields.as_any().get_item(key)?.extract().map_err(Into::into)
}
