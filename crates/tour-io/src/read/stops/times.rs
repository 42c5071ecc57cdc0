//! How long a visit takes, and when it may be made.

use tour_model::MAX_MAGNITUDE;

use crate::read::ProblemOptions;
use crate::read::error::Fault;
use crate::read::field::{Field, mentions};
use crate::read::meaning::{Choice, Meanings};
use crate::read::number::{Numbers, is_amount, is_missing, yes_or_no};
use crate::read::table::{Column, Table};
use crate::{Amount, Unit};

const WINDOWS: [Field; 3] = [Field::Opens, Field::Closes, Field::Latest];
const RANGES: [Field; 2] = [Field::Hours, Field::Window];
const DAY: f64 = 24.0 * 60.0;

/// One time for each stop that has one.
pub(crate) struct Times {
    pub values: Vec<Option<f64>>,
    /// Whether they had units, and are minutes. If not, they are in the unit of the costs.
    pub are_minutes: bool,
}

fn has_digits(cells: &Column) -> bool {
    cells.values().any(|cell| is_amount(cell) || cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// The two times of a cell such as `9:00-17:00` or `[540, 1020]`.
fn range(cell: &str) -> Option<[&str; 2]> {
    let inside = cell.trim_matches(|c: char| "[]()".contains(c) || c.is_whitespace());
    let (from, to) = ["-", "–", " to ", ","].iter().find_map(|mark| inside.split_once(mark))?;
    Some([from, to].map(|time| time.trim().trim_matches('"')))
        .filter(|both| both.iter().all(|time| is_amount(time)))
}

/// Whether a cell of opening hours says that the stop never closes.
fn is_always_open(cell: &str) -> bool {
    const SIGNS: [&str; 7] =
        ["24/7", "24h", "24 h", "24 hours", "open 24 hours", "always", "always open"];
    SIGNS.iter().any(|sign| sign.eq_ignore_ascii_case(cell))
}

/// The minutes of one side of hours such as `9-17`, `9-5` or `9.30-17.00`, given the first side.
fn bare_hour(side: &str, opens: &str) -> Option<f64> {
    let minutes = |text: &str| match text.split_once('.') {
        Some((hour, minute)) if minute.len() == 2 && minute < "60" => {
            Some(60.0 * hour.parse::<f64>().ok()? + minute.parse::<f64>().ok()?)
        }
        _ => Some(60.0 * text.parse::<f64>().ok()?),
    };
    let opens = minutes(opens)
        .or_else(|| opens.parse::<Amount>().ok()?.as_time().in_unit(Unit::Minutes))?;
    let time = minutes(side)?;
    let is_afternoon = time < opens && opens < time + DAY / 2.0 && opens < DAY / 2.0 + 60.0;
    Some(if is_afternoon { time + DAY / 2.0 } else { time })
}

fn holds_times(cells: &Column) -> bool {
    has_digits(cells) && cells.holds_only(|cell| is_amount(cell) || is_missing(cell))
}

/// Whether a column's cells bear out its heading. A map's properties may belong to anything, so
/// there a few digits are not enough.
fn may_hold_times(table: &Table, cells: &Column) -> bool {
    let amounts = || cells.values().filter(|cell| is_amount(cell)).count();
    if table.is_map { 2 * amounts() > cells.count() } else { has_digits(cells) }
}

pub(super) fn choose(
    table: &Table,
    meanings: &mut Meanings,
    options: &ProblemOptions,
) -> Result<(), Fault> {
    // A shop's "service" may be what it offers. With a budget, only the user of a sheet can say so.
    for field in WINDOWS.into_iter().chain([Field::Service]) {
        let is_foreign = |cells: &Column| {
            let is_idle = table.is_map || options.budget.is_empty() || cells.holds_only(is_missing);
            cells.count() > 0 && is_idle && !may_hold_times(table, cells)
        };
        if meanings.cells(table, field).is_some_and(is_foreign) {
            meanings.release(field);
        }
    }
    choose_windows(table, meanings, options)?;
    choose_service(table, meanings, options)
}

fn is_timed(options: &ProblemOptions) -> bool {
    options.speed.is_some() || options.depart.is_some() || options.wants_times() == Some(true)
}

fn choose_windows(
    table: &Table,
    meanings: &mut Meanings,
    options: &ProblemOptions,
) -> Result<(), Fault> {
    for field in WINDOWS {
        let is_yes_or_no = |cells: &Column| cells.holds_only(|cell| yes_or_no(cell).is_some());
        meanings
            .guess(table, field, |cells| may_hold_times(table, cells) && !is_yes_or_no(cells))?;
    }
    for (like, field) in [(Field::From, Field::Opens), (Field::To, Field::Closes)] {
        let holds_clocks =
            |cells: &Column| holds_times(cells) && cells.values().any(|cell| cell.contains(':'));
        meanings.take_only(table, field, &meanings.likely(table, like, holds_clocks))?;
    }
    // Any export of a city has opening hours, most by weekday. They count once the clock does.
    let has_ranges = |cells: &Column| match table.is_map && options.depart.is_none() {
        true => is_timed(options) && cells.holds_only(|cell| range(cell).is_some()),
        false => cells.values().any(|cell| cell.contains([':', '[']) || range(cell).is_some()),
    };
    for field in RANGES {
        if meanings.cells(table, field).is_some_and(|cells| !has_ranges(cells)) {
            meanings.release(field);
        }
        if WINDOWS.iter().all(|&field| meanings.column(field).is_none()) {
            meanings.guess(table, field, has_ranges)?;
        }
    }
    Ok(())
}

/// Service changes the answer only beside a budget, windows or several routes. Without them, no
/// doubt about it is worth a refusal.
fn choose_service(
    table: &Table,
    meanings: &mut Meanings,
    options: &ProblemOptions,
) -> Result<(), Fault> {
    let has_windows = WINDOWS.iter().chain(&RANGES).any(|&field| meanings.column(field).is_some());
    if !has_windows && options.budget.is_empty() && options.routes.is_none_or(|routes| routes == 1)
    {
        if let [column] = meanings.likely(table, Field::Service, holds_times)[..]
            && is_timed(options)
        {
            meanings.take(Field::Service, column);
        }
        return Ok(());
    }
    meanings.guess(table, Field::Service, |cells| may_hold_times(table, cells))?;
    let may_be_service = |&column: &usize| {
        let is_time = meanings.heading(column).unit.is_some_and(Unit::is_time)
            || mentions(&table.headings[column], &["time", "duration", "service", "hours"]);
        is_time && holds_times(&table.columns[column])
    };
    let columns = Vec::from_iter(meanings.spare().filter(may_be_service));
    meanings.ask(table, Field::Service, &columns);
    Ok(())
}

/// The times of a field's column, if it has any.
pub(super) fn read(
    table: &Table,
    meanings: &Meanings,
    field: Field,
    options: &ProblemOptions,
    numbers: &mut Numbers,
) -> Result<Option<Times>, Fault> {
    read_parts(table, meanings, field, options, numbers, |cell| Some(cell))
}

fn read_parts(
    table: &Table,
    meanings: &Meanings,
    field: Field,
    options: &ProblemOptions,
    numbers: &mut Numbers,
    part: impl Fn(&str) -> Option<&str>,
) -> Result<Option<Times>, Fault> {
    let Some(column) = meanings.column(field).filter(|&at| table.columns[at].count() > 0) else {
        return Ok(None);
    };
    let (cells, heading) = (&table.columns[column], table.headings[column].to_lowercase());
    let unit = meanings
        .unit(field)
        .map(Unit::as_time)
        .filter(|unit| unit.is_time() && !options.converts_nothing());
    let is_minutes_and_seconds = heading.contains("m:ss") && !heading.contains("h:m");
    // Only a clock without its colon has four digits that begin with 0.
    let is_padded =
        |time: &str| time.len() == 4 && time.starts_with('0') && time.parse::<u16>().is_ok();
    let windows = WINDOWS.iter().chain([&field]).filter_map(|&field| meanings.cells(table, field));
    let is_bare_clock = field != Field::Service
        && windows.flat_map(Column::values).filter_map(&part).any(is_padded);
    // Opening hours such as 9-17 are hours of the day, unless the problem knows no times at all.
    let sides = || cells.values().filter_map(range).flatten();
    let are_hours = field == Field::Hours
        && unit.is_none()
        && !options.converts_nothing()
        && sides().filter_map(|side| side.parse().ok()).all(|hour: f64| hour <= 24.0)
        && (is_timed(options) || sides().any(|side| side.contains(':')));
    let mut times = Times { values: vec![None; table.rows()], are_minutes: unit.is_some() };
    let is_blank = |cell| is_missing(cell) || RANGES.contains(&field) && is_always_open(cell);
    for (row, cell) in cells.filled().filter(|&(_, cell)| !is_blank(cell)) {
        let amount = part(cell)
            .and_then(|time| numbers.amount(time, table.offsets[row]))
            .map(Amount::as_time);
        let value = amount.and_then(|amount| {
            times.are_minutes |= amount.unit.is_some() || is_bare_clock || are_hours;
            match amount.unit {
                None if is_bare_clock => {
                    Some((amount.value / 100.0).floor() * 60.0 + amount.value % 100.0)
                }
                None if are_hours => bare_hour(part(cell)?, range(cell)?[0]),
                Some(_) if is_minutes_and_seconds && cell.matches(':').count() == 1 => {
                    Some(amount.value / 60.0)
                }
                own => Amount { unit: own.or(unit), ..amount }.in_unit(Unit::Minutes),
            }
        });
        let expected = match field {
            Field::Service => "a number from 0 to 1e100, or a time such as 30 min or 1:30",
            Field::Hours | Field::Window => "one span of two times, such as 09:00-17:00",
            _ => "a time of day such as 09:00, or a number from 0 to 1e100",
        };
        let fault = || match (meanings.choice(field), table.expected(row, column, expected)) {
            (Choice::Usual(_), fault)
                if !has_digits(cells) || range(cell).is_none() && field != Field::Service =>
            {
                Meanings::doubted(field, fault)
            }
            (_, fault) => meanings.doubt(field, fault),
        };
        // Adding 0 turns -0 into 0.
        times.values[row] = Some(
            value.filter(|value| (0.0..=MAX_MAGNITUDE).contains(value)).ok_or_else(fault)? + 0.0,
        );
    }
    Ok(Some(times))
}

/// `opens`, `closes` and `latest`, from their own columns or from one of ranges.
pub(super) fn windows(
    table: &Table,
    meanings: &Meanings,
    options: &ProblemOptions,
    numbers: &mut Numbers,
) -> Result<[Option<Times>; 3], Fault> {
    let mut all = [None, None, None];
    for (times, field) in all.iter_mut().zip(WINDOWS) {
        *times = read(table, meanings, field, options, numbers)?;
    }
    for (field, last) in [(Field::Hours, 1), (Field::Window, 2)] {
        for (slot, side) in [(0, 0), (last, 1)] {
            let times = read_parts(table, meanings, field, options, numbers, |cell| {
                Some(range(cell)?[side])
            })?;
            all[slot] = all[slot].take().or(times);
        }
    }
    // A bar that opens at 20:00 and closes at 02:00 does so on the next day.
    if let [Some(opens), limits @ ..] = &mut all {
        for limits in
            limits.iter_mut().flatten().filter(|limits| limits.are_minutes && opens.are_minutes)
        {
            for (limit, opens) in limits.values.iter_mut().zip(&opens.values) {
                limit
                    .iter_mut()
                    .filter(|limit| Some(**limit) < *opens)
                    .for_each(|limit| *limit += DAY);
            }
        }
    }
    Ok(all)
}
