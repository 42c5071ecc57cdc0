//! From a table of cells to stops, by the same rules whichever format listed them.

mod angles;
pub(crate) mod names;
mod places;
mod rows;
pub(crate) mod times;
mod values;

use std::borrow::Cow;

use tour_model::{MAX_STOPS, Metric, Names, Point, ProblemError, UnknownStop};

use self::times::Times;
use super::Context;
use super::error::{Cause, Fault};
use super::field::{Field, mentions};
use super::meaning::{Choice, Meanings};
use super::number::{Numbers, id};
use super::table::Table;
use crate::{OtherColumns, Unit};

/// Stops that have yet to meet their costs.
#[derive(Default)]
pub(super) struct Stops {
    pub size: usize,
    /// How many of the last were added by a position.
    pub added: usize,
    pub names: Option<Names>,
    /// Whether the names come from a column that is not headed `name` or `id`.
    pub names_are_guessed: bool,
    /// If they have no names but an unused column, the flag that would take names from it.
    pub unnamed: Option<String>,
    pub places: Option<(Metric, Vec<Point>)>,
    /// The unit in the heading of x.
    pub place_unit: Option<Unit>,
    pub prizes: Option<Vec<f64>>,
    pub required: Option<Vec<bool>>,
    pub services: Option<Times>,
    /// `opens`, `closes` and `latest`.
    pub windows: [Option<Times>; 3],
    /// The stops that a column marks as the start and as the end.
    pub ends: [Option<usize>; 2],
    pub other: OtherColumns,
}

/// Where the costs of some stops will come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CostsFrom {
    Places,
    /// A table, and its number of rows if that is known.
    Table(Option<usize>),
}

impl Stops {
    /// Stops of which only the number and perhaps the names are known.
    pub fn bare(size: usize, names: Option<Names>) -> Self {
        Self { size, names, ..Self::default() }
    }

    pub fn read(mut table: Table, costs: CostsFrom, context: &mut Context) -> Result<Self, Fault> {
        if table.rows() == 0 {
            return Err(ProblemError::NoStops.into());
        }
        angles::join(&mut table);
        let belongs =
            |field: Field| !field.is_of_pairs() && !matches!(field, Field::Order | Field::Route);
        let mut meanings = Meanings::new(&table, &context.options, belongs)?;
        places::choose(&table, &mut meanings, costs)?;
        times::choose(&table, &mut meanings, &context.options)?;
        values::choose(&table, &mut meanings, &context.options)?;
        names::choose(&table, &mut meanings);
        values::ask_for_prizes(&table, &mut meanings, &context.options);
        meanings.expect_no_questions()?;
        if costs != CostsFrom::Table(Some(table.rows())) {
            rows::remove_those_that_are_no_stops(&mut table, &meanings, context);
        }
        if table.rows() > MAX_STOPS {
            return Err(ProblemError::TooManyStops.into());
        }

        let options = &context.options;
        let mut stops = Numbers::settled(table.notation, |numbers| {
            Ok(Self {
                places: places::read(&table, &meanings, costs, options, numbers)?,
                prizes: values::prizes(&table, &meanings, numbers)?,
                services: times::read(&table, &meanings, Field::Service, options, numbers)?,
                windows: times::windows(&table, &meanings, options, numbers)?,
                ..Self::bare(table.rows(), None)
            })
        })?;
        stops.place_unit = meanings.unit(Field::X).filter(|unit| !unit.is_time());
        stops.required = values::required(&table, &meanings)?;
        stops.ends = values::ends(&table, &meanings, options)?;
        if stops.places.is_none() && places::are_chosen(&meanings) {
            context.note("some stops have no coordinates, so there is no map");
        }
        stops.names = names::read(&table, &meanings, context)?;
        stops.names_are_guessed = [Field::Name, Field::Id]
            .iter()
            .any(|&field| matches!(meanings.choice(field), Choice::Likely(_)));
        if meanings.is_open(Field::Name) && stops.names.is_none() {
            let spare = meanings.spare().find(|&column| table.columns[column].count() > 0);
            stops.unnamed = spare.map(|column| table.flag(Field::Name, column));
        }
        meanings.report(&table, context);
        stops.other = other_columns(table, &meanings);
        Ok(stops)
    }

    /// A stop's name, or else its place from 1.
    pub fn name(&self, stop: usize) -> Cow<'_, str> {
        self.names.as_ref().map_or_else(|| (stop + 1).to_string().into(), |names| names.get(stop))
    }

    /// The stop of a name, or else the only one that has this text in a column of ids or names.
    pub fn find(&self, name: &str) -> Result<usize, UnknownStop> {
        let numbered = Names::numbered(1, self.size);
        let names = self.names.as_ref().unwrap_or(&numbered);
        let name = name.trim();
        let in_other_column = || {
            self.other.columns().find_map(|(heading, cells)| {
                let is_label = id(name).is_none() || mentions(heading, &["id"]);
                let mut rows = cells.filled().filter(|(_, cell)| cell.eq_ignore_ascii_case(name));
                rows.next().filter(|_| is_label && rows.next().is_none()).map(|(row, _)| row)
            })
        };
        let by_place =
            || numbered.position(name).filter(|_| self.names_are_guessed && !names.are_numbers());
        names.find(name).or_else(|unknown| in_other_column().or_else(by_place).ok_or(unknown))
    }

    /// Adds a stop that has only a place, and returns it.
    pub fn add(&mut self, name: &str, place: Point) -> Result<usize, Cause> {
        let names: Vec<Cow<str>> = (0..self.size).map(|stop| self.name(stop)).collect();
        let is_taken = |name: &String| names.iter().any(|other| other.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|count| format!("{name} ({count})"));
        let name = [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name));
        self.names = Some(Names::new(names.iter().map(|name| &**name).chain(name.as_deref()))?);
        self.places.iter_mut().for_each(|(_, points)| points.push(place));
        self.prizes.iter_mut().for_each(|prizes| prizes.push(0.0));
        self.required.iter_mut().for_each(|required| required.push(false));
        let times = self.windows.iter_mut().chain([&mut self.services]).flatten();
        times.for_each(|times| times.values.push(None));
        (self.size, self.added) = (self.size + 1, self.added + 1);
        Ok(self.size - 1)
    }
}

/// The columns that outputs carry along: the unused ones, and those that the problem does not show.
fn other_columns(mut table: Table, meanings: &Meanings) -> OtherColumns {
    let id = meanings.column(Field::Id).filter(|_| meanings.column(Field::Name).is_some());
    let kept = [id, meanings.column(Field::Depot)].into_iter().flatten();
    let mut columns: Vec<usize> = meanings.spare().chain(kept).collect();
    columns.retain(|&column| table.columns[column].count() > 0);
    columns.sort_unstable();
    columns.dedup();
    let rows = table.rows();
    let take = |column: usize| {
        let heading = Some(table.headings[column].clone()).filter(|heading| !heading.is_empty());
        (heading.unwrap_or_else(|| table.label(column)), std::mem::take(&mut table.columns[column]))
    };
    OtherColumns::of(columns.into_iter().map(take), rows)
}
