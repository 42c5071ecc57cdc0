//! Reproduces the papers and runs the comparisons.

mod bench;
mod compare;
mod machine;
mod process;
mod reproduce;

use std::path::Path;

use clap::Parser;

/// Tasks for those who work on tourlab or check its results.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Reruns the two papers' experiments and writes their tables and figures to results/
    Reproduce(reproduce::Arguments),
    /// Times every reader, method, writer, sweep and report on freshly generated inputs
    Bench(bench::Arguments),
    /// Races tourlab against public solvers on the instances in TOURLAB_DATA
    Compare(compare::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Reproduce(arguments) => reproduce::run(&arguments),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Compare(arguments) => compare::run(&arguments),
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies within the workspace")
}
