//! The orienteering files of Tsiligirides and of Chao: `budget 1`, then `x y score` for each stop.

use tour_model::MAX_MAGNITUDE;

use super::error::{Cause, Fault};
use super::field::Field;
use super::number::{Numbers, Quantity, is_number};
use super::sheet::trim;
use super::source::offset_in;
use super::stops::{Record, Stops};
use crate::Input;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(trim).filter(|line| !line.is_empty())
}

/// Whether a text opens with two numbers above three, which no matrix does.
pub(super) fn is_classic(text: &str) -> bool {
    let holds = |line: Option<&str>, count| {
        let words = || line.unwrap_or_default().split_whitespace().take(4);
        words().count() == count && words().all(is_number)
    };
    let mut lines = lines(text);
    let first = lines.next();
    // Two stops numbered above their columns, with no corner cell, have this shape too.
    let has_one_route = first.is_some_and(|line| line.split_whitespace().nth(1) == Some("1"));
    holds(first, 2) && holds(lines.next(), 3) && (has_one_route || lines.nth(1).is_some())
}

/// The first stop is the start, and the second the end.
pub(super) fn read(text: &str) -> Result<Input, Fault> {
    Numbers::settled(b' ', |numbers| {
        let mut lines = lines(text).map(|line| (offset_in(text, line), line));
        let (offset, first) = lines.next().ok_or(Cause::Empty)?;
        let mut words = first.split_whitespace();
        let [budget, routes] = [(); 2].map(|()| words.next().unwrap_or_default());
        let budget = numbers
            .parse(budget, Quantity::Amount, offset)
            .filter(|budget| (0.0..=MAX_MAGNITUDE).contains(budget))
            .ok_or_else(|| {
                Fault::expected(offset, "a budget from 0 to 1e100", budget).in_column(1)
            })?;
        if routes.parse() != Ok(1.0) {
            return Err(Fault::expected(offset, "1 as the number of routes", routes).in_column(2));
        }
        let mut stops = Stops::new(text);
        for (offset, line) in lines {
            let mut words = line.split_whitespace();
            if words.clone().count() != 3 {
                return Err(Fault::expected(offset, "x, y and a score", line));
            }
            let mut record = Record { offset, ..Record::default() };
            for field in [Field::X, Field::Y, Field::Prize] {
                record.cells[field] = words.next().map(Into::into);
            }
            stops.push(&record, numbers)?;
        }
        let end = usize::from(stops.size() > 1);
        let Input { builder, warnings } = stops.finish()?.into_input(None)?;
        Ok(Input { builder: builder.budget(Some(budget)).end(Some(end)), warnings })
    })
}
