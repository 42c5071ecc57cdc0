//! Puts the figures into `docs/breadth.md`, below the text that is written by hand.

use std::fs;

use anyhow::{Context, Result};

use super::summary::{Row, worst_cases};

const MARKER: &str = "<!-- cargo xtask bench --write replaces all that follows. -->";
/// Each table's heading, and how the names of its jobs begin.
const SECTIONS: [(&str, &[&str]); 3] = [
    ("Files and studies", &["read/", "write/", "study/"]),
    ("Methods", &["solve/"]),
    ("Deadlines", &["deadline/"]),
];

pub fn rewrite(rows: &[Row<'_>], seed: u64, cap: u64) -> Result<()> {
    let path = crate::root().join("docs/breadth.md");
    let page = fs::read_to_string(&path)?;
    let (by_hand, _) = page.split_once(MARKER).context("docs/breadth.md has lost its marker")?;
    let mut page = format!(
        "{by_hand}{MARKER}\n\nMeasured with tourlab {}, seed {seed} and a cap of {cap} s, on {}.\n",
        env!("CARGO_PKG_VERSION"),
        crate::machine::processor()
    );
    for (heading, groups) in SECTIONS {
        let belongs = |row: &&Row<'_>| groups.iter().any(|name| row.job.subject.starts_with(name));
        page +=
            &format!("\n## {heading}\n\n{}", worst_cases(rows.iter().filter(belongs)).markdown());
    }
    Ok(fs::write(path, page)?)
}
