//! A tour as an episode: the state is the node that the agent is at, and an action is the next.

use rl_core::{ActionSet, Environment};
use tour_model::{Distance, TourForm};

use crate::Reward;
use crate::fixed_paths::FixedPaths;

/// Each episode leaves the depot, goes to every other node once, and takes one last step home.
///
/// A path of fixed edges is travelled whole, in the step that enters it. A forbidden arc is one
/// longer than any tour, so the agent may take it, and learns not to.
#[derive(Clone)]
pub struct TourEnvironment<'a> {
    form: &'a TourForm,
    reward: &'a dyn Reward,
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
        let open = ActionSet::empty(form.graph().size());
        Self {
            form,
            reward,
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
        self.form.graph().size()
    }

    fn actions(&self) -> usize {
        self.states()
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
        let leg = self.form.graph().weight(self.here, action);
        self.length += leg;
        self.taken.push(action as u32);
        self.open.remove(action);
        self.here = action;
        if let Some(exit) = self.paths.exit(action) {
            self.open.remove(exit);
            self.here = exit;
        }
        if self.open.is_empty() && action != self.paths.home {
            self.open.insert(self.paths.home);
        }
        (self.reward.of(self.form.user_length(leg)), self.here)
    }
}
