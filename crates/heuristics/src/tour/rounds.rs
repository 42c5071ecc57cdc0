//! How many tours each round of the search breeds, and when the rounds end.

use std::time::Duration;

use tour_model::Limits;

/// The fewest tours worth breeding.
const FEWEST: f64 = 4.0;

/// The first population when time ends the search.
const FIRST: f64 = 10.0;

/// Each population over the one before.
const GROWTH: f64 = 3.0;

/// The share of the remaining time that a round is planned to take, since large ones take longer
/// for each tour.
const MARGIN: f64 = 0.7;

/// Caps a population's nodes, at 16 bytes each, over all of its tours.
const MOST_NODES: f64 = 10e6;

/// Caps a population's tours; more rounds serve a small problem better.
const MOST: f64 = 3000.0;

/// A region's nodes for each tour bred in it. Its borders then cost about as much length as its
/// population's size does, and the first rounds on a large problem show their gains early.
const NODES_PER_TOUR: f64 = 1000.0;

/// Caps a population at what regions of a useful size allow.
const SMALLEST_CAPPED_REGION: f64 = 40_000.0;

/// One population's turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub number: u64,
    /// The tours in the population.
    pub count: usize,
    /// The most nodes to breed at once, where there is a map to divide.
    pub most_nodes: usize,
}

/// Rounds of ever larger populations: small ones answer early, and large ones best.
#[derive(Debug)]
pub(super) struct Rounds<'a> {
    limits: &'a Limits,
    /// The size of the last population when work, not time, ends the search.
    usual: f64,
    most: f64,
    /// The latest population's size, and when it began.
    latest: Option<(f64, Duration)>,
    fruitless: u32,
    number: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(size: usize, effort: f64, limits: &'a Limits) -> Self {
        let size = size as f64;
        let most = MOST.min(MOST_NODES / size.min(SMALLEST_CAPPED_REGION));
        let usual = effort * (2.0 * size).clamp(24.0, 400.0).min(25_000.0 / size.sqrt());
        Self { limits, usual: usual.min(most), most, latest: None, fruitless: 0, number: 0 }
    }

    /// The next round, if there is to be one.
    pub fn next(&mut self, improved: bool) -> Option<Round> {
        self.fruitless = if improved { 0 } else { self.fruitless + 1 };
        let count = match self.latest {
            _ if self.limits.is_reached() => return None,
            None if self.limits.fills_time() => FIRST,
            None => {
                Some(self.first_on_the_way_to_usual()).filter(|&count| count >= FEWEST / 2.0)?
            }
            Some((count, began)) if self.limits.fills_time() => self.fitting_the_time(count, began),
            Some((count, _)) if count * 1.01 >= self.usual || self.fruitless >= 3 => return None,
            Some((count, _)) => count * GROWTH,
        };
        let count = count.clamp(FEWEST, self.most);
        self.latest = Some((count, self.limits.elapsed()));
        self.number += 1;
        let most_nodes = (count * NODES_PER_TOUR).min(MOST_NODES / count).ceil() as usize;
        Some(Round { number: self.number, count: count as usize, most_nodes })
    }

    fn first_on_the_way_to_usual(&self) -> f64 {
        let smaller = |&count: &f64| Some(count / GROWTH).filter(|&count| count >= 2.0 * FEWEST);
        std::iter::successors(Some(self.usual), smaller).last().unwrap_or(self.usual)
    }

    /// The next size up, unless the one after that would not fit: then the largest that does.
    fn fitting_the_time(&self, count: f64, began: Duration) -> f64 {
        let taken = (self.limits.elapsed() - began).as_secs_f64();
        let affordable = MARGIN * self.limits.remaining().unwrap_or_default().as_secs_f64() / taken;
        count * if affordable < GROWTH * (1.0 + GROWTH) { affordable.max(0.0) } else { GROWTH }
    }
}
