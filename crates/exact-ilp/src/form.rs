//! The two core forms, seen as one: a cycle costs its length, or minus its prize.

use tour_model::solver::{FixedEdges, Graph};
use tour_model::{BudgetForm, Distance, PROOF_TOLERANCE, Prize, TourForm};

#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Tour(&'a TourForm),
    Budget(&'a BudgetForm),
}

impl<'a> Form<'a> {
    pub fn graph(self) -> &'a Graph {
        match self {
            Self::Tour(form) => form.graph(),
            Self::Budget(form) => form.graph(),
        }
    }

    pub fn fixed(self) -> &'a FixedEdges {
        match self {
            Self::Tour(form) => form.fixed(),
            Self::Budget(form) => form.fixed(),
        }
    }

    pub fn size(self) -> usize {
        self.graph().size()
    }

    pub fn depot(self) -> usize {
        match self {
            Self::Tour(form) => form.depot(),
            Self::Budget(form) => form.depot(),
        }
    }

    pub fn budget(self) -> Option<i64> {
        match self {
            Self::Tour(_) => None,
            Self::Budget(form) => Some(form.budget().0),
        }
    }

    pub fn requires(self, node: usize) -> bool {
        match self {
            Self::Tour(_) => true,
            Self::Budget(form) => form.required()[node],
        }
    }

    /// What visiting a node earns; nothing in a tour.
    #[inline]
    pub fn prize(self, node: usize) -> i64 {
        match self {
            Self::Tour(_) => 0,
            Self::Budget(form) => form.prizes()[node].0,
        }
    }

    /// The least and the most that a valid cycle could cost, whatever its edges.
    pub fn cost_range(self) -> (i64, i64) {
        match self {
            Self::Tour(form) => (0, form.graph().forbidden().0 - 1),
            Self::Budget(form) => (-form.prizes().iter().map(|prize| prize.0).sum::<i64>(), 0),
        }
    }

    /// The cost of a sequence of nodes, if it is a valid cycle.
    pub fn cycle_cost(self, cycle: &[usize]) -> Option<i64> {
        let mut is_unseen = vec![true; self.size()];
        if !cycle.iter().all(|&node| is_unseen.get_mut(node).is_some_and(std::mem::take)) {
            return None;
        }
        match self {
            Self::Tour(form) => form.admits(cycle).then(|| form.graph().cycle_length(cycle).0),
            Self::Budget(form) => form.admits(cycle).then(|| -form.cycle_prize(cycle).0),
        }
    }

    /// The most that a cycle may cost and still beat one of this cost, if there is one.
    pub fn cutoff(self, best: Option<i64>) -> i64 {
        match (self, best) {
            // Tours of one real length differ by their rounding, and a search of those never ends.
            (Self::Tour(form), Some(best)) => {
                let noise = 2 * form.rounding().0;
                let spare = (0.9 * PROOF_TOLERANCE * best as f64) as i64 - noise;
                best - 1 - spare.clamp(0, noise)
            }
            (Self::Budget(_), Some(best)) => best - 1,
            (_, None) => self.cost_range().1,
        }
    }

    /// The route that a cycle stands for.
    pub fn route(self, cycle: &[usize]) -> Vec<usize> {
        match self {
            Self::Tour(form) => form.route(cycle),
            Self::Budget(form) => form.route(cycle),
        }
    }

    /// A cost as a length or a prize in the user's units.
    pub fn user_value(self, cost: i64) -> f64 {
        match self {
            Self::Tour(form) => form.user_length(Distance(cost)),
            Self::Budget(form) => form.user_prize(Prize(-cost)),
        }
    }
}

/// The cycles of one or two nodes, which the integer programs leave out.
pub(crate) fn short_cycles(depot: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..size).map(move |node| if node == depot { vec![depot] } else { vec![depot, node] })
}
