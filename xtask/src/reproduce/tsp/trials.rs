//! Runs with their results at hand, and sets of them to select from and group.

use anyhow::{Context, Result};
use bench_harness::Run;
use bench_harness::stats::group_by;
use tourlab::learners::rl_core::Schedule;

use super::instance::{Instance, excess};

/// Its arcs of length 0 make gaps so wide that they would swamp any mean over the instances.
pub const OUTLIER: &str = "br17";

/// Something that the grid varies.
#[derive(Clone, Copy)]
pub enum Factor {
    Instance,
    Method,
    Reward,
    Epsilon,
    Gamma,
    Bootstrap,
    Form,
}

/// The lengths of one of a run's tours.
#[derive(Clone, Copy)]
pub struct Lengths {
    /// In the distances that the run learned from, which are the paper's.
    pub unrounded: f64,
    pub tsplib: f64,
}

pub struct Trial<'a> {
    pub run: Run,
    pub instance: &'a Instance,
    /// The last episode, which is the run's result.
    pub last: Lengths,
    pub best: Lengths,
    pub greedy: Lengths,
}

impl<'a> Trial<'a> {
    /// The trials of some runs, in the order of the instances.
    pub fn all(runs: Vec<Run>, instances: &'a [Instance]) -> Result<Vec<Self>> {
        let trial = |run: Run| {
            let lengths = |stage: &str| {
                let unrounded = run.figure(&format!("{stage}-learned"))?;
                Some(Lengths { unrounded, tsplib: run.stage(stage)?.length })
            };
            let instance = instances.iter().find(|own| own.name == run.key.case.instance)?;
            let (last, best, greedy) = (lengths("last")?, lengths("best")?, lengths("greedy")?);
            Some(Self { run, instance, last, best, greedy })
        };
        let trials: Option<Vec<Self>> = runs.into_iter().map(trial).collect();
        let mut trials =
            trials.context("each run must be a learner's, on an instance of the grid")?;
        trials.sort_by_key(|trial| trial.instance.column);
        Ok(trials)
    }

    /// A factor's value, by its name in configs; empty if the method has no such setting.
    pub fn level(&self, factor: Factor) -> &str {
        let setting = match factor {
            Factor::Instance => return &self.instance.name,
            Factor::Method => return &self.run.key.method,
            Factor::Reward => "reward",
            Factor::Epsilon => "epsilon",
            Factor::Gamma => "gamma",
            Factor::Bootstrap => "bootstrap",
            Factor::Form => "form",
        };
        self.run.setting(setting).unwrap_or_default()
    }

    /// A factor's value, by its name in the paper.
    pub fn label(&self, factor: Factor) -> String {
        label(self.level(factor))
    }

    pub fn episodes(&self) -> u64 {
        let episodes = self.run.setting("episodes").and_then(|text| text.parse().ok());
        episodes.expect("every learner counts episodes")
    }

    pub fn length(&self) -> f64 {
        self.last.unrounded
    }

    /// The percentage by which the result, in TSPLIB's metric, is above the optimum.
    pub fn gap(&self) -> f64 {
        excess(self.last.tsplib, self.instance.optimum)
    }

    /// The stops of the last episode.
    pub fn tour(&self) -> &[usize] {
        self.run.stage("last").map_or(&[], |route| &route.stops)
    }
}

/// Where a schedule stands in the paper's list, from 0.
pub fn schedule_index(name: &str) -> Option<usize> {
    Schedule::ALL.iter().position(|schedule| schedule.name() == name)
}

/// The paper's name for a method, a reward or a schedule.
pub fn label(level: &str) -> String {
    match (level, schedule_index(level)) {
        (_, Some(index)) => format!("ε{}", index + 1),
        ("q-learning", _) => "Q-learning".into(),
        ("sarsa", _) => "Sarsa".into(),
        ("double-q", _) => "Double Q".into(),
        ("r1" | "r2" | "r3", _) => level.to_uppercase(),
        _ => level.into(),
    }
}

/// Some trials, in order.
#[derive(Clone)]
pub struct Trials<'a>(Vec<&'a Trial<'a>>);

impl<'a> Trials<'a> {
    pub fn of(trials: &'a [Trial<'a>]) -> Self {
        Self(trials.iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Trial<'a>> {
        self.0.iter().copied()
    }

    /// A member of a group, to read the group's levels from.
    pub fn first(&self) -> &'a Trial<'a> {
        self.0[0]
    }

    pub fn filter(&self, is_kept: impl Fn(&Trial<'_>) -> bool) -> Self {
        Self(self.iter().filter(|trial| is_kept(trial)).collect())
    }

    pub fn with(&self, factor: Factor, level: &str) -> Self {
        self.filter(|trial| trial.level(factor) == level)
    }

    pub fn without(&self, factor: Factor, level: &str) -> Self {
        self.filter(|trial| trial.level(factor) != level)
    }

    /// The groups that agree on some factors, none of them empty.
    pub fn by(&self, factors: &[Factor]) -> Vec<Self> {
        let levels = |&trial: &&'a Trial<'a>| -> Vec<&'a str> {
            factors.iter().map(|&factor| trial.level(factor)).collect()
        };
        group_by(self.iter(), levels).into_iter().map(|(_, group)| Self(group)).collect()
    }

    pub fn values(&self, value: impl Fn(&Trial<'_>) -> f64) -> Vec<f64> {
        self.iter().map(value).collect()
    }

    /// The first trial with the shortest result.
    pub fn shortest(&self) -> &'a Trial<'a> {
        self.iter().min_by(|a, b| a.length().total_cmp(&b.length())).expect("a group is not empty")
    }
}
