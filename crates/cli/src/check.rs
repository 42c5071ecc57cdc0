//! `tourlab check`: measures a route, and says what it breaks.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use tourlab::io::read_route;
use tourlab::io::write::write_report;
use tourlab::model::Report;
use tourlab::{Problem, check};

use crate::problem_args::ProblemArgs;
use crate::terminal::{self, BAD, GOOD, field};
use crate::{exit_status, summary};

const MOST_FAULTS: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if the route is valid, 1 if not, 2 for bad input or usage.")]
pub struct CheckArgs {
    /// Print the findings as JSON instead of a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    /// A .tour, .csv, .json, .geojson or .gpx route, or a list of the stops' names
    route: PathBuf,
}

pub fn run(arguments: &CheckArgs) -> anyhow::Result<ExitCode> {
    ensure!(arguments.problem.budgets.len() <= 1, "check takes one --budget");
    let problem = arguments.problem.load(Some(&arguments.route))?;
    let route = read_route(&arguments.route, &problem)?;
    let report = check(&problem, &route);
    match arguments.json {
        true => terminal::print_data(|out| write_report(&report, out)),
        false => terminal::print(&findings(&problem, &route, &report)),
    }?;
    Ok(exit_status(report.is_valid()))
}

fn findings(problem: &Problem, route: &[usize], report: &Report) -> String {
    let (style, verdict) = if report.is_valid() { (GOOD, "valid") } else { (BAD, "not valid") };
    let mut text = summary::heading(problem, &summary::extent(problem, Some(route)));
    text += &field("route", format_args!("{style}{verdict}{style:#}"));
    text += &summary::totals(problem, report);
    text.extend(report.faults.iter().take(MOST_FAULTS).map(|fault| field("fault", fault)));
    if let Some(others @ 1..) = report.faults.len().checked_sub(MOST_FAULTS) {
        text += &field("", format_args!("and {others} more, which --json lists"));
    }
    text
}
