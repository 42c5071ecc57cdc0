//! The arguments that state a problem, which `solve` and `check` share.

use std::path::PathBuf;

use anyhow::Context;
use tourlab::Problem;
use tourlab::io::{Source, parse_problem};

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// Stops or a matrix as CSV, JSON, GeoJSON, TSPLIB or OPLib; - is standard input
    pub file: PathBuf,
    /// The most that travel and service may add up to
    #[arg(long, value_name = "B", help_heading = "Problem", allow_negative_numbers = true)]
    pub budget: Option<f64>,
    /// The first stop [default: the file's depot, else its first stop]
    #[arg(long, value_name = "NAME", help_heading = "Problem")]
    pub start: Option<String>,
    /// The last stop [default: back at the start]
    #[arg(long, value_name = "NAME", help_heading = "Problem")]
    pub end: Option<String>,
    /// Start anywhere; the route ends at the depot unless told otherwise
    #[arg(long, conflicts_with = "start", help_heading = "Problem")]
    pub free_start: bool,
    /// End anywhere
    #[arg(long, conflicts_with = "end", help_heading = "Problem")]
    pub free_end: bool,
    /// Take the travel costs from this matrix, beside a file of stops
    #[arg(long, value_name = "FILE", help_heading = "Problem")]
    pub matrix: Option<PathBuf>,
    /// Multiply every travel cost
    #[arg(long, value_name = "F", help_heading = "Problem", allow_negative_numbers = true)]
    pub scale: Option<f64>,
}

impl ProblemArgs {
    pub fn load(&self) -> anyhow::Result<Problem> {
        let matrix = self.matrix.as_ref().map(Source::open).transpose()?;
        let input = parse_problem(&Source::open(&self.file)?, matrix.as_ref())?;
        input.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        let read = input.builder.build()?;
        let find = |name: &Option<String>| name.as_ref().map(|n| read.names().find(n)).transpose();
        let start = find(&self.start)?.or(read.start()).context("no start")?;
        let end = find(&self.end)?.unwrap_or(start);
        Ok(read
            .to_builder()
            .start((!self.free_start).then_some(start))
            .end((!self.free_end).then_some(end))
            .scale(self.scale.unwrap_or(read.scale()))
            .budget(self.budget.or(read.budget()))
            .build()?)
    }
}
