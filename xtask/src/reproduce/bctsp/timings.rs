//! All that depends on the clock: running times, and what the printed ILP proves within a limit.

use bench_harness::plot::Figure;
use bench_harness::stats::Estimate;
use bench_harness::{Cell, Table};

use super::agents::{self, team};
use super::claims::{test, under_each_rule};
use super::comparison;
use super::contender::{self, MENDED_RULE, OPTIMUM, P_MARL};
use super::experiments::Experiments;
use crate::reproduce::Files;
use crate::reproduce::ablation::Variants;
use crate::reproduce::trials::{Trial, Trials};
use crate::reproduce::verdict::{Claim, Expect::Positive};

/// A "big jump" makes each agent cost at least this many percent more.
const JUMP: f64 = 10.0;

pub fn add(
    files: &mut Files,
    experiments: &Experiments,
    ilp: &Trials<'_>,
    polishing: &Variants<'_>,
) {
    let (all, teams) = (experiments.comparison(), experiments.agents(MENDED_RULE));
    let chart = |trials| comparison::chart(&trials, "Milliseconds", milliseconds).log_y();
    files.add_timing("methods.svg", Figure::new("", all.sizes().map(chart)).svg());
    files.add_timing("agents.svg", agents::chart(&teams, "Milliseconds", milliseconds).svg());

    let [verdicts, evidence] =
        under_each_rule(|p_marl, rule| claims(&p_marl.among(&all), &experiments.agents(rule), ilp));
    let [small, medium, large] = all.sizes().map(|trials| by_budget(&trials).markdown());
    let page = format!(
        include_str!("timings.md"),
        verdicts = verdicts.markdown(),
        evidence = evidence.markdown(),
        processor = crate::machine::processor(),
        polishing = by_variant(polishing).markdown(),
        limit = ilp.first().run.key.time_limit.unwrap_or(f64::INFINITY),
        ilp = proofs(&all, ilp).markdown(),
        agents = by_agents(&teams).markdown(),
        small = small,
        medium = medium,
        large = large,
    );
    files.add_timing("README.md", page);
}

fn log_milliseconds(trial: &Trial) -> f64 {
    (1000.0 * trial.seconds()).ln()
}

/// The geometric mean, which a few runs that were kept waiting barely move.
fn milliseconds(trials: &Trials<'_>) -> Estimate {
    let Estimate { value, low, high } = trials.measure(log_milliseconds).estimate();
    Estimate { value: value.exp(), low: low.exp(), high: high.exp() }
}

fn time_cell(trials: &Trials<'_>) -> Cell {
    let time = milliseconds(trials);
    Cell::estimate(time, if time.value < 1.0 { 2 } else { usize::from(time.value < 100.0) })
}

/// The trials of the comparison on the cases that the ILP was given.
fn beside<'a>(all: &Trials<'a>, ilp: &Trials<'_>) -> Trials<'a> {
    all.filter(|trial| ilp.iter().any(|own| own.run.key.case == trial.run.key.case))
}

fn claims(p_marl: &Trials<'_>, teams: &Trials<'_>, ilp: &Trials<'_>) -> Vec<Claim<'static>> {
    let ilp = ilp.on(20);
    let digits = |trials: &Trials<'_>| trials.measure(|trial| trial.seconds().log10());
    let slowness = digits(&ilp) - digits(&beside(p_marl, &ilp));

    let teams = agents::at_equal_episodes(teams);
    let cost = |agents, allowance: f64| {
        let each = |trial: &Trial| log_milliseconds(trial) - (agents as f64 / allowance).ln();
        team(&teams, agents).measure(|trial| 100.0 * each(trial))
    };
    let jump = cost(7, 1.0) - cost(5, 1.0 + JUMP / 100.0);
    vec![
        Claim {
            text: "P-MARL is faster than the ILP as cities are added",
            place: "Abstract",
            tests: vec![test("Powers of ten by which the ILP is slower on 20", slowness, Positive)],
        },
        Claim {
            text: "Running time jumps from 5 agents to 7",
            place: "Conclusions",
            tests: vec![test(
                format!(
                    "Percent by which each of 7 agents costs more than each of 5, beyond {JUMP}"
                ),
                jump,
                Positive,
            )],
        },
    ]
}

fn by_budget(trials: &Trials<'_>) -> Table {
    let mut table = comparison::budget_table(trials, &[]);
    for contender in contender::ALL {
        let cells = contender.among(trials).by_budget().into_iter().map(|(_, at)| time_cell(&at));
        table.row([contender.name().into()].into_iter().chain(cells));
    }
    table
}

fn by_agents(trials: &Trials<'_>) -> Table {
    let mut table = Table::new(["Agents", "At equal episodes", "At equal work"]);
    let by_work = agents::at_equal_work(trials);
    for (agents, own) in agents::at_equal_episodes(trials) {
        table.row([agents.into(), time_cell(&own), time_cell(team(&by_work, agents))]);
    }
    table
}

fn by_variant(Variants(variants): &Variants<'_>) -> Table {
    let mut table = Table::new(["Variant", "Milliseconds"]);
    for (name, own) in variants {
        table.row([name.as_str().into(), time_cell(own)]);
    }
    table
}

fn proofs(all: &Trials<'_>, ilp: &Trials<'_>) -> Table {
    let times = ["ILP, ms", "P-MARL, ms", "Branch-and-cut †, ms"];
    let mut table =
        Table::new([&["Cities", "Budget", "Proved", "ILP's gap, %"][..], &times].concat());
    for (cities, trials) in ilp.by(|trial| trial.problem.size()) {
        for (budget, own) in trials.by_budget() {
            let proved = own.filter(|trial| trial.run.status == "optimal").len();
            let gap = own.measure(|trial| trial.gap(trial.run.objective().unwrap_or(0.0)));
            let others = [P_MARL, OPTIMUM].map(|other| other.among(&beside(all, &own)));
            let mut row = vec![cities.into(), budget.into()];
            row.extend([format!("{proved} of {}", own.len()).into(), Cell::fixed(gap.mean(), 1)]);
            row.extend([&own].into_iter().chain(&others).map(time_cell));
            table.row(row);
        }
    }
    table
}
