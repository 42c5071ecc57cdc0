//! The textbook forms of the rules, beside the paper's.

use bench_harness::stats::Bootstrap;
use bench_harness::{Cell, Table};

use super::score::{AVERAGE, BEST_AVERAGE, Value};
use super::tables::LENGTH;
use super::trials::{Factor, OUTLIER, Trial, Trials};

const GAP: Value = |trial| trial.gap();

/// Each rule's runs: the paper's form of a method, then its others.
fn rules<'a>(grid: &Trials<'a>, others: &Trials<'a>) -> Vec<Vec<Trials<'a>>> {
    let forms = |others: &Trials<'a>| {
        let printed = grid.with(Factor::Method, others.first().level(Factor::Method));
        let mut forms = vec![printed.without(Factor::Instance, OUTLIER)];
        forms.extend(others.by(&[Factor::Bootstrap, Factor::Form]));
        forms
    };
    others.by(&[Factor::Method]).iter().map(forms).collect()
}

fn name(trial: &Trial<'_>) -> String {
    let form = if trial.level(Factor::Form) == "van-hasselt" { ", van Hasselt" } else { "" };
    format!("{}{form}, {}", trial.label(Factor::Method), trial.level(Factor::Bootstrap))
}

pub fn summary(grid: &Trials<'_>, others: &Trials<'_>, bootstrap: Bootstrap) -> Table {
    let mut table =
        Table::new(["Rule", "Runs", "Average gap", "Less the paper's", "Gap of the best average"]);
    for forms in rules(grid, others) {
        for (at, form) in forms.iter().enumerate() {
            let change = (at > 0).then(|| AVERAGE.difference([form, &forms[0]], GAP, bootstrap));
            table.row([
                Cell::from(name(form.first())).bold_if(at == 0),
                form.len().into(),
                Cell::estimate(AVERAGE.estimate(form, GAP, bootstrap), 1),
                change.map(|change| Cell::estimate(change, 1)).into(),
                Cell::fixed(BEST_AVERAGE.of(form, GAP), 1),
            ]);
        }
    }
    table
}

/// Table IV for each rule.
pub fn by_instance(grid: &Trials<'_>, others: &Trials<'_>) -> Table {
    let instances = others.by(&[Factor::Instance]);
    let names = || instances.iter().map(|group| group.first().level(Factor::Instance));
    let mut table = Table::new(["Rule"].into_iter().chain(names()));
    for forms in rules(grid, others) {
        for (at, form) in forms.iter().enumerate() {
            let length =
                |name| Cell::fixed(BEST_AVERAGE.of(&form.with(Factor::Instance, name), LENGTH), 0);
            let rule = Cell::from(name(form.first())).bold_if(at == 0);
            table.row([rule].into_iter().chain(names().map(length)));
        }
    }
    table
}
