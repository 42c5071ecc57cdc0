//! Answers for map apps: GeoJSON and GPX.

use std::io::{self, Write};

use serde::Serialize;
use tour_model::{Metric, Point, Problem};

use super::json::{Entry, Number};
use super::text::{Xml, rounded};
use super::{Answer, Visit, WriteError};

/// Longitude and then latitude, as GeoJSON has them.
type Position = [f64; 2];

/// The places of stops that lie on the globe.
pub(super) struct Globe<'a> {
    metric: Metric,
    points: &'a [Point],
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<P> {
    properties: P,
    geometry: Geometry,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point(Position),
    LineString(Vec<Position>),
    MultiLineString(Vec<Vec<Position>>),
}

#[derive(Serialize)]
struct Totals<'a> {
    name: &'a str,
    status: &'static str,
    length: Option<Number>,
    service: Option<Number>,
    prize: Option<Number>,
}

impl<'a> Globe<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self, WriteError> {
        let (metric, points) = problem.positions().ok_or(WriteError::NoDegrees)?;
        // TSPLIB's GEO puts no bounds on its coordinates.
        let is_on_globe = |&point| metric.degrees(point).is_some_and(|[lat, _]| lat.abs() <= 90.0);
        points
            .iter()
            .all(is_on_globe)
            .then_some(Self { metric, points })
            .ok_or(WriteError::NoDegrees)
    }

    /// Both formats want longitudes from -180 up to, and not including, 180.
    fn position(&self, stop: usize) -> Position {
        let [lat, lon] = self.metric.degrees(self.points[stop]).expect("every stop has degrees");
        let is_usual = (-180.0..180.0).contains(&lon);
        [if is_usual { lon } else { (lon + 180.0).rem_euclid(360.0) - 180.0 }, lat]
    }

    /// Writes a point for each stop, visited ones first, and the route as a line.
    pub fn write_geojson(&self, answer: &Answer<'_>, out: &mut impl Write) -> io::Result<()> {
        let (problem, report) = (answer.problem(), answer.report());
        let visited = first_visits(answer).map(|visit| (visit.stop, Entry::Visit(problem, visit)));
        let others = answer.left_out().iter().map(|&out| (out.stop, Entry::LeftOut(problem, out)));
        write!(out, r#"{{"type":"FeatureCollection","features":["#)?;
        for (at, (stop, properties)) in visited.chain(others).enumerate() {
            out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
            let geometry = Geometry::Point(self.position(stop));
            serde_json::to_writer(&mut *out, &Feature { properties, geometry })?;
        }
        if let Some(geometry) = line(answer.visits().map(|visit| self.position(visit.stop))) {
            let properties = Totals {
                name: problem.title(),
                status: answer.status().name(),
                length: report.map(|report| Number(report.length)),
                service: report.map(|report| Number(report.service)),
                prize: report.and_then(|report| report.prize).map(Number),
            };
            out.write_all(b",\n")?;
            serde_json::to_writer(&mut *out, &Feature { properties, geometry })?;
        }
        writeln!(out, "\n]}}")
    }

    /// Writes the stops twice, since some apps pin only waypoints and others follow only routes.
    pub fn write_gpx(&self, answer: &Answer<'_>, out: &mut impl Write) -> io::Result<()> {
        let problem = answer.problem();
        let point = |tag: &str, visit: Visit, note: &str, out: &mut dyn Write| {
            let ([lon, lat], name) = (self.position(visit.stop), problem.names().get(visit.stop));
            let name = Xml(&name);
            writeln!(out, r#"<{tag} lat="{lat}" lon="{lon}"><name>{name}</name>{note}</{tag}>"#)
        };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<gpx version="1.1" creator="tourlab" xmlns="http://www.topografix.com/GPX/1/1">"#
        )?;
        for visit in first_visits(answer) {
            let note = format!("<desc>stop {}, at {}</desc>", visit.order, rounded(visit.arrival));
            point("wpt", visit, &note, out)?;
        }
        writeln!(
            out,
            "<rte><name>{}</name><desc>{}</desc>",
            Xml(problem.title()),
            answer.headline()
        )?;
        answer.visits().try_for_each(|visit| point("rtept", visit, "", out))?;
        writeln!(out, "</rte>\n</gpx>")
    }
}

/// The visits without the return to the start.
fn first_visits<'a>(answer: &Answer<'a>) -> impl Iterator<Item = Visit> + 'a {
    answer.visits().take(answer.route().map_or(0, <[usize]>::len))
}

/// A line through two positions or more, cut where it crosses the antimeridian, as RFC 7946 asks.
fn line(mut positions: impl Iterator<Item = Position>) -> Option<Geometry> {
    let (mut parts, mut part) = (Vec::new(), vec![positions.next()?]);
    for [lon, lat] in positions {
        let [last_lon, last_lat] = part[part.len() - 1];
        if (lon - last_lon).abs() > 180.0 {
            let edge = 180_f64.copysign(last_lon);
            let fraction = (edge - last_lon) / (lon + 2.0 * edge - last_lon);
            let crossing = last_lat + fraction * (lat - last_lat);
            part.push([edge, crossing]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, crossing]]));
        }
        part.push([lon, lat]);
    }
    if parts.is_empty() {
        return (part.len() > 1).then_some(Geometry::LineString(part));
    }
    parts.push(part);
    Some(Geometry::MultiLineString(parts))
}
