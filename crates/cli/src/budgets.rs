//! What more budget would buy: the answers for several budgets, as a table and as a curve.

use bench_harness::plot::Chart;
use tourlab::io::write::Answer;
use tourlab::io::write::text::rounded;

use crate::summary;
use crate::terminal::{field, table};

const LONGEST_BAR: f64 = 24.0;

fn budget(answer: &Answer<'_>) -> f64 {
    answer.problem().budget().unwrap_or_default()
}

fn prize(answer: &Answer<'_>) -> Option<f64> {
    answer.report()?.prize
}

fn bound(answer: &Answer<'_>) -> Option<f64> {
    answer.provenance()?.bound
}

fn rising<'a>(answers: &'a [Answer<'a>]) -> Vec<&'a Answer<'a>> {
    let mut rising: Vec<_> = answers.iter().collect();
    rising.sort_by(|a, b| budget(a).total_cmp(&budget(b)));
    rising
}

/// A row for each budget, with a bar for its prize.
pub fn summary(answers: &[Answer<'_>]) -> String {
    let answers = rising(answers);
    let top = answers.iter().filter_map(|answer| prize(answer)).fold(f64::MIN_POSITIVE, f64::max);
    let figure = |value: Option<f64>| value.map(rounded).unwrap_or_default();
    let row = |(at, answer): (usize, &&Answer<'_>)| {
        let before = at.checked_sub(1).and_then(|at| prize(answers[at]));
        vec![
            rounded(budget(answer)),
            figure(prize(answer)),
            figure(prize(answer).zip(before).map(|(prize, before)| prize - before)),
            figure(bound(answer)),
            answer.route().map(|route| route.len().to_string()).unwrap_or_default(),
            figure(answer.report().map(|report| report.length)),
            answer.status().name().to_owned(),
            "█".repeat((prize(answer).unwrap_or(0.0) / top * LONGEST_BAR).round() as usize),
        ]
    };
    let rows: Vec<_> = answers.iter().enumerate().map(row).collect();
    let header = ["budget", "prize", "gain", "bound", "stops", "length", "status", ""];
    let Some(largest) = answers.last() else { return String::new() };
    let mut text = summary::heading(largest.problem(), "the prize at each budget");
    text += &table(&header, &["status", ""], &rows);
    text += "\n";
    let explanations =
        answers.iter().filter_map(|answer| answer.provenance()?.explanation.as_ref());
    text.extend(explanations.take(1).map(|explanation| field("no route", explanation)));
    text.extend(largest.provenance().map(summary::method));
    text
}

/// The prize against the budget as SVG, with the bounds if any lies above its prize.
pub fn curve(answers: &[Answer<'_>]) -> String {
    let answers = rising(answers);
    let points = |value: fn(&Answer<'_>) -> Option<f64>| -> Vec<(f64, f64)> {
        answers.iter().filter_map(|answer| Some((budget(answer), value(answer)?))).collect()
    };
    let (prizes, bounds) = (points(prize), points(bound));
    let title = answers.first().map_or("", |answer| answer.problem().title());
    let chart = Chart::lines("Budget", "Prize").title(title);
    if bounds.iter().all(|bound| prizes.contains(bound)) {
        chart.series("", prizes).svg()
    } else {
        chart.series("prize", prizes).series("bound", bounds).svg()
    }
}
