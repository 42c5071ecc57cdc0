//! The stops that a growing route can still afford to visit.
