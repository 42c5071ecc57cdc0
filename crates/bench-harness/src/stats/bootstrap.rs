//! Seeded percentile bootstrap intervals (Efron, 1979), over repeats alone or over instances too.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;
use tourlab::model::solver::{Random, stream};

use super::{Estimate, mean, probability_lower, quantile, shares_within, sorted};

/// Percentile bootstrap intervals, the same for a seed at any thread count.
///
/// A *stratum* holds the runs that differ only in their seed, such as one method's on one
/// instance. Each is resampled on its own, so an interval shows what other seeds could give.
/// Only [`Self::over_instances`] also shows what other instances could give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bootstrap {
    /// How many times to resample; 2,000 by default.
    pub resamples: usize,
    /// The confidence level; 0.95 by default.
    pub level: f64,
    /// The source of the resamples; 0 by default.
    pub seed: u64,
}

impl Default for Bootstrap {
    fn default() -> Self {
        Self { resamples: 2000, level: 0.95, seed: 0 }
    }
}

impl Bootstrap {
    /// A statistic of one sample.
    pub fn interval(&self, sample: &[f64], statistic: impl Fn(&[f64]) -> f64 + Sync) -> Estimate {
        self.over_strata(&[sample.to_vec()], |strata| statistic(&strata[0]))
    }

    /// A statistic of all strata pooled.
    pub fn stratified(
        &self,
        strata: &[Vec<f64>],
        statistic: impl Fn(&[f64]) -> f64 + Sync,
    ) -> Estimate {
        self.over_strata(strata, |strata| statistic(&strata.concat()))
    }

    /// A statistic of `ours` pooled, less the same of `theirs`.
    pub fn difference(
        &self,
        ours: &[Vec<f64>],
        theirs: &[Vec<f64>],
        statistic: impl Fn(&[f64]) -> f64 + Sync,
    ) -> Estimate {
        self.over_strata(&[ours, theirs].concat(), |strata| {
            let (ours, theirs) = strata.split_at(ours.len());
            statistic(&ours.concat()) - statistic(&theirs.concat())
        })
    }

    /// The probability of improvement where lower is better: [`probability_lower`] averaged over
    /// pairs of strata, such as two methods' gaps on each instance.
    pub fn improvement(&self, pairs: &[[&[f64]; 2]]) -> Estimate {
        let strata: Vec<Vec<f64>> = pairs.iter().flatten().map(|sample| sample.to_vec()).collect();
        self.over_strata(&strata, |strata| {
            let chances = strata.chunks(2).map(|pair| probability_lower(&pair[0], &pair[1]));
            chances.sum::<f64>() / pairs.len() as f64
        })
    }

    /// A performance profile: the share of values within each threshold, of all strata pooled.
    pub fn profile(&self, strata: &[Vec<f64>], thresholds: &[f64]) -> Vec<Estimate> {
        self.several(strata, |strata| shares_within(&sorted(&strata.concat()), thresholds))
    }

    /// The mean of curves at each amount of work that any of them has, for a line with a band.
    pub fn mean_curve<C: AsRef<[(u64, f64)]>>(
        &self,
        curves: impl IntoIterator<Item = C>,
    ) -> Vec<(f64, Estimate)> {
        let mut samples: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
        for curve in curves {
            for &(work, value) in curve.as_ref() {
                samples.entry(work).or_default().push(value);
            }
        }
        samples.iter().map(|(&work, sample)| (work as f64, self.interval(sample, mean))).collect()
    }

    /// Any statistic of the strata, which it is given resampled but in their order and sizes.
    pub fn over_strata(
        &self,
        strata: &[Vec<f64>],
        statistic: impl Fn(&[Vec<f64>]) -> f64 + Sync,
    ) -> Estimate {
        self.several(strata, |strata| vec![statistic(strata)])[0]
    }

    /// Like [`Self::over_strata`], for a fixed number of statistics that share their resamples.
    pub fn several(
        &self,
        strata: &[Vec<f64>],
        statistics: impl Fn(&[Vec<f64>]) -> Vec<f64> + Sync,
    ) -> Vec<Estimate> {
        let values = statistics(strata);
        if strata.iter().all(|stratum| stratum.iter().all(|value| *value == stratum[0])) {
            return values.into_iter().map(Estimate::from).collect();
        }
        let resample = |drawn: &mut Vec<Vec<f64>>, random: &mut Random| {
            for (drawn, stratum) in drawn.iter_mut().zip(strata) {
                drawn.fill_with(|| *draw(stratum, random));
            }
            statistics(drawn)
        };
        self.percentiles(values, || strata.to_vec(), resample)
    }

    /// Statistics of all runs pooled, by a two-stage bootstrap: it draws instances, each a list of
    /// strata, and then the repeats within each stratum. `statistics` gets them in rising order.
    ///
    /// One seed draws the same instances for every method, so their resamples are paired.
    pub fn over_instances(
        &self,
        instances: &[Vec<&[f64]>],
        statistics: impl Fn(&[f64]) -> Vec<f64> + Sync,
    ) -> Vec<Estimate> {
        let all = sorted(&instances.concat().concat());
        let values = statistics(&all);
        if all.iter().all(|value| *value == all[0]) {
            return values.into_iter().map(Estimate::from).collect();
        }
        // Counting how often each distinct value is drawn spares sorting every resample.
        let mut distinct = all;
        distinct.dedup_by(|a, b| a.total_cmp(b).is_eq());
        let rank = |value: &f64| distinct.partition_point(|other| other.total_cmp(value).is_lt());
        let ranked = |strata: &Vec<&[f64]>| -> Vec<Vec<usize>> {
            strata.iter().map(|stratum| stratum.iter().map(rank).collect()).collect()
        };
        let instances = Vec::from_iter(instances.iter().map(ranked));
        let resample = |(counts, pooled): &mut (Vec<usize>, Vec<f64>), random: &mut Random| {
            let drawn: Vec<_> = instances.iter().map(|_| draw(&instances, random)).collect();
            for stratum in drawn.into_iter().flatten() {
                stratum.iter().for_each(|_| counts[*draw(stratum, random)] += 1);
            }
            pooled.clear();
            for (&value, count) in distinct.iter().zip(counts) {
                pooled.extend(std::iter::repeat_n(value, std::mem::take(count)));
            }
            statistics(pooled)
        };
        self.percentiles(values, || (vec![0; distinct.len()], Vec::new()), resample)
    }

    /// Each of `values` with the percentiles of its resamples. A thread reuses its scratch.
    fn percentiles<Scratch>(
        &self,
        values: Vec<f64>,
        scratch: impl Fn() -> Scratch + Send + Sync,
        resample: impl Fn(&mut Scratch, &mut Random) -> Vec<f64> + Sync,
    ) -> Vec<Estimate> {
        let numbers = (0..self.resamples).into_par_iter().with_min_len(50);
        let resampled: Vec<Vec<f64>> = numbers
            .map_init(scratch, |own, number| {
                resample(own, &mut stream(self.seed, &[number as u64]))
            })
            .collect();
        let tail = (1.0 - self.level) / 2.0;
        let estimate = |(which, value): (usize, f64)| {
            let sample: Vec<f64> = resampled.iter().map(|values| values[which]).collect();
            let [low, high] = [tail, 1.0 - tail].map(|share| quantile(&sample, share));
            Estimate { value, low, high }
        };
        values.into_iter().enumerate().map(estimate).collect()
    }
}

fn draw<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.random_range(0..items.len())]
}
