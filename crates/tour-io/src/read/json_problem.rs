//! Problems in JSON: stops, a matrix, both, a road router's table, or GeoJSON.

use tour_model::{MAX_MAGNITUDE, MAX_MATRIX_STOPS, MAX_STOPS};
use tour_model::{Matrix, Point, ProblemBuilder, ProblemError};
use tsplib_parse::excerpt;

use super::cost_table::{A_COST, CostTable, cost};
use super::error::{Cause, Fault};
use super::field::Field;
use super::geojson;
use super::json::{Json, Object};
use super::number::Numbers;
use super::stops::{Record, StopList, Stops};

const SHAPES: &str = "an array of stops or of rows, or an object with \"stops\", \"matrix\", \
                      \"durations\", \"distances\" or GeoJSON's \"features\"";

/// What a document holds.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub stops: Option<StopList>,
    pub table: Option<CostTable>,
    pub terms: Terms<'a>,
}

/// What a document says about the problem as a whole.
#[derive(Default)]
pub(super) struct Terms<'a> {
    title: Option<Json<'a>>,
    budget: Option<Json<'a>>,
    start: Option<Json<'a>>,
    end: Option<Json<'a>>,
}

pub(super) fn read(text: &str) -> Result<Parts<'_>, Fault> {
    let root = Json::root(text);
    if root.is_array_of('[') {
        return Ok(Parts { table: Some(matrix(root)?), ..Parts::default() });
    } else if root.is_array() {
        return Ok(Parts { stops: Some(stop_list(root)?), ..Parts::default() });
    }
    let mut object = root.object()?;
    let table = table(&mut object)?;
    let terms = Terms {
        title: object.take_given(&["name", "title"])?,
        budget: object.take_given(&["budget"])?,
        start: object.take(&["start", "depot"])?,
        end: object.take(&["end"])?,
    };
    geojson::expect_degrees(object.take(&["crs"])?)?;
    let is_geometry = |kind: Json| ["Feature", "Point", "MultiPoint"].contains(&&*kind.text());
    let stops = if let Some(list) = object.take_given(&["stops", "names"])? {
        let mut stops = stop_list(list)?;
        let ignored = object.keys().into_iter().take(10);
        stops.warnings.extend(ignored.map(|key| format!("the key {:?} is ignored", excerpt(key))));
        Some(stops)
    } else if let Some(features) = object.take(&["features"])? {
        Some(points(features)?)
    } else if object.take(&["type"])?.is_some_and(is_geometry) {
        Some(points(root)?)
    } else {
        None
    };
    let is_column = |(key, value): &&(String, Json)| value.is_array() && Field::of(key).is_some();
    if let Some((key, column)) = object.0.iter().find(is_column) {
        return Err(column.error(Cause::Column(excerpt(key))));
    }
    if stops.is_none() && table.is_none() {
        let failure = object.take(&["code"])?.map(|code| Cause::RouterFailed(excerpt(code.raw)));
        return Err(failure.unwrap_or(Cause::Unrecognised(SHAPES)).into());
    }
    Ok(Parts { stops, table, terms })
}

/// The first of the tables that an object has, in order of preference.
fn table(object: &mut Object) -> Result<Option<CostTable>, Fault> {
    let mut tables = Vec::new();
    for key in ["matrix", "durations", "times", "distances"] {
        tables.extend(object.take_given(&[key])?.map(|rows| (key, rows)));
    }
    let Some(&(key, rows)) = tables.first() else { return Ok(None) };
    let mut table = matrix(rows)?;
    let (sources, destinations) = (object.take(&["sources"])?, object.take(&["destinations"])?);
    table.places = router_places(sources, destinations, table.matrix.size())?;
    if tables.len() > 1 {
        table.warnings.push(format!("there are several tables; the costs are {key:?}"));
    }
    Ok(Some(table))
}

impl Terms<'_> {
    pub fn apply(self, mut builder: ProblemBuilder) -> Result<ProblemBuilder, Fault> {
        if let Some(title) = self.title {
            if title.is_array() {
                return Err(title.error(Cause::Column("name".to_owned())));
            }
            builder = builder.title(title.text());
        }
        if let Some(budget) = self.budget {
            let value = budget.text().parse().ok().filter(|v| (0.0..=MAX_MAGNITUDE).contains(v));
            let fault = || budget.expected("a number from 0 to 1e100").in_column("budget");
            builder = builder.budget(Some(value.ok_or_else(fault)?));
        }
        let names = builder.stop_names().clone();
        let stop = |name: Json| match name.raw {
            "null" => Ok(None),
            _ => names.find(&name.text()).map(Some).map_err(|unknown| name.error(unknown)),
        };
        if let Some(start) = self.start.map(stop).transpose()? {
            builder = builder.start(start).end(start);
        }
        if let Some(end) = self.end.map(stop).transpose()? {
            builder = builder.end(end);
        }
        Ok(builder)
    }
}

/// Adds a stop. The first one's keys stand for all in the warnings.
fn push(stops: &mut Stops, record: &Record, fields: Option<Json>) -> Result<(), Fault> {
    if let Some(fields) = fields.filter(|fields| stops.size() == 0 && fields.is_object()) {
        stops.note_headings(&fields.object()?.keys());
    }
    stops.push(record, &mut Numbers::strict())
}

/// Refuses too long a list before memory is spent on it. Its braces show whether it may be one.
fn expect_within_limit(list: Json) -> Result<(), Fault> {
    if !list.is_array() || list.raw.bytes().filter(|&byte| byte == b'{').count() <= MAX_STOPS {
        return Ok(());
    }
    let mut room = 0..MAX_STOPS;
    list.each_item(|item| {
        room.next().map(drop).ok_or_else(|| item.error(ProblemError::TooManyStops))
    })
}

fn stop_list(list: Json) -> Result<StopList, Fault> {
    expect_within_limit(list)?;
    let mut stops = Stops::new(list.document);
    list.each_item(|stop| push(&mut stops, &stop.record()?, Some(stop)))?;
    stops.finish()
}

/// The stops of an array of features, or of one.
fn points(features: Json) -> Result<StopList, Fault> {
    expect_within_limit(features)?;
    let (mut stops, mut others) = (Stops::new(features.document), 0);
    let mut add = |feature| {
        let visit = &mut |record: &Record, properties| push(&mut stops, record, properties);
        others += usize::from(!geojson::each_point(feature, visit)?);
        Ok(())
    };
    if features.is_array() { features.each_item(add) } else { add(features) }?;
    if others > 0 {
        stops.warnings.push(format!("only points are stops; lines and areas left out: {others}"));
    }
    stops.finish()
}

fn matrix(rows: Json) -> Result<CostTable, Fault> {
    let (mut cells, mut count, mut width) = (Vec::new(), 0, 0);
    let numbers = &mut Numbers::strict();
    rows.each_item(|row| {
        let mut column = 0;
        row.each_cell(|cell| {
            let value = if column == count { 0.0 } else { cost(&cell.text(), numbers, 0) };
            column += 1;
            if value.is_nan() {
                return Err(cell
                    .expected(A_COST)
                    .in_column(format!("{column} of row {}", count + 1)));
            } else if column > MAX_MATRIX_STOPS {
                return Err(cell.error(ProblemError::MatrixTooLarge));
            }
            // Rows past the square are only counted.
            cells.extend((count == 0 || count < width).then_some(value));
            Ok(())
        })?;
        if count == 0 {
            width = column;
        } else if column != width {
            return Err(row.error(Cause::MatrixRow {
                row: count + 1,
                expected: width,
                found: column,
            }));
        }
        count += 1;
        Ok(())
    })?;
    if count != width {
        return Err(rows.error(Cause::NotSquare { rows: count, columns: width }));
    }
    Ok(CostTable::new(Matrix::new(count, cells)?, None))
}

/// Where a router snapped its sources to, if it says so for each row.
fn router_places(
    sources: Option<Json>,
    destinations: Option<Json>,
    size: usize,
) -> Result<Option<Vec<Point>>, Fault> {
    let [from, to] = [sources, destinations].map(|list| list.and_then(locations));
    match (from, to, destinations) {
        (Some(from), Some(to), Some(list)) if from != to => Err(list.error(Cause::UnequalEnds)),
        (from, ..) => Ok(from.filter(|places| places.len() == size)),
    }
}

/// Routers differ in what they say of a waypoint, so what cannot be read is passed over.
fn locations(waypoints: Json) -> Option<Vec<Point>> {
    let mut places = Vec::new();
    let walk = waypoints.each_item(|waypoint| {
        let [location] = waypoint.members(["location"])?;
        let mut record = Record::default();
        geojson::locate(&mut record, location.unwrap_or(waypoint))?;
        let degrees = |field| record.number(field, &mut Numbers::strict());
        places.push([degrees(Field::Latitude)?, degrees(Field::Longitude)?, 0.0]);
        Ok(())
    });
    walk.ok().map(|()| places)
}
