//! The same experiments on the authors' own file, beside the figures that they published.

use anyhow::Result;
use bench_harness::{Cell, Table};
use serde::Deserialize;

use super::contender::{self, Contender};
use super::experiments::Experiments;
use super::trials::Trials;
use super::{ablation, agents, claims, comparison};
use crate::reproduce::verdict;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Printed {
    budgets: Vec<f64>,
    series: Vec<Series>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Series {
    cities: usize,
    method: String,
    prizes: Vec<f64>,
}

pub fn page(experiments: &Experiments) -> Result<String> {
    let printed: Printed = toml::from_str(include_str!("../../../../configs/bctsp-printed.toml"))?;
    let (all, claims) = (experiments.comparison.trials(), claims::on_routes(experiments));
    let [small, medium, large] = all.sizes().map(|trials| summary(&trials, &printed).markdown());
    Ok(format!(
        include_str!("authors.md"),
        headline = comparison::headline(&all),
        small = small,
        medium = medium,
        large = large,
        agents = agents::answer(&experiments.agents.trials()),
        tuning = experiments.tuning().answer(),
        ablation = ablation::answer(&ablation::variants(experiments)),
        verdicts = verdict::summary(&claims).markdown(),
        evidence = verdict::evidence(&claims).markdown(),
    ))
}

/// Mean prizes, with each published series above our runs of its method.
fn summary(trials: &Trials<'_>, printed: &Printed) -> Table {
    let mut table = comparison::budget_table(trials, &["Gap", "Optimal"]);
    let cities = trials.first().problem.size();
    let mut unshown: Vec<&Series> = printed.series.iter().filter(|s| s.cities == cities).collect();
    for contender in contender::ALL.into_iter().flat_map(Contender::with_best_seen) {
        let own = contender.among(trials);
        let budgets = own.by_budget();
        for series in unshown.extract_if(.., |series| series.method == contender.method) {
            let at = |budget| printed.budgets.iter().position(|own| own == budget);
            let prize = |budget| at(budget).map_or(f64::NAN, |place| series.prizes[place]);
            let name = if series.method == "exact" { "ILP".to_owned() } else { contender.name() };
            let mut row = vec![format!("{name}, published").into()];
            row.extend(budgets.iter().map(|(budget, _)| Cell::fixed(prize(budget), 1)));
            row.extend([Cell::default(), Cell::default()]);
            table.row(row.into_iter().map(|cell| cell.bold_if(true)));
        }
        let mut row = vec![contender.name().into()];
        row.extend(budgets.iter().map(|(_, at)| Cell::fixed(at.prize().mean(), 1)));
        row.extend([Cell::percent(own.gap().mean(), 2), Cell::percent(own.optimal().mean(), 1)]);
        table.row(row);
    }
    table
}
