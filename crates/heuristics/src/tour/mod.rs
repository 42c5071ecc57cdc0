//! The search for the shortest tour.

mod cycle;
mod greedy;
mod local_search;
mod nearest_neighbour;
mod search;
mod trial_path;

pub use cycle::{ArrayCycle, Cycle};
pub use local_search::LocalSearch;
pub use nearest_neighbour::nearest_neighbour;
pub use search::{search, search_briefly};
