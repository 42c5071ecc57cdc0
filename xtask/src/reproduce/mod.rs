//! `cargo xtask reproduce`: reruns the papers, then writes their results or checks them.

mod ablation;
mod bctsp;
mod files;
mod lab;
mod trials;
mod tsp;
mod verdict;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::files::Files;
use self::lab::Study;
use crate::root;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only this paper
    paper: Option<Paper>,
    /// Write nothing, and fail if anything but timings differs from the committed results
    #[arg(long, conflicts_with_all = ["quick", "out", "records"])]
    check: bool,
    /// Run a small version in seconds, into target/reproduce-quick
    #[arg(long)]
    quick: bool,
    /// Write into this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also run the poster's experiments on its authors' own capitals and prizes
    #[arg(long, value_name = "FILE")]
    capitals: Option<PathBuf>,
    /// Keep each config's sweep folder here, and skip the runs that it holds. Use a new folder
    /// after changing a method
    #[arg(long, value_name = "DIR", conflicts_with = "quick")]
    records: Option<PathBuf>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Paper {
    /// Three learners on TSPLIB
    Tsp,
    /// The poster on the budgeted problem
    Bctsp,
}

impl Paper {
    /// The name of its folder of results.
    fn name(self) -> &'static str {
        match self {
            Self::Tsp => "tsp",
            Self::Bctsp => "bctsp",
        }
    }

    fn reproduce(self, study: &Study) -> Result<Files> {
        match self {
            Self::Tsp => tsp::reproduce(study),
            Self::Bctsp => bctsp::reproduce(study),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let capitals = arguments.capitals.as_ref().map(std::path::absolute).transpose()?;
    if let Some(path) = &capitals {
        ensure!(path.is_file(), "there is no file {}", path.display());
    }
    let study = Study { is_quick: arguments.quick, capitals, records: arguments.records.clone() };
    let usual = root().join(if arguments.quick { "target/reproduce-quick" } else { "results" });

    let mut differences = Vec::new();
    for &paper in Paper::value_variants() {
        if arguments.paper.is_some_and(|only| only != paper) {
            continue;
        }
        let started = Instant::now();
        let files = paper.reproduce(&study)?;
        let folder = arguments.out.as_ref().unwrap_or(&usual).join(paper.name());
        if arguments.check {
            differences.extend(files.differences(&folder)?);
        } else {
            files.write(&folder)?;
            // A folder of the user's choosing may hold files of their own.
            if arguments.out.is_none() {
                files.remove_strays(&folder)?;
            }
        }
        let done = if arguments.check { "checked" } else { "written" };
        eprintln!("{}: {done} in {:.1} s", folder.display(), started.elapsed().as_secs_f64());
    }
    ensure!(
        differences.is_empty(),
        "the committed results are not what the code gives:\n{}",
        differences.join("\n")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quick results, which must not depend on the number of threads.
    fn quick_results(paper: Paper) -> String {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| paper.reproduce(&Study { is_quick: true, ..Study::default() })).unwrap()
        });
        let folder = tempfile::tempdir().unwrap();
        one.write(folder.path()).unwrap();
        assert_eq!(three.differences(folder.path()).unwrap(), [""; 0]);
        one.digest()
    }

    #[test]
    fn quick_tsp() {
        insta::assert_snapshot!(quick_results(Paper::Tsp));
    }

    #[test]
    fn quick_bctsp() {
        insta::assert_snapshot!(quick_results(Paper::Bctsp));
    }
}
