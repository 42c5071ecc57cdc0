//! A sweep's folder, which survives being cut short at any moment.
//!
//! The journal is the only record: each run is appended as it ends. The manifest says what the
//! runs were run on, and is in place before the first. The tables are rebuilt from the two.

mod journal;
mod manifest;
mod merge;
mod records;
mod replace;
mod resume;
mod slot_set;
mod store;
mod tables;

pub use self::records::{Missing, Records};
pub(crate) use self::replace::replace;
pub use self::resume::{Destination, Tally};

const MANIFEST: &str = "manifest.json";
const JOURNAL: &str = "journal.jsonl";
const LOCK: &str = "lock";
const RUNS: &str = "runs.csv";
const ROUTES: &str = "routes.jsonl";
const CURVES: &str = "curves.csv";

/// Whether a sweep has been started in this folder.
pub(crate) fn is_sweep(folder: &std::path::Path) -> bool {
    folder.join(MANIFEST).is_file()
}
