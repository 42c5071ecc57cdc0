//! Tabular reinforcement learning: a Q-table, update rules, policies and schedules.
