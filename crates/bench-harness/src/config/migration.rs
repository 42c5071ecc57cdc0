//! Brings a config of an earlier release up to date. A config states no version, so each step
//! concerns a value that no later config can hold.

use super::MethodKeys;

/// Whether a grid's value was the default in release 0.1.0, and stands for the default today.
/// A run's seed leaves defaults out, so the run keeps its seed.
pub(super) fn is_former_default(method: &str, parameter: &str, value: &str) -> bool {
    matches!((method, parameter), ("auto" | "exact", "backend"))
        && value.trim().eq_ignore_ascii_case("microlp")
}

/// What to tell the user of a table that has such a value.
pub(super) fn warning(keys: &MethodKeys) -> Option<String> {
    let methods = keys.name.items();
    keys.grid.iter().find_map(|(parameter, values)| {
        let parameter = parameter.get_ref();
        let is_former = |value| methods.iter().any(|(m, _)| is_former_default(m, parameter, value));
        let (value, _) = values.items().into_iter().find(|&(value, _)| is_former(value))?;
        Some(format!("for auto and exact, {parameter} = {value:?} is read as the default"))
    })
}
