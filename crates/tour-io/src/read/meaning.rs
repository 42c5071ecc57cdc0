//! The one step that gives a table's columns their meaning: by `--column`, else by the format, else
//! by their headings.

use tsplib_parse::excerpt;

use super::error::{Cause, Fault};
use super::field::{ByField, Field, Heading, words};
use super::table::{Column, Table};
use super::{Context, ProblemOptions};
use crate::{ColumnUse, Unit};

/// How a field came by its column.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Choice {
    /// It has none yet.
    #[default]
    Open,
    /// The user says that the table lacks it.
    Lacking,
    /// By `--column`.
    Given(usize),
    /// By the format, or by a usual spelling.
    Usual(usize),
    /// By another spelling, or by what the cells hold.
    Likely(usize),
}

/// Which column of a table holds which field.
pub(crate) struct Meanings {
    headings: Vec<Heading>,
    choices: ByField<Choice>,
    /// What the user has yet to settle.
    questions: Vec<Cause>,
}

impl Meanings {
    /// Settles those fields of a kind of table that leave no doubt. [`Self::guess`] adds the rest.
    pub fn new(
        table: &Table,
        options: &ProblemOptions,
        belongs: impl Fn(Field) -> bool,
    ) -> Result<Self, Fault> {
        let headings = table.headings.iter().map(|heading| Heading::of(heading)).collect();
        let mut this = Self { headings, choices: ByField::default(), questions: Vec::new() };
        for (field, wanted) in options.columns()?.into_iter().filter(|&(field, _)| belongs(field)) {
            this.choices[field] = match wanted.eq_ignore_ascii_case("none") {
                true => Choice::Lacking,
                false => Choice::Given(find(table, field, wanted)?),
            };
        }
        for field in Field::all().filter(|&field| belongs(field)) {
            if !this.is_open(field) {
                continue;
            }
            let is_usual = |&column: &usize| this.headings[column].usual() == Some(field);
            let usual: Vec<usize> = this.spare().filter(is_usual).collect();
            this.choices[field] = match (table.fixed[field], &usual[..]) {
                (Some(column), _) => Choice::Usual(column),
                (None, [_, _, ..]) if !table.is_map && field != Field::Order => {
                    let flags = this.flags(table, field, &usual);
                    let cause = Cause::RepeatedColumn { field: field.label(), flags };
                    return Err(Fault::at(table.header.unwrap_or(0), cause));
                }
                (None, [column, ..]) => Choice::Usual(*column),
                (None, []) => Choice::Open,
            };
        }
        Ok(this)
    }

    pub fn choice(&self, field: Field) -> Choice {
        self.choices[field]
    }

    pub fn is_open(&self, field: Field) -> bool {
        self.choices[field] == Choice::Open
    }

    pub fn is_given(&self, field: Field) -> bool {
        matches!(self.choices[field], Choice::Given(_))
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        match self.choices[field] {
            Choice::Given(column) | Choice::Usual(column) | Choice::Likely(column) => Some(column),
            Choice::Open | Choice::Lacking => None,
        }
    }

    pub fn cells<'a>(&self, table: &'a Table, field: Field) -> Option<&'a Column> {
        self.column(field).map(|column| &table.columns[column])
    }

    pub fn heading(&self, column: usize) -> Heading {
        self.headings[column]
    }

    /// The unit in the heading of a field's column.
    pub fn unit(&self, field: Field) -> Option<Unit> {
        self.headings[self.column(field)?].unit
    }

    /// The columns that hold no field so far.
    pub fn spare(&self) -> impl Iterator<Item = usize> + use<> {
        let taken: Vec<usize> = Field::all().filter_map(|field| self.column(field)).collect();
        (0..self.headings.len()).filter(move |column| !taken.contains(column))
    }

    /// The spare columns whose headings may mean a field, and whose cells pass a test.
    pub fn likely(
        &self,
        table: &Table,
        field: Field,
        test: impl Fn(&Column) -> bool,
    ) -> Vec<usize> {
        let fits = |&column: &usize| {
            let cells = &table.columns[column];
            self.headings[column].field == Some(field) && cells.count() > 0 && test(cells)
        };
        self.spare().filter(fits).collect()
    }

    /// Gives an open field the one column that is [likely](Self::likely) to hold it.
    ///
    /// # Errors
    /// If there are several.
    pub fn guess(
        &mut self,
        table: &Table,
        field: Field,
        test: impl Fn(&Column) -> bool,
    ) -> Result<(), Fault> {
        let columns = if self.is_open(field) { self.likely(table, field, test) } else { vec![] };
        self.take_only(table, field, &columns)
    }

    /// Gives an open field the only one of some columns, if there is any.
    pub fn take_only(&mut self, table: &Table, field: Field, among: &[usize]) -> Result<(), Fault> {
        match *among {
            [_, _, ..] if self.is_open(field) => {
                return Err(self.question(table, field, among).into());
            }
            [column] => self.take(field, column),
            _ => {}
        }
        Ok(())
    }

    /// Gives an open field a column.
    pub fn take(&mut self, field: Field, column: usize) {
        if self.is_open(field) {
            self.choices[field] = Choice::Likely(column);
        }
    }

    /// Takes a field's column away, unless the user gave it.
    pub fn release(&mut self, field: Field) {
        if !self.is_given(field) && self.column(field).is_some() {
            self.choices[field] = Choice::Open;
        }
    }

    /// Notes that one of some columns may hold an open field, for [`Self::expect_no_questions`].
    pub fn ask(&mut self, table: &Table, field: Field, columns: &[usize]) {
        if let Some(&first) = columns.first().filter(|_| self.is_open(field)) {
            self.questions.push(self.question(table, field, columns));
            // So that it is not offered for the next field too.
            self.take(field, first);
        }
    }

    /// Asks all the questions at once, so that one more command settles them.
    pub fn expect_no_questions(&mut self) -> Result<(), Fault> {
        match self.questions.len() {
            0 => Ok(()),
            1 => Err(self.questions.remove(0).into()),
            _ => Err(Cause::Questions(std::mem::take(&mut self.questions)).into()),
        }
    }

    /// The refusal that asks which of some columns, if any, holds a field.
    fn question(&self, table: &Table, field: Field, columns: &[usize]) -> Cause {
        Cause::WhichColumn { field: field.label(), flags: self.flags(table, field, columns) }
    }

    fn flags(&self, table: &Table, field: Field, columns: &[usize]) -> String {
        let is_repeated = |column: usize| {
            let same = |other: &&String| other.eq_ignore_ascii_case(&table.headings[column]);
            table.headings.iter().filter(same).count() > 1
        };
        let flag = |&column: &usize| match is_repeated(column) {
            true => format!("--column {}={}", field.label(), column + 1),
            false => table.flag(field, column),
        };
        let mut flags: Vec<String> = columns.iter().take(MOST_LISTED).map(flag).collect();
        if !field.is_of_pairs() {
            flags.push(format!("--column {}=none", field.label()));
        }
        flags.join(" or ")
    }

    /// Adds to a fault in a field's column how to say that the column means something else.
    pub fn doubt(&self, field: Field, fault: Fault) -> Fault {
        if matches!(self.choices[field], Choice::Likely(_)) {
            Self::doubted(field, fault)
        } else {
            fault
        }
    }

    /// As [`Self::doubt`], whatever the heading.
    pub fn doubted(field: Field, fault: Fault) -> Fault {
        Fault {
            cause: Box::new(Cause::Guessed { cause: fault.cause, field: field.label() }),
            ..fault
        }
    }

    /// Tells the user which column is what, and which play no part.
    pub fn report(&self, table: &Table, context: &mut Context) {
        context.reading.columns.extend(Field::all().filter_map(|field| {
            let column = self.column(field).filter(|&column| table.columns[column].count() > 0)?;
            Some(ColumnUse { field: field.label(), heading: table.label(column) })
        }));
        for column in self.spare().filter(|&column| table.columns[column].count() > 0) {
            context.unused(&table.label(column));
        }
    }
}

const MOST_LISTED: usize = 12;

/// The columns of a table, for a message.
pub(crate) fn listed(table: &Table) -> String {
    let filled = (0..table.columns.len()).filter(|&column| table.columns[column].count() > 0);
    let label = |column: usize| match table.headings[column].is_empty() {
        true => table.label(column),
        false => format!("{:?}", table.label(column)),
    };
    filled.take(MOST_LISTED).map(label).collect::<Vec<_>>().join(", ")
}

/// Whether a heading is the one that `--column` asks for, however it is spaced or capitalised.
pub(crate) fn is_called(heading: &str, wanted: &str) -> bool {
    let letters = |text: &str| words(text).concat();
    heading == wanted || (!letters(wanted).is_empty() && letters(heading) == letters(wanted))
}

/// The column that `--column` names, by its number from 1 or by its heading.
fn find(table: &Table, field: Field, wanted: &str) -> Result<usize, Fault> {
    let by_number = wanted.parse().ok().filter(|number| (1..=table.columns.len()).contains(number));
    let headings = || table.headings.iter();
    let found = (by_number.map(|number| number - 1))
        .or_else(|| headings().position(|heading| heading == wanted))
        .or_else(|| headings().position(|heading| is_called(heading, wanted)));
    found.ok_or_else(|| {
        let (wanted, columns) = (excerpt(wanted), listed(table));
        Cause::NoSuchColumn { field: field.label(), wanted, columns }.into()
    })
}
