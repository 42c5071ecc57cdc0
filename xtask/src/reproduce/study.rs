//! What a paper's reproduction works with: its configs, the runner and its files of results.

use std::path::PathBuf;

use anyhow::{Result, bail};
use bench_harness::{Config, Control, Run, Sweep};
use indicatif::{ProgressBar, ProgressStyle};

use super::Files;
use crate::root;

pub struct Study {
    /// Whether to run a small version, in seconds.
    pub is_quick: bool,
    /// The poster's authors' own file of capitals, as an absolute path.
    pub capitals: Option<PathBuf>,
    pub files: Files,
}

impl Study {
    pub fn new(is_quick: bool, capitals: Option<PathBuf>) -> Self {
        Self { is_quick, capitals, files: Files::default() }
    }

    /// Reads a file of `configs/`.
    pub fn config(&self, name: &str) -> Result<Config> {
        Ok(Config::read(root().join("configs").join(name))?)
    }

    /// Runs a config and returns its runs in order, each after `trim` has dropped what is not
    /// needed. A run that fails is an error.
    pub fn run(
        &self,
        config: &Config,
        trim: impl Fn(&mut Run) + Sync,
    ) -> Result<(Sweep, Vec<Run>)> {
        let sweep = Sweep::new(config, tourlab::Registry::default())?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} runs, {elapsed}")?;
        let bar = ProgressBar::new(sweep.size()).with_style(style).with_message(config.title());
        if bar.is_hidden() && !cfg!(test) {
            eprintln!("{}: {} runs", config.title(), sweep.size());
        }
        let runs = sweep.collect(&Control::default(), |mut run| {
            bar.inc(1);
            trim(&mut run);
            run
        })?;
        bar.finish();
        if let Some((run, error)) = runs.iter().find_map(|run| Some((run, run.error.as_ref()?))) {
            bail!("{} failed on {}: {error}", run.key.method, run.key.case);
        }
        Ok((sweep, runs))
    }
}
