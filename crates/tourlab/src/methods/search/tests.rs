//! The searches, at their usual work, against the best known values of public benchmarks.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::{Options, solve};

/// The percent worse than the best known value on every `step`th file of a set, within these sizes.
fn gaps(set: &str, sizes: RangeInclusive<usize>, step: usize) -> Vec<f64> {
    let data = std::env::var_os("TOURLAB_DATA").expect("TOURLAB_DATA names the folder of data");
    let data = PathBuf::from(data);
    let table = std::fs::read_to_string(data.join("best-known.csv")).unwrap();
    let rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let rows = rows.filter(|row| row[0] == set);
    let rows = rows.filter(|row| sizes.contains(&row[2].parse::<usize>().unwrap()));
    let gap = |row: Vec<&str>| {
        let problem = tour_io::read_problem(data.join(row[1])).unwrap().builder.build().unwrap();
        let route = solve(&problem, &Options::method("search")).unwrap().route.unwrap();
        let excess = 100.0 * (route.objective() / row[3].parse::<f64>().unwrap() - 1.0);
        if route.prize.is_some() { -excess } else { excess }
    };
    rows.step_by(step).map(gap).collect()
}

/// A route that beats its best known prize makes up for no other.
fn mean_shortfall(gaps: &[f64]) -> f64 {
    gaps.iter().map(|gap| gap.max(0.0)).sum::<f64>() / gaps.len() as f64
}

#[test]
#[ignore = "needs TOURLAB_DATA"]
fn every_classic_file_reaches_its_best_known_prize() {
    let gaps = gaps("op-classic", 0..=usize::MAX, 1);
    assert!(mean_shortfall(&gaps) == 0.0, "{gaps:?}");
}

#[test]
#[ignore = "needs TOURLAB_DATA"]
fn small_oplib_files_are_within_a_twentieth_of_a_percent() {
    let gaps = gaps("oplib", 0..=400, 5);
    assert!(mean_shortfall(&gaps) <= 0.05, "{gaps:?}");
}

#[test]
#[ignore = "needs TOURLAB_DATA"]
fn large_oplib_files_are_within_a_quarter_of_a_percent() {
    let gaps = gaps("oplib", 401..=1500, 17);
    assert!(mean_shortfall(&gaps) <= 0.25, "{gaps:?}");
}

#[test]
#[ignore = "needs TOURLAB_DATA"]
fn tours_of_up_to_450_cities_reach_their_published_optimum() {
    for set in ["tsplib", "atsp"] {
        let gaps = gaps(set, 0..=450, 1);
        assert!(mean_shortfall(&gaps) == 0.0, "{set}: {gaps:?}");
    }
}
