//! The poster: P-MARL and its rivals on the budgeted problem.

use super::Study;

pub fn reproduce(_study: &mut Study) -> anyhow::Result<()> {
    Ok(())
}
