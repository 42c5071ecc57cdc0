//! When a population's temperature falls, and when it has nothing more to give.

/// The first temperature and the last that matters, in what a route pays for its mean edge.
const HOT: f64 = 0.5;
const COLD: f64 = 0.02;
/// While this share of the AB-cycles are traded, the temperature all but holds.
const BRISK_TRADE: f64 = 0.05;
/// The least rise in the mean score, as a share of it, that counts as progress.
const PROGRESS: f64 = 2e-5;
/// Cold generations without progress after which a population is frozen.
const PATIENCE: u32 = 5;

#[derive(Debug)]
pub(super) struct Cooling {
    pub temperature: f64,
    highest_mean: f64,
    idle: u32,
}

impl Cooling {
    pub fn hot() -> Self {
        Self { temperature: HOT, highest_mean: f64::MIN, idle: 0 }
    }

    pub fn cold() -> Self {
        Self { temperature: COLD, ..Self::hot() }
    }

    /// How far the cooling has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (libm::log(self.temperature / HOT) / libm::log(COLD / HOT)).clamp(0.0, 1.0)
    }

    pub fn is_frozen(&self) -> bool {
        self.idle >= PATIENCE
    }

    /// Takes note of a generation that made this `share` of its trades and left this `mean` score.
    pub fn observe(&mut self, share: f64, mean: f64, in_haste: bool) {
        let is_rising = mean > self.highest_mean + mean.abs() * PROGRESS;
        self.highest_mean = if is_rising { mean } else { self.highest_mean };
        self.idle = if is_rising || self.temperature > COLD { 0 } else { self.idle + 1 };
        // Even a brisk population cools a little, since kicks could keep it brisk for ever.
        self.temperature *= match share {
            _ if in_haste => 0.7,
            _ if share < BRISK_TRADE / 4.0 => 0.8,
            _ if share < BRISK_TRADE => 0.93,
            _ => 0.99,
        };
    }
}
