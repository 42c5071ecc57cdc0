//! Tabular reinforcement learning: a Q-table, update rules, policies and schedules.

mod action_set;
mod ranking;
mod table;

pub use action_set::ActionSet;
pub use table::{BadTableSize, MAX_ACTIONS, MAX_CELLS, QTable};
