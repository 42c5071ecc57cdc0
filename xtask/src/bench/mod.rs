//! `cargo xtask bench`: times every reader, method, writer, sweep and report on fresh inputs.
//!
//! Each timing has a process of its own, so that its peak memory is its own. That process is
//! `tourlab`, or for the library this program again.

mod inputs;
mod jobs;
mod page;
mod scenes;
mod summary;
mod task;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;

use self::jobs::Job;
use self::summary::{Row, Timing};
use self::task::Setting;
use crate::process;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the jobs whose name has one of these in it, such as read/ or solve/search/tour
    patterns: Vec<String>,
    /// Leave out the largest size
    #[arg(long)]
    quick: bool,
    /// Give every method every shape, and tight budgets too
    #[arg(long)]
    thorough: bool,
    /// Put the figures into docs/breadth.md
    #[arg(long, conflicts_with_all = ["patterns", "quick"])]
    write: bool,
    /// The source of the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cut a method short after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 8)]
    cap: u64,
    /// Write every timing to this CSV file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Time this program instead of building one
    #[arg(long, value_name = "FILE")]
    tourlab: Option<PathBuf>,
    /// As a child: do this step of the one job named, in the current folder
    #[arg(long, hide = true, requires = "size")]
    step: Option<Step>,
    #[arg(long, hide = true)]
    size: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Step {
    Prepare,
    Library,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some((step, size)) = arguments.step.zip(arguments.size) {
        return as_child(step, size, arguments);
    }
    let is_wanted = |job: &Job| {
        let patterns = &arguments.patterns;
        let is_named = patterns.iter().any(|pattern| job.name().contains(pattern));
        (patterns.is_empty() || is_named) && (arguments.thorough || !job.is_extra)
    };
    let jobs: Vec<Job> = jobs::all().into_iter().filter(is_wanted).collect();
    ensure!(!jobs.is_empty(), "no job has such a name; docs/breadth.md lists them");
    let tourlab = match &arguments.tourlab {
        Some(path) => std::path::absolute(path)?,
        None => process::build_tourlab(&[])?,
    };
    let mut rows = Vec::new();
    for job in jobs.iter().progress() {
        for rank in 0..job.sizes.len() - usize::from(arguments.quick) {
            let row = measure(job, rank, &tourlab, arguments);
            rows.push(row.with_context(|| format!("{} at {}", job.name(), job.sizes[rank]))?);
        }
    }
    if let Some(path) = &arguments.out {
        std::fs::write(path, summary::every_timing(&rows).csv())?;
    }
    if arguments.write {
        page::rewrite(&rows, arguments.seed, arguments.cap)?;
    }
    print!("{}", summary::worst_cases(&rows).markdown());
    Ok(())
}

fn measure<'a>(
    job: &'a Job,
    rank: usize,
    tourlab: &Path,
    arguments: &Arguments,
) -> Result<Row<'a>> {
    let folder = tempfile::tempdir()?;
    // A child inherits its parent's peak memory, so even the inputs are made by a child.
    let child = |step| {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["bench", &job.name(), "--step", step]).current_dir(&folder);
        command.args(
            [("size", job.sizes[rank] as u64), ("seed", arguments.seed), ("cap", arguments.cap)]
                .map(|(flag, value)| format!("--{flag}={value}")),
        );
        process::run(&mut command)?.success()
    };
    let words = child("prepare")?.output;
    let library = child("library")?;
    let (seconds, is_capped): (f64, bool) = serde_json::from_str(&library.output)?;
    let mut row = Row {
        job,
        rank,
        is_capped,
        library: Timing { seconds, peak_bytes: library.peak_bytes },
        command_line: None,
    };
    if !is_capped && (rank == 0 || job.task.is_typical()) {
        let mut command = Command::new(tourlab);
        let done = process::run(command.args(words.split_whitespace()).current_dir(&folder))?;
        // Status 1 is an answer too: there is no route.
        let done = if done.status.code() == Some(1) { done } else { done.success()? };
        row.command_line = Some(Timing { seconds: done.wall_seconds, peak_bytes: done.peak_bytes });
    }
    Ok(row)
}

fn as_child(step: Step, size: usize, arguments: &Arguments) -> Result<()> {
    let is_named = |job: &Job| arguments.patterns == [job.name()];
    let task = jobs::all().into_iter().find(is_named).context("a step needs one job's name")?.task;
    let setting = Setting { size, seed: arguments.seed, cap: Duration::from_secs(arguments.cap) };
    match step {
        Step::Prepare => print!("{}", task.prepare(setting)?),
        Step::Library => print!("{}", serde_json::to_string(&task.in_library(setting)?)?),
    }
    Ok(())
}
