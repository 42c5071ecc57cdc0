//! A group's figures, with the numbers behind them as CSV.

use std::collections::{BTreeMap, HashMap};

use super::document::Document;
use super::group::{Entry, Group, Parameter, UNSET};
use super::tables::{interval, interval_columns};
use crate::plot::{Chart, Figure};
use crate::stats::{Estimate, group_by, mean, sorted};
use crate::{Cell, Error, Records, Table};

const PROFILE_POINTS: usize = 200;
const CURVE_CASES: usize = 12;
const CURVE_REPEATS: usize = 100;
/// A method's heat maps pair the first so many of the parameters that it varies.
const HEAT_MAP_PARAMETERS: usize = 6;
const HEAT_MAP_VALUES: usize = 30;

pub(super) fn gaps(document: &mut Document, group: &Group<'_>) {
    let mut chart = Chart::ranges("", "Gap (%)", ["Mean", "Median", "Interquartile mean"]);
    for entry in group.contenders() {
        chart = chart.values(&entry.label, entry.summary);
    }
    document.figure(
        group.file("gaps"),
        "The gap, with 95% intervals. Lower is better.",
        chart.svg(),
    );
}

pub(super) fn profiles(document: &mut Document, group: &Group<'_>) {
    let contenders = group.contenders();
    let thresholds = thresholds(&contenders);
    let mut chart = Chart::steps("Gap (%)", "Share of runs within the gap").y_range(0.0, 1.02);
    let mut data = banded(&["method", "gap"], "share");
    for entry in contenders {
        let shares = group.bootstrap.profile(&entry.gaps, &thresholds);
        let points = || thresholds.iter().copied().zip(shares.iter().copied());
        chart = chart.series(&entry.label, points());
        for (gap, share) in points() {
            data.row([entry.label.as_str().into(), gap.into()].into_iter().chain(interval(share)));
        }
    }
    document.subheading("Performance profiles");
    let caption = "The share of runs within each gap, with pointwise 95% bands. Higher is better.";
    document.figure(group.file("profiles"), caption, chart.svg());
    document.data(group.file("profiles"), data);
}

/// The gaps at which the profiles step, thinned out evenly, and one past the last.
fn thresholds(contenders: &[&Entry<'_>]) -> Vec<f64> {
    let gaps = contenders.iter().flat_map(|entry| entry.gaps.iter().flatten().copied());
    let mut gaps = sorted(&gaps.filter(|gap| gap.is_finite()).chain([0.0]).collect::<Vec<_>>());
    gaps.dedup();
    let last = gaps.len() - 1;
    let spread = (0..PROFILE_POINTS).map(|point| gaps[point * last / (PROFILE_POINTS - 1)]);
    let beyond = gaps[last] + if last == 0 { 1.0 } else { 0.03 * (gaps[last] - gaps[0]) };
    let mut thresholds = sorted(&spread.chain([0.0, beyond]).collect::<Vec<_>>());
    thresholds.dedup();
    thresholds
}

/// The mean of one curve of one variant on one case.
struct MeanCurve<'a> {
    name: String,
    case: usize,
    label: &'a str,
    /// Its variant's place among the contenders.
    rank: usize,
    points: Vec<(f64, Estimate)>,
}

pub(super) fn curves(
    document: &mut Document,
    group: &Group<'_>,
    records: &Records,
) -> Result<(), Error> {
    let curves = mean_curves(group, records)?;
    if curves.is_empty() {
        return Ok(());
    }
    document.subheading("Learning curves");
    let mut data = banded(&["curve", "case", "method", "work"], "mean");
    for (number, (name, curves)) in (1..).zip(group_by(&curves, |curve| curve.name.as_str())) {
        let mut charts = Vec::new();
        for (case, curves) in group_by(curves, |curve| curve.case) {
            let case = group.cases[case].case.to_string();
            let mut chart = Chart::lines("Episodes or other work", name).title(&case);
            for MeanCurve { label, rank, points, .. } in curves {
                chart = chart.series(*label, points.iter().copied()).coloured(*rank);
                for &(work, value) in points {
                    let names = [name, &case, label].map(Cell::from).into_iter();
                    data.row(names.chain([work.into()]).chain(interval(value)));
                }
            }
            charts.push(chart);
        }
        let mut caption = format!("The curve \"{name}\": its mean, with pointwise 95% bands.");
        if group.cases.len() > CURVE_CASES {
            caption += &format!(" Only the first {CURVE_CASES} cases are drawn.");
        }
        if group.entries.iter().flat_map(|entry| &entry.gaps).any(|own| own.len() > CURVE_REPEATS) {
            caption += &format!(" Only the first {CURVE_REPEATS} repeats count.");
        }
        let svg = Figure::new("", charts).svg();
        document.figure(group.file(&format!("curves-{number}")), &caption, svg);
    }
    document.data(group.file("curves"), data);
    Ok(())
}

fn mean_curves<'a>(group: &'a Group<'_>, records: &Records) -> Result<Vec<MeanCurve<'a>>, Error> {
    let mut means = Vec::new();
    for (rank, entry) in group.contenders().into_iter().enumerate() {
        for (case, sample) in entry.samples.iter().enumerate().take(CURVE_CASES) {
            let slots = sample.slots.iter().cloned().flatten();
            let mut by_name: BTreeMap<String, Vec<_>> = BTreeMap::new();
            for run in slots.filter_map(|slot| records.run(slot).transpose()).take(CURVE_REPEATS) {
                for (name, points) in run?.curves {
                    by_name.entry(name).or_default().push(points);
                }
            }
            means.extend(by_name.into_iter().map(|(name, curves)| {
                let points = group.bootstrap.mean_curve(curves);
                MeanCurve { name, case, label: &entry.label, rank, points }
            }));
        }
    }
    Ok(means)
}

pub(super) fn heat_maps(document: &mut Document, group: &Group<'_>) {
    let mut charts = Vec::new();
    for (method, parameters) in &group.methods {
        let entries: Vec<_> =
            group.entries.iter().filter(|e| e.variant.method == *method).collect();
        let fits = |own: &&Parameter<'_>| own.is_varied() && own.values.len() <= HEAT_MAP_VALUES;
        let varied: Vec<_> = parameters.iter().filter(fits).take(HEAT_MAP_PARAMETERS).collect();
        if let [only] = varied[..] {
            charts.push(heat_map(&entries, only, None).title(*method));
        }
        for (at, columns) in varied.iter().enumerate() {
            let maps = varied[at + 1..].iter().map(|rows| heat_map(&entries, columns, Some(rows)));
            charts.extend(maps.map(|chart| chart.title(*method)));
        }
    }
    if !charts.is_empty() {
        document.subheading("Parameters");
        let caption = "The mean gap in percent, over all cases and all values of the other \
                       parameters. Lighter is better, within each panel.";
        document.figure(group.file("parameters"), caption, Figure::new("", charts).svg());
    }
}

fn heat_map(
    entries: &[&Entry<'_>],
    columns: &Parameter<'_>,
    rows: Option<&Parameter<'_>>,
) -> Chart {
    let mut cells: HashMap<[&str; 2], Vec<f64>> = HashMap::new();
    for entry in entries {
        let value = |own: &Parameter<'_>| entry.variant.setting(own.name).unwrap_or(UNSET);
        let cell = cells.entry([value(columns), rows.map_or("", value)]).or_default();
        cell.extend(entry.gaps.iter().flatten());
    }
    let chart =
        Chart::heat_map(columns.name, rows.map_or("", |rows| rows.name), &columns.values, 1);
    rows.map_or(&[""][..], |rows| &rows.values).iter().fold(chart, |chart, &row| {
        let gap = |&column: &&str| cells.get(&[column, row]).map_or(f64::NAN, |gaps| mean(gaps));
        chart.values(row, columns.values.iter().map(gap))
    })
}

/// A table of these columns, then a value with its interval.
fn banded(columns: &[&str], value: &str) -> Table {
    Table::new(columns.iter().map(|&name| name.to_owned()).chain(interval_columns(value)))
}
