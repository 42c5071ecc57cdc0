//! A sweep's TOML file: its keys, and its resolution into a design with every error's place.

mod cases;
mod generated;
mod grids;
mod instances;
mod migration;
mod reading;
mod references;
mod values;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use tourlab::io::{Amount, Speed};
use tourlab::{Problem, Registry};

use self::values::{MAX_RANGE, Values, whole_range};
use crate::Error;
use crate::design::{Design, MAX_RUNS};
use crate::error::AtPath;

/// What a sweep is to run, as its TOML file says. [`Sweep::new`](crate::Sweep::new) validates it.
#[derive(Clone, Debug)]
pub struct Config {
    path: PathBuf,
    text: String,
    keys: Keys,
    most_repeats: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    title: Option<String>,
    #[serde(default)]
    seed: u64,
    repeats: Option<Spanned<u64>>,
    time_limit: Option<Spanned<f64>>,
    reference_file: Option<Spanned<String>>,
    #[serde(default)]
    references: BTreeMap<Spanned<String>, Spanned<f64>>,
    #[serde(default)]
    instances: Vec<Spanned<InstanceKeys>>,
    #[serde(default)]
    methods: Vec<MethodKeys>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct InstanceKeys {
    files: Option<Values>,
    generate: Option<GeneratorKeys>,
    matrix: Option<Spanned<String>>,
    name: Option<Spanned<String>>,
    set: Option<String>,
    first: Option<Values>,
    scale: Option<Spanned<f64>>,
    #[serde(default)]
    unrounded: bool,
    budgets: Option<Values>,
    budget_shares: Option<Values>,
    starts: Option<Values>,
    start_rows: Option<Values>,
    end: Option<Values>,
    #[serde(default)]
    free_start: bool,
    #[serde(default)]
    free_end: bool,
    repeats: Option<Spanned<u64>>,
    routes: Option<Values>,
    required: Option<Values>,
    service: Option<Amount>,
    depart: Option<Amount>,
    speed: Option<Speed>,
    unit: Option<String>,
    #[serde(default)]
    through: bool,
    junctions: Option<String>,
    #[serde(default)]
    directed: bool,
    no_road: Option<Values>,
    #[serde(default)]
    column: BTreeMap<String, Values>,
    sheet: Option<Values>,
    matrix_sheet: Option<Values>,
    #[serde(default)]
    no_areas: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct GeneratorKeys {
    shape: Values,
    stops: Values,
    seeds: Option<Values>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct MethodKeys {
    name: Values,
    #[serde(default)]
    grid: BTreeMap<Spanned<String>, Values>,
    instances: Option<Values>,
    repeats: Option<Spanned<u64>>,
    time_limit: Option<Spanned<f64>>,
}

impl Config {
    /// Reads a config file.
    ///
    /// # Errors
    /// If it cannot be read, is not TOML or has an unknown key.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&std::fs::read_to_string(path).at(path)?, path)
    }

    /// Reads a config's text. Files are named relative to the folder of `path`.
    ///
    /// # Errors
    /// If it is not TOML or has an unknown key.
    pub fn parse(text: &str, path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        match toml::from_str(text) {
            Ok(keys) => Ok(Self { path, text: text.to_owned(), keys, most_repeats: u64::MAX }),
            Err(error) => Err(placed(&path, text, error.span().unwrap_or(0..0), error.message())),
        }
    }

    /// Reads this file wherever the config names files. A relative path starts at the config.
    #[must_use]
    pub fn with_file(mut self, path: &Path) -> Self {
        for files in self.keys.instances.iter_mut().flat_map(|keys| &mut keys.get_mut().files) {
            *files = Values::one(path.display().to_string(), files.place());
        }
        self
    }

    /// Caps every count of repeats.
    #[must_use]
    pub fn with_repeats_at_most(self, most_repeats: u64) -> Self {
        Self { most_repeats, ..self }
    }

    /// Puts one value in place of a parameter's, in every grid that names the parameter.
    #[must_use]
    pub fn with_setting(mut self, name: &str, value: impl Display) -> Self {
        for values in self.keys.methods.iter_mut().filter_map(|keys| keys.grid.get_mut(name)) {
            *values = Values::one(value.to_string(), values.place());
        }
        self
    }

    /// The config's `title`, or else its file's name.
    pub fn title(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.keys.title.clone().unwrap_or_else(stem)
    }

    /// The TOML as it was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The design, the problem of each of its cases, and the readers' warnings.
    pub(crate) fn resolve(
        &self,
        registry: &Registry,
    ) -> Result<(Design, Vec<Problem>, Vec<String>), Error> {
        if self.keys.instances.is_empty() || self.keys.methods.is_empty() {
            return Err(self.fault(0..0, "a config needs an [[instances]] and a [[methods]] table"));
        }
        let mut cases = cases::Cases::default();
        for keys in &self.keys.instances {
            cases.add(self, keys)?;
        }
        let mut design = Design { seed: self.keys.seed, ..Design::default() };
        for keys in &self.keys.methods {
            design.grids.extend(grids::resolve(self, keys, &cases, registry)?);
            if design.slots() > MAX_RUNS {
                let cause = format!("this takes the sweep past the limit of {MAX_RUNS} runs");
                return Err(self.fault(keys.name.place(), cause));
            }
        }
        cases.warnings.extend(self.keys.methods.iter().find_map(migration::warning));
        design.cases = references::attach(self, &cases)?;
        design.instances = cases.instances;
        Ok((design, cases.list.into_iter().map(|entry| entry.problem).collect(), cases.warnings))
    }

    fn fault(&self, place: Range<usize>, cause: impl Display) -> Error {
        placed(&self.path, &self.text, place, cause)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Reads each of some values, and says what was expected of one that `read` refuses.
    fn each<T>(
        &self,
        values: &Values,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        let refuse = |text, place| self.fault(place, format!("expected {expected}, not {text:?}"));
        let items = values.items().into_iter();
        items.map(|(text, place)| read(text).ok_or_else(|| refuse(text, place))).collect()
    }

    /// Like [`Self::each`] for whole numbers, where `"1..100"` stands for all from 1 to 100.
    fn each_number<T>(
        &self,
        values: &Values,
        expected: &str,
        read: impl Fn(u64) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        let expected =
            format!("{expected}, or a range of up to {MAX_RANGE} of them such as \"1..10\"");
        let ranges = self.each(values, &expected, |text| {
            whole_range(text)?.map(&read).collect::<Option<Vec<T>>>()
        })?;
        Ok(ranges.into_iter().flatten().collect())
    }

    fn repeats(&self, repeats: Option<&Spanned<u64>>) -> Result<Option<u64>, Error> {
        let Some(repeats) = repeats else { return Ok(None) };
        if !(1..=MAX_RUNS).contains(repeats.get_ref()) {
            return Err(self.fault(repeats.span(), format!("repeats must be from 1 to {MAX_RUNS}")));
        }
        Ok(Some(self.most_repeats.min(*repeats.get_ref())))
    }
}

fn placed(path: &Path, text: &str, place: Range<usize>, cause: impl Display) -> Error {
    let before = text.get(..place.start).unwrap_or(text);
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    Error::Config { path: path.to_owned(), line, column, cause: cause.to_string() }
}
