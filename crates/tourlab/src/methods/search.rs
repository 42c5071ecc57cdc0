//! `search` and `nearest-neighbour`.

use std::sync::Arc;

use crate::Method;

pub(super) fn methods() -> Vec<Arc<dyn Method>> {
    Vec::new()
}
