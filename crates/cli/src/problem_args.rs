//! The arguments that state a problem, which `solve` and `check` share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tourlab::Problem;
use tourlab::io::{Source, parse_problem};

use crate::terminal;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// Stops or a matrix as CSV, JSON, GeoJSON, TSPLIB or OPLib; - is standard input
    ///
    /// A CSV file of stops has a header with name, then x and y or lat and lon, and optionally
    /// prize, service and required. In a matrix, row i and column j hold the cost from i to j,
    /// and an empty cell forbids that arc.
    file: PathBuf,
    /// The most that travel and service may add up to; without one, every stop is visited
    ///
    /// Give solve several, as in --budget 240,360,480, to see what more budget would buy.
    #[arg(long = "budget", value_name = "B", value_delimiter = ',', value_parser = budget)]
    #[arg(help_heading = "Problem", allow_negative_numbers = true)]
    pub budgets: Vec<f64>,
    /// The first stop [default: the file's depot, else its first stop]
    #[arg(long, value_name = "NAME", help_heading = "Problem", allow_negative_numbers = true)]
    start: Option<String>,
    /// The last stop [default: back at the start]
    #[arg(long, value_name = "NAME", help_heading = "Problem", allow_negative_numbers = true)]
    end: Option<String>,
    /// Start anywhere; the route ends at the depot unless told otherwise
    #[arg(long, conflicts_with = "start", help_heading = "Problem")]
    free_start: bool,
    /// End anywhere
    #[arg(long, conflicts_with = "end", help_heading = "Problem")]
    free_end: bool,
    /// Take the travel costs from this matrix, beside a file of stops
    #[arg(long, value_name = "FILE", help_heading = "Problem")]
    matrix: Option<PathBuf>,
    /// Multiply every travel cost, such as by 1/60 for minutes from seconds
    #[arg(long, value_name = "F", value_parser = factor)]
    #[arg(help_heading = "Problem", allow_negative_numbers = true)]
    scale: Option<f64>,
}

impl ProblemArgs {
    /// Every file that a command reads, given its route file.
    pub fn inputs<'a>(&'a self, route: Option<&'a Path>) -> Vec<&'a Path> {
        [Some(self.file.as_path()), self.matrix.as_deref(), route].into_iter().flatten().collect()
    }

    /// Reads the problem, at its smallest budget. The flags override what the file says.
    pub fn load(&self, route: Option<&Path>) -> anyhow::Result<Problem> {
        let piped = self.inputs(route).into_iter().filter(|input| *input == "-").count();
        ensure!(piped <= 1, "only one input can be standard input");
        let source = Source::open(&self.file)?;
        let matrix = self.matrix.as_ref().map(Source::open).transpose()?;
        let input = parse_problem(&source, matrix.as_ref())?;
        input.warnings.iter().for_each(terminal::warn);

        let read = input.builder.build()?;
        let find = |name: &Option<String>| name.as_ref().map(|n| read.names().find(n)).transpose();
        let start = find(&self.start).context("--start")?.or(read.start());
        let usual_end = if read.is_closed() { start } else { read.end() };
        let end = find(&self.end).context("--end")?.or(usual_end);
        Ok(read
            .to_builder()
            .start(start.filter(|_| !self.free_start))
            .end(end.filter(|_| !self.free_end))
            .scale(self.scale.unwrap_or(1.0) * read.scale())
            .budget(self.budgets.iter().copied().reduce(f64::min).or(read.budget()))
            .build()?)
    }
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.map(f64::abs).ok_or("it must be a number, 0 or more")
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let factor = amount(numerator).ok().zip(amount(denominator).ok()).map(|(a, b)| a / b);
    factor.filter(|factor| factor.is_normal()).ok_or("it must be a number or a fraction, above 0")
}

fn budget(text: &str) -> Result<f64, &'static str> {
    match text.as_bytes() {
        [b'0', b'0'..=b'9', ..] => Err("commas separate budgets; write 1000 or 7.05 for one"),
        _ => amount(text),
    }
}

/// Rewrites `--budget 1 2` as `--budget 1,2`. If clap took the values apart itself, it would take
/// the file of `--budget 1 stops.csv` for a budget too.
pub fn with_budgets_joined(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        let is_number = word.to_str().is_some_and(|word| amount(word).is_ok());
        match &mut joined[..] {
            [.., flag, values]
                if flag == "--budget" && is_number && !Path::new(&word).is_file() =>
            {
                values.push(",");
                values.push(word);
            }
            _ => joined.push(word),
        }
    }
    joined
}
