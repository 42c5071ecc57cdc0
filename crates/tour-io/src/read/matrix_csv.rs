//! A matrix as a spreadsheet saves it: with names above, beside, both or neither.

use std::collections::HashSet;

use tour_model::{MAX_MATRIX_STOPS, Matrix, Names, ProblemError};
use tsplib_parse::excerpt;

use super::cost_table::{A_COST, CostTable, cost, positions};
use super::error::{Cause, Fault};
use super::grid::{Grid, Line, Origin, is_text};
use super::number::{Numbers, is_number};
use super::sheet::{Sample, Sheet, first_best};
use super::stops::{distinct_names, legible};

pub(super) const FORMATS: &str = "TSPLIB, OPLib, a CSV of stops with a header, a CSV matrix, JSON, GeoJSON, \
                       or a Tsiligirides or Chao file";

/// Reads a matrix. The number of stops, if known, settles what its shape leaves open.
pub(super) fn read(
    text: &str,
    samples: &[Sample],
    stops: Option<usize>,
) -> Result<CostTable, Fault> {
    let numbers_in = |sample: &&Sample| {
        let rows = sample.rows.iter();
        rows.map(|row| row.filled().take(100).filter(|cell| is_number(cell)).count()).sum()
    };
    let sample = first_best(samples.iter(), numbers_in).filter(|sample| numbers_in(sample) > 0);
    let found = sample.or(samples.first().filter(|_| stops.is_some()));
    let (sample, origin) = found
        .and_then(|sample| Some((sample, Origin::find(sample)?)))
        .ok_or(Cause::Unrecognised(FORMATS))?;
    let sheet = Sheet::new(text, sample.separator)?;
    sheet.with_numbers(|numbers| {
        let grid = Grid::read(&sheet, origin, numbers)?;
        let edges = Edges::of(&grid, stops, numbers)?;
        let mut table = assemble(grid, edges, stops, text, numbers, |offset, column| {
            let column = origin.margin + column;
            let mut rows = sheet.rows_from(offset);
            let found = rows.next().map_or("", |row| row.cell(column));
            Fault::expected(offset, A_COST, found).in_column(column + 1)
        })?;
        if edges.is_doubtful {
            let warning = "the first row and column are read as costs; \
                           write \"name\" in the first cell if they are the stops' numbers";
            table.warnings.push(warning.to_owned());
        }
        Ok(table)
    })
}

/// Which edges of a grid are labels.
#[derive(Clone, Copy, Default)]
struct Edges {
    /// The cell at which names begin in the top row, if it has names.
    top: Option<usize>,
    left: bool,
    /// Whether the edges are taken as costs although they could be ids.
    is_doubtful: bool,
}

impl Edges {
    fn of(grid: &Grid, stops: Option<usize>, numbers: &mut Numbers) -> Result<Self, Fault> {
        let heads: Vec<&str> = grid.filled().map(|line| line.head.as_str()).collect();
        let top: Vec<&str> = grid.top.iter().map(String::as_str).collect();
        let (rows, columns) =
            (heads.len(), grid.filled().map(|line| line.extent).max().unwrap_or(0));
        let both = |first| Self { top: Some(first), left: true, is_doubtful: false };
        // Some programs write no corner cell above the names.
        let lacks_corner = grid.filled().next().is_some_and(|line| line.length + 1 == rows);
        if lacks_corner && are_same_names(&top, &heads[1..]) {
            return Ok(both(0));
        }
        if are_same_names(&top[1..], &heads[1..]) {
            let corner = cost(top[0], numbers, 0);
            let is_like_corner = |(at, line): (usize, &Line)| {
                let cell = line.costs.get(at).copied().unwrap_or(f64::INFINITY);
                cell.total_cmp(&corner).is_eq()
            };
            let is_diagonal =
                corner.is_finite() || grid.filled().skip(1).enumerate().all(is_like_corner);
            return match stops {
                _ if !is_diagonal || are_words(&top[1..]) => Ok(both(1)),
                _ if corner.is_finite() => Ok(Self::default()),
                Some(stops) if stops + 1 == rows => Ok(both(1)),
                Some(_) => Ok(Self::default()),
                None if is_count(&top[1..]) => Err(Cause::AmbiguousLabels.into()),
                None => Ok(Self { is_doubtful: rows > 2, ..Self::default() }),
            };
        }
        let has_top = are_words(&top[1..]) || (rows == columns + 1 && is_count(&top));
        let left = are_words(&heads[1..]) || (columns == rows + 1 && is_count(&heads));
        // A few words on one edge of a square are bad cells, not names.
        Ok(match (has_top, left) {
            (true, true) => both(usize::from(!lacks_corner)),
            _ if rows == columns => Self::default(),
            _ => Self { top: has_top.then_some(0), left, is_doubtful: false },
        })
    }
}

/// Whether two lists hold the same distinct names, in any order.
fn are_same_names(one: &[&str], other: &[&str]) -> bool {
    let names: HashSet<&&str> = one.iter().filter(|name| !name.is_empty()).collect();
    let is_distinct = !one.is_empty() && names.len() == one.len() && one.len() == other.len();
    is_distinct && names == other.iter().collect()
}

fn are_words(cells: &[&str]) -> bool {
    2 * cells.iter().filter(|cell| is_text(cell)).count() > cells.len()
}

/// Whether cells count upwards from 0 or 1.
fn is_count(cells: &[&str]) -> bool {
    (0..=1_usize)
        .any(|first| cells.iter().zip(first..).all(|(cell, count)| cell.parse() == Ok(count)))
}

/// The rows that hold costs. Rows of bare separators count only where the square needs them.
fn body(mut lines: Vec<Line>, edges: Edges, stops: Option<usize>) -> Vec<Line> {
    if edges.top.is_some() {
        let header = lines.iter().position(|line| line.extent > 0).unwrap_or(0);
        lines.drain(..=header);
    }
    let is_square = lines.iter().all(|line| line.length == lines.len());
    if edges.left || !is_square || stops.is_some_and(|stops| stops != lines.len()) {
        lines.retain(|line| line.extent > 0);
    }
    lines
}

fn assemble(
    Grid { top, mut lines }: Grid,
    edges: Edges,
    stops: Option<usize>,
    text: &str,
    numbers: &mut Numbers,
    bad_cell: impl Fn(usize, usize) -> Fault,
) -> Result<CostTable, Fault> {
    let first = lines.iter_mut().find(|line| line.extent > 0).ok_or(Cause::Empty)?;
    let top_offset = first.offset;
    if edges.top.is_none() {
        first.costs = top[1..].iter().map(|cell| cost(cell, numbers, top_offset)).collect();
    }
    let lines = body(lines, edges, stops);
    let (size, skipped) = (lines.len(), usize::from(edges.left));
    let above = edges.top.map(|first| column_names(&top[first..], top_offset)).transpose()?;
    let beside = edges.left.then(|| row_names(&lines, text)).transpose()?;
    // For each row's stop, its column.
    let order = match (&above, &beside) {
        (Some(above), Some(beside)) => {
            positions(above, beside, "row")?;
            positions(beside, above, "column")?
        }
        _ => (0..size).collect(),
    };
    expect_square(&lines, size + skipped, above.as_ref().map(Names::size))?;
    let mut cells = Vec::with_capacity(size * size);
    for (from, mut line) in lines.into_iter().enumerate() {
        if !edges.left {
            line.costs.insert(0, cost(&line.head, numbers, line.offset));
        }
        line.costs.resize(size, f64::INFINITY);
        line.costs[order[from]] = 0.0;
        if let Some(column) = line.costs.iter().position(|cost| cost.is_nan()) {
            return Err(bad_cell(line.offset, skipped + column));
        }
        cells.extend(order.iter().map(|&column| line.costs[column]));
    }
    Ok(CostTable::new(Matrix::new(size, cells)?, beside.or(above)))
}

fn column_names(cells: &[String], offset: usize) -> Result<Names, Fault> {
    cells.iter().try_for_each(|name| expect_name(name, offset))?;
    Names::new(cells).map_err(|error| match error {
        ProblemError::RepeatedName { name, .. } => {
            Fault::at(offset, Cause::Repeated(format!("the column {:?}", excerpt(&name))))
        }
        other => other.into(),
    })
}

fn row_names(lines: &[Line], text: &str) -> Result<Names, Fault> {
    lines.iter().try_for_each(|line| expect_name(&line.head, line.offset))?;
    distinct_names(lines.iter().map(|line| &line.head), text, |row| lines[row].offset)
}

fn expect_name(name: &str, offset: usize) -> Result<(), Fault> {
    match legible(name, offset)? {
        "" => Err(Fault::expected(offset, "a stop's name", name)),
        _ => Ok(()),
    }
}

fn expect_square(lines: &[Line], width: usize, named: Option<usize>) -> Result<(), Fault> {
    let rows = lines.len();
    let fits = |line: &&Line| (line.extent..=line.length).contains(&width);
    let misfit = lines.iter().find(|line| !fits(line));
    let columns = named.filter(|&named| named != rows).or(misfit.map(|line| line.extent));
    match (misfit, columns) {
        _ if rows == 0 => Err(ProblemError::NoStops.into()),
        (Some(line), _) if 2 * lines.iter().filter(fits).count() >= rows => {
            let found = if line.extent > width { line.extent } else { line.length };
            Err(Fault::at(line.offset, Cause::RowLength { expected: width, found }))
        }
        (_, Some(columns)) => Err(Cause::NotSquare { rows, columns }.into()),
        _ if rows > MAX_MATRIX_STOPS => Err(ProblemError::MatrixTooLarge.into()),
        _ => Ok(()),
    }
}
