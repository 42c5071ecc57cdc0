//! A sweep with every name resolved: plain data, which needs no instance file and no registry.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Case;

/// All the runs that a config asks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    pub seed: u64,
    pub instances: BTreeMap<String, Instance>,
    pub cases: Vec<PlannedCase>,
    pub grids: Vec<Grid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Instance {
    /// The file's name, or how the instance was generated.
    pub source: String,
    pub stops: usize,
    /// Of the problem as read, so that line ends and compression do not count.
    pub sha256: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlannedCase {
    #[serde(flatten)]
    pub case: Case,
    pub reference: Option<f64>,
}

/// One method at every combination of its axes' values, on some cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub method: String,
    /// One for every parameter of the method.
    pub axes: Vec<Axis>,
    pub time_limit: Option<f64>,
    /// Pairs of an index into the design's cases and the repeats of that case.
    pub cases: Vec<(usize, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub name: String,
    pub default: String,
    /// Distinct, and the default alone unless the config gives others.
    pub values: Vec<String>,
    pub is_given: bool,
}

impl Grid {
    /// The number of combinations of values.
    pub fn variants(&self) -> u64 {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len() as u64))
    }

    pub fn runs(&self) -> u64 {
        self.variants().saturating_mul(self.cases.iter().map(|(_, repeats)| repeats).sum())
    }

    /// Each axis with its value in one combination. The last axis changes fastest.
    pub fn variant(&self, number: u64) -> impl Iterator<Item = (&Axis, &String)> {
        let mut stride = self.variants();
        self.axes.iter().map(move |axis| {
            let count = axis.values.len() as u64;
            stride /= count;
            (axis, &axis.values[(number / stride % count) as usize])
        })
    }

    /// The settings of one combination that the config gives.
    pub fn given(&self, number: u64) -> Vec<(String, String)> {
        let given = self.variant(number).filter(|(axis, _)| axis.is_given);
        given.map(|(axis, value)| (axis.name.clone(), value.clone())).collect()
    }
}

impl Design {
    /// The parameters of all methods, each once.
    pub fn parameters(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for axis in self.grids.iter().flat_map(|grid| &grid.axes) {
            if !names.contains(&axis.name.as_str()) {
                names.push(axis.name.as_str());
            }
        }
        names
    }
}
