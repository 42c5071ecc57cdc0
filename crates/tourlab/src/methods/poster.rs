//! `ga1`, `ga2`, `ant-q`, `p-marl` and `p-marl-polished`.

use std::sync::Arc;

use crate::Method;

pub(super) fn methods() -> Vec<Arc<dyn Method>> {
    Vec::new()
}
