//! Runs beside their optima, ways to select and measure them, and the one kind of interval.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Sub;
use std::sync::LazyLock;

use bench_harness::stats::{Bootstrap, Estimate, group_by, mean};
use bench_harness::{Route, Run};
use tourlab::{Problem, Registry};

/// The name of the stage, and of the curve, that follows the largest Q.
pub const EXECUTION: &str = "execution";

/// The name of the stage, and of the curve, of the best route that any agent took.
pub const BEST_SEEN: &str = "best-seen";

/// Each method's defaults, by the parameter's name.
static DEFAULTS: LazyLock<HashMap<String, HashMap<String, String>>> = LazyLock::new(|| {
    let default = |parameter: tourlab::Parameter| (parameter.name, parameter.default.to_string());
    let defaults = |method: &dyn tourlab::Method| {
        (method.name().to_owned(), method.parameters().into_iter().map(default).collect())
    };
    Registry::default().methods().map(defaults).collect()
});

pub struct Trial {
    pub run: Run,
    pub problem: Problem,
    /// The proved largest prize of the run's case.
    pub optimum: f64,
}

impl Trial {
    pub fn budget(&self) -> f64 {
        self.problem.budget().expect("every case has a budget")
    }

    /// The value in force, which the record leaves blank for an optional parameter that is unset.
    pub fn setting(&self, name: &str) -> &str {
        let recorded = self.run.setting(name).filter(|value| !value.is_empty());
        let default = || DEFAULTS[&self.run.key.method].get(name).map(String::as_str);
        recorded.or_else(default).unwrap_or_default()
    }

    pub fn count(&self, name: &str) -> u64 {
        self.setting(name).parse().expect("the parameter is a count")
    }

    /// The route of a stage, or else the answer.
    pub fn route(&self, stage: Option<&str>) -> &Route {
        let route = stage.map_or(self.run.route.as_ref(), |stage| self.run.stage(stage));
        route.expect("the start alone is a route")
    }

    /// How far a prize falls short of the optimum, in percent of it.
    pub fn gap(&self, prize: f64) -> f64 {
        self.run.key.case.gap(prize, self.optimum).expect("no prize is above the optimum")
    }

    /// 100 for the optimum and otherwise 0, so that a mean is a percentage of runs.
    pub fn hit(&self, prize: f64) -> f64 {
        if prize == self.optimum { 100.0 } else { 0.0 }
    }
}

/// How a prize is scored: [`Trial::gap`] or [`Trial::hit`].
pub type Score = fn(&Trial, f64) -> f64;

/// The trials of one config.
pub struct Batch {
    trials: Vec<Trial>,
    bootstrap: Bootstrap,
}

impl Batch {
    pub fn new(trials: Vec<Trial>, bootstrap: Bootstrap) -> Self {
        Self { trials, bootstrap }
    }

    pub fn trials(&self) -> Trials<'_> {
        Trials { list: self.trials.iter().collect(), stage: None, bootstrap: self.bootstrap }
    }
}

/// Some trials, in their config's order, and which of their routes is measured.
#[derive(Clone)]
pub struct Trials<'a> {
    list: Vec<&'a Trial>,
    stage: Option<&'static str>,
    bootstrap: Bootstrap,
}

impl<'a> Trials<'a> {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Trial> {
        self.list.iter().copied()
    }

    pub fn first(&self) -> &'a Trial {
        self.list[0]
    }

    pub fn filter(&self, keeps: impl Fn(&Trial) -> bool) -> Self {
        Self { list: self.iter().filter(|trial| keeps(trial)).collect(), ..*self }
    }

    /// The same trials, measured by a stage's route or else by the answer.
    pub fn at_stage(self, stage: Option<&'static str>) -> Self {
        Self { stage, ..self }
    }

    pub fn by<K: Clone + Eq + Hash>(&self, key: impl Fn(&'a Trial) -> K) -> Vec<(K, Self)> {
        let groups = group_by(self.iter(), |trial| key(trial)).into_iter();
        groups.map(|(key, list)| (key, Self { list, ..*self })).collect()
    }

    pub fn by_budget(&self) -> Vec<(f64, Self)> {
        let groups = self.by(|trial| trial.budget().to_bits()).into_iter();
        groups.map(|(bits, trials)| (f64::from_bits(bits), trials)).collect()
    }

    /// The trials on 10, 20 and 48 cities.
    pub fn sizes(&self) -> [Self; 3] {
        [10, 20, 48].map(|cities| self.on(cities))
    }

    pub fn on(&self, cities: usize) -> Self {
        self.filter(|trial| trial.problem.size() == cities)
    }

    /// For each case, the mean of a measure over its runs.
    pub fn measure(&self, measure: impl Fn(&Trial) -> f64) -> Sample {
        let cases = self.by(|trial| &trial.run.key.case).into_iter();
        let means = cases.map(|(_, runs)| mean(&runs.iter().map(&measure).collect::<Vec<_>>()));
        Sample { values: means.collect(), bootstrap: self.bootstrap }
    }

    pub fn prize(&self) -> Sample {
        self.score(|_, prize| prize)
    }

    pub fn gap(&self) -> Sample {
        self.score(Trial::gap)
    }

    /// The percentage of runs that collect the optimal prize.
    pub fn optimal(&self) -> Sample {
        self.score(Trial::hit)
    }

    pub fn distance(&self) -> Sample {
        self.measure(|trial| trial.route(self.stage).length)
    }

    /// The distance in percent of the budget.
    pub fn budget_used(&self) -> Sample {
        self.measure(|trial| 100.0 * trial.route(self.stage).length / trial.budget())
    }

    fn score(&self, score: Score) -> Sample {
        self.measure(|trial| score(trial, trial.route(self.stage).objective()))
    }

    /// The score of a recorded curve at each of its episodes, which all the trials share.
    pub fn curve(&self, name: &str, score: Score) -> Vec<(u64, Estimate)> {
        let points = |trial: &'a Trial| trial.run.curve(name).expect("agents record both curves");
        let at = |(place, &(episode, _)): (usize, &(u64, f64))| {
            let prize = |trial: &Trial| trial.run.curve(name).map_or(f64::NAN, |own| own[place].1);
            (episode, self.measure(|trial| score(trial, prize(trial))).estimate())
        };
        points(self.first()).iter().enumerate().map(at).collect()
    }
}

/// A value for each case. Resampling cases takes in the spread of both starts and seeds.
#[derive(Clone)]
pub struct Sample {
    values: Vec<f64>,
    bootstrap: Bootstrap,
}

impl Sample {
    pub fn mean(&self) -> f64 {
        mean(&self.values)
    }

    /// The mean with its 95% interval.
    pub fn estimate(&self) -> Estimate {
        self.estimate_among(1)
    }

    /// The mean, with an interval wide enough that so many hold together at 95% (Bonferroni).
    pub fn estimate_among(&self, comparisons: usize) -> Estimate {
        let level = 1.0 - 0.05 / comparisons as f64;
        Bootstrap { level, ..self.bootstrap }.interval(&self.values, mean)
    }
}

/// The differences of two samples whose cases pair off in order.
impl Sub for Sample {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        assert_eq!(self.values.len(), other.values.len(), "the cases must pair off");
        self.values.iter_mut().zip(other.values).for_each(|(own, other)| *own -= other);
        self
    }
}
