//! The stops' names: which column holds them, and telling apart those that repeat.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use tour_model::{Names, ProblemError};
use tsplib_parse::{excerpt, line_at};

use crate::read::Context;
use crate::read::error::{Cause, Fault};
use crate::read::field::{Field, mentions, words};
use crate::read::meaning::{Choice, Meanings};
use crate::read::number::{is_amount, yes_or_no};
use crate::read::table::{Column, Table};

/// How many cells show what a column holds.
const SAMPLED: usize = 200;
/// Headings of distinct texts that are no names.
const CONTACTS: [&str; 7] = ["phone", "telephone", "tel", "mobile", "fax", "email", "mail"];
/// Headings of names that may well repeat, as those of a chain do.
const BUSINESSES: [&str; 4] = ["customer", "client", "store", "shop"];

/// Without `name` or `id`, takes a column whose heading suggests names, else the first of mostly
/// distinct words, else one of ids, else one of customers or shops, however often they repeat.
pub(crate) fn choose(table: &Table, meanings: &mut Meanings) {
    if !meanings.is_open(Field::Name) || meanings.column(Field::Id).is_some() {
        return;
    }
    let is_varied = |cells: &Column| {
        let distinct: HashSet<&str> = cells.values().take(SAMPLED).collect();
        2 * distinct.len() > cells.count().min(SAMPLED) && 2 * cells.count() > table.rows()
    };
    let is_text = |&column: &usize| {
        let is_word =
            |cell: &str| !is_amount(cell) && !cell.starts_with(['[', '{']) && cell.len() < 200;
        let cells = table.columns[column].values().take(SAMPLED);
        meanings
            .heading(column)
            .field
            .is_none_or(|field| field == Field::Position || field == Field::Id)
            && is_varied(&table.columns[column])
            && cells.clone().all(is_word)
            && !mentions(&table.headings[column], &CONTACTS)
            && !cells.clone().all(|cell| yes_or_no(cell).is_some())
    };
    let is_id = |&column: &usize| {
        let is_headed = meanings.heading(column).field == Some(Field::Id)
            || words(&table.headings[column]).last().is_some_and(|word| word == "id");
        is_headed
            && meanings.is_open(Field::Id)
            && table.columns[column].count() == table.rows()
            && is_varied(&table.columns[column])
    };
    let headed = meanings.likely(table, Field::Name, is_varied);
    let named =
        headed.iter().find(|&&column| table.headings[column].to_lowercase().contains("name"));
    let is_business = |&column: &usize| {
        meanings.heading(column).field == Some(Field::Name)
            && mentions(&table.headings[column], &BUSINESSES)
            && !table.is_map
            && table.columns[column]
                .values()
                .take(SAMPLED)
                .any(|cell| !is_amount(cell) && yes_or_no(cell).is_none())
    };
    let name = named.or(headed.first()).copied().or_else(|| meanings.spare().find(is_text));
    match (name, meanings.spare().find(is_id), meanings.spare().find(is_business)) {
        (Some(name), ..) | (None, None, Some(name)) => meanings.take(Field::Name, name),
        (None, Some(id), _) => meanings.take(Field::Id, id),
        (None, None, None) => {}
    }
}

/// A row's name, or else its id; empty if it has neither.
pub(crate) fn of_row<'a>(table: &'a Table, meanings: &Meanings, row: usize) -> &'a str {
    let cell = |field| meanings.cells(table, field).map_or("", |cells| cells.get(row));
    Some(cell(Field::Name)).filter(|name| !name.is_empty()).unwrap_or_else(|| cell(Field::Id))
}

/// The stops' names, if any has one. The others are named by their place, from 1.
pub(super) fn read(
    table: &Table,
    meanings: &Meanings,
    context: &mut Context,
) -> Result<Option<Names>, Fault> {
    let fields = [Field::Name, Field::Id];
    if fields
        .iter()
        .filter_map(|&field| meanings.cells(table, field))
        .all(|cells| cells.count() == 0)
    {
        return Ok(None);
    }
    let name = |row: usize| match of_row(table, meanings, row) {
        "" => Cow::from((row + 1).to_string()),
        name => name.into(),
    };
    for field in fields.into_iter().filter(|&field| meanings.choice(field) != Choice::Lacking) {
        let damaged = meanings.cells(table, field).and_then(Column::first_undecoded);
        if let Some(row) = damaged {
            legible(&name(row), table.offsets[row])
                .map_err(|fault| meanings.doubt(field, fault))?;
        }
    }
    if let Ok(names) = Names::new((0..table.rows()).map(name)) {
        return Ok(Some(names));
    }
    // Each stop of a shared name gets a number, so that the bare name stands for none of them.
    let mut seen = HashMap::<Cow<str>, (usize, usize)>::new();
    (0..table.rows()).for_each(|row| seen.entry(name(row)).or_default().0 += 1);
    let distinct = (0..table.rows()).map(|row| {
        let name = name(row);
        let (count, last) = seen[&name];
        if count == 1 {
            return name;
        }
        let numbered = (last + 1..).map(|number| (number, format!("{name} ({number})")));
        let free = { numbered }.find(|(_, name)| !seen.contains_key(name.as_str()));
        let (number, distinct) = free.unwrap_or_default();
        seen.insert(name, (count, number));
        distinct.into()
    });
    let names = Names::new(distinct)?;
    context.note("names that repeat are numbered");
    Ok(Some(names))
}

/// Checks that a name survived decoding.
pub(crate) fn legible(name: &str, offset: usize) -> Result<&str, Fault> {
    match !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(Fault::at(offset, Cause::Encoding(excerpt(name)))),
        false => Ok(name),
    }
}

/// Names stops, and reports a repeated name at the offsets of the two stops in a text.
pub(crate) fn distinct_names<S: AsRef<str>>(
    names: impl IntoIterator<Item = S>,
    text: &str,
    offset_of: impl Fn(usize) -> usize,
) -> Result<Names, Fault> {
    Names::new(names).map_err(|error| match error {
        ProblemError::RepeatedName { name, first, second } => {
            let (name, line) = (excerpt(&name), line_at(text, offset_of(first)));
            Fault::at(offset_of(second), Cause::RepeatedName { name, line })
        }
        other => other.into(),
    })
}
