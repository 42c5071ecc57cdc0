//! The data behind the page, as rows of CSV.

use bench_harness::{Cell, Table};

use super::experiments::Experiments;
use super::trials::{EXECUTION, Trial, Trials};

const CASE: [&str; 3] = ["cities", "budget", "start"];

/// The parameters that some config sets.
const PARAMETERS: [&str; 8] =
    ["rule", "episodes", "agents", "alpha", "gamma", "exploration", "q0", "overfill"];

fn case(trial: &Trial) -> [Cell; 3] {
    let start = trial.run.key.case.start.as_deref();
    [trial.problem.size().into(), trial.budget().into(), start.into()]
}

/// A parameter's value; nothing for that of the schedule which the run did not follow.
fn parameter(trial: &Trial, name: &str) -> Cell {
    let is_falling = trial.setting("rule") == "code" && trial.setting("q0") != "0";
    let unused = if is_falling { "q0" } else { "exploration" };
    if name == unused { Cell::default() } else { Cell::guess(trial.setting(name)) }
}

pub fn optima(comparison: &Trials<'_>) -> Table {
    let mut table = Table::new(CASE.into_iter().chain(["optimal_prize"]));
    for trial in comparison.by(|trial| &trial.run.key.case).iter().map(|(_, own)| own.first()) {
        table.row(case(trial).into_iter().chain([trial.optimum.into()]));
    }
    table
}

pub fn runs(experiments: &Experiments) -> Table {
    let results = ["seed", "prize", "miles", "execution_prize", "optimal_prize"];
    let mut table =
        Table::new([&["experiment"][..], &CASE, &["method"], &PARAMETERS, &results].concat());
    for (experiment, batch) in experiments.each() {
        for trial in batch.trials().iter() {
            let (run, answer) = (&trial.run, trial.route(None));
            let mut row = vec![experiment.into()];
            row.extend(case(trial));
            row.push(run.key.method.as_str().into());
            row.extend(PARAMETERS.map(|name| parameter(trial, name)));
            row.extend([
                run.seed.into(),
                answer.prize.into(),
                Cell::fixed(answer.length, 1),
                run.stage(EXECUTION).and_then(|route| route.prize).into(),
                trial.optimum.into(),
            ]);
            table.row(row);
        }
    }
    table
}
