//! The instances of a race, with their best known values.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glob::Pattern;
use serde::Deserialize;
use tourlab::model::solver::derive_seed;
use tourlab::model::{Costs, Metric};
use tourlab::{MeasuredRoutes, Options, Problem};

use super::fleet_files;

/// Which rows of `best-known.csv` take part.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// The folder of that file, within the data.
    #[serde(default)]
    folder: PathBuf,
    /// Globs over the `file` column.
    #[serde(default)]
    files: Vec<String>,
    #[serde(default)]
    except: Vec<String>,
    /// The fewest and the most stops.
    stops: Option<[usize; 2]>,
    every: Option<usize>,
    /// Instead of files, uniform tours: each a number of stops, and how many there are of that size.
    #[serde(default)]
    uniform: Vec<(usize, u64)>,
}

#[derive(Deserialize)]
struct Listed {
    file: String,
    n: usize,
    best_known: f64,
    /// Given for the sets with several routes or time windows.
    routes: Option<usize>,
}

type Published = HashMap<String, String>;

pub struct Case {
    pub name: String,
    pub path: PathBuf,
    pub problem: Problem,
    pub best: f64,
    published: Published,
}

impl Selection {
    /// Generated instances are written to `scratch`.
    pub fn cases(&self, data: &Path, scratch: &Path, thin: usize) -> Result<Vec<Case>> {
        if !self.uniform.is_empty() {
            let all = self
                .uniform
                .iter()
                .flat_map(|&(stops, count)| (1..=count).map(move |seed| (stops, seed)));
            return all.step_by(thin).map(|(stops, seed)| uniform(stops, seed, scratch)).collect();
        }
        let data = data.join(&self.folder);
        let [files, except] = [&self.files, &self.except].map(|globs| {
            globs.iter().map(|glob| Pattern::new(glob)).collect::<Result<Vec<_>, _>>()
        });
        let (files, except) = (files?, except?);
        let [fewest, most] = self.stops.unwrap_or([0, usize::MAX]);
        let mut listed: Vec<Listed> = rows(&data.join("best-known.csv"))?;
        listed.retain(|row| {
            let any = |globs: &[Pattern]| globs.iter().any(|glob| glob.matches(&row.file));
            any(&files) && !any(&except) && (fewest..=most).contains(&row.n)
        });
        ensure!(!listed.is_empty(), "best-known.csv lists nothing like {}", self.files.join(", "));

        let runs = data.join("oplib/published-runs.csv");
        let runs: Vec<Published> = if runs.exists() { rows(&runs)? } else { Vec::new() };
        let case = |Listed { file, best_known, routes, .. }| {
            let path = data.join(&file);
            let mut name = path.file_stem().unwrap_or_default().display().to_string();
            let problem = match routes {
                Some(routes) => {
                    name += &format!(" x {routes}");
                    let text = std::fs::read_to_string(&path).with_context(|| file.clone())?;
                    fleet_files::parse(&text, routes).with_context(|| file.clone())?
                }
                None => tourlab::io::read_problem(&path)?.builder.build()?,
            };
            let published = runs.iter().find(|run| run.get("file") == Some(&file));
            let published = published.cloned().unwrap_or_default();
            Ok(Case { name, path, problem, best: best_known, published })
        };
        listed.into_iter().step_by(thin * self.every.unwrap_or(1).max(1)).map(case).collect()
    }
}

/// Whole coordinates in a square of side one million, as in the DIMACS challenge. The search's
/// tour stands in for the best known.
fn uniform(stops: usize, seed: u64, folder: &Path) -> Result<Case> {
    let name = format!("uniform-{stops}-{seed}");
    let coordinate =
        |stop, axis| (derive_seed(seed, &[stops as u64, stop, axis]) % 1_000_000) as f64;
    let points = (0..stops as u64).map(|stop| [coordinate(stop, 0), coordinate(stop, 1)]);
    let problem = Problem::builder(Costs::planar(Metric::RoundedEuclidean, points)).build()?;
    let path = folder.join(format!("{name}.tsp"));
    std::fs::write(&path, tsplib_parse::write_problem(&problem)?)?;
    let route = tourlab::solve(&problem, &Options::method("search"))?.route.context("no tour")?;
    Ok(Case { name, path, problem, best: route.length, published: Published::new() })
}

fn rows<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let rows = csv::Reader::from_path(path).and_then(|mut reader| reader.deserialize().collect());
    rows.with_context(|| format!("cannot read {}", path.display()))
}

impl Case {
    /// The objective of an answer, if the checker accepts it.
    pub fn value(&self, routes: Vec<Vec<usize>>) -> Option<f64> {
        MeasuredRoutes::new(&self.problem, routes).ok().as_ref().map(MeasuredRoutes::objective)
    }

    /// Percent worse than the best known value; 100 for no route.
    pub fn gap(&self, value: Option<f64>) -> f64 {
        let sign = if self.problem.budget().is_some() { -1.0 } else { 1.0 };
        value.map_or(100.0, |value| 100.0 * sign * (value - self.best) / self.best)
    }

    /// The gap of a method's published prize, unless the instance has changed since.
    pub fn published_gap(&self, method: &str) -> Option<f64> {
        self.published.get("scores_since_changed").filter(|&changed| changed == "no")?;
        Some(self.gap(Some(self.published.get(&format!("{method}_score"))?.parse().ok()?)))
    }
}
