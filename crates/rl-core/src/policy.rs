//! Choosing actions: the ε-greedy policy, and schedules for its ε.

use rand::Rng;

use crate::{ActionSet, QTable, Random};

/// Takes a random open action with probability ε, and otherwise the best one.
#[derive(Clone, Copy, Debug)]
pub struct EpsilonGreedy {
    /// ε, in units of 2⁻³².
    threshold: u64,
}

impl EpsilonGreedy {
    /// The policy that explores with a probability from 0 to 1.
    pub fn new(epsilon: f64) -> Self {
        Self { threshold: (epsilon * (1_u64 << 32) as f64) as u64 }
    }

    /// An open action, if there is one.
    ///
    /// One draw serves both choices: its high half decides whether to explore, and its low half,
    /// as a fraction, says how far down the list of open actions to go.
    #[inline(always)]
    pub fn choose<const ESTIMATES: usize>(
        self,
        q: &QTable<ESTIMATES>,
        state: usize,
        open: &ActionSet,
        random: &mut Random,
    ) -> Option<usize> {
        if open.is_empty() {
            return None;
        }
        let draw = random.next_u64();
        if draw >> 32 < self.threshold {
            Some(open.nth(((u64::from(draw as u32) * open.len() as u64) >> 32) as usize))
        } else {
            q.best_among(state, open)
        }
    }
}

/// How ε falls over a run, for episode i (from 0) of N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// 1 − i/N.
    Linear,
    /// 0.999ⁱ, whatever N is.
    Exponential,
    /// 1 − (i/N)⁶.
    Power,
    /// 0.9, and 0.1 less after each tenth of the run.
    Steps,
}

impl Schedule {
    /// Every schedule.
    pub const ALL: [Self; 4] = [Self::Linear, Self::Exponential, Self::Power, Self::Steps];

    /// Its name in settings and records.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Exponential => "exponential",
            Self::Power => "power",
            Self::Steps => "steps",
        }
    }

    /// The ε of one episode.
    pub fn epsilon(self, episode: u64, episodes: u64) -> f64 {
        let share = episode as f64 / episodes as f64;
        match self {
            Self::Linear => 1.0 - share,
            // libm gives the same bits on every machine, which `powf` and `powi` need not.
            Self::Exponential => libm::exp(episode as f64 * libm::log(0.999)),
            Self::Power => 1.0 - (share * share * share) * (share * share * share),
            Self::Steps => (9.0 - (10.0 * episode as f64 / episodes as f64).floor()) / 10.0,
        }
    }
}
