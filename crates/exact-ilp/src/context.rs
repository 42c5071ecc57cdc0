//! What every step of a proof consults: the back end, the tuning, the limits and the work counter.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tour_model::Limits;

use crate::lp::Backend;
use crate::tuning::Tuning;

/// The counted work in one unit of the public interface.
pub(crate) const WORK_UNIT: f64 = 1e9;

#[derive(Default)]
pub(crate) struct Context {
    pub backend: Backend,
    pub tuning: Tuning,
    pub limits: Limits,
    pub allowance: Option<f64>,
    /// In units of roughly a nanosecond.
    pub work: AtomicU64,
}

impl Context {
    pub fn charge(&self, work: usize) {
        self.work.fetch_add(work as u64, Relaxed);
    }

    /// The work so far. It depends on the threads unless it is read where they have been joined.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Whether the allowance of [work](Self::work) is spent or a limit is reached.
    pub fn is_spent(&self) -> bool {
        self.allowance.is_some_and(|units| self.work() as f64 > units * WORK_UNIT)
            || self.limits.is_reached()
    }
}
