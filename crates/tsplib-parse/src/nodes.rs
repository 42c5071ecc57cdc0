//! The sections that list nodes: with values, one node a line, or alone, ending at -1.

use std::ops::RangeInclusive;

use tour_model::{MAX_MAGNITUDE, MAX_STOPS, Names, Point, ProblemError};

use crate::scanner::Scanner;
use crate::{Cause, Error, excerpt};

const NODE: &str = "a node's number";

/// Lines of a node's number and up to three values.
pub(crate) struct NodeTable<'a> {
    start: Scanner<'a>,
    ids: Vec<usize>,
    values: Vec<Point>,
    /// The number of values on every line.
    width: usize,
}

impl<'a> NodeTable<'a> {
    pub fn points(scanner: &mut Scanner<'a>) -> Result<Self, Error> {
        Self::read(scanner, 2..=3, -MAX_MAGNITUDE, "a number within 1e100 of 0")
    }

    pub fn scores(scanner: &mut Scanner<'a>) -> Result<Self, Error> {
        Self::read(scanner, 1..=1, 0.0, "a number from 0 to 1e100")
    }

    fn read(
        scanner: &mut Scanner<'a>,
        mut widths: RangeInclusive<usize>,
        least: f64,
        expected: &'static str,
    ) -> Result<Self, Error> {
        let (start, mut ids, mut values) = (*scanner, Vec::new(), Vec::new());
        while scanner.seek_datum() && !skip_terminator(scanner) {
            ids.push(scanner.count(NODE)?);
            let (mut point, mut found) = ([0.0; 3], 0);
            while scanner.seek_word_on_line() {
                let place = *scanner;
                let value = scanner.number().filter(|v| (least..=MAX_MAGNITUDE).contains(v));
                point[found.min(2)] = value.ok_or_else(|| {
                    let (column, found) = (found + 2, excerpt(place.peek_word()));
                    place.error(Cause::BadValue { column, found, expected })
                })?;
                found += 1;
            }
            if !widths.contains(&found) {
                let expected = found.clamp(*widths.start(), *widths.end());
                return Err(scanner.error(Cause::ValueCount { expected, found }));
            }
            widths = found..=found;
            values.push(point);
            if ids.len() > MAX_STOPS {
                return Err(scanner.error(ProblemError::TooManyStops));
            }
        }
        Ok(Self { start, ids, values, width: *widths.start() })
    }

    pub fn size(&self) -> usize {
        self.ids.len()
    }

    pub fn least_id(&self) -> Option<usize> {
        self.ids.iter().copied().min()
    }

    fn error_in_row(&self, row: usize, cause: Cause) -> Error {
        let mut scanner = self.start;
        for _ in 0..row {
            scanner.seek_word();
            scanner.rest_of_line();
        }
        scanner.seek_word();
        scanner.error(cause)
    }

    /// Holds the table to a number of values a line. A third that is always 0 does no harm.
    pub fn expect_width(&self, expected: usize) -> Result<(), Error> {
        let is_flat = expected == 2 && self.values.iter().all(|point| point[2] == 0.0);
        if self.width == expected || is_flat {
            return Ok(());
        }
        Err(self.error_in_row(0, Cause::ValueCount { expected, found: self.width }))
    }

    pub fn expect_size(&self, section: &'static str, dimension: usize) -> Result<(), Error> {
        match self.size() {
            found if found == dimension => Ok(()),
            found => Err(self.start.error(Cause::NodeCount { section, dimension, found })),
        }
    }

    /// The nodes' names: in rising order if their numbers leave no gaps, else in the file's order.
    pub fn names(&self) -> Result<Names, Error> {
        let first = self.least_id().unwrap_or(1);
        if self.ids.iter().all(|id| id - first < self.size()) {
            return Ok(Names::numbered(first, self.size()));
        }
        Names::new(self.ids.iter().map(usize::to_string)).map_err(|error| match error {
            ProblemError::RepeatedName { second, .. } => {
                self.error_in_row(second, Cause::RepeatedNode(self.ids[second]))
            }
            other => self.start.error(other),
        })
    }

    /// The values in the order of the stops, each of which must be listed once.
    pub fn by_stop(self, section: &'static str, names: &Names) -> Result<Vec<Point>, Error> {
        self.expect_size(section, names.size())?;
        if self.ids.iter().enumerate().all(|(row, &id)| names.of_number(id) == Some(row)) {
            return Ok(self.values);
        }
        let mut placed = vec![None; names.size()];
        for (row, (&id, &value)) in self.ids.iter().zip(&self.values).enumerate() {
            let unknown = || self.error_in_row(row, Cause::UnknownNode(id));
            if placed[names.of_number(id).ok_or_else(unknown)?].replace(value).is_some() {
                return Err(self.error_in_row(row, Cause::RepeatedNode(id)));
            }
        }
        Ok(placed.into_iter().flatten().collect())
    }
}

/// Passes a -1, if that is next.
#[inline]
fn skip_terminator(scanner: &mut Scanner) -> bool {
    scanner.rest().starts_with(b"-") && scanner.peek_word() == "-1" && scanner.number().is_some()
}

/// Nodes' numbers, in which line breaks mean nothing.
pub(crate) struct NodeList<'a> {
    pub start: Scanner<'a>,
    pub ids: Vec<usize>,
}

impl<'a> NodeList<'a> {
    pub fn read(scanner: &mut Scanner<'a>) -> Result<Self, Error> {
        let (start, mut ids) = (*scanner, Vec::new());
        while scanner.seek_datum() && !skip_terminator(scanner) {
            ids.push(scanner.count(NODE)?);
            // A list of fixed edges may name each node twice.
            if ids.len() > 2 * MAX_STOPS {
                return Err(scanner.error(ProblemError::TooManyStops));
            }
        }
        // The specification ends each tour with -1, and the section with one more.
        while scanner.seek_datum() && skip_terminator(scanner) {}
        Ok(Self { start, ids })
    }

    /// The stops that `stop_of` finds for the numbers.
    pub fn stops(&self, stop_of: impl Fn(usize) -> Option<usize>) -> Result<Vec<usize>, Error> {
        let stop = |(index, &id)| {
            stop_of(id).ok_or_else(|| self.start.at_word(index).error(Cause::UnknownNode(id)))
        };
        self.ids.iter().enumerate().map(stop).collect()
    }
}
