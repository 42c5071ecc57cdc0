//! One design for several folders: every run that any of them plans.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::manifest::Manifest;
use crate::design::{Design, Grid, PlannedCase};
use crate::{Case, Error, Shard};

/// What some folders' manifests say of where their runs came from.
#[derive(Default)]
pub(crate) struct Origin {
    pub title: String,
    pub versions: BTreeSet<String>,
    /// The text of each distinct config.
    pub configs: Vec<String>,
    pub shards: BTreeSet<Shard>,
}

pub(super) fn merge(folders: &[PathBuf]) -> Result<(Design, Origin), Error> {
    let mut origin = Origin::default();
    let mut distinct: Vec<(&PathBuf, Manifest)> = Vec::new();
    for folder in folders {
        let mut manifest = Manifest::read(folder)?;
        origin.versions.insert(manifest.program_version.clone());
        origin.shards.append(&mut manifest.shards);
        if distinct.iter().all(|(_, known)| known.design != manifest.design) {
            distinct.push((folder, manifest));
        }
    }
    // The widest goes first, so that the rows come in the order of one plain run of it.
    distinct.sort_by_key(|(_, manifest)| Reverse(manifest.design.slots()));

    let mut merged: Option<Design> = None;
    for (folder, Manifest { title, config, design, .. }) in distinct {
        origin.configs.push(config);
        match &mut merged {
            None => (origin.title, merged) = (title, Some(design)),
            Some(merged) => absorb(merged, design).map_err(|cause| {
                Error::refused(folder, format!("cannot be merged with the others: {cause}"))
            })?,
        }
    }
    Ok((merged.unwrap_or_default(), origin))
}

fn absorb(merged: &mut Design, other: Design) -> Result<(), String> {
    if let Some(cause) = merged.conflict_with(&other) {
        return Err(cause);
    }
    merged.instances.extend(other.instances);
    let known: HashMap<Case, usize> =
        merged.cases.iter().map(|planned| planned.case.clone()).zip(0..).collect();
    let mut numbers = Vec::new();
    for PlannedCase { case, reference } in other.cases {
        let Some(&number) = known.get(&case) else {
            numbers.push(merged.cases.len());
            merged.cases.push(PlannedCase { case, reference });
            continue;
        };
        let ours = &mut merged.cases[number].reference;
        if let Some((ours, theirs)) = ours.zip(reference).filter(|(ours, theirs)| ours != theirs) {
            return Err(format!("its reference for {case} is {theirs}, not {ours}"));
        }
        *ours = ours.or(reference);
        numbers.push(number);
    }
    merged.grids.extend(other.grids.into_iter().map(|grid| {
        let cases = grid.cases.iter().map(|&(case, repeats)| (numbers[case], repeats)).collect();
        Grid { cases, ..grid }
    }));
    Ok(())
}
