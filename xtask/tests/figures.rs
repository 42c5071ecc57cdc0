//! Holds the figures of the manual to the tables in results/races.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// What a link to a race's table has before the race's name.
const FOLDER: &str = "results/races/";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The numbers of a text that are no part of a name, each with its decimals.
fn numbers(text: &str) -> Vec<(f64, usize)> {
    let number = |word: &str| {
        let digits = word.trim_end_matches(['.', ',']).replace(',', "");
        let decimals = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Some((digits.parse().ok()?, decimals))
    };
    text.split([' ', '\n', '%', ';', ':', '(', ')', '[', ']']).filter_map(number).collect()
}

/// The races that a line links to.
fn races(line: &str) -> impl Iterator<Item = &str> {
    line.split(FOLDER).skip(1).filter_map(|rest| Some(rest.split_once(".md")?.0))
}

/// The numbers in a row's last cell that no verdict of its races rounds to.
fn unfounded(row: &str, verdict: impl Fn(&str) -> String) -> Vec<f64> {
    let known = numbers(&races(row).map(verdict).collect::<String>());
    let result = row.trim_end_matches([' ', '|']).rsplit('|').next().unwrap();
    let is_founded = |&(figure, decimals): &(f64, usize)| {
        let half = 0.5001 * 0.1_f64.powi(decimals as i32);
        known.iter().any(|(exact, _)| (exact - figure).abs() <= half)
    };
    numbers(result).into_iter().filter(|number| !is_founded(number)).map(|at| at.0).collect()
}

#[test]
fn each_result_is_in_the_verdict_of_its_race_and_each_race_is_cited() {
    let verdict = |race: &str| {
        let page = fs::read_to_string(root().join(format!("{FOLDER}{race}.md"))).unwrap();
        page.lines().nth(2).unwrap().to_owned() + "\n"
    };
    let mut cited = BTreeSet::new();
    for page in ["README.md", "docs/benchmarks.md"] {
        let page = fs::read_to_string(root().join(page)).unwrap();
        for row in page.lines().filter(|line| line.starts_with('|') && races(line).count() > 0) {
            assert_eq!(unfounded(row, verdict), [], "{row}");
            cited.extend(races(row).map(|race| format!("{race}.md")));
        }
    }
    let tables = fs::read_dir(root().join(FOLDER)).unwrap();
    let tables = tables.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(cited, tables.collect());
}

#[test]
fn a_figure_may_be_rounded_but_not_changed() {
    let row = "| [a](results/races/a.md) | 7 files | 6.3 times, 6.4 times, on 1,000 of 30 |";
    assert_eq!(unfounded(row, |_| "6.32 times as fast on 1000 of 29.".into()), [6.4, 30.0]);
}
