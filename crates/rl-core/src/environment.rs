//! What an agent acts in: the trait that every environment implements, and one for routes.

use crate::{ActionSet, Random};

/// A world of numbered states and actions. An episode ends when no action is open.
pub trait Environment {
    /// The number of states.
    fn states(&self) -> usize;

    /// The number of actions.
    fn actions(&self) -> usize;

    /// Begins an episode, and returns its first state.
    fn reset(&mut self) -> usize;

    /// The actions that may be taken next, out of all [`actions`](Self::actions).
    fn open(&self) -> &ActionSet;

    /// Takes an action, which must be open, and returns its reward and the new state.
    fn step(&mut self, action: usize) -> (f64, usize);

    /// For each action, whether it is open.
    fn mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.actions()];
        self.write_mask(&mut mask);
        mask
    }

    /// As [`mask`](Self::mask), into a slice with a place for each action.
    fn write_mask(&self, mask: &mut [bool]) {
        self.open().write_mask(mask);
    }

    /// Whether the episode has ended.
    fn is_over(&self) -> bool {
        self.open().is_empty()
    }

    /// As [`step`](Self::step), for an action that comes from outside and may be wrong.
    ///
    /// # Errors
    /// If the action is not open. The episode is then unchanged.
    fn try_step(&mut self, action: usize) -> Result<Step, BadAction> {
        let actions = self.actions();
        if self.is_over() {
            return Err(BadAction::EpisodeOver);
        } else if action >= actions {
            return Err(BadAction::OutOfRange { action, actions });
        } else if !self.open().contains(action) {
            return Err(BadAction::Masked(action));
        }
        let (reward, state) = self.step(action);
        Ok(Step { reward, state, is_last: self.is_over() })
    }
}

/// The result of an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// What it earned.
    pub reward: f64,
    /// Where it led.
    pub state: usize,
    /// Whether it ended the episode.
    pub is_last: bool,
}

/// Why an action was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum BadAction {
    #[error("the episode is over; reset the environment first")]
    EpisodeOver,
    #[error("there is no action {action}; actions are numbered from 0 to below {actions}")]
    OutOfRange { action: usize, actions: usize },
    #[error("action {0} is not allowed in this state; the action mask shows those that are")]
    Masked(usize),
}

/// An environment whose states and actions are the nodes of a graph, and whose episodes are routes
/// that pass no node twice. [`ElitistQ`](crate::ElitistQ) learns in those.
pub trait RouteEnvironment: Environment {
    /// Whether every arc is as long as its reverse.
    fn is_symmetric(&self) -> bool;

    /// Whether every route passes every node.
    fn visits_every_node(&self) -> bool;

    /// The length of an arc, in the units of [`Score::length`]; infinite if it is forbidden.
    fn arc_length(&self, from: usize, to: usize) -> f64;

    /// What a visit to a node is worth, in any unit.
    fn node_prize(&self, node: usize) -> f64;

    /// As [`reset`](Environment::reset), but at a random node if a route may begin anywhere.
    fn reset_anywhere(&mut self, _random: &mut Random) -> usize {
        self.reset()
    }

    /// The action that ends this episode. It is open whenever no other action is.
    fn home(&self) -> usize;

    /// Whether an action is open, for environments that can tell without listing all that are.
    fn allows(&self, action: usize) -> bool {
        self.open().contains(action)
    }

    /// The score of the episode that has just ended.
    fn score(&self) -> Score;
}

/// The result of a whole route, in the environment's own integer units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The prize collected; 0 where every route passes every node.
    pub prize: i64,
    /// The length travelled.
    pub length: i64,
}

impl Score {
    /// Whether this has more prize, or the same prize and less length.
    pub fn is_better_than(self, other: Self) -> bool {
        (self.prize, other.length) > (other.prize, self.length)
    }
}
