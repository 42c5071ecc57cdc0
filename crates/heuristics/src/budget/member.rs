//! One route of a population, with its own price of length.

use super::walker::Plan;

/// Each node's successor and predecessor. A node that is off the route is both of its own.
pub(super) type Links = [u32; 2];

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub plan: Plan,
    pub links: Vec<Links>,
    pub purse: Purse,
}

/// What a route keeps from one generation to the next, besides its nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Purse {
    pub price: f64,
    /// Work done since the route was last fitted to the budget.
    pub credit: u64,
}

impl Member {
    pub fn new(size: usize, plan: Plan, purse: Purse) -> Self {
        let mut links: Vec<Links> = (0..size as u32).map(|node| [node; 2]).collect();
        let mut previous = plan.order[plan.order.len() - 1];
        for &node in &plan.order {
            (links[previous][0], links[node][1]) = (node as u32, previous as u32);
            previous = node;
        }
        Self { plan, links, purse }
    }
}
