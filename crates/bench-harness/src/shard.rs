//! One of several equal parts of a sweep, which each machine can work out alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part I of N, written `I/N` and counted from 1. The default is the whole sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    count: u32,
    number: u32,
}

/// Text that does not name a [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N, with I from 1 to N and N at most {}, such as 2/3", Shard::MAX_COUNT)]
pub struct BadShard;

impl Shard {
    /// The most parts that a sweep may be split into.
    pub const MAX_COUNT: u32 = 100_000;

    /// Part `number` of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`, and `count` is at most [`Self::MAX_COUNT`].
    pub fn new(number: u32, count: u32) -> Result<Self, BadShard> {
        let is_valid = (1..=count).contains(&number) && count <= Self::MAX_COUNT;
        is_valid.then_some(Self { count, number }).ok_or(BadShard)
    }

    /// Every part of the split that this one belongs to.
    pub(crate) fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self })
    }

    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.count == other.count
    }

    /// This shard's items, when each in turn goes to the shard with the fewest seconds so far.
    pub(crate) fn select<T>(
        self,
        priced: impl Iterator<Item = (T, f64)>,
    ) -> impl Iterator<Item = T> {
        let mut loads: BinaryHeap<_> = (1..=self.count).map(|n| Reverse((0_u128, n))).collect();
        priced.filter_map(move |(item, seconds)| {
            let mut lightest = loads.peek_mut()?;
            let Reverse((load, number)) = &mut *lightest;
            // Whole microseconds, so that machines that differ in a last bit still agree.
            *load += u128::from((seconds * 1e6).round() as u64);
            (*number == self.number).then_some(item)
        })
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { count: 1, number: 1 }
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (number, count) = text.split_once('/').ok_or(BadShard)?;
        let whole = |text: &str| text.trim().parse().map_err(|_| BadShard);
        Self::new(whole(number)?, whole(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
