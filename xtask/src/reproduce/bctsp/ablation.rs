//! What the learning adds to `p-marl-polished`, when as many routes are polished without it.

use bench_harness::plot::Figure;
use bench_harness::{Cell, Table};

use super::contender::POLISHED;
use super::convergence::{self, BEST_GAP, REACHED};
use super::experiments::Experiments;
use super::trials::Trials;

/// With learning and without, first with overfilling and then without.
pub type Variants<'a> = [(String, Trials<'a>); 4];

pub fn variants(experiments: &Experiments) -> Variants<'_> {
    let reduced = |learns: bool, overfills: bool| {
        experiments.ablation.trials().filter(|trial| {
            (trial.setting("alpha") != "0", trial.count("overfill") > 0) == (learns, overfills)
        })
    };
    let variants = [
        ("In full †", POLISHED.among(&experiments.comparison.trials().on(48))),
        ("No learning †", reduced(false, true)),
        ("No overfilling †", reduced(true, false)),
        ("Neither †", reduced(false, false)),
    ];
    variants.map(|(name, trials)| (name.to_owned(), trials))
}

pub fn table(variants: &Variants<'_>) -> Table {
    let mut table = Table::new(["Variant", "Routes polished", "Gap, %", "Optimal, %", "Runs"]);
    for (name, own) in variants {
        table.row([
            name.as_str().into(),
            (own.first().count("episodes") * own.first().count("agents")).into(),
            Cell::estimate(own.gap().estimate(), 3),
            Cell::estimate(own.optimal().estimate(), 1),
            own.len().into(),
        ]);
    }
    table
}

/// One line, on what learning and overfilling each add.
pub fn answer([(_, full), (_, unlearned), (_, unfilled), _]: &Variants<'_>) -> String {
    let [learning, overfilling] =
        [unlearned, unfilled].map(|without| (full.optimal() - without.optimal()).estimate());
    let verdict = match (learning.low > 0.0, learning.high < 0.0) {
        (true, _) => "The learning helps",
        (_, true) => "The learning does harm",
        _ => "These runs do not settle whether the learning helps",
    };
    format!(
        "**{verdict}.** † Without it, polishing is optimal in {:.1}% of runs; with it, in {:.1}%. \
         Learning changes that share by {learning:.1} points, and overfilling by {overfilling:.1}.",
        unlearned.optimal().mean(),
        full.optimal().mean(),
    )
}

pub fn figure(variants: &Variants<'_>) -> String {
    let gaps = convergence::chart(variants, BEST_GAP);
    Figure::new("", [gaps, convergence::chart(variants, REACHED)]).svg()
}
