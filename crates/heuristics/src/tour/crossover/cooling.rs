//! When the temperature falls, and when a population has nothing more to give.

use tour_model::Distance;

use super::mating::Litter;
use super::member::Member;
use crate::tour::terrain::Terrain;

/// While this share of the AB-cycles are traded, the temperature holds.
const BRISK_TRADE: f64 = 0.03;

/// Idle generations after which a population is frozen.
const PATIENCE: u32 = 5;

#[derive(Debug)]
pub(super) struct Cooling {
    temperature: f32,
    /// A temperature too low to hold back any but the slightest gain.
    cold: f32,
    last_mean: f64,
    /// Cold generations in a row that brought the mean no nearer to the best.
    idle: u32,
}

impl Cooling {
    /// Starts from the mean edge of a tour, which long edges decide, and ends at a fraction of its
    /// median edge, which they do not.
    pub fn new(terrain: &Terrain<'_>, sample: &Member) -> Self {
        let edges = sample.edges().map(|(from, to)| (from as usize, to as usize));
        let free = edges.filter(|&(from, to)| !terrain.fixed.contains(from, to));
        let mut weights: Vec<Distance> =
            free.map(|(from, to)| terrain.graph.weight(from, to)).collect();
        weights.retain(|&weight| Distance::ZERO < weight && weight < terrain.graph.forbidden());
        weights.push(Distance(1));
        let middle = weights.len() / 2;
        let mean = weights.iter().copied().sum::<Distance>().0 as f32 / weights.len() as f32;
        let median = weights.select_nth_unstable(middle).1.0 as f32;
        Self { temperature: mean, cold: median / 100.0, last_mean: f64::MAX, idle: 0 }
    }

    pub fn temperature(&self) -> f32 {
        self.temperature
    }

    pub fn is_frozen(&self) -> bool {
        self.idle >= PATIENCE
    }

    /// Grants more generations, since the population has changed.
    pub fn stir(&mut self) {
        self.idle = 0;
    }

    /// Takes note of a generation, after which the lengths are as given.
    pub fn observe(&mut self, litters: &[Litter], mean: f64, best: Distance, in_haste: bool) {
        let total = |of: fn(&Litter) -> usize| litters.iter().map(of).sum::<usize>() as f64;
        let share = total(|litter| litter.adopted) / total(|litter| litter.cycles).max(1.0);
        if in_haste || share < BRISK_TRADE / 4.0 {
            self.temperature *= 0.7;
        } else if share < BRISK_TRADE {
            self.temperature *= 0.9;
        }
        // Trades that gain nothing must still be held to raising the entropy.
        self.temperature = self.temperature.max(self.cold / 1000.0);
        let is_idle = self.temperature <= self.cold
            && self.last_mean - mean <= 0.01 * (mean - best.0 as f64).max(0.0);
        self.idle = if is_idle { self.idle + 1 } else { 0 };
        self.last_mean = mean;
    }
}
