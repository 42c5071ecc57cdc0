//! Every reader, through the public functions.

mod classic;
mod damage;
mod dialects;
mod json;
mod limits;
mod matrices;
mod routes;
mod stops;

use tour_io::{Input, ReadError, Source, parse_problem};
use tour_model::Problem;

const INF: f64 = f64::INFINITY;

fn parse(file: impl AsRef<[u8]>, matrix: Option<&str>) -> Result<Input, ReadError> {
    let matrix = matrix.map(|matrix| Source::new("matrix", matrix)).transpose()?;
    parse_problem(&Source::new("file", file.as_ref())?, matrix.as_ref())
}

#[track_caller]
fn read_with(file: impl AsRef<[u8]>, matrix: Option<&str>) -> Problem {
    match parse(&file, matrix) {
        Ok(input) => input.builder.build().unwrap(),
        Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(file.as_ref())),
    }
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Problem {
    read_with(file, None)
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>, matrix: Option<&str>) -> String {
    parse(file, matrix).expect_err("the file is faulty").to_string()
}

/// Checks that each file is refused with a message that holds some text.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (file, expected) in cases {
        let outcome = parse(file, None).map_err(|error| error.to_string());
        assert!(outcome.as_ref().is_err_and(|m| m.contains(expected)), "{file}\n{outcome:?}");
    }
}

fn warnings(file: &str, matrix: Option<&str>) -> String {
    parse(file, matrix).unwrap().warnings.join("\n")
}

fn each<T>(problem: &Problem, property: impl Fn(&Problem, usize) -> T) -> Vec<T> {
    (0..problem.size()).map(|stop| property(problem, stop)).collect()
}

fn names(problem: &Problem) -> Vec<String> {
    each(problem, |problem, stop| problem.names().get(stop).into_owned())
}

fn costs(problem: &Problem) -> Vec<Vec<f64>> {
    each(problem, |problem, from| each(problem, |problem, to| problem.cost(from, to)))
}
