//! Constructive rules and local searches for tours and for budgeted routes.

pub mod budget;
pub mod greedy_rules;
pub mod tour;
