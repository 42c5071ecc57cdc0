//! All that depends on the clock: Tables VI and VII, Figures 3 and 4, and the claims on time.

use anyhow::{Context, Result};
use bench_harness::plot::{Chart, Figure};
use bench_harness::stats::{Bootstrap, group_by, mean, median};
use bench_harness::{Cell, Table};

use super::claims;
use super::factors::Factor::{self, Epsilon, Instance, Method, Reward};
use super::factors::schedule_index;
use super::printed::{Printed, Times};
use crate::reproduce::Files;
use crate::reproduce::trials::{Trial, Trials};
use crate::reproduce::verdict::{self, Judged};

/// One method, reward and schedule.
struct Row<'a> {
    setting: &'a Trial,
    paper_minutes: f64,
    /// Of the median run.
    milliseconds: f64,
}

pub fn add(
    files: &mut Files,
    grid: &Trials<'_>,
    printed: &Printed,
    bootstrap: Bootstrap,
) -> Result<()> {
    let timed = [(6, 3, &printed.table_6), (7, 4, &printed.table_7)];
    let mut tables = Vec::new();
    for (table_number, figure_number, times) in timed {
        let rows = rows(grid, times)?;
        files.add_timing(&format!("table-{table_number}.csv"), table(&rows).csv());
        files.add_timing(&format!("figure-{figure_number}.svg"), figure(&rows, &times.instance));
        tables.push(table(&rows).markdown());
    }
    let is_timed =
        |trial: &Trial| timed.iter().any(|(.., times)| times.instance == trial.instance());
    let claims = Judged::new(claims::on_time(grid.filter(is_timed), bootstrap));
    let page = format!(
        include_str!("timings.md"),
        processor = crate::machine::processor(),
        steps = grid.values(steps).iter().sum::<f64>(),
        seconds = grid.values(|trial| trial.seconds()).iter().sum::<f64>(),
        step_costs = step_costs(grid).markdown(),
        verdicts = verdict::summary(&[("Verdict", &claims)]).markdown(),
        evidence = claims.evidence().markdown(),
        margin = claims::SMALL_TIME,
        table_6 = tables[0],
        table_7 = tables[1],
    );
    files.add_timing("README.md", page);
    Ok(())
}

fn rows<'a>(grid: &Trials<'a>, times: &Times) -> Result<Vec<Row<'a>>> {
    let row = |cell: &Trials<'a>| {
        let setting = cell.first();
        let minutes = times.minutes.get(setting.level(Method))?.get(setting.level(Reward))?;
        Some(Row {
            setting,
            paper_minutes: minutes[schedule_index(setting.level(Epsilon))?],
            milliseconds: median(&cell.values(|trial| 1e3 * trial.seconds())),
        })
    };
    let cells = grid.with(Instance, &times.instance).by_levels(&[Method, Reward, Epsilon]);
    cells.iter().map(row).collect::<Option<_>>().context("the paper does not time every setting")
}

fn table(rows: &[Row<'_>]) -> Table {
    let mut table = Table::new(["method", "reward", "epsilon", "paper (min)", "ours (ms a run)"]);
    for row in rows {
        let levels = [Method, Reward, Epsilon].map(|factor| row.setting.level(factor).into());
        let times = [Cell::fixed(row.paper_minutes, 1), Cell::fixed(row.milliseconds, 2)];
        table.row(levels.into_iter().chain(times));
    }
    table
}

fn figure(rows: &[Row<'_>], instance: &str) -> String {
    let by =
        |rows: Vec<_>, factor: Factor| group_by(rows, |row: &&Row<'_>| row.setting.label(factor));
    let panel = |title, unit, time: fn(&Row<'_>) -> f64| {
        let schedules = by(rows.iter().collect(), Epsilon).into_iter().map(|(name, _)| name);
        let mut chart = Chart::bars("Schedule", unit, schedules).title(title);
        for (method, rows) in by(rows.iter().collect(), Method) {
            let cells = by(rows, Epsilon).into_iter();
            let means =
                cells.map(|(_, rows)| mean(&rows.into_iter().map(time).collect::<Vec<_>>()));
            chart = chart.values(method, means);
        }
        chart
    };
    let panels = [
        panel("The paper", "Minutes", |row| row.paper_minutes),
        panel("Ours", "Milliseconds a run", |row| row.milliseconds),
    ];
    Figure::new(format!("Running time on {instance}, averaged over the rewards"), panels).svg()
}

fn steps(trial: &Trial) -> f64 {
    trial.count("episodes") as f64 * trial.problem.size() as f64
}

/// The nanoseconds that a step takes in the median run.
fn step_costs(grid: &Trials<'_>) -> Table {
    let instances = grid.by_levels(&[Instance]);
    let names = instances.iter().map(|group| group.first().level(Instance));
    let mut table = Table::new(["Method"].into_iter().chain(names));
    for method in grid.by_levels(&[Method]) {
        let cost = |runs: Trials<'_>| {
            Cell::fixed(median(&runs.values(|trial| 1e9 * trial.seconds() / steps(trial))), 1)
        };
        let costs = method.by_levels(&[Instance]).into_iter().map(cost);
        table.row([method.first().label(Method).into()].into_iter().chain(costs));
    }
    table
}
