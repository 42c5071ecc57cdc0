//! Why an input cannot be read, and where in it the cause lies.

use std::fmt;

use tour_model::{ProblemError, UnknownStop};
use tsplib_parse::{ContentError, excerpt};

/// Why an input cannot be read. Its message has the file, the place and the cause.
#[derive(Debug)]
pub struct ReadError {
    /// The input's name.
    pub file: String,
    /// The line, from 1, if the fault has one.
    pub line: Option<usize>,
    /// The column's name or number, or the JSON key, if the fault has one.
    pub column: Option<String>,
    /// What is wrong.
    pub cause: Box<Cause>,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(out, ", line {line}")?;
        }
        if let Some(column) = &self.column {
            write!(out, ", column {column}")?;
        }
        write!(out, ": {}", self.cause)
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Tsplib(#[from] tsplib_parse::Cause),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    UnknownStop(#[from] UnknownStop),
    #[error("it is empty")]
    Empty,
    #[error("it is a workbook or an archive, not text; save the sheet as CSV UTF-8")]
    Workbook,
    #[error("{0:?} is not UTF-8 or UTF-16; save the file as CSV UTF-8")]
    Encoding(String),
    #[error("it is not valid {format}: {reason}")]
    Syntax { format: &'static str, reason: String },
    #[error("its format is not recognised; expected {0}")]
    Unrecognised(&'static str),
    #[error("expected {expected}, found {}", shown(.found))]
    Expected { expected: &'static str, found: String },
    #[error(
        "{0:?} could have decimals or thousands, and the other numbers do not show which; \
         leave out thousands separators, or write one more decimal"
    )]
    AmbiguousNumber(String),
    #[error("the latitude {0} is beyond 90; are latitude and longitude swapped?")]
    Latitude(f64),
    #[error("a quote opens here and is never closed")]
    OpenQuote,
    #[error(
        "this row has {found} cells, not {expected}; \
         a cell that holds the separator, as a decimal comma may, needs quotes"
    )]
    RowLength { expected: usize, found: usize },
    #[error("row {row} of the matrix has {found} costs, but the first has {expected}")]
    MatrixRow { row: usize, expected: usize, found: usize },
    #[error("{0} is given twice")]
    Repeated(String),
    #[error("the stop on line {line} is also named {name:?}")]
    RepeatedName { name: String, line: usize },
    #[error("the stops have no coordinates; give x and y, or lat and lon, or a matrix of costs")]
    NoCoordinates,
    #[error("the stops have both x and y, and lat and lon; rename the pair that is not meant")]
    TwoCoordinatePairs,
    #[error(
        "this is neither a list of stops, whose header names x and y, or lat and lon, \
         nor a square matrix: it has {rows} rows of {columns} cells"
    )]
    NotSquare { rows: usize, columns: usize },
    #[error(
        "the first row and column could be the stops' numbers or their costs; \
         write \"name\" in the first cell if they are numbers, or 0 if they are costs"
    )]
    AmbiguousLabels,
    #[error("the matrix has {matrix} rows, but there are {stops} stops")]
    MatrixSize { matrix: usize, stops: usize },
    #[error(
        "the matrix has no {side} for the stop {:?}; the closest are {:?}",
        .stop.name, .stop.closest
    )]
    NotInMatrix { side: &'static str, stop: UnknownStop },
    #[error(
        "the matrix names its stops, but the list has no names to match; \
         call the column that holds them \"name\", or remove the ignored ones, such as {0:?}"
    )]
    Unnamed(String),
    #[error("{0:?} is an array; give each stop's fields in an object of its own, under \"stops\"")]
    Column(String),
    #[error("the router gave no table, but the answer {0}")]
    RouterFailed(String),
    #[error("the table's sources are not its destinations; ask the router for all pairs")]
    UnequalEnds,
    #[error("the coordinates are in {0}; export them as longitude and latitude (EPSG:4326)")]
    Projection(String),
    #[error("it holds {0} routes; give one")]
    RouteCount(usize),
}

fn shown(found: &str) -> String {
    if found.is_empty() { "nothing".to_owned() } else { format!("{found:?}") }
}

/// A cause and its place in a text, whose lines are counted only when it is reported.
#[derive(Debug)]
pub(super) struct Fault {
    pub place: Option<Place>,
    pub column: Option<String>,
    pub cause: Box<Cause>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Byte(usize),
    Line(usize),
}

impl Fault {
    #[cold]
    pub fn at(offset: usize, cause: impl Into<Cause>) -> Self {
        Self { place: Some(Place::Byte(offset)), ..Self::from(cause.into()) }
    }

    #[cold]
    pub fn expected(offset: usize, expected: &'static str, found: &str) -> Self {
        Self::at(offset, Cause::Expected { expected, found: excerpt(found) })
    }

    pub fn in_column(self, column: impl ToString) -> Self {
        Self { column: Some(column.to_string()), ..self }
    }
}

impl<C: Into<Cause>> From<C> for Fault {
    fn from(cause: C) -> Self {
        Self { place: None, column: None, cause: Box::new(cause.into()) }
    }
}

impl From<tsplib_parse::Error> for Fault {
    fn from(error: tsplib_parse::Error) -> Self {
        Self { place: Some(Place::Line(error.line)), ..Self::from(error.cause) }
    }
}
