//! The grids of one `[[methods]]` table, with every name and value checked against the registry.

use std::collections::HashSet;

use tourlab::model::closest_names;
use tourlab::{Method, Registry, Settings};

use super::cases::{Cases, Entry};
use super::migration::is_former_default;
use super::{Config, MethodKeys};
use crate::Error;
use crate::design::{Axis, Grid};

const MAX_SECONDS: f64 = 1e9;

pub(super) fn resolve(
    config: &Config,
    keys: &MethodKeys,
    cases: &Cases,
    registry: &Registry,
) -> Result<Vec<Grid>, Error> {
    let chosen = chosen(config, keys, cases)?;
    let repeats = config.repeats(keys.repeats.as_ref())?;
    let time_limit = keys.time_limit.as_ref().or(config.keys.time_limit.as_ref());
    if let Some(limit) = time_limit.filter(|limit| !(1e-6..=MAX_SECONDS).contains(limit.get_ref()))
    {
        return Err(config.fault(limit.span(), "a time limit must be from 1e-6 to 1e9 seconds"));
    }
    let grid = |(name, place): (&str, std::ops::Range<usize>)| {
        let method = registry.get(name).map_err(|error| config.fault(place.clone(), error))?;
        let axes = axes(config, keys, method)?;
        for (_, Entry { case, problem, .. }) in &chosen {
            registry.admit(method, problem, false).map_err(|error| {
                let advice = "or keep this method to other instances with `instances`";
                config.fault(place.clone(), format!("on {}, {error}, {advice}", case.instance))
            })?;
        }
        Ok(Grid {
            method: method.name().to_owned(),
            axes,
            time_limit: time_limit.map(|limit| *limit.get_ref()),
            cases: chosen
                .iter()
                .map(|(at, entry)| (*at, repeats.unwrap_or(entry.repeats)))
                .collect(),
        })
    };
    keys.name.items().into_iter().map(grid).collect()
}

/// The cases of the instances that the table names, or all of them, each with its index.
fn chosen<'a>(
    config: &Config,
    keys: &MethodKeys,
    cases: &'a Cases,
) -> Result<Vec<(usize, &'a Entry)>, Error> {
    let all = cases.list.iter().enumerate();
    let Some(patterns) = &keys.instances else { return Ok(all.collect()) };
    let mut names = HashSet::new();
    for (text, place) in patterns.items() {
        let pattern = glob::Pattern::new(text).ok();
        let fits =
            |name: &&String| *name == text || pattern.as_ref().is_some_and(|p| p.matches(name));
        let matched: Vec<&String> = cases.instances.keys().filter(fits).collect();
        if matched.is_empty() {
            return Err(config.fault(place, no_such_instance(text, cases)));
        }
        names.extend(matched);
    }
    Ok(all.filter(|(_, entry)| names.contains(&entry.case.instance)).collect())
}

pub(super) fn no_such_instance(name: &str, cases: &Cases) -> String {
    let closest = closest_names(name, cases.instances.keys()).join(", ");
    format!("no instance is named {name:?}; the closest names are {closest}")
}

fn axes(config: &Config, keys: &MethodKeys, method: &dyn Method) -> Result<Vec<Axis>, Error> {
    let parameters = method.parameters();
    for name in keys.grid.keys() {
        if parameters.iter().all(|parameter| parameter.name != *name.get_ref()) {
            // For the same message as the command line gives.
            Settings::resolve(method, &[(name.get_ref().clone(), String::new())])
                .map_err(|error| config.fault(name.span(), error))?;
        }
    }
    let axis = |parameter: tourlab::Parameter| {
        let default = parameter.default.to_string();
        let given = keys.grid.get(parameter.name.as_str());
        let (mut values, mut seen) = (Vec::new(), HashSet::new());
        for (text, place) in given.iter().flat_map(|values| values.items()) {
            let is_default = is_former_default(method.name(), &parameter.name, text);
            let text = if is_default { &default } else { text };
            let value =
                parameter.parse(text).map_err(|e| config.fault(place.clone(), e))?.to_string();
            if !seen.insert(value.clone()) {
                return Err(config.fault(place, format!("{} lists {value} twice", parameter.name)));
            }
            values.push(value);
        }
        let (is_given, is_optional) = (given.is_some(), parameter.is_optional);
        if !is_given {
            values.push(if is_optional { String::new() } else { default.clone() });
        }
        Ok(Axis { name: parameter.name, default, values, is_given, is_optional })
    };
    parameters.into_iter().map(axis).collect()
}
