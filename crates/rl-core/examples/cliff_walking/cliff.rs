//! The cliff of Sutton and Barto's *Reinforcement Learning*, example 6.6.

use rand::SeedableRng;
use rl_core::{ActionSet, Agent, Environment, Random, Rates, UpdateRule};

pub const ROWS: usize = 4;
pub const COLUMNS: usize = 12;

/// Row 0 holds the start, the cliff and the goal, in that order.
pub const START: usize = 0;
pub const GOAL: usize = COLUMNS - 1;

/// A step costs 1. A step off the cliff costs 100, and leads back to the start.
struct Cliff {
    square: usize,
    moves: ActionSet,
}

impl Environment for Cliff {
    fn states(&self) -> usize {
        ROWS * COLUMNS
    }

    fn actions(&self) -> usize {
        4
    }

    fn reset(&mut self) -> usize {
        (self.square, self.moves) = (START, ActionSet::of(4, 0..4));
        self.square
    }

    fn open(&self) -> &ActionSet {
        &self.moves
    }

    fn step(&mut self, action: usize) -> (f64, usize) {
        let (up, right) = [(1, 0), (0, 1), (-1, 0), (0, -1)][action];
        let row = (self.square / COLUMNS).saturating_add_signed(up).min(ROWS - 1);
        let column = (self.square % COLUMNS).saturating_add_signed(right).min(COLUMNS - 1);
        self.square = row * COLUMNS + column;
        if (START + 1..GOAL).contains(&self.square) {
            self.square = START;
            return (-100.0, START);
        }
        if self.square == GOAL {
            self.moves.clear();
        }
        (-1.0, self.square)
    }
}

/// What an agent makes of the cliff.
pub struct Walk {
    /// The squares that it passes once it stops exploring.
    pub path: Vec<usize>,
    /// Its mean reward in the second half of its episodes, falls included.
    pub mean_reward: f64,
}

/// Trains an agent that never stops taking one step in ten at random.
pub fn learn(rule: impl UpdateRule, seed: u64) -> Walk {
    const HALF: usize = 1000;
    let mut cliff = Cliff { square: START, moves: ActionSet::empty(4) };
    let mut agent = Agent::new(&cliff, rule).expect("48 states by 4 actions fit a table");
    let (rates, mut random) =
        (Rates { alpha: 0.1, gamma: 1.0, epsilon: 0.1 }, Random::seed_from_u64(seed));
    let rewards: Vec<f64> =
        (0..2 * HALF).map(|_| agent.learn(&mut cliff, rates, &mut random)).collect();
    Walk {
        path: agent.exploit(&mut cliff).take(ROWS * COLUMNS).collect(),
        mean_reward: rewards[HALF..].iter().sum::<f64>() / HALF as f64,
    }
}
