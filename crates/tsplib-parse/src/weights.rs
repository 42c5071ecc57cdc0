//! The ways a file gives its costs: the coordinate metrics, and the nine layouts of a matrix.

use std::ops::Range;

use tour_model::{MAX_MATRIX_STOPS, Matrix, Metric, ProblemError};

use crate::scanner::Scanner;
use crate::{Cause, Error, excerpt};

/// Each `EDGE_WEIGHT_TYPE`, with its metric and number of coordinates if it has them.
pub(crate) const WEIGHT_TYPES: [(&str, Option<(Metric, usize)>); 10] = [
    ("EUC_2D", Some((Metric::RoundedEuclidean, 2))),
    ("EUC_3D", Some((Metric::RoundedEuclidean, 3))),
    ("MAN_2D", Some((Metric::RoundedManhattan, 2))),
    ("MAN_3D", Some((Metric::RoundedManhattan, 3))),
    ("MAX_2D", Some((Metric::RoundedMaximum, 2))),
    ("MAX_3D", Some((Metric::RoundedMaximum, 3))),
    ("CEIL_2D", Some((Metric::CeilEuclidean, 2))),
    ("ATT", Some((Metric::Att, 2))),
    ("GEO", Some((Metric::Geo, 2))),
    ("EXPLICIT", None),
];

/// Each `EDGE_WEIGHT_FORMAT`. One triangle by columns lists what the other lists by rows.
pub(crate) const LAYOUTS: [(&str, Layout); 9] = [
    ("FULL_MATRIX", Layout::Full),
    ("UPPER_ROW", Layout::Upper),
    ("LOWER_ROW", Layout::Lower),
    ("UPPER_DIAG_ROW", Layout::UpperWithDiagonal),
    ("LOWER_DIAG_ROW", Layout::LowerWithDiagonal),
    ("UPPER_COL", Layout::Lower),
    ("LOWER_COL", Layout::Upper),
    ("UPPER_DIAG_COL", Layout::LowerWithDiagonal),
    ("LOWER_DIAG_COL", Layout::UpperWithDiagonal),
];

/// The part of each row that a file lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Full,
    Upper,
    Lower,
    UpperWithDiagonal,
    LowerWithDiagonal,
}

impl Layout {
    pub fn columns(self, row: usize, size: usize) -> Range<usize> {
        match self {
            Self::Full => 0..size,
            Self::Upper => row + 1..size,
            Self::Lower => 0..row,
            Self::UpperWithDiagonal => row..size,
            Self::LowerWithDiagonal => 0..row + 1,
        }
    }
}

/// The numbers of an `EDGE_WEIGHT_SECTION`. Junk is NaN, since on the diagonal it does no harm.
pub(crate) struct Weights<'a> {
    start: Scanner<'a>,
    values: Vec<f64>,
}

impl<'a> Weights<'a> {
    pub fn read(scanner: &mut Scanner<'a>) -> Result<Self, Error> {
        let (start, mut values) = (*scanner, Vec::new());
        while scanner.seek_datum() {
            values.push(scanner.number().unwrap_or_else(|| {
                scanner.word();
                f64::NAN
            }));
            if values.len() > MAX_MATRIX_STOPS * MAX_MATRIX_STOPS {
                return Err(scanner.error(ProblemError::MatrixTooLarge));
            }
        }
        Ok(Self { start, values })
    }

    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        self.start.error(cause)
    }

    /// Lays the numbers out. Without a layout, only a full matrix is unambiguous.
    pub fn into_matrix(
        self,
        layout: Option<(&'static str, Layout)>,
        size: usize,
    ) -> Result<Matrix, Error> {
        let found = self.values.len();
        let (name, layout) = layout
            .or((found == size * size).then_some(LAYOUTS[0]))
            .ok_or_else(|| self.error(Cause::Missing("EDGE_WEIGHT_FORMAT")))?;
        let expected = (0..size).map(|row| layout.columns(row, size).len()).sum();
        if found != expected {
            let cause = Cause::WeightCount { layout: name, dimension: size, expected, found };
            return Err(self.error(cause));
        }
        let Self { start, values } = self;
        let cells = if layout == Layout::Full { values } else { unfold(&values, layout, size) };
        Matrix::new(size, cells).map_err(|error| {
            let ProblemError::BadCost { row, column, .. } = error else {
                return start.error(error);
            };
            let is_listed = layout.columns(row - 1, size).contains(&(column - 1));
            let (row, column) = if is_listed { (row, column) } else { (column, row) };
            let above: usize = (0..row - 1).map(|row| layout.columns(row, size).len()).sum();
            let place = start.at_word(above + column - 1 - layout.columns(row - 1, size).start);
            place.error(Cause::BadWeight { row, column, found: excerpt(place.peek_word()) })
        })
    }
}

/// The full matrix of which one triangle is given.
fn unfold(mut triangle: &[f64], layout: Layout, size: usize) -> Vec<f64> {
    let mut cells = vec![0.0; size * size];
    for row in 0..size {
        let columns = layout.columns(row, size);
        let (listed, rest) = triangle.split_at(columns.len());
        for (column, &cost) in columns.zip(listed) {
            cells[row * size + column] = cost;
            cells[column * size + row] = cost;
        }
        triangle = rest;
    }
    cells
}
