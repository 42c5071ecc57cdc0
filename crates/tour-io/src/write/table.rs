//! Answers as CSV, for spreadsheets.

use std::io::{self, Write};

use serde::Serialize;
use tour_model::{LeftOut, Problem};

use super::json::Number;
use super::text::spreadsheet_cell;
use super::{Answer, Visit};

/// Writes a row for each visit, and then one without an order for each stop left out.
pub(super) fn write(answer: &Answer<'_>, out: &mut impl Write) -> io::Result<()> {
    let (problem, budget) = (answer.problem(), answer.problem().budget());
    // Without a byte-order mark, Excel reads UTF-8 as a local code page.
    if !(0..problem.size()).all(|stop| problem.names().get(stop).is_ascii()) {
        write!(out, "\u{feff}")?;
    }
    let mut header = vec!["order", "name"];
    header.extend(coordinates(problem, 0).map(|(names, _)| names).into_iter().flatten());
    header.extend(["leg", "arrival", "service", "total_length", "total_service"]);
    if budget.is_some() {
        header.extend(["prize", "total_prize", "budget_left", "reason", "detour"]);
    }
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(header)?;

    let mut row = |stop: usize, visit: Option<Visit>, left_out: Option<&LeftOut>| {
        let name = problem.names().get(stop);
        let place = coordinates(problem, stop).map(|(_, values)| values.map(Number));
        let running = |total: fn(Visit) -> f64| visit.map(total).map(Number);
        let always = (
            running(|visit| visit.leg),
            running(|visit| visit.arrival),
            Number(visit.map_or(problem.service(stop), |visit| visit.service)),
            running(|visit| visit.total_length),
            running(|visit| visit.total_service),
        );
        let budgeted = budget.map(|budget| {
            (
                Number(visit.map_or(problem.prize(stop), |visit| visit.prize)),
                running(|visit| visit.total_prize),
                visit.map(|visit| Number((budget - visit.departure()).max(0.0))),
                left_out.map(|stop| stop.reason.name()),
                left_out.and_then(|stop| stop.detour).map(Number),
            )
        });
        // As slices, the groups that a problem lacks take no columns.
        let order = visit.map(|visit| visit.order);
        table.serialize((
            order,
            spreadsheet_cell(&name),
            place.as_slice(),
            always,
            budgeted.as_slice(),
        ))
    };
    answer.visits().try_for_each(|visit| row(visit.stop, Some(visit), None))?;
    answer.left_out().iter().try_for_each(|stop| row(stop.stop, None, Some(stop)))?;
    table.flush()
}

fn coordinates(problem: &Problem, stop: usize) -> Option<([&'static str; 2], [f64; 2])> {
    let (metric, points) = problem.positions()?;
    let planar = (["x", "y"], [points[stop][0], points[stop][1]]);
    Some(metric.degrees(points[stop]).map_or(planar, |degrees| (["lat", "lon"], degrees)))
}

/// Writes a row of totals for each of the answers for several budgets.
///
/// # Errors
/// If `out` fails.
pub fn write_budget_table(answers: &[Answer<'_>], out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row {
        budget: Option<Number>,
        status: &'static str,
        prize: Option<Number>,
        bound: Option<Number>,
        stops: Option<usize>,
        length: Option<Number>,
        service: Option<Number>,
        budget_left: Option<Number>,
    }
    let mut table = csv::Writer::from_writer(out);
    for answer in answers {
        let report = answer.report();
        table.serialize(Row {
            budget: answer.problem().budget().map(Number),
            status: answer.status().name(),
            prize: report.and_then(|report| report.prize).map(Number),
            bound: answer.provenance().and_then(|run| run.bound).map(Number),
            stops: answer.route().map(<[usize]>::len),
            length: report.map(|report| Number(report.length)),
            service: report.map(|report| Number(report.service)),
            budget_left: answer.budget_left().map(Number),
        })?;
    }
    table.flush()
}
