//! What every step of a proof consults: the back end, the limits and the count of work.

use std::cell::Cell;

use tour_model::Limits;

use crate::Backend;

/// The counted work in one unit of the public interface.
pub(crate) const WORK_UNIT: f64 = 1e9;

pub(crate) struct Workshop<'a> {
    pub backend: Backend,
    pub limits: &'a Limits,
    allowance: u64,
    work: Cell<u64>,
}

impl<'a> Workshop<'a> {
    pub fn new(backend: Backend, limits: &'a Limits, allowance: Option<f64>) -> Self {
        let allowance = allowance.map_or(u64::MAX, |units| (units * WORK_UNIT) as u64);
        Self { backend, limits, allowance, work: Cell::new(0) }
    }

    /// Counts work, in units of roughly a nanosecond.
    pub fn charge(&self, work: u64) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Whether the allowance is spent or a limit is reached.
    pub fn is_over(&self) -> bool {
        self.work() > self.allowance || self.limits.is_reached()
    }
}
