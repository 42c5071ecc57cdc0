//! Where a problem's travel costs come from: coordinates or a matrix.

use std::sync::Arc;

use crate::{MAX_MAGNITUDE, MAX_MATRIX_STOPS, Metric, Point, ProblemError};

/// The travel costs between all stops. Clones share their data.
#[derive(Clone, Debug, PartialEq)]
pub enum Costs {
    /// Costs computed on demand, so that memory stays linear.
    Points {
        /// The formula.
        metric: Metric,
        /// One point for each stop.
        points: Arc<[Point]>,
    },
    /// Costs given arc by arc.
    Matrix(Matrix),
}

impl Costs {
    /// Costs between points of two coordinates: x and y, or latitude and longitude.
    pub fn planar(metric: Metric, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self::Points { metric, points: points.into_iter().map(|[x, y]| [x, y, 0.0]).collect() }
    }

    /// The number of stops.
    pub fn size(&self) -> usize {
        match self {
            Self::Points { points, .. } => points.len(),
            Self::Matrix(matrix) => matrix.size,
        }
    }

    /// The cost of one arc: infinite if it is forbidden, and 0 from a stop to itself.
    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> f64 {
        match self {
            Self::Points { .. } if from == to => 0.0,
            Self::Points { metric, points } => metric.distance(points[from], points[to]),
            Self::Matrix(matrix) => matrix.row(from)[to],
        }
    }

    /// Whether direction never matters.
    pub fn is_symmetric(&self) -> bool {
        match self {
            Self::Points { .. } => true,
            Self::Matrix(matrix) => matrix.symmetric,
        }
    }
}

/// A square table of costs, in which infinity forbids an arc.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    size: usize,
    cells: Arc<Vec<f64>>,
    symmetric: bool,
}

impl Matrix {
    /// Takes `size` rows laid end to end. Whatever is on the diagonal is ignored.
    ///
    /// # Errors
    /// If the table is too large or not square, or a cost is neither from 0 to 1e100 nor infinity.
    pub fn new(size: usize, mut cells: Vec<f64>) -> Result<Self, ProblemError> {
        if size > MAX_MATRIX_STOPS {
            return Err(ProblemError::MatrixTooLarge);
        }
        if cells.len() != size * size {
            let (expected, found) = (size * size, cells.len());
            return Err(ProblemError::WrongCount { what: "matrix cells", expected, found });
        }
        cells.iter_mut().step_by(size + 1).for_each(|cell| *cell = 0.0);
        if let Some(at) = cells.iter().position(|cost| !is_cost(*cost)) {
            let (row, column) = (at / size + 1, at % size + 1);
            return Err(ProblemError::BadCost { row, column, value: cells[at] });
        }
        let symmetric = is_symmetric(size, &cells);
        Ok(Self { size, cells: Arc::new(cells), symmetric })
    }

    /// Treats the table as asymmetric whatever it holds, so that fixed edges keep their direction.
    pub fn directed(self) -> Self {
        Self { symmetric: false, ..self }
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The costs of the arcs that leave one stop.
    #[inline]
    pub fn row(&self, from: usize) -> &[f64] {
        &self.cells[from * self.size..][..self.size]
    }

    /// All rows, laid end to end.
    pub fn cells(&self) -> &[f64] {
        &self.cells
    }
}

pub(crate) fn is_cost(value: f64) -> bool {
    (0.0..=MAX_MAGNITUDE).contains(&value) || value == f64::INFINITY
}

fn is_symmetric(size: usize, cells: &[f64]) -> bool {
    // A band of rows at a time, so that walking down the columns stays in the cache.
    const BAND: usize = 32;
    (0..size).step_by(BAND).all(|first| {
        let band = first..size.min(first + BAND);
        (0..band.end).all(|j| band.clone().all(|i| cells[i * size + j] == cells[j * size + i]))
    })
}
