//! A group's tables. Each is made twice: rounded for the page, and tidy and exact for CSV.

use super::document::Document;
use super::group::{Entry, Group, distinct};
use crate::run::listed;
use crate::stats::{Estimate, maximum, mean, minimum};
use crate::{Cell, Table};

pub(super) fn opening(document: &mut Document, group: &Group<'_>) {
    document.heading(&(group.name[..1].to_uppercase() + &group.name[1..].replace('-', ", group ")));
    let instances = distinct(group.cases.iter().map(|own| own.case.instance.as_str()));
    let measure = match group.cases[0].case.budget {
        Some(_) => "prize falls short of",
        None => "length exceeds",
    };
    document.text(format!(
        "Instances: {}. A gap is the percentage by which a run's {measure} its case's reference.",
        listed(instances.into_iter())
    ));
    if group.contenders().len() < group.entries.len() {
        document.text(
            "Figures and comparisons show each method at its best, by the interquartile mean. \
             The best is picked on these same runs, which favours a method with a larger grid.",
        );
    }
}

pub(super) fn gaps(document: &mut Document, group: &Group<'_>) {
    let counts = ["cases", "runs", "no route"];
    let mut page = Table::new([&["method"], &counts[..], &["mean", "median", "IQM"]].concat());
    let statistics = ["mean", "median", "iqm"].into_iter().flat_map(interval_columns);
    let columns = counts.map(|name| name.replace(' ', "_")).into_iter().chain(statistics);
    let mut data = Tidy::new(group, columns);
    for (rank, entry) in group.entries.iter().enumerate() {
        let counts = [entry.cases(), entry.runs(), entry.without_route()].map(Cell::from);
        let label = Cell::from(entry.label.as_str()).bold_if(rank == 0);
        let summary = entry.summary.map(|estimate| Cell::estimate(estimate, 2));
        page.row([label].into_iter().chain(counts.clone()).chain(summary));
        data.row(entry, counts.into_iter().chain(entry.summary.into_iter().flat_map(interval)));
    }
    let caption = "The gap in percent, with 95% intervals, by rising interquartile mean (IQM).";
    document.table(group.file("gaps"), caption, page, data.table);
}

pub(super) fn cases(document: &mut Document, group: &Group<'_>) {
    let contenders = group.contenders();
    let headings = contenders.iter().map(|entry| {
        let peers = contenders.iter().filter(|peer| peer.variant.method == entry.variant.method);
        if peers.count() == 1 { entry.variant.method } else { &entry.label }
    });
    let mut page = Table::new(["case", "stops", "reference", "source"].into_iter().chain(headings));
    let columns = ["instance", "budget", "start", "reference", "source", "runs"];
    let mut data =
        Tidy::new(group, columns.into_iter().chain(["mean_gap", "best_gap", "worst_gap"]));
    for (at, own) in group.cases.iter().enumerate() {
        let Some((reference, source)) = own.reference() else { continue };
        let means: Vec<f64> = contenders.iter().map(|entry| mean(&entry.gaps[at])).collect();
        let gaps = means.iter().map(|&gap| Cell::fixed(gap, 2).bold_if(gap == minimum(&means)));
        let rounded = Cell::fixed(reference, if reference.fract() == 0.0 { 0 } else { 3 });
        let about = [own.case.to_string().into(), own.stops.into(), rounded, source.into()];
        page.row(about.into_iter().chain(gaps));

        for entry in group.entries.iter().filter(|entry| !entry.gaps[at].is_empty()) {
            let (case, gaps) = (own.case, &entry.gaps[at]);
            let name =
                [case.instance.as_str().into(), case.budget.into(), case.start.clone().into()];
            let about = [reference.into(), source.into(), gaps.len().into()];
            let gaps = [mean, minimum, maximum].map(|of| Cell::from(of(gaps)));
            data.row(entry, name.into_iter().chain(about).chain(gaps));
        }
    }
    document.table(group.file("cases"), "The mean gap on each case, in percent.", page, data.table);
}

pub(super) fn improvement(document: &mut Document, group: &Group<'_>) {
    let mut page = Table::new(["method", "against", "probability"]);
    let columns = ["method", "against"].map(str::to_owned).into_iter();
    let mut data = Table::new(columns.chain(interval_columns("probability")));
    let contenders = group.contenders();
    for (rank, ours) in contenders.iter().enumerate() {
        for theirs in &contenders[rank + 1..] {
            let pairs = ours.gaps.iter().zip(&theirs.gaps).map(|(a, b)| [&a[..], &b[..]]);
            let pairs: Vec<_> = pairs.filter(|[a, b]| !a.is_empty() && !b.is_empty()).collect();
            if pairs.is_empty() {
                continue;
            }
            let chance = group.bootstrap.improvement(&pairs);
            let is_clear = chance.low > 0.5 || chance.high < 0.5;
            let names = [ours, theirs].map(|entry| Cell::from(entry.label.as_str()));
            page.row(
                names.clone().into_iter().chain([Cell::estimate(chance, 2).bold_if(is_clear)]),
            );
            data.row(names.into_iter().chain(interval(chance)));
        }
    }
    if !page.is_empty() {
        document.subheading("Probability of improvement");
        let caption = "The chance that a run of one method beats a run of the other on a case \
                       drawn at random, a tie counting half. Bold where the 95% interval leaves \
                       out 0.5, with no correction for the number of pairs.";
        document.table(group.file("improvement"), caption, page, data);
    }
}

pub(super) fn settings(document: &mut Document, group: &Group<'_>) {
    let mut page = Table::new(["method", "varied", "fixed"]);
    let mut data = Table::new(["method", "parameter", "value"]);
    for (method, parameters) in group.methods.iter().filter(|(_, own)| !own.is_empty()) {
        let [varied, fixed] = [true, false].map(|is_varied| {
            let chosen = parameters.iter().filter(|own| own.is_varied() == is_varied);
            let texts = chosen.map(|own| format!("{} = {}", own.name, listed(own.values.iter())));
            texts.collect::<Vec<_>>().join("; ")
        });
        page.row([(*method).into(), varied.into(), fixed.into()]);
        for own in parameters {
            for value in &own.values {
                data.row([(*method).into(), own.name.into(), Cell::guess(value)]);
            }
        }
    }
    if !page.is_empty() {
        document.table(group.file("settings"), "Every parameter's values.", page, data);
    }
}

pub(super) fn seconds(document: &mut Document, group: &Group<'_>) {
    let seconds = |entry: &Entry<'_>| {
        entry.samples.iter().map(|sample| sample.seconds).sum::<f64>() / entry.runs() as f64
    };
    let mut page = Table::new(["method", "mean seconds"]);
    for entry in group.contenders() {
        page.row([entry.label.as_str().into(), Cell::fixed(seconds(entry), 4)]);
    }
    let mut data = Tidy::new(group, ["mean_seconds"]);
    for entry in &group.entries {
        data.row(entry, [Cell::fixed(seconds(entry), 6)]);
    }
    document.table(
        group.file("seconds"),
        "The wall time of a run, on one thread.",
        page,
        data.table,
    );
}

/// A table whose rows begin with the method and a column for each parameter that any varies.
struct Tidy<'a> {
    table: Table,
    parameters: Vec<&'a str>,
}

impl<'a> Tidy<'a> {
    fn new(group: &Group<'a>, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        let columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        let all = group.methods.iter().flat_map(|(_, parameters)| parameters);
        let parameters = distinct(all.filter(|own| own.is_varied()).map(|own| own.name));
        let heading = |&name: &&str| {
            let is_taken = name == "method" || columns.iter().any(|column| column == name);
            if is_taken { format!("parameter_{name}") } else { name.to_owned() }
        };
        let front = ["method".to_owned()].into_iter().chain(parameters.iter().map(heading));
        Self { table: Table::new(front.chain(columns.clone())), parameters }
    }

    fn row(&mut self, entry: &Entry<'_>, cells: impl IntoIterator<Item = Cell>) {
        let value = |name: &&str| entry.variant.setting(name).map(Cell::guess).into();
        let front =
            [entry.variant.method.into()].into_iter().chain(self.parameters.iter().map(value));
        self.table.row(front.chain(cells));
    }
}

pub(super) fn interval_columns(name: &str) -> [String; 3] {
    ["", "_low", "_high"].map(|end| format!("{name}{end}"))
}

pub(super) fn interval(Estimate { value, low, high }: Estimate) -> [Cell; 3] {
    [value, low, high].map(Cell::from)
}
