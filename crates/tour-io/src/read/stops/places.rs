//! The stops' coordinates: which columns hold them, and whether they lie on the globe.

use tour_model::{MAX_MAGNITUDE, Metric, Point};
use tsplib_parse::excerpt;

use super::{CostsFrom, names};
use crate::read::ProblemOptions;
use crate::read::error::{Cause, Fault};
use crate::read::field::{Field, mentions, words};
use crate::read::geometry::{degrees, may_be_degrees, position, seem_degrees};
use crate::read::meaning::{Choice, Meanings, listed};
use crate::read::number::{Numbers, Quantity, id, is_count, is_missing, is_number};
use crate::read::table::{Column, Table};

const GLOBE: [Field; 2] = [Field::Latitude, Field::Longitude];
const PLANE: [Field; 2] = [Field::X, Field::Y];

type Places = Option<(Metric, Vec<Point>)>;

fn has(meanings: &Meanings, axes: [Field; 2]) -> bool {
    axes.iter().all(|&axis| meanings.column(axis).is_some())
}

pub(super) fn are_chosen(meanings: &Meanings) -> bool {
    has(meanings, GLOBE) || has(meanings, PLANE) || meanings.column(Field::Position).is_some()
}

fn first(cells: &Column) -> &str {
    cells.values().find(|cell| !is_missing(cell)).unwrap_or_default()
}

fn holds_positions(cells: &Column) -> bool {
    !is_number(first(cells)) && position(first(cells)).is_some()
}

/// Leaves one way to place the stops: on the globe, in the plane, or by one column.
pub(super) fn choose(
    table: &Table,
    meanings: &mut Meanings,
    costs: CostsFrom,
) -> Result<(), Fault> {
    let every = [Field::Latitude, Field::Longitude, Field::X, Field::Y, Field::Position];
    let is_any_given = every.iter().any(|&field| meanings.is_given(field));
    for field in every {
        let cells = meanings.cells(table, field);
        let partner_is_given = [GLOBE, PLANE]
            .iter()
            .any(|axes| axes.contains(&field) && axes.iter().any(|&axis| meanings.is_given(axis)));
        let is_foreign = match field {
            Field::Position => !cells.is_some_and(holds_positions),
            _ if table.is_map => PLANE.contains(&field),
            _ => cells.is_some_and(|cells| cells.count() == 0),
        };
        if (is_any_given || is_foreign) && !partner_is_given {
            meanings.release(field);
        }
    }
    // Given for one axis, a column of pairs has that axis first.
    let paired = every.into_iter().find(|&field| {
        meanings.is_given(field) && meanings.cells(table, field).is_some_and(holds_positions)
    });
    if let Some(column) = paired.and_then(|field| meanings.column(field)) {
        every.into_iter().for_each(|field| meanings.release(field));
        meanings.take(Field::Position, column);
    }
    let is_needed = costs == CostsFrom::Places;
    for axes in [GLOBE, PLANE] {
        let is_begun = axes.iter().any(|&axis| meanings.is_given(axis));
        if !are_chosen(meanings) && (is_begun || !is_any_given) {
            let guesses = axes.map(|axis| {
                meanings.guess(table, axis, |cells| {
                    degrees(first(cells)).is_some() || is_number(first(cells))
                })
            });
            guesses.into_iter().filter(|_| is_needed).collect::<Result<(), _>>()?;
        }
    }
    if !are_chosen(meanings) && !is_any_given {
        choose_by_content(table, meanings);
    }
    if has(meanings, GLOBE) && has(meanings, PLANE) && is_needed && !are_the_same(table, meanings) {
        return Err(Cause::TwoCoordinatePairs.into());
    }
    let kept: &[Field] = match (has(meanings, GLOBE), has(meanings, PLANE)) {
        _ if paired.is_some() => &[Field::Position],
        (true, _) => &GLOBE,
        (_, true) => &[Field::X, Field::Y, Field::Z],
        _ => &[Field::Position],
    };
    for field in every.into_iter().chain([Field::Z]).filter(|field| !kept.contains(field)) {
        meanings.release(field);
    }
    if is_needed && !are_chosen(meanings) {
        return Err(Cause::NoCoordinates(listed(table)).into());
    } else if !kept.contains(&Field::Z) && meanings.is_given(Field::Z) {
        return Err(Cause::Conflict("z goes only with x and y in columns of their own").into());
    } else if is_needed && kept.contains(&Field::Z) {
        choose_height(table, meanings)?;
    }
    Ok(())
}

/// Whether x and y only repeat longitude and latitude, as in an export from QGIS.
fn are_the_same(table: &Table, meanings: &Meanings) -> bool {
    let value = |field, row| Some(degrees(meanings.cells(table, field)?.get(row))?.0);
    let is_same = |row| {
        [(Field::X, Field::Longitude), (Field::Y, Field::Latitude)].into_iter().all(|(a, b)| {
            value(a, row).zip(value(b, row)).is_some_and(|(a, b)| (a - b).abs() < 1e-3)
        })
    };
    (0..table.rows()).all(is_same)
}

fn choose_height(table: &Table, meanings: &mut Meanings) -> Result<(), Fault> {
    meanings.guess(table, Field::Z, |cells| is_number(first(cells)))?;
    if meanings.cells(table, Field::Z).is_some_and(|cells| cells.count() == 0) {
        meanings.release(Field::Z);
    }
    let may_be_z = |&column: &usize| {
        mentions(
            &table.headings[column],
            &["height", "elevation", "elev", "altitude", "alt", "depth"],
        ) && table.columns[column].holds_only(is_number)
    };
    meanings.ask(table, Field::Z, &Vec::from_iter(meanings.spare().filter(may_be_z)));
    Ok(())
}

/// Where no heading tells: a column of positions, two with their hemispheres, or a bare table.
fn choose_by_content(table: &Table, meanings: &mut Meanings) {
    let cell = |column: usize| first(&table.columns[column]);
    for column in meanings.spare() {
        // An address or a date may have two numbers too, but not with fractions.
        let is_clear = meanings.heading(column).field == Some(Field::Position)
            || position(cell(column)).is_some_and(|place| {
                place.first.is_some()
                    || cell(column).starts_with(['(', '['])
                    || place.values[..2].iter().all(|value| value.fract() != 0.0)
            });
        if is_clear && holds_positions(&table.columns[column]) {
            return meanings.take(Field::Position, column);
        } else if let Some((value, Some(axis))) = degrees(cell(column))
            && (value.fract() != 0.0 || cell(column).contains('°'))
        {
            meanings.take(axis, column);
        }
    }
    let bare = meanings.spare().filter(|&column| table.headings[column].is_empty());
    let numeric: Vec<usize> = bare.filter(|&column| is_number(cell(column))).collect();
    if are_chosen(meanings) || table.header.is_some() {
        return;
    }
    // Whole numbers that count the rows, with others that recur, are as likely a list of pairs.
    let is_index = |index: usize, next: usize| {
        let least = id(cell(index)).unwrap_or(0);
        let recurs = |cell: &str| {
            id(cell).is_some_and(|id| (least..=least + table.rows() as u64).contains(&id))
        };
        is_count(table.columns[index].values())
            && !(table.rows() > 3 && table.columns[next].holds_only(recurs))
    };
    let fields: &[Field] = match numeric[..] {
        [_, _] => &PLANE,
        [_, _, _] if table.is_array => &[Field::X, Field::Y, Field::Z],
        [index, next, _] if is_index(index, next) => &[Field::Id, Field::X, Field::Y],
        _ => &[],
    };
    let has_names = meanings
        .spare()
        .any(|column| !numeric.contains(&column) && table.columns[column].count() > 0);
    for (&field, column) in
        fields.iter().zip(numeric).filter(|&(&field, _)| field != Field::Id || !has_names)
    {
        meanings.take(field, column);
    }
}

/// The stops' places. Beside a table of costs they may have gaps, and then there are none.
pub(super) fn read(
    table: &Table,
    meanings: &Meanings,
    costs: CostsFrom,
    options: &ProblemOptions,
    numbers: &mut Numbers,
) -> Result<Places, Fault> {
    let is_paired = meanings.column(Field::Position).is_some();
    let fields: &[Field] = match has(meanings, GLOBE) {
        _ if is_paired => &[Field::Position],
        true => &GLOBE,
        false if has(meanings, PLANE) => &[Field::X, Field::Y, Field::Z],
        false => return Ok(None),
    };
    let columns: Vec<(Field, usize)> =
        fields.iter().filter_map(|&field| Some((field, meanings.column(field)?))).collect();
    let (mut points, mut has_gaps) = (vec![[0.0; 3]; table.rows()], false);
    for (row, point) in points.iter_mut().enumerate() {
        for (axis, &(field, column)) in columns.iter().enumerate() {
            let cell = table.columns[column].get(row);
            match coordinate(cell, field, numbers, table.offsets[row]) {
                Ok(values) if is_paired => *point = values,
                Ok(values) => point[axis] = values[0],
                Err(_) if costs != CostsFrom::Places && is_missing(cell) => has_gaps = true,
                Err(_) if table.is_map && cell.is_empty() => {
                    let name =
                        Some(names::of_row(table, meanings, row)).filter(|name| !name.is_empty());
                    let name = name.map_or(format!("feature {}", row + 1), |name| {
                        format!("{:?}", excerpt(name))
                    });
                    return Err(Fault::at(table.offsets[row], Cause::NoGeometry(name)));
                }
                Err(cause) => return Err(table.fault(row, column, *cause)),
            }
        }
    }
    if has_gaps {
        return Ok(None);
    }
    let first_axis = if is_paired { first_axis(table, meanings, &points) } else { columns[0].0 };
    let is_stated = [Field::X, Field::Y]
        .iter()
        .any(|&axis| meanings.is_given(axis) || table.fixed[axis].is_some())
        || meanings.unit(Field::X).is_some()
        || options.unit.is_some();
    let first_axis = match first_axis {
        Field::X if !is_stated && columns.len() < 3 => match costs {
            // The costs come from elsewhere, so a wrong guess cannot change them.
            CostsFrom::Table(_) if seem_degrees(&points) => Field::Longitude,
            CostsFrom::Places if seems_globe(&points, table.headings[columns[0].1].is_empty()) => {
                return Err(question(table, &columns).into());
            }
            _ => Field::X,
        },
        axis => axis,
    };
    if first_axis == Field::X {
        return Ok(Some((Metric::Euclidean, points)));
    }
    for (row, point) in points.iter_mut().enumerate() {
        *point = if first_axis == Field::Longitude {
            [point[1], point[0], 0.0]
        } else {
            [point[0], point[1], 0.0]
        };
        if point[0].abs() > 90.0 {
            return Err(table.fault(row, columns[0].1, Cause::Latitude(point[0])));
        } else if point[1].abs() > 360.0 {
            return Err(table.expected(row, columns[columns.len() - 1].1, "degrees, up to 360"));
        }
    }
    Ok(Some((Metric::Haversine, points)))
}

/// Whether x and y seem to be degrees, in either order. Without headings, a continent's do too.
fn seems_globe(points: &[Point], is_bare: bool) -> bool {
    const SAMPLED: usize = 1000;
    let sample = &points[..points.len().min(SAMPLED)];
    let swapped: Vec<Point> = sample.iter().map(|&[a, b, _]| [b, a, 0.0]).collect();
    let seem = |points: &[Point]| seem_degrees(points) || (is_bare && may_be_degrees(points));
    sample.len() > 2 && (seem(sample) || seem(&swapped))
}

fn question(table: &Table, columns: &[(Field, usize)]) -> Cause {
    let (x, y) = (columns[0].1, columns[columns.len() - 1].1);
    // Maps put longitude into x, but people who write no headings put latitude first.
    let axes = if table.headings[x].is_empty() && !table.is_array {
        GLOBE
    } else {
        [Field::Longitude, Field::Latitude]
    };
    let globe = match x == y {
        true => table.flag(axes[0], x),
        false => format!("{} {}", table.flag(axes[0], x), table.flag(axes[1], y)),
    };
    Cause::SeemDegrees { globe, plane: table.flag(Field::X, x) }
}

/// The one value of a cell, or all if it is a position.
#[inline]
fn coordinate(
    cell: &str,
    field: Field,
    numbers: &mut Numbers,
    offset: usize,
) -> Result<Point, Box<Cause>> {
    let expected = |expected| Box::new(Cause::Expected { expected, found: excerpt(cell) });
    let is_sound = |value: &f64| value.abs() <= MAX_MAGNITUDE;
    let value = match field {
        Field::Position => {
            let place = position(cell).ok_or_else(|| expected("two coordinates, or a POINT"))?;
            let [a, b, height] = place.values;
            // Whichever way the letters have them, the column is then read in one order.
            return Ok(if place.first == Some(Field::Latitude) {
                [b, a, height]
            } else {
                place.values
            });
        }
        Field::Latitude | Field::Longitude => {
            match numbers.parse(cell, Quantity::Angle, offset).filter(is_sound) {
                Some(value) => value,
                None => match degrees(cell).ok_or_else(|| expected("degrees"))? {
                    (_, Some(axis)) if axis != field => {
                        return Err(Box::new(Cause::OtherAxis(excerpt(cell))));
                    }
                    (value, _) => value,
                },
            }
        }
        _ => numbers
            .parse(cell, Quantity::Coordinate, offset)
            .filter(is_sound)
            .ok_or_else(|| expected("a number"))?,
    };
    // Adding 0 turns -0 into 0.
    Ok([value + 0.0, 0.0, 0.0])
}

/// What comes first in a column of positions: by the flag, the cells, the heading, or else custom.
fn first_axis(table: &Table, meanings: &Meanings, points: &[Point]) -> Field {
    let column = meanings.column(Field::Position).unwrap_or(0);
    let given = [Field::X, Field::Latitude, Field::Longitude]
        .into_iter()
        .find(|&axis| meanings.choice(axis) == Choice::Given(column));
    let (heading, cell) = (words(&table.headings[column]).concat(), first(&table.columns[column]));
    let is_beyond_degrees =
        points.iter().any(|[a, b, _]| a.abs().max(b.abs()) > 360.0 || a.abs().min(b.abs()) > 90.0);
    let is_whole = points.iter().all(|[a, b, _]| a.fract() == 0.0 && b.fract() == 0.0);
    let by_heading = match (heading.find("lat"), heading.find("lon").or(heading.find("lng"))) {
        (Some(lat), Some(lon)) => Some(if lat < lon { Field::Latitude } else { Field::Longitude }),
        _ => heading.contains("xy").then_some(Field::X),
    };
    match position(cell).and_then(|place| place.first) {
        _ if given == Some(Field::X) => Field::X,
        Some(_) if cell.ends_with(')') && given.is_none() && (is_beyond_degrees || is_whole) => {
            Field::X
        }
        Some(_) if cell.ends_with(')') => given.unwrap_or(Field::Longitude),
        Some(_) => Field::Longitude,
        None => given.or(by_heading).unwrap_or(match cell.starts_with('[') {
            _ if is_beyond_degrees || is_whole => Field::X,
            true => Field::Longitude,
            false => Field::Latitude,
        }),
    }
}
