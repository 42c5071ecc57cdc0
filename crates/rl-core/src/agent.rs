//! The loop that joins an environment, a policy and an update rule.

use crate::{
    ActionSet, BadTableSize, EpsilonGreedy, Next, QTable, Random, Rates, Transition, UpdateRule,
};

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

    /// Takes an open action, and returns its reward and the new state.
    fn step(&mut self, action: usize) -> (f64, usize);
}

/// A table that starts at zero, and the rule by which it learns.
#[derive(Clone, Debug)]
pub struct Agent<Rule, const ESTIMATES: usize = 1> {
    q: QTable<ESTIMATES>,
    rule: Rule,
}

impl<Rule: UpdateRule<ESTIMATES>, const ESTIMATES: usize> Agent<Rule, ESTIMATES> {
    /// An agent that knows nothing of its environment but the size.
    ///
    /// # Errors
    /// If the table would be empty or too large.
    pub fn new(environment: &impl Environment, rule: Rule) -> Result<Self, BadTableSize> {
        Ok(Self { q: QTable::zeros(environment.states(), environment.actions())?, rule })
    }

    /// What it has learned.
    pub fn table(&self) -> &QTable<ESTIMATES> {
        &self.q
    }

    /// Learns from one ε-greedy episode, and returns the sum of its rewards.
    ///
    /// Each action is chosen before the step that led to it is learned from, as Sarsa needs. For
    /// other rules that order matters only where a step leads back to its own state.
    pub fn learn(
        &mut self,
        environment: &mut impl Environment,
        rates: Rates,
        random: &mut Random,
    ) -> f64 {
        let policy = EpsilonGreedy::new(rates.epsilon);
        let mut state = environment.reset();
        let mut chosen = policy.choose(&self.q, state, environment.open(), random);
        let mut total = 0.0;
        while let Some(action) = chosen {
            let (reward, reached) = environment.step(action);
            let open = environment.open();
            chosen = policy.choose(&self.q, reached, open, random);
            let next = chosen.map(|action| Next { state: reached, action, open });
            let step = Transition { state, action, reward, next, rates };
            self.rule.update(&mut self.q, &step, random);
            (state, total) = (reached, total + reward);
        }
        total
    }

    /// The states that one greedy episode reaches, step by step, with nothing learned.
    ///
    /// An agent that has not learned its way to the end may go round for ever.
    pub fn exploit(&self, environment: &mut impl Environment) -> impl Iterator<Item = usize> {
        let mut state = environment.reset();
        std::iter::from_fn(move || {
            state = environment.step(self.q.best_among(state, environment.open())?).1;
            Some(state)
        })
    }
}
