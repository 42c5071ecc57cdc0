//! The published instances, tours and routes, which are not part of this repository.

use std::fs;
use std::path::{Path, PathBuf};

use tour_model::{Problem, check};
use tsplib_parse::{Content, parse_problem, parse_tour, write_problem};

use crate::read;

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TOURLAB_DATA").expect("TOURLAB_DATA is set")).join(path)
}

fn files(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect();
    assert!(!files.is_empty());
    files
}

fn text(path: &Path) -> String {
    Content::open(path).unwrap().text().into_owned()
}

fn instance(path: &str) -> Problem {
    read(&text(&data(path)))
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap()
}

#[test]
#[ignore = "needs the benchmark data in TOURLAB_DATA"]
fn every_instance_opens_and_survives_writing() {
    let sets = ["tsplib", "atsp", "oplib/gen1", "oplib/gen2", "oplib/gen3", "oplib/gen4"];
    for path in sets.into_iter().flat_map(|set| files(&data(set))) {
        let result = parse_problem(&text(&path));
        if name(&path).starts_with("xray") {
            assert!(result.unwrap_err().to_string().contains("\"XRAY"));
            continue;
        }
        let input = result.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert!(input.warnings.is_empty(), "{path:?}: {:?}", input.warnings);
        let problem = input.builder.build().unwrap();
        assert!(read(&write_problem(&problem).unwrap()) == problem, "{path:?}");
    }
}

#[test]
#[ignore = "needs the benchmark data in TOURLAB_DATA"]
fn every_optimal_tour_measures_its_published_length() {
    let listing = text(&data("best-known.csv"));
    for path in files(&data("tours")) {
        let file = format!("tsplib/{}.tsp", name(&path));
        let row = listing.lines().find(|row| row.contains(&file)).unwrap();
        let problem = instance(&file);
        let report = check(&problem, &parse_tour(&text(&path), &problem).unwrap());
        assert!(report.is_valid(), "{file}");
        assert_eq!(report.length.to_string(), row.split(',').nth(3).unwrap(), "{file}");
    }
}

#[test]
#[ignore = "needs the benchmark data in TOURLAB_DATA"]
fn the_specifications_control_tours_have_their_lengths() {
    for (name, length) in [("pcb442", 221_440.0), ("gr666", 423_710.0), ("att532", 309_636.0)] {
        let problem = instance(&format!("tsplib/{name}.tsp"));
        assert_eq!(check(&problem, &Vec::from_iter(0..problem.size())).length, length);
    }
}

#[test]
#[ignore = "needs the benchmark data in TOURLAB_DATA"]
fn every_oplib_route_is_valid_at_its_stated_cost() {
    for path in files(&data("oplib/ea4op")) {
        let (name, solution) = (name(&path), text(&path));
        let generation = name.split('-').nth(1).unwrap();
        let problem = instance(&format!("oplib/{generation}/{name}.oplib"));
        let report = check(&problem, &parse_tour(&solution, &problem).unwrap());
        assert!(report.is_valid(), "{name}: {:?}", report.faults);
        let stated = solution.lines().find_map(|line| line.strip_prefix("ROUTE_COST : ")).unwrap();
        assert_eq!(Ok(report.length), stated.trim().parse(), "{name}");
    }
}
