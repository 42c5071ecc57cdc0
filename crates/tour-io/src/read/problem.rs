//! Reading a problem from one input, or from a list of stops and a matrix.

use std::path::Path;

use tour_model::{Costs, Names};

use super::cost_table::CostTable;
use super::error::{Cause, Fault, ReadError};
use super::header::Header;
use super::json_problem::{self, Parts};
use super::sheet::Sample;
use super::source::{Family, Source};
use super::{classic, matrix_csv, stops_csv};
use crate::Input;

/// Reads a problem from a file of any format, or from standard input if the path is `-`.
///
/// # Errors
/// The first fault found, with its place.
pub fn read_problem(path: impl AsRef<Path>) -> Result<Input, ReadError> {
    parse_problem(&Source::open(path)?, None)
}

/// Reads a problem of any format. With a `matrix`, the costs come from there, and any coordinates
/// serve only for maps. The title is the one in the input, or else its file's stem.
///
/// # Errors
/// The first fault found, with its input and place.
pub fn parse_problem(source: &Source, matrix: Option<&Source>) -> Result<Input, ReadError> {
    // A fault in the matrix is that file's, so it travels inside the outer result.
    let Input { builder, warnings } = source.read(|family, text| {
        let Parts { stops, table, terms } = match contents(family, text, matrix.is_some())? {
            Contents::Whole(input) => return with_costs_of(input, matrix),
            Contents::Parts(parts) => parts,
        };
        let input = match (stops, table) {
            (Some(stops), table) => {
                let (size, names) = (stops.size, stops.names.as_ref());
                let table = match matrix.map(|matrix| read_table(matrix, size, names)) {
                    Some(Err(error)) => return Ok(Err(error)),
                    Some(Ok(table)) => Some(table),
                    None => table.map(|table| table.matched_to(size, names)).transpose()?,
                };
                stops.into_input(table)?
            }
            (None, Some(table)) if matrix.is_none() => table.into_input(),
            (None, _) => return Err(Cause::Unrecognised(STOPS).into()),
        };
        Ok(Ok(Input { builder: terms.apply(input.builder)?, ..input }))
    })??;
    let problem = builder.build().map_err(|error| source.error(error.into()))?;
    let title = Some(problem.title()).filter(|title| !title.is_empty()).unwrap_or(source.stem());
    Ok(Input { builder: problem.to_builder().title(title), warnings })
}

const STOPS: &str = "a list of stops to go with the matrix, under a header such as name,prize";

enum Contents<'a> {
    /// A format that states a whole problem.
    Whole(Input),
    Parts(Parts<'a>),
}

fn contents(family: Family, text: &str, has_matrix: bool) -> Result<Contents<'_>, Fault> {
    Ok(match family {
        Family::Tsplib => Contents::Whole(tsplib_parse::parse_problem(text)?),
        Family::Json => Contents::Parts(json_problem::read(text)?),
        Family::Xml => return Err(Cause::Unrecognised(matrix_csv::FORMATS).into()),
        Family::Table if classic::is_classic(text) => Contents::Whole(classic::read(text)?),
        Family::Table => {
            let (samples, mut parts) = (Sample::all(text), Parts::default());
            match Header::find(&samples).filter(|header| !header.is_of_matrix()) {
                Some(header) => parts.stops = Some(stops_csv::read(text, &header)?),
                None if has_matrix => {}
                None => parts.table = Some(matrix_csv::read(text, &samples, None)?),
            }
            Contents::Parts(parts)
        }
    })
}

/// Replaces a whole problem's costs with those of a matrix, if there is one.
fn with_costs_of(input: Input, matrix: Option<&Source>) -> Result<Result<Input, ReadError>, Fault> {
    let Some(matrix) = matrix else { return Ok(Ok(input)) };
    let problem = input.builder.build()?;
    Ok(read_table(matrix, problem.size(), Some(problem.names())).map(|table| {
        let mut builder = problem.to_builder().costs(Costs::Matrix(table.matrix));
        if let Some((metric, points)) = problem.positions() {
            builder = builder.display(metric, points);
        }
        Input { builder, warnings: [input.warnings, table.warnings].concat() }
    }))
}

/// Reads a matrix, and puts it in the order of some stops.
fn read_table(source: &Source, size: usize, names: Option<&Names>) -> Result<CostTable, ReadError> {
    const MATRIX: &str = "a matrix: CSV, JSON, a router's table, or TSPLIB with EXPLICIT weights";
    source.read(|family, text| {
        let table = match family {
            Family::Table => Some(matrix_csv::read(text, &Sample::all(text), Some(size))?),
            Family::Json => {
                let Parts { stops, table, .. } = json_problem::read(text)?;
                let names = stops.and_then(|stops| stops.names);
                table.map(|table| table.named(names)).transpose()?
            }
            Family::Tsplib => match tsplib_parse::parse_problem(text)?.builder.build()?.costs() {
                Costs::Matrix(matrix) => Some(CostTable::new(matrix.clone(), None)),
                Costs::Points { .. } => None,
            },
            Family::Xml => None,
        };
        table.ok_or(Cause::Unrecognised(MATRIX))?.matched_to(size, names)
    })
}
