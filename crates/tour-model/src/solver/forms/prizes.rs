//! Prizes as integers that rank all routes as the user's numbers do.
//!
//! One scale serves ordinary prizes. Where they span too many orders of magnitude for that, the
//! largest often form a tier: all are multiples of an amount that outweighs the smaller prizes
//! together. A tier then becomes one digit of a mixed-radix number, and the ranking stays exact.

use super::fixed_point::{binary_unit, bits_for, decimal_unit, to_steps};
use crate::Prize;

/// The largest real prize gets at least this many bits, so that five million still add up.
const LARGEST_BITS: u32 = 36;
/// The smallest gets this many, so that rounding moves no route's prize by a part in 10^9.
const SMALLEST_BITS: u32 = 32;
/// The least difference between two prizes gets this many.
const DIFFERENCE_BITS: u32 = 8;
/// All prizes together get this many, which `f64` holds exactly.
const TOTAL_BITS: u32 = 52;
/// The steps that the tiers must leave for each smaller prize.
const SPARE_STEPS: f64 = 256.0;

/// Each stop's prize in steps, and the way back to the user's units.
#[derive(Clone, Debug, Default)]
pub(super) struct Prizes {
    pub steps: Vec<Prize>,
    /// From the highest tier down: its unit in steps, and in the user's units.
    tiers: Vec<(i64, f64)>,
    /// Below the tiers, steps times the first and over the second are in the user's units.
    ratio: (f64, f64),
    /// What rounding took off all prizes together, and the largest share that it took off one.
    loss: (f64, f64),
}

impl Prizes {
    /// Puts all prizes on one scale, if that holds them finely enough.
    pub fn on_one_scale(given: &[f64]) -> Option<Self> {
        Some(Self::rounded(given, fine_unit(given, room(given))?))
    }

    /// Splits off tiers until one scale holds the rest, or else rounds the rest as finely as it can.
    pub fn in_tiers(given: &[f64]) -> Self {
        Self::within(given, room(given))
    }

    fn within(given: &[f64], room: f64) -> Self {
        if let Some(unit) = fine_unit(given, room) {
            return Self::rounded(given, unit);
        }
        let Some((unit, total)) = top_tier(given, room) else {
            return Self::rounded(given, binary_unit(given.iter().sum(), room.log2() as u32));
        };
        let multiple = |prize: f64| to_steps(prize / unit);
        let below = given.iter().map(|&prize| if multiple(prize) > 0 { 0.0 } else { prize });
        let mut prizes = Self::within(&below.collect::<Vec<_>>(), room / (total + 1.0));
        let radix = prizes.steps.iter().map(|prize| prize.0).sum::<i64>() + 1;
        for (steps, &prize) in prizes.steps.iter_mut().zip(given) {
            steps.0 += radix * multiple(prize);
        }
        prizes.tiers.insert(0, (radix, unit));
        prizes
    }

    fn rounded(given: &[f64], unit: f64) -> Self {
        // However small, a prize is worth more than any saving in length.
        let in_steps = |&prize: &f64| Prize(to_steps(prize * unit).max(i64::from(prize > 0.0)));
        let mut steps = Vec::from_iter(given.iter().map(in_steps));
        let (mut loss, mut divisor) = ((0.0, 0.0_f64), 0);
        for (&prize, &Prize(steps)) in given.iter().zip(&steps) {
            let held = steps as f64 / unit;
            if prize > held {
                loss = (loss.0 + (prize - held), loss.1.max((prize - held) / held));
            }
            if divisor != 1 && divisor != steps {
                divisor = greatest_common_divisor(divisor.into(), steps.into()) as i64;
            }
        }
        let divisor = divisor.max(1);
        if divisor > 1 {
            steps.iter_mut().for_each(|prize| prize.0 /= divisor);
        }
        Self { steps, tiers: Vec::new(), ratio: (divisor as f64, unit), loss }
    }

    /// The prize of a stop or a route in the user's units. It never falls as the steps rise.
    pub fn value(&self, Prize(mut steps): Prize) -> f64 {
        let mut value = 0.0;
        for &(radix, unit) in &self.tiers {
            value += (steps / radix) as f64 * unit;
            steps %= radix;
        }
        value + steps as f64 * self.ratio.0 / self.ratio.1
    }

    /// The most that a route of at most so many steps collects in the user's numbers.
    pub fn bound(&self, steps: Prize) -> f64 {
        let value = self.value(steps);
        value + self.loss.0.min(value * self.loss.1)
    }
}

/// The most steps that all prizes may add up to.
fn room(given: &[f64]) -> f64 {
    (1_u64 << TOTAL_BITS.max(LARGEST_BITS + bits_for(given.len()))) as f64
}

/// The steps in one of the user's units that hold every prize exactly or finely, within `room`.
fn fine_unit(given: &[f64], room: f64) -> Option<f64> {
    let largest = given.iter().copied().fold(0.0, f64::max);
    let exact = decimal_unit(given.iter().copied(), room / given.len().next_power_of_two() as f64);
    if let Some(unit) = exact.filter(|&unit| unit <= 1e6 || largest * unit <= 1e10) {
        return Some(unit);
    }
    let sorted = largest_first(given);
    let differences = sorted.windows(2).map(|pair| pair[0] - pair[1]).filter(|&gap| gap > 0.0);
    let finest = binary_unit(given.iter().sum(), room.log2() as u32);
    let unit = binary_unit(largest, LARGEST_BITS).max(binary_unit(*sorted.last()?, SMALLEST_BITS));
    // Among very many prizes some are close by chance, which is no reason for tiers.
    let apart = differences.reduce(f64::min).map_or(0.0, |gap| binary_unit(gap, DIFFERENCE_BITS));
    (unit <= finest).then(|| unit.max(apart.min(finest)))
}

/// The unit of the fewest largest prizes that form a tier, and their sum in that unit.
fn top_tier(given: &[f64], room: f64) -> Option<(f64, f64)> {
    let sorted = largest_first(given);
    let mut below = vec![0.0; sorted.len()];
    (1..sorted.len()).rev().for_each(|at| below[at - 1] = below[at] + sorted[at]);
    let (mut divisor, mut sum) = (Decimal::of(*sorted.first()?), 0.0);
    for (at, &prize) in sorted.iter().enumerate() {
        divisor = divisor.common_divisor(Decimal::of(prize))?;
        sum += prize;
        let (unit, smaller) = (divisor.value(), sorted.len() - at);
        let total = (sum / unit).round();
        if (total + 1.0) * SPARE_STEPS * smaller as f64 > room {
            return None;
        }
        if unit > 2.0 * below[at] {
            return Some((unit, total));
        }
    }
    None
}

fn largest_first(given: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<f64> = given.iter().copied().filter(|&prize| prize > 0.0).collect();
    sorted.sort_unstable_by(|a, b| b.total_cmp(a));
    sorted
}

/// A number as the user wrote it. In binary, 3e30 is no multiple of 1e30.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    fn of(value: f64) -> Self {
        let text = format!("{value:e}");
        let (mantissa, exponent) = text.split_once('e').expect("the format has an exponent");
        let digits = mantissa.replace('.', "");
        let exponent = exponent.parse::<i32>().expect("a number") + 1 - digits.len() as i32;
        Self { digits: digits.parse().expect("at most 17 digits"), exponent }
    }

    fn common_divisor(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        let widened = |number: Self| {
            number.digits.checked_mul(10_i128.checked_pow(number.exponent.abs_diff(exponent))?)
        };
        Some(Self { digits: greatest_common_divisor(widened(self)?, widened(other)?), exponent })
    }

    fn value(self) -> f64 {
        self.digits as f64 * libm::pow(10.0, self.exponent.into())
    }
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
