//! The first paper: three learners on TSPLIB.

use super::Study;

pub fn reproduce(_study: &mut Study) -> anyhow::Result<()> {
    Ok(())
}
