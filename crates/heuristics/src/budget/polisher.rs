//! Local search for routes that other methods have made.

use tour_model::{BudgetForm, Limits};

use super::places::Places;
use super::skeleton::{required_nodes, tour_of};
use super::terrain::Terrain;
use super::walker::{Plan, Walker};
use crate::tour::Cycle;

/// Turns any sequence of nodes into a locally optimal cycle that fits the budget.
///
/// It reorders, drops the nodes that yield least until the cycle fits, adds those that yield most,
/// and exchanges one node for another. It draws no random numbers and keeps nothing between calls.
#[derive(Clone, Debug)]
pub struct Polisher<'a> {
    form: &'a BudgetForm,
    terrain: Terrain<'a>,
    limits: Limits,
}

impl<'a> Polisher<'a> {
    /// Prepares the neighbour lists, which takes as long as a few calls of [`Self::polish`].
    pub fn new(form: &'a BudgetForm) -> Self {
        let limits = Limits::default();
        let terrain = Terrain::new(form, &Places::every_node(form), &limits);
        let terrain = terrain.expect("nothing limits the work");
        Self { form, terrain, limits }
    }

    /// Makes [`Self::polish`] cut its work short once a limit is reached.
    #[must_use]
    pub fn with_limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// A cycle from the depot that the form admits, or `None` if it found none.
    ///
    /// The sequence may be over the budget, repeat nodes, or lack required nodes and fixed edges.
    /// If the form admits it, the result is no worse.
    pub fn polish(&mut self, sequence: &[usize]) -> Option<Vec<usize>> {
        let mut walker = Walker::new(&self.terrain, &self.limits);
        let mut is_listed = vec![false; self.terrain.size()];
        let mut is_new = |&node: &usize| {
            is_listed.get_mut(node).is_some_and(|listed| !std::mem::replace(listed, true))
        };
        let sequence: Vec<usize> = sequence.iter().copied().filter(&mut is_new).collect();
        let mut missing = required_nodes(self.form);
        missing.retain(is_new);

        if sequence.contains(&self.terrain.depot) && self.terrain.fixed.are_used_by(&sequence) {
            walker.load(&Plan::measured(&self.terrain, sequence)?);
        } else {
            let skeleton = tour_of(self.form, &required_nodes(self.form), 0, 0.0, &self.limits);
            walker.load(&Plan::measured(&self.terrain, skeleton)?);
            missing = sequence;
        }
        for node in missing {
            if !walker.ring.contains(node)
                && let Some(slot) = walker.best_slot(node)
            {
                walker.insert(node, slot);
            }
        }
        walker.wake_all();
        walker.fit().then(|| walker.plan().order).filter(|cycle| self.form.admits(cycle))
    }
}
