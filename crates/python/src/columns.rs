//! A data frame's columns, as the rows of text that the library reads.

use std::borrow::Cow;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use tourlab::io::Source;

use crate::value_error;

/// One column. Numbers become text here, since Python takes many times as long over that.
#[derive(FromPyObject, IntoPyObjectRef)]
pub enum Cells {
    Numbers(Numbers),
    Texts(Vec<String>),
}

/// An array of float64, in which NaN is a missing value.
pub struct Numbers(Vec<f64>);

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(array.extract::<PyReadonlyArray1<'_, f64>>()?.as_array().to_vec()))
    }
}

impl<'py> IntoPyObject<'py> for &Numbers {
    type Target = PyArray1<f64>;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(PyArray1::from_slice(py, &self.0))
    }
}

impl Cells {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(Numbers(numbers)) => numbers.len(),
            Self::Texts(texts) => texts.len(),
        }
    }

    fn text(&self, row: usize) -> Cow<'_, str> {
        match self {
            Self::Texts(texts) => texts[row].as_str().into(),
            Self::Numbers(Numbers(numbers)) if numbers[row].is_nan() => "".into(),
            Self::Numbers(Numbers(numbers)) => {
                // The shortest digits that read back as the same number.
                let mut text = format!("{:?}", numbers[row]);
                text.truncate(text.strip_suffix(".0").unwrap_or(&text).len());
                text.into()
            }
        }
    }
}

/// The table of these headings and columns.
pub fn source(columns: &[(String, Cells)]) -> PyResult<Source> {
    let rows = columns.first().map_or(0, |(_, cells)| cells.len());
    if let Some((heading, cells)) = columns.iter().find(|(_, cells)| cells.len() != rows) {
        return Err(value_error(format!("expected {rows} of {heading}, found {}", cells.len())));
    }
    // Skipping an empty row, as in a file, would shift the indices of the stops after it.
    let is_empty =
        |&row: &usize| columns.iter().all(|(_, cells)| cells.text(row).trim().is_empty());
    if let Some(row) = (0..rows).find(is_empty) {
        return Err(value_error(format!("row {row} is empty")));
    }
    let line = |line: usize| {
        columns.iter().map(move |(heading, cells)| {
            line.checked_sub(1).map_or(heading.into(), |row| cells.text(row))
        })
    };
    Source::from_rows("the table", (0..=rows).map(line)).map_err(value_error)
}
