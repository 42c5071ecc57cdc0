//! Builds the command line, and runs programs while measuring what they use.

use std::io::{self, Seek};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// Builds `tourlab` for release, with these Cargo features, and returns its path.
pub fn build_tourlab(features: &[String]) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::root()).args(["build", "--release", "--package", "tourlab-cli"]);
    cargo.args(["--message-format", "json-render-diagnostics", "--features", &features.join(",")]);
    let messages = run(&mut cargo)?.success()?.output;
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    messages.lines().rev().find_map(executable).context("cargo built no program")
}

/// A program that has run to its end.
pub struct Finished {
    pub status: ExitStatus,
    pub output: String,
    pub errors: String,
    pub wall_seconds: f64,
    /// Summed over its threads.
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

impl Finished {
    /// Fails with the program's own message unless it succeeded.
    pub fn success(self) -> Result<Self> {
        ensure!(self.status.success(), "{}: {}", self.status, self.errors.trim());
        Ok(self)
    }
}

/// Runs a program to its end. It writes to files, so that no reader competes with it.
pub fn run(command: &mut Command) -> Result<Finished> {
    let [output, errors] = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let began = Instant::now();
    let used = command.spawn().and_then(|child| child.wait4());
    let wall_seconds = began.elapsed().as_secs_f64();
    let used = used.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let [output, errors] =
        [output, errors].map(|mut file| file.rewind().and_then(|()| io::read_to_string(file)));
    Ok(Finished {
        status: used.status,
        output: output?,
        errors: errors?,
        wall_seconds,
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        peak_bytes: used.rusage.maxrss,
    })
}
