//! A list of stops as a spreadsheet saves it.

use tour_model::{MAX_STOPS, ProblemError};
use tsplib_parse::line_at;

use super::error::Fault;
use super::field::Field;
use super::header::Header;
use super::number::{Numbers, Quantity};
use super::sheet::{Row, Sheet};
use super::stops::{Record, StopList, Stops};

pub(super) fn read(text: &str, header: &Header) -> Result<StopList, Fault> {
    let sheet = Sheet::new(text, header.separator)?;
    if sheet.has_more_rows_than(MAX_STOPS + 1, header.row.offset) {
        return Err(ProblemError::TooManyStops.into());
    }
    let mut stops = sheet.with_numbers(|numbers| {
        let mut stops = Stops::new(text);
        let mut has_totals = false;
        header.each_record(&sheet, |row, record| {
            if !has_totals && is_total(row, record, &stops, numbers) {
                has_totals = true;
                let line = line_at(text, row.offset);
                stops.warnings.push(format!("line {line} holds totals, and is not a stop"));
                return Ok(());
            }
            stops.push(record, numbers)
        })?;
        Ok(stops)
    })?;
    stops.note_headings(&header.row.cells().take(header.row.extent()).collect::<Vec<_>>());
    stops.finish()
}

/// Whether a row is labelled as a total, and each of its numbers is the sum of those above.
fn is_total(row: &Row, record: &Record, stops: &Stops, numbers: &mut Numbers) -> bool {
    const LABELS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];
    let is_label = |cell: &str| {
        LABELS.iter().any(|label| label.eq_ignore_ascii_case(cell.trim_end_matches(':')))
    };
    if stops.size() < 2 || !row.filled().next().into_iter().chain([record.name()]).any(is_label) {
        return false;
    }
    let stated = Field::ALL.into_iter().filter(|&field| !record.text(field).is_empty());
    let mut pairs =
        stated.filter_map(|field| Some((record.text(field), stops.sums[field]?))).peekable();
    pairs.peek().is_some()
        && pairs.all(|(cell, sum)| {
            let total = numbers.parse(cell, Quantity::Amount, row.offset);
            total.is_some_and(|total| (total - sum).abs() <= 1e-3 * sum.abs())
        })
}
