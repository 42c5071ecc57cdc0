//! Running the configs on one file of capitals, in full or in small.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bench_harness::stats::Bootstrap;
use bench_harness::{Case, Config, Run};
use toml::{Table, Value};

use super::trials::{Batch, Trial};
use super::tuning::{self, Tuning};
use crate::reproduce::Study;
use crate::root;

/// A quick run has this many times fewer episodes and seconds.
const QUICK_DIVISOR: u8 = 40;

/// All the runs whose results do not depend on the clock.
pub struct Experiments {
    pub comparison: Batch,
    pub agents: Batch,
    tuning: Batch,
    episodes: Batch,
    pub ablation: Batch,
}

impl Experiments {
    pub fn each(&self) -> [(&'static str, &Batch); 5] {
        [
            ("comparison", &self.comparison),
            ("agents", &self.agents),
            ("tuning", &self.tuning),
            ("episodes", &self.episodes),
            ("ablation", &self.ablation),
        ]
    }

    pub fn tuning(&self) -> Tuning<'_> {
        Tuning::new(self.tuning.trials(), self.episodes.trials())
    }
}

/// Runs configs, and measures every run against the optima that it has proved so far.
pub struct Lab<'a> {
    study: &'a Study,
    /// What to read instead of the project's own capitals.
    file: Option<&'a Path>,
    optima: HashMap<Case, f64>,
}

impl<'a> Lab<'a> {
    pub fn new(study: &'a Study, file: Option<&'a Path>) -> Self {
        Self { study, file, optima: HashMap::new() }
    }

    pub fn experiments(&mut self) -> Result<Experiments> {
        let comparison = self.run("bctsp.toml", &[])?;
        let agents = self.run("bctsp-agents.toml", &[])?;
        let tuning = self.run("bctsp-tuning.toml", &[])?;
        let episodes = self.run("bctsp-episodes.toml", &tuning::best_rates(&tuning.trials()))?;
        let ablation = self.run("bctsp-ablation.toml", &[])?;
        Ok(Experiments { comparison, agents, tuning, episodes, ablation })
    }

    /// Runs a file of `configs/`, with other values for some of its parameters.
    pub fn run(&mut self, name: &str, settings: &[(&str, &str)]) -> Result<Batch> {
        let (mut config, mut bootstrap) = (self.study.config(name)?, Bootstrap::default());
        if self.study.is_quick {
            let text = shrunk(config.text().parse()?).to_string();
            config = Config::parse(&text, root().join("configs").join(name))?;
            config = config.with_repeats_at_most(1);
            bootstrap.resamples = 50;
        }
        if let Some(file) = self.file {
            config = config.with_file(file);
        }
        for (name, value) in settings {
            config = config.with_setting(name, value);
        }
        let (sweep, runs) = self.study.run(&config, |_| {})?;

        let proofs = runs.iter().filter(|run| run.key.method == "exact" && run.status == "optimal");
        self.optima.extend(proofs.filter_map(|run| Some((run.key.case.clone(), run.objective()?))));
        let trial = |run: Run| {
            let (case, method) = (&run.key.case, &run.key.method);
            let optimum = *self.optima.get(case).with_context(|| format!("{case} is unproved"))?;
            ensure!(run.objective() <= Some(optimum), "{method} beats the optimum of {case}");
            let problem = sweep.problem(case).expect("the case is the sweep's own").clone();
            Ok(Trial { run, problem, optimum })
        };
        Ok(Batch::new(runs.into_iter().map(trial).collect::<Result<_>>()?, bootstrap))
    }
}

/// A config with the two extreme budgets, every fifth start, and far fewer episodes and seconds.
fn shrunk(table: Table) -> Table {
    table.into_iter().map(|(key, value)| (key.clone(), shrunk_value(&key, value))).collect()
}

fn shrunk_value(key: &str, value: Value) -> Value {
    match (key, value) {
        ("budgets", Value::Array(all)) => all.into_iter().step_by(3).collect::<Vec<_>>().into(),
        ("start-rows", Value::Array(all)) => all.into_iter().step_by(5).collect::<Vec<_>>().into(),
        ("episodes", Value::Integer(count)) => (count / i64::from(QUICK_DIVISOR)).into(),
        ("time-limit", Value::Integer(limit)) => (limit as f64 / f64::from(QUICK_DIVISOR)).into(),
        (_, Value::Array(all)) => {
            Value::Array(all.into_iter().map(|value| shrunk_value(key, value)).collect())
        }
        (_, Value::Table(table)) => shrunk(table).into(),
        (_, value) => value,
    }
}
