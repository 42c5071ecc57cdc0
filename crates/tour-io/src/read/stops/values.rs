//! What a stop is worth, whether it must be visited, and whether it is the depot.

use tour_model::MAX_MAGNITUDE;

use crate::read::ProblemOptions;
use crate::read::error::{Cause, Fault};
use crate::read::field::{Field, mentions, words};
use crate::read::meaning::{Choice, Meanings};
use crate::read::number::{Numbers, Quantity, is_count, is_missing, is_number, yes_or_no};
use crate::read::table::{Column, Table};

fn is_prize(cell: &str) -> bool {
    let value = Numbers::default().parse(cell, Quantity::Amount, 0);
    is_missing(cell) || value.is_some_and(|value| (0.0..=MAX_MAGNITUDE).contains(&value))
}

fn is_yes_or_no(cells: &Column) -> bool {
    cells.holds_only(|cell| yes_or_no(cell).is_some())
}

/// Which end of the route a cell such as `depot` or `End` makes its stop.
fn end_of(cell: &str) -> Option<usize> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    [is_among(&["depot", "start"]), is_among(&["end", "finish"])].iter().position(|&is_it| is_it)
}

/// Without a budget, prizes and marks change nothing, so no doubt about them is worth a refusal.
pub(super) fn choose(
    table: &Table,
    meanings: &mut Meanings,
    options: &ProblemOptions,
) -> Result<(), Fault> {
    let has_budget = !options.budget.is_empty();
    let unless_idle = |outcome: Result<(), Fault>| {
        outcome.or_else(|fault| if has_budget { Err(fault) } else { Ok(()) })
    };
    // On a map, "value" or "required" may belong to anything.
    for (field, fits) in [
        (Field::Prize, is_number as fn(&str) -> bool),
        (Field::Required, |cell| yes_or_no(cell).is_some()),
    ] {
        if table.is_map
            && meanings.cells(table, field).is_some_and(|cells| !cells.values().any(fits))
        {
            meanings.release(field);
        }
    }
    unless_idle(meanings.guess(table, Field::Prize, |cells| match has_budget {
        true => cells.values().any(is_number),
        false => cells.holds_only(is_prize),
    }))?;
    unless_idle(meanings.guess(table, Field::Required, is_yes_or_no))?;
    let may_be_marks = |&column: &usize| {
        mentions(&table.headings[column], &["required", "mandatory", "must", "optional"])
            && is_yes_or_no(&table.columns[column])
    };
    if let Some(column) =
        meanings.spare().find(may_be_marks).filter(|_| meanings.is_open(Field::Required))
    {
        if words(&table.headings[column]).contains(&"optional".to_owned()) {
            meanings.take(Field::Required, column);
        } else if has_budget {
            meanings.ask(table, Field::Required, &[column]);
        }
    }

    let starts = |cells: &Column| cells.values().filter(|cell| end_of(cell) == Some(0)).count();
    if meanings
        .cells(table, Field::Depot)
        .is_some_and(|cells| !is_yes_or_no(cells) && starts(cells) == 0)
    {
        // It says which depot serves each stop.
        meanings.release(Field::Depot);
    }
    let marked = meanings.likely(table, Field::Depot, |cells| {
        starts(cells) == 1 || (starts(cells) > 1 && !table.is_map)
    });
    let ticked = meanings.likely(table, Field::From, |cells| {
        is_yes_or_no(cells)
            && cells.values().filter(|cell| yes_or_no(cell) == Some(true)).count() == 1
    });
    marked.into_iter().chain(ticked).take(1).for_each(|column| meanings.take(Field::Depot, column));
    Ok(())
}

/// With a budget and no prizes, any unused column of numbers that is no label might be them.
pub(super) fn ask_for_prizes(table: &Table, meanings: &mut Meanings, options: &ProblemOptions) {
    #[rustfmt::skip]
    const LABELS: [&str; 28] = [
        "id", "fid", "gid", "uid", "oid", "objectid", "osmid", "index", "idx", "no", "nr", "num",
        "number", "code", "zip", "zipcode", "postcode", "plz", "phone", "tel", "telephone",
        "mobile", "fax", "ref", "housenumber", "ele", "row", "0",
    ];
    let may_be_prizes = |&column: &usize| {
        let (heading, cells) = (&table.headings[column], &table.columns[column]);
        let is_label = match words(heading).last() {
            Some(word) => LABELS.contains(&word.as_str()),
            None => table.header.is_some() || is_count(cells.values()),
        };
        let is_something_else = meanings.heading(column).field.is_some_and(|field| {
            use Field::{Id, Latitude, Longitude, Name, Order, X, Y, Z};
            matches!(field, Id | Name | X | Y | Z | Latitude | Longitude | Order)
                || meanings.choice(field) == Choice::Lacking
        });
        !is_label
            && !is_something_else
            && cells.values().any(is_number)
            && cells.holds_only(|cell| is_number(cell) || is_missing(cell))
    };
    if !options.budget.is_empty() && meanings.is_open(Field::Prize) {
        let columns = Vec::from_iter(meanings.spare().filter(may_be_prizes));
        meanings.ask(table, Field::Prize, &columns);
    }
}

/// A value for each row, if the field's column has any. An empty cell has the default.
fn each<T: Clone + Default>(
    table: &Table,
    meanings: &Meanings,
    field: Field,
    expected: &'static str,
    mut value: impl FnMut(&str, usize) -> Option<T>,
) -> Result<Option<Vec<T>>, Fault> {
    let Some(column) = meanings.column(field).filter(|&at| table.columns[at].count() > 0) else {
        return Ok(None);
    };
    let mut values = vec![T::default(); table.rows()];
    for (row, cell) in table.columns[column].filled() {
        let fault = || meanings.doubt(field, table.expected(row, column, expected));
        values[row] = value(cell, table.offsets[row]).ok_or_else(fault)?;
    }
    Ok(Some(values))
}

pub(super) fn prizes(
    table: &Table,
    meanings: &Meanings,
    numbers: &mut Numbers,
) -> Result<Option<Vec<f64>>, Fault> {
    each(table, meanings, Field::Prize, "a number from 0 to 1e100", |cell, offset| {
        let value = numbers
            .parse(cell, Quantity::Amount, offset)
            .or_else(|| is_missing(cell).then_some(0.0));
        // Adding 0 turns -0 into 0.
        value.filter(|value| (0.0..=MAX_MAGNITUDE).contains(value)).map(|value| value + 0.0)
    })
}

pub(super) fn required(table: &Table, meanings: &Meanings) -> Result<Option<Vec<bool>>, Fault> {
    let marks = each(
        table,
        meanings,
        Field::Required,
        "yes or no, 1 or 0, or true or false",
        |cell, _| yes_or_no(cell),
    )?;
    let is_inverse = meanings
        .column(Field::Required)
        .is_some_and(|at| mentions(&table.headings[at], &["optional"]));
    Ok(marks.map(|marks| marks.into_iter().map(|mark| mark != is_inverse).collect()))
}

/// The stops that the depot column marks as the start and as the end.
pub(super) fn ends(
    table: &Table,
    meanings: &Meanings,
    options: &ProblemOptions,
) -> Result<[Option<usize>; 2], Fault> {
    let Some(column) = meanings.column(Field::Depot) else { return Ok([None; 2]) };
    let marked = |end: usize| {
        let is_marked = move |cell: &str| {
            end_of(cell).or(yes_or_no(cell).filter(|&is| is).map(|_| 0)) == Some(end)
        };
        table.columns[column].filled().filter(move |(_, cell)| is_marked(cell)).map(|(row, _)| row)
    };
    if let Some(second) = marked(0).nth(1).filter(|_| options.start.is_none()) {
        return Err(table.fault(second, column, Cause::Depots(marked(0).count())));
    }
    Ok([marked(0).next(), marked(1).next().filter(|_| marked(1).count() == 1)])
}
