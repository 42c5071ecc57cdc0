//! Why an input cannot be read, and where in it the cause lies.

use std::fmt;

use tour_model::{ProblemError, UnknownStop};
use tsplib_parse::{ContentError, excerpt};

use crate::Unit;

/// Why an input cannot be read. Its message has the file, the place and the cause.
#[derive(Debug)]
pub struct ReadError {
    /// The input's name, or the flag at fault.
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

impl ReadError {
    /// A fault in an option, and not in an input.
    pub(crate) fn in_flag(flag: &str, cause: impl Into<Cause>) -> Self {
        Self { file: flag.to_owned(), line: None, column: None, cause: Box::new(cause.into()) }
    }
}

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
    #[error(
        "this is not a square matrix: it has {rows} rows of {columns} cells; \
         if it is a list of stops, say which columns hold them, as in --column x=1 --column y=2"
    )]
    NotSquare { rows: usize, columns: usize },
    #[error("the matrix has {matrix} rows, but there are {stops} stops")]
    MatrixSize { matrix: usize, stops: usize },
    #[error(
        "the matrix has no {side} for the stop {:?}; the closest are {:?}",
        .stop.name, .stop.closest
    )]
    NotInMatrix { side: &'static str, stop: UnknownStop },
    #[error("the router gave no table, but the answer {0}")]
    RouterFailed(String),
    #[error("the table's sources are not its destinations; ask the router for all pairs")]
    UnequalEnds,
    #[error("the coordinates are in {0}; export them as longitude and latitude (EPSG:4326)")]
    Projection(String),
    #[error("it holds {0} routes; give one")]
    RouteCount(usize),
    #[error("it holds the answers for {0} budgets; give one")]
    AnswerCount(usize),
    #[error(
        "the first row and column could be the stops' numbers or their costs; \
         write \"name\" in the first cell if they are numbers, or 0 if they are costs"
    )]
    AmbiguousLabels,
    #[error("the line above the stops counts {stated}, but {found} follow")]
    Count { stated: u64, found: usize },

    #[error("several sheets could be meant; choose one of {sheets:?} with {flag}")]
    WhichSheet { flag: &'static str, sheets: Vec<String> },
    #[error("it has no sheet {wanted:?}; the sheets are {sheets:?}")]
    NoSuchSheet { wanted: String, sheets: Vec<String> },
    #[error("--column knows no field {name:?}; the fields are {fields}")]
    NoSuchField { name: String, fields: String },
    #[error("--column asks for {wanted:?} as {field}, but the columns are {columns}")]
    NoSuchColumn { field: &'static str, wanted: String, columns: String },
    #[error("the column {field} is given twice; give {flags}")]
    RepeatedColumn { field: &'static str, flags: String },
    #[error("it is not clear which column holds the field {field:?}; give {flags}")]
    WhichColumn { field: &'static str, flags: String },
    #[error("{}", Vec::from_iter(.0.iter().map(Self::to_string)).join("\n  and "))]
    Questions(Vec<Cause>),
    #[error("{cause}; if the column means something else, give --column {field}=none")]
    Guessed { cause: Box<Cause>, field: &'static str },
    #[error(
        "the stops have no coordinates under a heading such as x and y, or lat and lon; \
         say which of {0} hold them, as in --column lat=2 --column lon=3, or give a --matrix of \
         costs; for a list of costs, name its from, to and cost with --column"
    )]
    NoCoordinates(String),
    #[error("{0} has no geometry; give it one, or remove it")]
    NoGeometry(String),
    #[error(
        "the stops have both x and y, and lat and lon; \
         give --column x=none for the globe, or --column lat=none for the plane"
    )]
    TwoCoordinatePairs,
    #[error(
        "x and y look like degrees; give {globe} if they are (or the other way round), \
         or {plane} if they lie in a plane"
    )]
    SeemDegrees { globe: String, plane: String },
    #[error("{0:?} belongs on the other axis; are latitude and longitude swapped?")]
    OtherAxis(String),
    #[error("{0} stops are marked as the depot; choose one with --start")]
    Depots(usize),
    #[error("the key {0:?} states a rule that is not supported; remove it to solve without it")]
    Rule(String),
    #[error("the key {key:?} is not known; is {meant:?} meant?")]
    Misspelt { key: String, meant: &'static str },
    #[error("{key:?} has {found} values, but there are {stops} stops")]
    ColumnLength { key: String, found: usize, stops: usize },

    #[error(
        "the matrix names its stops, but the list has no names to match; \
         say which column holds them, as in {0}, or give --column name=none to go by order"
    )]
    Unnamed(String),
    #[error(
        "the cost from {from:?} to {to:?} is 0, but their other costs show that they are not at \
         one place; give --no-road 0 if 0 means no road, or --no-road none if it is a cost"
    )]
    Zeros { from: String, to: String },
    #[error(
        "the table has no location for the stop {stop:?}: the nearest that is free lies {km:.1} km \
         away; was it made for these stops, with longitude and latitude in the router's order?"
    )]
    Location { stop: String, km: f64 },
    #[error(
        "the list has no cost from {from:?} to {to:?}, but it has places that are not stops; \
         give --through if routes may pass them"
    )]
    Junctions { from: String, to: String },
    #[error(
        "it is neither a square matrix nor a list with the headings from, to and cost; \
         if it is a list, say which of {0} hold them, as in --column from=1 --column to=2 \
         --column cost=3"
    )]
    NoEnds(String),
    #[error("the list of costs does not name the stop {:?}; the closest are {:?}", .0.name, .0.closest)]
    NotInList(UnknownStop),
    #[error("{0:?} and {1:?} differ only in case; spell them alike, or name them apart")]
    TwoSpellings(String, String),
    #[error("the location of the stop {stop:?} is {km:.1} km from the nearest junction")]
    OffNetwork { stop: String, km: f64 },

    #[error(
        "{0} is a time, but the costs are distances; give a --speed such as 50km/h, \
         or --unit none to add the numbers as they are"
    )]
    NeedsSpeed(&'static str),
    #[error("it is in {found}, but the costs are {costs}")]
    OtherUnit { found: Unit, costs: &'static str },
    #[error("{0}")]
    Conflict(&'static str),
}

fn shown(found: &str) -> String {
    if found.is_empty() { "nothing".to_owned() } else { format!("{found:?}") }
}

/// A cause and its place in a text, whose lines are counted only when it is reported.
#[derive(Debug)]
pub(crate) struct Fault {
    pub place: Option<Place>,
    pub column: Option<String>,
    pub cause: Box<Cause>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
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
