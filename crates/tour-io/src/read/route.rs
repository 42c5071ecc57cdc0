//! Reading a route: every kind that [`write`](crate::write) writes as data, and plain lists.

use std::path::Path;

use tour_model::{MAX_STOPS, Names, Problem, ProblemError};

use super::error::{Cause, Fault, ReadError};
use super::field::Field;
use super::geojson;
use super::header::Header;
use super::json::Json;
use super::sheet::{Sample, Sheet, first_best, trim};
use super::source::{Family, Source};
use super::stops::Record;
use crate::write::text::spreadsheet_cell;

/// Reads a route of a problem from a file, or from standard input if the path is `-`.
///
/// # Errors
/// As for [`parse_route`].
pub fn read_route(path: impl AsRef<Path>, problem: &Problem) -> Result<Vec<usize>, ReadError> {
    parse_route(&Source::open(path)?, problem)
}

/// Reads a route in the form that [`check`](tour_model::check) takes, without checking it.
///
/// If the problem's routes are closed, a final return to the first stop is dropped, and a TSPLIB
/// tour, being a cycle, is turned to begin at the start.
///
/// # Errors
/// If the input is malformed, holds no route or several, or names a stop that the problem lacks.
pub fn parse_route(source: &Source, problem: &Problem) -> Result<Vec<usize>, ReadError> {
    source.read(|family, text| {
        let mut visits = Visits { names: problem.names(), list: Vec::new() };
        match family {
            Family::Tsplib => return Ok(tsplib_parse::parse_tour(text, problem)?),
            Family::Json => from_json(Json::root(text), &mut visits)?,
            Family::Xml => from_gpx(text, &mut visits)?,
            Family::Table => from_table(text, &mut visits)?,
        }
        let mut route = visits.route()?;
        if problem.is_closed() && route.len() > 1 && route.first() == route.last() {
            route.pop();
        }
        Ok(route)
    })
}

struct Visit {
    stop: usize,
    order: Option<f64>,
    offset: usize,
}

/// The stops that a file lists, in its own order.
struct Visits<'a> {
    names: &'a Names,
    list: Vec<Visit>,
}

impl Visits<'_> {
    fn push(&mut self, name: &str, order: Option<f64>, offset: usize) -> Result<(), Fault> {
        if self.list.len() > MAX_STOPS {
            return Err(Fault::at(offset, ProblemError::TooManyStops));
        }
        let stop = self.names.find(name).map_err(|unknown| Fault::at(offset, unknown))?;
        self.list.push(Visit { stop, order, offset });
        Ok(())
    }

    /// Adds a record's stop, unless its order is blank, which marks a stop left out.
    fn push_record(&mut self, record: &Record, name: &str) -> Result<(), Fault> {
        let order = match record.cells[Field::Order].as_deref() {
            None => None,
            Some("") => return Ok(()),
            Some(order) => {
                let order = order.parse().ok().filter(|order: &f64| order.is_finite());
                Some(order.ok_or_else(|| record.expected(Field::Order, "a number"))?)
            }
        };
        self.push(name, order, record.offset)
    }

    /// The stops by their `order`, if any has one, and else as listed.
    fn route(mut self) -> Result<Vec<usize>, Fault> {
        if self.list.iter().any(|visit| visit.order.is_some()) {
            self.list.retain(|visit| visit.order.is_some());
            self.list.sort_by(|a, b| a.order.unwrap_or(0.0).total_cmp(&b.order.unwrap_or(0.0)));
            if let Some([_, tie]) = self.list.array_windows().find(|[a, b]| a.order == b.order) {
                let order = format!("the order {}", tie.order.unwrap_or(0.0));
                return Err(Fault::at(tie.offset, Cause::Repeated(order)));
            }
        }
        Ok(self.list.iter().map(|visit| visit.stop).collect())
    }
}

fn from_json(root: Json, visits: &mut Visits) -> Result<(), Fault> {
    const ROUTES: &str = "an array of names, an object with \"route\", or GeoJSON points";
    let mut add = |record: &Record| visits.push_record(record, record.name());
    if root.is_array() {
        // One result for each budget is an array too.
        let mut results = Vec::new();
        root.each_item(|item| {
            let [route] = if item.is_object() { item.members(["route"])? } else { [None] };
            results.extend(route.map(|_| item));
            if results.is_empty() { add(&item.record()?) } else { Ok(()) }
        })?;
        return match results[..] {
            [] => Ok(()),
            [result] => from_json(result, visits),
            _ => Err(Cause::RouteCount(results.len()).into()),
        };
    }
    match root.members(["route", "features"])? {
        [Some(route), _] if route.raw == "null" => Err(Cause::RouteCount(0).into()),
        [Some(route), _] => route.each_item(|stop| add(&stop.record()?)),
        [None, Some(features)] => features.each_item(|feature| {
            geojson::each_point(feature, &mut |record, _| add(record)).map(drop)
        }),
        [None, None] => Err(Cause::Unrecognised(ROUTES).into()),
    }
}

fn from_gpx(text: &str, visits: &mut Visits) -> Result<(), Fault> {
    let document = roxmltree::Document::parse(text)
        .map_err(|error| Cause::Syntax { format: "GPX", reason: error.to_string() })?;
    let is = |tag| move |node: &roxmltree::Node| node.tag_name().name() == tag;
    let routes: Vec<_> = document.root_element().children().filter(is("rte")).collect();
    let [route] = routes[..] else { return Err(Cause::RouteCount(routes.len()).into()) };
    route.children().filter(is("rtept")).try_for_each(|point| {
        let offset = point.range().start;
        let name = point.children().find(is("name")).and_then(|name| name.text());
        let name = name.ok_or_else(|| Fault::expected(offset, "a <name> in the <rtept>", ""))?;
        visits.push(trim(name), None, offset)
    })
}

fn from_table(text: &str, visits: &mut Visits) -> Result<(), Fault> {
    let (samples, names) = (Sample::all(text), visits.names);
    let is_stop = |cell: &str| names.position(cell).is_some();
    let header = Header::find(&samples).filter(|header| header.has_names());
    if let Some(header) = header.filter(|h| h.has(Field::Order) || !h.row.filled().all(is_stop)) {
        return header.each_record(&Sheet::new(text, header.separator)?, |_, record| {
            let name = unguarded(record.name()).filter(|name| is_stop(name));
            visits.push_record(record, name.unwrap_or(record.name()))
        });
    }
    // Without a header: a name on each line, or names between separators.
    let lines = || text.split(['\n', '\r']).map(trim).filter(|line| !line.is_empty());
    if lines().next().is_some_and(is_stop) {
        let offset = |line| super::source::offset_in(text, line);
        return lines().try_for_each(|line| visits.push(line, None, offset(line)));
    }
    let stops_in = |sample: &&Sample| {
        sample.rows.iter().map(|row| row.filled().filter(|cell| is_stop(cell)).count()).sum()
    };
    let separator = first_best(samples.iter(), stops_in).map_or(b',', |sample| sample.separator);
    let sheet = Sheet::new(text, separator)?;
    let mut rows = sheet.rows_from(0);
    while let Some(row) = rows.next() {
        row.filled().try_for_each(|name| visits.push(name, None, row.offset))?;
    }
    Ok(())
}

/// A name without the apostrophe that keeps a spreadsheet from running it as a formula.
fn unguarded(name: &str) -> Option<&str> {
    name.strip_prefix('\'').filter(|rest| spreadsheet_cell(rest) == name)
}
