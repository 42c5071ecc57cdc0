//! The loop that joins an environment, a policy and an update rule.

use fearless_simd::dispatch;
use rand::RngExt;

use crate::policy::{Actor, EpsilonGreedy, Replay};
use crate::{ActionSet, BadTableSize, Next, QTable, Random, Rates, Transition, UpdateRule};

/// The most cells of a table that can be expected to stay in the cache.
const CACHED_CELLS: usize = 1 << 19;

/// A world of numbered states and actions. An episode ends when no action is open.
pub trait Environment {
    /// The number of states.
    fn states(&self) -> usize;

    /// The number of actions.
    fn actions(&self) -> usize;

    /// Whether the same actions always give the same episode, and no episode acts in a state twice.
    fn is_repeatable_path(&self) -> bool {
        false
    }

    /// Begins an episode, and returns its first state.
    fn reset(&mut self) -> usize;

    /// The actions that may be taken next, out of all [`actions`](Self::actions).
    fn open(&self) -> &ActionSet;

    /// Takes an open action, and returns its reward and the new state.
    fn step(&mut self, action: usize) -> (f64, usize);

    /// As [`step`](Self::step), in an episode that will be repeated, so no reward is needed.
    fn rehearse(&mut self, action: usize) -> usize {
        self.step(action).1
    }
}

/// A table that starts at zero, and the rule by which it learns.
#[derive(Clone, Debug)]
pub struct Agent<Rule, const ESTIMATES: usize = 1> {
    q: QTable<ESTIMATES>,
    rule: Rule,
    /// Whether each episode is walked first, fetching its cells, and then repeated to learn from.
    /// That hides the wait for memory, and is done only where no update could alter a later choice.
    walks_ahead: bool,
}

impl<Rule: UpdateRule<ESTIMATES>, const ESTIMATES: usize> Agent<Rule, ESTIMATES> {
    /// An agent that knows nothing of its environment but the size.
    ///
    /// # Errors
    /// If the table would be empty or too large.
    pub fn new(environment: &impl Environment, rule: Rule) -> Result<Self, BadTableSize> {
        let (states, actions) = (environment.states(), environment.actions());
        let q = QTable::zeros(states, actions)?;
        let walks_ahead =
            states * actions > CACHED_CELLS && environment.is_repeatable_path() && Rule::IS_LOCAL;
        Ok(Self { q, rule, walks_ahead })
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
        // Two streams, so that the numbers that each draws do not depend on their turns.
        let [for_policy, for_rule] = [(); 2].map(|()| Random::new(random.random()));
        if self.walks_ahead {
            return dispatch!(self.q.level(), simd => {
                let policy = EpsilonGreedy::new(simd, rates.epsilon, for_policy);
                let actions = self.walk(environment, policy);
                self.episode(environment, Replay(actions.iter()), rates, for_rule)
            });
        }
        dispatch!(self.q.level(), simd => {
            let policy = EpsilonGreedy::new(simd, rates.epsilon, for_policy);
            self.episode(environment, policy, rates, for_rule)
        })
    }

    /// Chooses a whole episode's actions, and starts to load the cells that they will change.
    #[inline(always)]
    fn walk(&self, environment: &mut impl Environment, mut actor: impl Actor) -> Vec<usize> {
        let mut actions = Vec::with_capacity(environment.states());
        let mut state = environment.reset();
        while let Some(action) = actor.choose(&self.q, state, environment.open()) {
            self.q.prefetch(state, action);
            actions.push(action);
            state = environment.rehearse(action);
        }
        actions
    }

    #[inline(always)]
    fn episode(
        &mut self,
        environment: &mut impl Environment,
        mut actor: impl Actor,
        rates: Rates,
        mut random: Random,
    ) -> f64 {
        let mut state = environment.reset();
        let mut chosen = actor.choose(&self.q, state, environment.open());
        let mut total = 0.0;
        while let Some(action) = chosen {
            let (reward, reached) = environment.step(action);
            let open = environment.open();
            chosen = actor.choose(&self.q, reached, open);
            let next = chosen.map(|action| Next { state: reached, action, open });
            let step = Transition { state, action, reward, next, rates };
            self.rule.update(&mut self.q, &step, &mut random);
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
