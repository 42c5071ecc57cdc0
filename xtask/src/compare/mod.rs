//! Races `tourlab` against public solvers, as `configs/races.toml` lays down.

mod cases;
mod entrants;
mod fleet_files;
mod races;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{machine, process, root};
use cases::Selection;
use entrants::Entrants;
use races::Measure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Races from configs/races.toml [default: all, which takes hours]
    races: Vec<String>,
    /// The folder of instances, with their best-known.csv
    #[arg(long, env = "TOURLAB_DATA", value_name = "DIR")]
    data: PathBuf,
    /// A Python that has the packages of xtask/peers/requirements.txt
    #[arg(long, default_value = "python3", value_name = "PROGRAM")]
    python: PathBuf,
    /// Concorde's program, for the races that it takes part in
    #[arg(long, value_name = "PROGRAM")]
    concorde: Option<PathBuf>,
    /// Where each race's table goes [default: target/races]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keeps only every Nth instance of a race
    #[arg(long, default_value = "1", value_name = "N")]
    thin: std::num::NonZeroUsize,
    /// A program to race in place of a fresh release build of tourlab
    #[arg(long, value_name = "PROGRAM")]
    binary: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Card {
    race: Vec<Race>,
}

/// One question, asked of a set of instances.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    name: String,
    measure: Measure,
    instances: Selection,
    /// The limit on one run.
    #[serde(default)]
    seconds: f64,
    /// The limit on a peer's run, where that differs.
    #[serde(rename = "peer-seconds")]
    peer_seconds: Option<f64>,
    #[serde(default = "one")]
    seeds: u64,
    /// The method whose use of threads is measured, if not the search.
    method: Option<String>,
    /// Names that `xtask/peers/run.py` knows.
    #[serde(default)]
    peers: Vec<String>,
    /// Columns of published prizes in `oplib/published-runs.csv`, less their `_score`.
    #[serde(default)]
    published: Vec<String>,
    /// An LP back end for `exact`, which is also the Cargo feature that provides it.
    backend: Option<String>,
}

fn one() -> u64 {
    1
}

fn card() -> Result<Vec<Race>> {
    let path = root().join("configs/races.toml");
    let card: Card = toml::from_str(&fs::read_to_string(&path)?)?;
    Ok(card.race)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut races = card()?;
    let known: Vec<&str> = races.iter().map(|race| race.name.as_str()).collect();
    for name in &arguments.races {
        ensure!(
            known.contains(&name.as_str()),
            "no race is named {name}: try {}",
            known.join(", ")
        );
    }
    races.retain(|race| arguments.races.is_empty() || arguments.races.contains(&race.name));

    let out = arguments.out.clone().unwrap_or_else(|| root().join("target/races"));
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    let (version, processor) = (env!("CARGO_PKG_VERSION"), machine::processor());
    let thinned = match arguments.thin.get() {
        1 => String::new(),
        every => format!(", with `--thin {every}`"),
    };
    let method = format!("Measured with tourlab {version} on {processor}{thinned}.");
    for race in &races {
        let scratch = tempfile::tempdir()?;
        let cases = race.instances.cases(&arguments.data, scratch.path(), arguments.thin.get())?;
        let built = || process::build_tourlab(race.backend.as_slice());
        let tourlab = arguments.binary.clone().map_or_else(built, Ok)?;
        let entrants = Entrants {
            tourlab,
            python: &arguments.python,
            concorde: arguments.concorde.as_deref(),
        };
        let (table, verdict) = races::hold(race, &cases, &entrants)?;
        let path = out.join(format!("{}.md", race.name));
        let page = format!("# {}\n\n{verdict}\n\n{method}\n\n{}", race.name, table.markdown());
        fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}: {verdict}", race.name);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_peer_on_the_card_has_an_adapter() {
        let adapters = std::fs::read_to_string(crate::root().join("xtask/peers/run.py")).unwrap();
        for peer in super::card().unwrap().iter().flat_map(|race| &race.peers) {
            assert!(adapters.contains(&format!("\"{peer}\":")), "{peer}");
        }
    }
}
