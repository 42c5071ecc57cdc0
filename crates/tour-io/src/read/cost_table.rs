//! A matrix of costs from any format, and matching it to a list of stops.

use tour_model::{Costs, MAX_MAGNITUDE, Matrix, Metric, Names, Point, Problem};
use tsplib_parse::excerpt;

use super::error::{Cause, Fault};
use super::number::{Numbers, Quantity};
use crate::Input;

pub(super) const A_COST: &str =
    "a cost from 0 to 1e100, or an empty cell, null or inf to forbid the arc";

/// The cost in a trimmed cell: infinite if it forbids the arc, and NaN if it is no cost.
#[inline]
pub(super) fn cost(cell: &str, numbers: &mut Numbers, offset: usize) -> f64 {
    if cell.is_empty() {
        return f64::INFINITY;
    }
    match numbers.parse(cell, Quantity::Amount, offset) {
        // Adding 0 turns -0 into 0.
        Some(cost) if (0.0..=MAX_MAGNITUDE).contains(&cost) => cost + 0.0,
        // Programs that lack infinity write their largest number.
        Some(cost) if cost > 1e308 => f64::INFINITY,
        None if cell.eq_ignore_ascii_case("null") || cell == "∞" => f64::INFINITY,
        _ => f64::NAN,
    }
}

pub(super) struct CostTable {
    pub matrix: Matrix,
    pub names: Option<Names>,
    /// Latitude and longitude of each row's stop, if a router gave them.
    pub places: Option<Vec<Point>>,
    pub warnings: Vec<String>,
}

impl CostTable {
    pub fn new(matrix: Matrix, names: Option<Names>) -> Self {
        let size = matrix.size();
        let is_empty_where = |side: fn(&usize, &usize) -> bool| {
            (0..size).all(|i| (0..size).all(|j| !side(&i, &j) || matrix.row(i)[j].is_infinite()))
        };
        let is_half_filled = size > 2 && is_empty_where(usize::lt) != is_empty_where(usize::gt);
        let warning = "one half of the matrix is empty, which forbids those arcs; \
                       fill it in if costs are the same both ways";
        let warnings = is_half_filled.then(|| warning.to_owned()).into_iter().collect();
        Self { matrix, names, places: None, warnings }
    }

    /// Labels the rows and columns.
    pub fn named(self, names: Option<Names>) -> Result<Self, Fault> {
        let matrix = self.matrix.size();
        match names.as_ref().map(Names::size).filter(|&stops| stops != matrix) {
            Some(stops) => Err(Cause::MatrixSize { matrix, stops }.into()),
            None => Ok(Self { names, ..self }),
        }
    }

    pub fn into_input(self) -> Input {
        let mut builder = Problem::builder(Costs::Matrix(self.matrix));
        if let Some(names) = self.names {
            builder = builder.names(names);
        }
        if let Some(places) = self.places {
            builder = builder.display(Metric::Haversine, places);
        }
        Input { builder, warnings: self.warnings }
    }

    /// Puts the table in the order of some stops: by name if both have names, else as it stands.
    pub fn matched_to(mut self, size: usize, names: Option<&Names>) -> Result<Self, Fault> {
        let rows = self.matrix.size();
        let by_place = Names::numbered(1, size);
        let order = match (&self.names, names) {
            (Some(labels), Some(names)) if !merely_counts(labels, names) => {
                Some(positions(names, labels, "row")?)
            }
            (Some(labels), None) if rows == size => positions(&by_place, labels, "row").ok(),
            _ if rows == size => None,
            _ => return Err(Cause::MatrixSize { matrix: rows, stops: size }.into()),
        };
        if rows > size {
            let spare = rows - size;
            self.warnings.push(format!("{spare} of the matrix's {rows} stops are not in the list"));
        }
        self.names.take_if(|labels| order.is_some() || counts_from(labels).is_some());
        if let Some(order) = order.filter(|order| !order.iter().copied().eq(0..rows)) {
            let mut cells = Vec::with_capacity(size * size);
            for row in order.iter().map(|&from| self.matrix.row(from)) {
                cells.extend(order.iter().map(|&to| row[to]));
            }
            self.matrix = Matrix::new(size, cells)?;
            self.places = self.places.map(|places| order.iter().map(|&row| places[row]).collect());
        }
        Ok(self)
    }
}

/// Where each name is among a matrix's labels.
pub(super) fn positions(
    names: &Names,
    labels: &Names,
    side: &'static str,
) -> Result<Vec<usize>, Fault> {
    let mut is_taken = vec![false; labels.size()];
    let position = |stop| {
        let name = names.get(stop);
        let at = labels.find(&name).map_err(|stop| Cause::NotInMatrix { side, stop })?;
        // Two names that differ only in case could both find one label.
        if std::mem::replace(&mut is_taken[at], true) {
            return Err(Cause::Repeated(format!("the name {:?}", excerpt(&name))).into());
        }
        Ok(at)
    };
    (0..names.size()).map(position).collect()
}

/// 0 or 1, if the names count upwards from there.
pub(super) fn counts_from(names: &Names) -> Option<usize> {
    [0, 1]
        .into_iter()
        .find(|first| (0..names.size()).all(|at| names.of_number(first + at) == Some(at)))
}

/// Whether labels only count the rows, as a data frame's do, and cannot be meant as these names.
fn merely_counts(labels: &Names, names: &Names) -> bool {
    let shares_none = || (0..names.size()).all(|stop| labels.position(&names.get(stop)).is_none());
    let counts_too = labels.size() == names.size() && counts_from(names).is_some();
    counts_from(labels).is_some() && (counts_too || shares_none())
}
