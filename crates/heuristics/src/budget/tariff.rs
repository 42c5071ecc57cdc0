//! The price of length, which lets a route stray over or under its budget.
//!
//! This is an augmented Lagrangian. A route scores its prize, less a charge for its length whose
//! slope is the price at the budget and steepens beyond it. Changes in distant parts of a route
//! can then be judged one at a time, which a hard budget does not allow.

use tour_model::{Distance, Prize};

/// The two sums by which a route is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Totals {
    pub prize: Prize,
    pub length: Distance,
}

impl Totals {
    #[inline]
    pub fn plus(self, prize: Prize, length: Distance) -> Self {
        Self { prize: self.prize + prize, length: self.length + length }
    }

    /// Prize comes first, and length breaks ties.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        (self.prize, other.length) > (other.prize, self.length)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tariff {
    budget: Distance,
    /// Prize for each step of length, at the budget.
    price: f64,
    /// The excess, in steps, at which the slope has trebled; kept as its inverse.
    curvature: f64,
}

impl Tariff {
    /// With `stiffness` s, going 1% over the budget raises the slope by 2s%.
    pub fn new(budget: Distance, price: f64, stiffness: f64) -> Self {
        Self { budget, price, curvature: stiffness / budget.0.max(1) as f64 }
    }

    /// A tariff so high that no prize matters beside one step of length.
    pub fn for_length_alone(budget: Distance) -> Self {
        Self::new(budget, 1e20, 0.0)
    }

    /// A function of the totals alone, so moves that raise it can never cycle.
    #[inline]
    pub fn score(&self, totals: Totals) -> f64 {
        let excess = (totals.length - self.budget).0 as f64;
        let bend = excess * self.curvature;
        let charged = if bend > 0.0 { excess * (1.0 + bend) } else { excess / (1.0 - bend) };
        totals.prize.0 as f64 - self.price * charged
    }

    /// The prize that the route would have if its excess or slack traded at the plain price.
    #[inline]
    pub fn promise(&self, totals: Totals) -> f64 {
        totals.prize.0 as f64 - self.price * (totals.length - self.budget).0 as f64
    }

    /// What one more step costs at this length.
    #[inline]
    pub fn slope(&self, length: Distance) -> f64 {
        let bend = (length - self.budget).0 as f64 * self.curvature;
        self.price * if bend > 0.0 { 1.0 + 2.0 * bend } else { 1.0 / ((1.0 - bend) * (1.0 - bend)) }
    }

    /// A price that draws a route of this length toward the budget.
    pub fn corrected_price(&self, length: Distance) -> f64 {
        let ratio = (self.slope(length) / self.price).clamp(0.25, 4.0);
        (self.price * ratio.sqrt()).clamp(1e-30, 1e30)
    }
}
