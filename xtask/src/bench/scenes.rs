//! What is asked of generated stops: a tour, a budget, several routes, opening hours or streets.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use bench_harness::generate::{self, Shape};
use serde_json::{Map, Value, json};
use tourlab::io::{Loaded, Source};
use tourlab::model::solver::derive_seed;
use tourlab::model::{Costs, Window};
use tourlab::{Feature, Options, Problem};

use super::inputs::Spelling;

const ROUTES: usize = 5;
const JUNCTIONS_FOR_A_STOP: usize = 50;
/// The flags of the problem in the current folder, as the library takes them.
const FLAGS: &str = "flags.json";

/// A budget is a share of a rough tour of every stop, and so is a window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scene {
    Tour,
    TightBudget,
    LooseBudget,
    /// Several routes that share a loose budget.
    Team,
    TeamWithWindows,
    TourWithWindows,
    MinMax,
    /// A tour over a grid of streets.
    Streets,
}

impl Scene {
    /// Its part of a job's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::TightBudget | Self::LooseBudget => "budget",
            Self::Team => "team",
            Self::TeamWithWindows => "team-windows",
            Self::TourWithWindows => "tour-windows",
            Self::MinMax => "min-max",
            Self::Streets => "streets",
        }
    }

    /// What a method must honour to take it.
    pub fn feature(self) -> Feature {
        match self {
            Self::Tour | Self::Streets => Feature::Tour,
            Self::TightBudget | Self::LooseBudget => Feature::Budget,
            Self::Team | Self::MinMax => Feature::SeveralRoutes,
            Self::TeamWithWindows | Self::TourWithWindows => Feature::TimeWindows,
        }
    }

    /// Writes a problem to the current folder for [`load`], and returns the words that name it.
    pub fn write(self, shape: Shape, size: usize, seed: u64) -> Result<String> {
        let flags = match self {
            Self::Streets => write_streets(size, seed)?,
            _ => self.write_stops(generate::problem(shape, size, seed)?, seed)?,
        };
        fs::write(FLAGS, serde_json::to_string(&flags)?)?;
        let word = |(flag, value): (&String, &Value)| match value {
            Value::Bool(_) => format!(" --{flag}"),
            Value::String(text) => format!(" --{flag} {text}"),
            number => format!(" --{flag} {number}"),
        };
        Ok(Spelling::Csv.file().to_owned() + &flags.iter().map(word).collect::<String>())
    }

    fn write_stops(self, mut problem: Problem, seed: u64) -> Result<Map<String, Value>> {
        let mut flags = Map::new();
        let budget_share = match self {
            Self::TightBudget => Some(0.1),
            Self::LooseBudget => Some(0.6),
            Self::Team | Self::TeamWithWindows => Some(0.6 / ROUTES as f64),
            _ => None,
        };
        let budget = budget_share.map(|share| anyhow::Ok(share * rough_length(&problem)?));
        let budget = budget.transpose()?;
        flags.extend(budget.map(|budget| ("budget".to_owned(), json!(budget))));
        if matches!(self, Self::Team | Self::TeamWithWindows | Self::MinMax) {
            flags.insert("routes".to_owned(), json!(ROUTES));
        }
        if self.feature() == Feature::TimeWindows {
            let mut windows = match budget {
                Some(budget) => scattered_windows(problem.size(), budget, seed),
                None => windows_along_a_tour(&problem)?,
            };
            windows[0] = Window::default();
            problem = problem.to_builder().windows(windows).build()?;
        }
        if problem.positions().is_some() {
            Spelling::Csv.write(&problem)?;
        } else {
            let row = |stop| format!("{stop},{}\n", problem.prize(stop));
            let rows: String = (0..problem.size()).map(row).collect();
            fs::write(Spelling::Csv.file(), "name,prize\n".to_owned() + &rows)?;
            Spelling::CsvMatrix.write(&problem)?;
            flags.insert("matrix".to_owned(), json!(Spelling::CsvMatrix.file()));
        }
        Ok(flags)
    }
}

/// Reads the problem that [`Scene::write`] left in the current folder.
pub fn load() -> Result<Loaded> {
    let options = serde_json::from_slice(&fs::read(FLAGS)?)?;
    Ok(tourlab::io::load(&Source::open(Spelling::Csv.file())?, None, &options)?)
}

fn greedy_tour(problem: &Problem) -> Result<tourlab::Measured> {
    let greedy = tourlab::solve(problem, &Options::method("nearest-neighbour"))?;
    greedy.route.context("points always have a tour")
}

fn rough_length(problem: &Problem) -> Result<f64> {
    if !matches!(problem.costs(), Costs::Matrix(_)) {
        return Ok(greedy_tour(problem)?.length);
    }
    // A greedy walk would be stranded among forbidden arcs.
    let cheapest = |from| {
        let arcs = (0..problem.size()).filter(|&to| to != from).map(|to| problem.cost(from, to));
        arcs.fold(f64::INFINITY, f64::min)
    };
    Ok(1.8 * (0..problem.size()).map(cheapest).sum::<f64>())
}

/// A number from 0 to 1 that depends on the seed and the keys alone.
fn chance(seed: u64, keys: &[usize]) -> f64 {
    derive_seed(seed, &Vec::from_iter(keys.iter().map(|&key| key as u64))) as f64 / u64::MAX as f64
}

/// Windows of a quarter of the budget, anywhere within it.
fn scattered_windows(size: usize, budget: f64, seed: u64) -> Vec<Window> {
    let opens = (0..size).map(|stop| 0.75 * budget * chance(seed, &[stop]));
    opens.map(|opens| window(opens, opens + 0.25 * budget)).collect()
}

/// Windows that a greedy tour keeps, with a tenth of its length to either side.
fn windows_along_a_tour(problem: &Problem) -> Result<Vec<Window>> {
    let tour = greedy_tour(problem)?;
    let (mut windows, mut arrival) = (vec![Window::default(); problem.size()], 0.0);
    for leg in tour.stops.windows(2) {
        arrival += problem.cost(leg[0], leg[1]);
        windows[leg[1]] = window(arrival - 0.1 * tour.length, arrival + 0.1 * tour.length);
    }
    Ok(windows)
}

fn window(opens: f64, closes: f64) -> Window {
    Window { opens: Some(opens.max(0.0)), closes: Some(closes), latest: None }
}

/// A square grid of streets of uneven length, with the stops at some of its junctions.
fn write_streets(size: usize, seed: u64) -> Result<Map<String, Value>> {
    let side = (size * JUNCTIONS_FOR_A_STOP).isqrt() + 1;
    let place = |at: usize| format!("J{at},{},{}\n", 100 * (at % side), 100 * (at / side));
    let (mut streets, mut junctions) = ("from,to,cost\n".to_owned(), "name,x,y\n".to_owned());
    let mut stops = junctions.clone();
    for from in 0..side * side {
        junctions += &place(from);
        let east = Some(from + 1).filter(|to| to % side > 0);
        for to in east.into_iter().chain(Some(from + side).filter(|&to| to < side * side)) {
            writeln!(streets, "J{from},J{to},{:.1}", 100.0 + 100.0 * chance(seed, &[from, to]))?;
        }
    }
    for stop in 0..size {
        let offset = chance(seed, &[stop]) * (JUNCTIONS_FOR_A_STOP - 1) as f64;
        stops += &place(stop * JUNCTIONS_FOR_A_STOP + offset as usize);
    }
    fs::write(Spelling::Csv.file(), stops)?;
    fs::write("streets.csv", streets)?;
    fs::write("junctions.csv", junctions)?;
    let flags = json!({"matrix": "streets.csv", "junctions": "junctions.csv", "through": true});
    Ok(serde_json::from_value(flags)?)
}
