//! A matrix as a spreadsheet saves it: with names above, beside, both or neither.

use tour_model::{MAX_MATRIX_STOPS, Matrix, Names, ProblemError};
use tsplib_parse::excerpt;

use super::cost_table::{A_COST, CostTable, cost, counts_from, positions};
use super::edges::Edges;
use super::error::{Cause, Fault};
use super::grid::{Grid, Line, Origin};
use super::number::{Numbers, is_number};
use super::sheet::{Sample, Sheet, first_best};
use super::stops::{distinct_names, legible};

pub(super) const FORMATS: &str = "TSPLIB, OPLib, a CSV of stops with a header, a CSV matrix, \
                                  JSON, GeoJSON, or a Tsiligirides or Chao file";

/// Reads a matrix. The number of stops, if known, settles what its shape leaves open.
pub(super) fn read(
    text: &str,
    samples: &[Sample],
    stops: Option<usize>,
) -> Result<CostTable, Fault> {
    let numbers_in = |sample: &&Sample| {
        // The later rows, since a title may have numbers among its words.
        let rows = sample.rows[sample.rows.len() / 2..].iter();
        rows.map(|row| row.filled().take(100).filter(|cell| is_number(cell)).count()).sum::<usize>()
    };
    let splits = |sample: &Sample| sample.rows.last().is_some_and(|row| row.length() > 1);
    let sample =
        first_best(samples.iter(), |sample| 2 * numbers_in(sample) + usize::from(splits(sample)))
            .filter(|sample| numbers_in(sample) > 0);
    let found = sample.or(samples.first().filter(|_| stops.is_some()));
    let (sample, origin) = found
        .and_then(|sample| Some((sample, Origin::find(sample)?)))
        .ok_or(Cause::Unrecognised(FORMATS))?;
    let sheet = Sheet::new(text, sample.separator)?;
    sheet.with_numbers(|numbers| {
        let grid = Grid::read(&sheet, origin, numbers)?;
        let edges = Edges::of(&grid, stops)?;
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
    let columns = above.as_ref().map(Names::size);
    let (names, order) = paired(above, beside)?;
    let order = order.unwrap_or_else(|| (0..size).collect());
    expect_square(&lines, size + skipped, columns)?;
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
    Ok(CostTable::new(Matrix::new(size, cells)?, names))
}

/// The stops' names and, where both edges have them, the column of each row's stop.
fn paired(
    above: Option<Names>,
    beside: Option<Names>,
) -> Result<(Option<Names>, Option<Vec<usize>>), Fault> {
    let (Some(columns), Some(rows)) = (&above, &beside) else {
        return Ok((beside.or(above), None));
    };
    let is_index = |edge, other: &Names| counts_from(edge).is_some() && !other.are_numbers();
    if is_index(rows, columns) {
        return Ok((above, None));
    } else if is_index(columns, rows) {
        return Ok((beside, None));
    }
    positions(columns, rows, "row")?;
    let order = positions(rows, columns, "column")?;
    Ok((beside, Some(order)))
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
