//! The search for the shortest tour, and the parts of it that other searches reuse.

mod assignment;
pub(crate) mod crossover;
mod cycle;
mod greedy;
mod local_search;
mod nearest_neighbour;
pub(crate) mod per_thread;
mod regions;
mod rounds;
mod search;
mod terrain;
mod trial_path;
mod twins;
mod two_level;

pub use cycle::{ArrayCycle, Cycle};
pub use local_search::LocalSearch;
pub use nearest_neighbour::nearest_neighbour;
pub(crate) use search::shortest_cycle;
pub use search::{search, search_briefly};
pub use two_level::TwoLevelCycle;
