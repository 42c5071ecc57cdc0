//! A tour as an episode: the state is the node that the agent is at, and an action is the next.

use rl_core::{ActionSet, Environment};
use tour_model::{Distance, TourForm};

use crate::Reward;
use crate::fixed_paths::FixedPaths;

/// The most nodes whose legs are tabulated.
const MAX_TABULATED: usize = 200;

#[derive(Clone, Copy)]
struct Leg {
    length: Distance,
    reward: f64,
}

impl Leg {
    #[inline(always)]
    fn new(form: &TourForm, reward: &dyn Reward, from: usize, to: usize) -> Self {
        let length = form.graph().weight(from, to);
        Self { length, reward: reward.of(form.user_length(length)) }
    }
}

/// Each episode leaves the depot, goes to every other node once, and takes one last step home.
///
/// A path of fixed edges is travelled whole, in the step that enters it. A forbidden arc is one
/// longer than any tour, so the agent may take it, and learns not to.
#[derive(Clone)]
pub struct TourEnvironment<'a> {
    form: &'a TourForm,
    reward: &'a dyn Reward,
    /// The leg from each node to each, row by row; empty if that would not fit the cache.
    legs: Vec<Leg>,
    nodes: usize,
    paths: FixedPaths,
    open: ActionSet,
    here: usize,
    /// The actions taken in this episode.
    taken: Vec<u32>,
    length: Distance,
}

impl<'a> TourEnvironment<'a> {
    /// The environment of a problem's tour form.
    pub fn new(form: &'a TourForm, reward: &'a dyn Reward) -> Self {
        let paths = FixedPaths::of(form);
        let nodes = form.graph().size();
        let open = ActionSet::empty(nodes);
        let arcs = if nodes <= MAX_TABULATED { nodes * nodes } else { 0 };
        let legs = (0..arcs).map(|arc| Leg::new(form, reward, arc / nodes, arc % nodes)).collect();
        Self {
            form,
            reward,
            legs,
            nodes,
            open,
            here: paths.start,
            taken: Vec::new(),
            length: paths.length,
            paths,
        }
    }

    /// The form that it was made from.
    pub fn form(&self) -> &'a TourForm {
        self.form
    }

    /// The length of the episode that has just ended.
    pub fn length(&self) -> Distance {
        self.length
    }

    /// The cycle of the episode that has just ended.
    pub fn cycle(&self) -> Vec<usize> {
        self.taken.iter().flat_map(|&entry| self.paths.entered_at(entry as usize)).collect()
    }
}

impl Environment for TourEnvironment<'_> {
    fn states(&self) -> usize {
        self.nodes
    }

    fn actions(&self) -> usize {
        self.nodes
    }

    fn is_repeatable_path(&self) -> bool {
        true
    }

    fn reset(&mut self) -> usize {
        self.open.copy_from(&self.paths.entries);
        self.taken.clear();
        (self.here, self.length) = (self.paths.start, self.paths.length);
        self.here
    }

    #[inline(always)]
    fn open(&self) -> &ActionSet {
        &self.open
    }

    #[inline(always)]
    fn step(&mut self, action: usize) -> (f64, usize) {
        let leg = match self.legs.get(self.here * self.nodes + action) {
            Some(&leg) => leg,
            None => Leg::new(self.form, self.reward, self.here, action),
        };
        self.length += leg.length;
        self.taken.push(action as u32);
        (leg.reward, self.rehearse(action))
    }

    #[inline(always)]
    fn rehearse(&mut self, action: usize) -> usize {
        self.open.remove(action);
        self.here = action;
        if let Some(exit) = self.paths.exit(action) {
            self.open.remove(exit);
            self.here = exit;
        }
        if self.open.is_empty() && action != self.paths.home {
            self.open.insert(self.paths.home);
        }
        self.here
    }
}
