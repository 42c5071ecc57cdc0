//! Finding the header of a list of stops, and reading the rows below it as records.

use std::borrow::Cow;

use super::error::{Cause, Fault};
use super::field::{ByField, Field};
use super::number::is_number;
use super::sheet::{Row, Sample, Sheet, first_best};
use super::stops::Record;

/// The row that names the most fields, under the separator that reveals them.
pub(super) struct Header<'a> {
    pub separator: u8,
    pub row: &'a Row,
    below: &'a [Row],
    pub columns: ByField<Option<usize>>,
}

impl<'a> Header<'a> {
    pub fn find(samples: &'a [Sample]) -> Option<Self> {
        let headers = samples.iter().flat_map(|sample| {
            sample.rows.iter().enumerate().map(|(at, row)| {
                let mut columns = ByField::<Option<usize>>::default();
                for (column, heading) in row.cells().enumerate() {
                    Field::of(heading).map(|field| columns[field].get_or_insert(column));
                }
                Self { separator: sample.separator, row, below: &sample.rows[at + 1..], columns }
            })
        });
        // Spaces also split titles and headings, so they separate only a row of nothing but fields.
        let is_plausible = |header: &Self| match header.separator {
            b' ' => header.fields() > 1 && 2 * header.fields() > header.row.length(),
            _ => header.fields() > 0,
        };
        first_best(
            headers.filter(|header| is_plausible(header) && !header.is_row_of_costs()),
            Self::fields,
        )
    }

    /// Whether the only fields are an x that marks a matrix's diagonal, or a stop named X or Y.
    fn is_row_of_costs(&self) -> bool {
        let axes = usize::from(self.has(Field::X)) + usize::from(self.has(Field::Y));
        let numbers = self.row.filled().filter(|cell| is_number(cell));
        self.fields() == axes && (axes < 2 || numbers.count() > 1)
    }

    fn fields(&self) -> usize {
        Field::ALL.into_iter().filter(|&field| self.has(field)).count()
    }

    pub fn has(&self, field: Field) -> bool {
        self.columns[field].is_some()
    }

    pub fn has_names(&self) -> bool {
        self.has(Field::Name) || self.has(Field::Id)
    }

    /// Whether this is a matrix's header after all: rows below begin with the names that it lists.
    pub fn is_of_matrix(&self) -> bool {
        let headings = || self.row.filled().skip(usize::from(!self.row.cell(0).is_empty()));
        let labels = || self.below.iter().map(|row| row.filled().next().unwrap_or_default());
        let pairs = [[Field::X, Field::Y], [Field::Latitude, Field::Longitude]];
        if pairs.iter().any(|pair| pair.iter().all(|&field| self.has(field))) {
            let least = if self.has_names() { 3 } else { 1 };
            (least..=headings().count()).contains(&self.below.len())
                && labels().zip(headings()).all(|(label, heading)| label == heading)
        } else {
            let has_ids = headings().count() > 1 && headings().all(is_number);
            let is_listed = |label: &&str| headings().any(|name| name.eq_ignore_ascii_case(label));
            has_ids || 2 * labels().filter(is_listed).count() > self.below.len()
        }
    }

    /// Visits each row below the header that is not blank.
    pub fn each_record(
        &self,
        sheet: &Sheet,
        mut visit: impl FnMut(&Row, &Record) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for (column, heading) in self.row.cells().enumerate() {
            if let Some(field) = Field::of(heading).filter(|&f| self.columns[f] != Some(column)) {
                let cause = Cause::Repeated(format!("the column {}", field.label()));
                return Err(Fault::at(self.row.offset, cause));
            }
        }
        let mut rows = sheet.rows_from(self.row.offset);
        rows.next();
        let expected = self.row.length();
        while let Some(row) = rows.next_filled() {
            let found = row.extent();
            if found > expected || (found < expected && !sheet.has_empty_cells()) {
                return Err(Fault::at(row.offset, Cause::RowLength { expected, found }));
            }
            let mut record = Record { offset: row.offset, ..Record::default() };
            for field in Field::ALL {
                record.cells[field] = self.columns[field].map(|at| Cow::from(row.cell(at)));
            }
            visit(row, &record)?;
        }
        Ok(())
    }
}
