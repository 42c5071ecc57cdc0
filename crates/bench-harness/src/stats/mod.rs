//! Summaries of samples, intervals around them, and comparisons of two methods.
//!
//! Every summary of an empty sample is NaN, which tables leave blank and plots leave out.

mod bootstrap;
mod comparison;
mod intervals;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

pub use self::bootstrap::Bootstrap;
pub use self::comparison::{Comparison, Finding};
pub use self::intervals::{bounded_mean, student_mean};
use crate::decimal::fixed;

/// Items by key: the keys in the order in which they first appear, and each group in its own.
pub fn group_by<T, K: Clone + Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut positions) = (Vec::new(), HashMap::new());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(item);
    }
    groups
}

/// The arithmetic mean.
pub fn mean(sample: &[f64]) -> f64 {
    sample.iter().sum::<f64>() / sample.len() as f64
}

/// The least value.
pub fn minimum(sample: &[f64]) -> f64 {
    sample.iter().copied().fold(f64::NAN, f64::min)
}

/// The largest value.
pub fn maximum(sample: &[f64]) -> f64 {
    sample.iter().copied().fold(f64::NAN, f64::max)
}

/// The middle value, or the mean of the middle two.
pub fn median(sample: &[f64]) -> f64 {
    quantile(sample, 0.5)
}

/// The value below which a share of the sample lies, interpolated linearly as NumPy does.
pub fn quantile(sample: &[f64], share: f64) -> f64 {
    let Some(last) = sample.len().checked_sub(1) else { return f64::NAN };
    let rank = share.clamp(0.0, 1.0) * last as f64;
    let mut sample = sample.to_vec();
    let (_, &mut low, above) = sample.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let high = minimum(above);
    if rank.fract() == 0.0 || low == high { low } else { low + rank.fract() * (high - low) }
}

/// The mean without the lowest and the highest quarter, each rounded down: SciPy's
/// `trim_mean(sample, 0.25)`.
pub fn interquartile_mean(sample: &[f64]) -> f64 {
    mean(middle_half(&sorted(sample)))
}

fn middle_half(sorted: &[f64]) -> &[f64] {
    let cut = sorted.len() / 4;
    &sorted[cut..sorted.len() - cut]
}

/// The mean, the median and the interquartile mean of a sample in rising order.
pub(crate) fn averages(sorted: &[f64]) -> Vec<f64> {
    let cut = sorted.len().saturating_sub(1) / 2;
    vec![mean(sorted), median(&sorted[cut..sorted.len() - cut]), mean(middle_half(sorted))]
}

/// The chance that a draw from `ours` is lower than one from `theirs`, a tie counting half:
/// Mann and Whitney's U as a share of all pairs.
pub fn probability_lower(ours: &[f64], theirs: &[f64]) -> f64 {
    let theirs = sorted(theirs);
    let half_losses = ours.iter().map(|&own| {
        theirs.partition_point(|&other| other < own) + theirs.partition_point(|&other| other <= own)
    });
    1.0 - half_losses.sum::<usize>() as f64 / (2 * ours.len() * theirs.len()) as f64
}

/// The share of a sample that is at most a threshold: one point of a performance profile.
pub fn share_within(sample: &[f64], threshold: f64) -> f64 {
    sample.iter().filter(|&&value| value <= threshold).count() as f64 / sample.len() as f64
}

/// [`share_within`] each of some thresholds, for a sample in rising order.
pub(crate) fn shares_within(sorted: &[f64], thresholds: &[f64]) -> Vec<f64> {
    let within = |&threshold: &f64| sorted.partition_point(|&value| value <= threshold);
    thresholds.iter().map(|at| within(at) as f64 / sorted.len() as f64).collect()
}

pub(crate) fn sorted(sample: &[f64]) -> Vec<f64> {
    let mut sorted = sample.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

/// A statistic with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The statistic of the sample itself.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// A value known exactly.
impl From<f64> for Estimate {
    fn from(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

/// Writes `2.50 [2.10, 2.80]`, to the format's precision.
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = formatter.precision().unwrap_or(2);
        let [value, low, high] = [self.value, self.low, self.high].map(|x| fixed(x, decimals));
        write!(formatter, "{value} [{low}, {high}]")
    }
}
