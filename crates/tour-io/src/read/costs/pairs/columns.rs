//! Telling a list of pairs from one of stops, and which of its columns is what.

use std::collections::HashSet;

use crate::Unit;
use crate::read::ProblemOptions;
use crate::read::costs::grid::is_text;
use crate::read::error::{Cause, Fault};
use crate::read::field::{Field, Heading, mentions, words};
use crate::read::geometry::{Shape, position};
use crate::read::meaning::{Meanings, listed};
use crate::read::number::{is_amount, is_number};
use crate::read::table::Table;

/// Whether the rows of a problem's only table are pairs, and not stops.
pub(crate) fn are_listed(table: &Table, options: &ProblemOptions) -> bool {
    let headings: Vec<Heading> =
        table.headings.iter().map(|heading| Heading::of(heading)).collect();
    let count = |field| headings.iter().filter(|heading| heading.field == Some(field)).count();
    let is_given = |field| options.column_for(field).is_some_and(|wanted| wanted != "none");
    let has_a_place = [Field::X, Field::Latitude]
        .into_iter()
        .any(|axis| count(axis) == 1 || is_given(axis))
        || table.columns.iter().any(|column| {
            column.values().next().is_some_and(|cell| !is_number(cell) && position(cell).is_some())
        });
    let has_names = headings.iter().any(|heading| heading.usual() == Some(Field::Name));
    let is_headed = count(Field::From) > 0 && count(Field::To) > 0;
    is_given(Field::From)
        || (!has_a_place && (is_headed || (!has_names && ends_by_content(table).is_some())))
}

/// The first two columns of names, if they name much the same places.
fn ends_by_content(table: &Table) -> Option<[usize; 2]> {
    let is_names = |&column: &usize| {
        table.columns[column]
            .holds_only(|cell| is_text(cell) || cell.len() == 1 && !is_number(cell))
    };
    let mut columns = (0..table.columns.len()).filter(is_names);
    let (from, to) = (columns.next()?, columns.next()?);
    let starts: HashSet<&str> = table.columns[from].values().collect();
    let is_link =
        |(row, end): (usize, &str)| starts.contains(end) && table.columns[from].get(row) != end;
    let has_numbers =
        table.columns.iter().any(|column| column.values().next().is_some_and(is_amount));
    (has_numbers && table.columns[to].filled().any(is_link)).then_some([from, to])
}

/// Says which column is what. Lines need neither ends nor costs.
pub(super) fn meanings(table: &Table, options: &ProblemOptions) -> Result<Meanings, Fault> {
    let mut meanings = Meanings::new(table, options, Field::is_of_pairs)?;
    let is_line = |cell: &str| Shape::of_wkt(cell).is_some_and(|shape| !shape.lines.is_empty());
    let lines =
        meanings.spare().find(|&column| table.columns[column].values().next().is_some_and(is_line));
    lines.into_iter().for_each(|column| meanings.take(Field::Position, column));
    // OSMnx's own `from` and `to` are the ends as drawn, which may be the other way round.
    let named = |wanted: &str| table.headings.iter().position(|heading| heading == wanted);
    let is_osmnx = named("u").is_some() && named("v").is_some();
    for (at, (field, letter)) in [(Field::From, "u"), (Field::To, "v")].into_iter().enumerate() {
        if is_osmnx {
            meanings.release(field);
        }
        if !meanings.is_open(field) {
            continue;
        }
        let likely = meanings.likely(table, field, |_| true);
        let column = named(letter).filter(|_| is_osmnx).or(likely.first().copied());
        let by_place =
            (table.header.is_none() && table.columns.len() == 3 && lines.is_none()).then_some(at);
        let column = column.or_else(|| ends_by_content(table).map(|ends| ends[at])).or(by_place);
        column.into_iter().for_each(|column| meanings.take(field, column));
    }
    let has_ends = meanings.column(Field::From).is_some() && meanings.column(Field::To).is_some();
    if !has_ends && lines.is_none() {
        return Err(Cause::NoEnds(listed(table)).into());
    } else if !has_ends {
        [Field::From, Field::To].into_iter().for_each(|field| meanings.release(field));
    }
    if meanings.is_open(Field::Cost) {
        let mut columns = cost_columns(table, &meanings, has_ends && lines.is_none());
        let measures_time = |&column: &usize| match meanings.heading(column).unit {
            Some(unit) => unit.is_time(),
            None => mentions(&table.headings[column], &["time", "duration"]),
        };
        if let Some(wants_times) = options.wants_times().filter(|_| columns.len() > 1)
            && columns.iter().any(|column| measures_time(column) == wants_times)
        {
            columns.retain(|column| measures_time(column) == wants_times);
        }
        meanings.take_only(table, Field::Cost, &columns)?;
    }
    match meanings.column(Field::Cost).or(lines) {
        Some(_) => Ok(meanings),
        None => Err(Cause::NoEnds(listed(table)).into()),
    }
}

/// The columns whose headings suggest a cost, or else, if one is needed, any of numbers.
fn cost_columns(table: &Table, meanings: &Meanings, is_needed: bool) -> Vec<usize> {
    const MEASURES: [&str; 7] =
        ["cost", "distance", "dist", "length", "time", "duration", "weight"];
    let is_numeric = |&column: &usize| {
        let cells = table.columns[column].values().take(100);
        cells.clone().any(is_amount)
            && 2 * cells.clone().filter(|cell| is_text(cell)).count() <= cells.count()
    };
    let is_suggested = |&column: &usize| {
        let (heading, text) = (meanings.heading(column), &table.headings[column]);
        let is_measure = heading.field == Some(Field::Cost)
            || heading.unit.is_some()
            || mentions(text, &MEASURES)
            || Unit::named(text).is_some();
        is_measure && !mentions(text, &["speed", "max", "width"])
    };
    let suggested: Vec<usize> = meanings.spare().filter(is_suggested).filter(is_numeric).collect();
    let is_index = |column: usize| table.header.is_some() && table.headings[column].is_empty();
    match suggested.is_empty() && is_needed {
        true => meanings.spare().filter(|&column| !is_index(column)).filter(is_numeric).collect(),
        false => suggested,
    }
}

/// The columns with x or longitude and with y or latitude of one end, as in `from_lat` or `x2`.
pub(super) fn end_columns(table: &Table, sides: &[&str]) -> Option<([usize; 2], bool)> {
    let find = |axes: &[&str]| {
        table.headings.iter().position(|heading| {
            let key = words(heading).concat();
            axes.iter().any(|axis| {
                [key.strip_prefix(axis), key.strip_suffix(axis)]
                    .into_iter()
                    .flatten()
                    .any(|side| sides.contains(&side))
            })
        })
    };
    let pair = |first, second| Some([find(first)?, find(second)?]);
    let on_globe = pair(&["lon", "lng", "long", "longitude"][..], &["lat", "latitude"][..]);
    on_globe.map(|columns| (columns, true)).or_else(|| Some((pair(&["x"], &["y"])?, false)))
}
