//! The arguments that state a problem, which `solve` and `check` share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use tourlab::io::{Amount, AmountError, Loaded, ProblemOptions, Source, Speed};

use crate::terminal;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// Stops or costs as CSV, a workbook, JSON, GeoJSON, GPX, KML or TSPLIB; - is standard input
    ///
    /// A table of stops has a name, then x and y or lat and lon, and optionally prize, service,
    /// required, opens and closes. In a matrix, row i and column j hold the cost from i to j, and
    /// an empty cell forbids that arc. A list of costs has from, to and cost.
    file: PathBuf,
    /// The most that a route may take, such as 480, 8h or 12km; without it, every stop is visited
    ///
    /// Give solve several, as in --budget 4h,6h,8h, to see what more budget would buy.
    #[arg(long = "budget", value_name = "B", value_parser = budgets)]
    #[arg(help_heading = "Problem", allow_negative_numbers = true)]
    budgets: Vec<Budgets>,
    /// The first stop, or a position such as 52.03,5.17 [default: the depot, else the first stop]
    #[arg(long, value_name = "NAME", help_heading = "Problem", allow_hyphen_values = true)]
    #[arg(value_parser = stop)]
    start: Option<String>,
    /// The last stop, or a position [default: back at the start]
    #[arg(long, value_name = "NAME", help_heading = "Problem", allow_hyphen_values = true)]
    #[arg(value_parser = stop)]
    end: Option<String>,
    /// Start anywhere; the route ends at the depot unless told otherwise
    #[arg(long, conflicts_with = "start", help_heading = "Problem")]
    free_start: bool,
    /// End anywhere
    #[arg(long, conflicts_with = "end", help_heading = "Problem")]
    free_end: bool,
    /// A stop that must be visited, whatever the budget; may repeat
    #[arg(long, value_name = "NAME", help_heading = "Problem", allow_negative_numbers = true)]
    required: Vec<String>,
    /// Allow up to this many routes, such as days or vehicles; the budget holds for each
    #[arg(long, value_name = "M", help_heading = "Problem")]
    routes: Option<NonZeroUsize>,
    /// When routes leave, such as 08:00 [default: when the start opens, else 0]
    #[arg(long, value_name = "TIME", help_heading = "Problem", allow_negative_numbers = true)]
    depart: Option<Amount>,
    /// How long a visit takes, such as 30min, where the file does not say
    #[arg(long, value_name = "TIME", help_heading = "Problem", allow_negative_numbers = true)]
    service: Option<Amount>,
    /// Take the travel costs from this matrix, router's table or list of roads
    #[arg(long, value_name = "FILE", help_heading = "Costs")]
    matrix: Option<PathBuf>,
    /// Turn distances into times, at a speed such as 50km/h, 30mph, 1.4m/s or 6kn
    #[arg(long, value_name = "SPEED", help_heading = "Costs", allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// The unit of the costs, or of x and y, such as km or s; none converts nothing
    #[arg(long, value_name = "UNIT", help_heading = "Costs")]
    unit: Option<String>,
    /// Multiply every travel cost, such as by 1.3 for detours
    #[arg(long, value_name = "F", value_parser = factor)]
    #[arg(help_heading = "Costs", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Take shortest paths as costs, so that a route may pass a stop or a junction again
    #[arg(long, help_heading = "Costs")]
    through: bool,
    /// Take the coordinates of a road list's junctions from this file
    #[arg(long, value_name = "FILE", help_heading = "Costs")]
    junctions: Option<PathBuf>,
    /// Mirror nothing: an empty half of a matrix is forbidden, and a listed pair holds one way
    #[arg(long, help_heading = "Costs")]
    directed: bool,
    /// The value that forbids an arc, such as 0 or -1; with none, every number is a cost
    #[arg(long, value_name = "VALUE", help_heading = "Costs", allow_negative_numbers = true)]
    no_road: Option<String>,
    /// Say which column holds a field: its heading, its number from 1, or none; may repeat
    ///
    /// The fields are name, id, x, y, z, lat, lon, prize, service, required, depot, opens, closes,
    /// latest, from, to and cost.
    #[arg(long = "column", value_name = "FIELD=HEADING", value_parser = setting)]
    #[arg(help_heading = "Reading")]
    columns: Vec<(String, String)>,
    /// The workbook's sheet, where several could be meant
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,
    /// The sheet of the workbook that --matrix names
    #[arg(long, value_name = "NAME", help_heading = "Reading", requires = "matrix")]
    matrix_sheet: Option<String>,
    /// Leave out a map's areas, whose centres are otherwise stops
    #[arg(long, help_heading = "Reading")]
    no_areas: bool,
}

impl ProblemArgs {
    /// Every file that a command reads, given its route file.
    pub fn inputs<'a>(&'a self, route: Option<&'a Path>) -> Vec<&'a Path> {
        let files =
            [Some(self.file.as_path()), self.matrix.as_deref(), self.junctions.as_deref(), route];
        files.into_iter().flatten().collect()
    }

    /// Reads the problem, on at most some threads, and prints its warnings.
    pub fn load(
        &self,
        route: Option<&Path>,
        threads: Option<NonZeroUsize>,
    ) -> anyhow::Result<Loaded> {
        let piped = self.inputs(route).into_iter().filter(|input| *input == "-").count();
        ensure!(piped <= 1, "only one input can be standard input");
        let load = || tourlab::io::load(&Source::open(&self.file)?, None, &self.options());
        let loaded = match threads {
            Some(_) => tourlab::thread_pool(threads)?.install(load),
            None => load(),
        }?;
        loaded.warnings.iter().for_each(terminal::warn);
        Ok(loaded)
    }

    fn options(&self) -> ProblemOptions {
        ProblemOptions {
            matrix: self.matrix.clone(),
            junctions: self.junctions.clone(),
            column: self.columns.iter().cloned().collect(),
            sheet: self.sheet.clone(),
            matrix_sheet: self.matrix_sheet.clone(),
            no_areas: self.no_areas,
            no_road: self.no_road.clone(),
            directed: self.directed,
            through: self.through,
            unit: self.unit.clone(),
            scale: self.scale,
            speed: self.speed,
            budget: self.budgets.iter().flat_map(|budgets| budgets.0.iter().copied()).collect(),
            service: self.service,
            depart: self.depart,
            routes: self.routes.map(NonZeroUsize::get),
            start: self.start.clone(),
            end: self.end.clone(),
            free_start: self.free_start,
            free_end: self.free_end,
            required: self.required.clone(),
        }
    }
}

/// What one `--budget` gives.
#[derive(Clone)]
struct Budgets(Vec<Amount>);

fn budgets(text: &str) -> Result<Budgets, AmountError> {
    Amount::list(text).map(Budgets)
}

/// A southern position begins with a hyphen, so clap would also take a flag for the stop.
fn stop(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") {
        Err("a name or a position must follow")
    } else {
        Ok(text.to_owned())
    }
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.map(f64::abs).ok_or("it must be a number, 0 or more")
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let factor = amount(numerator).ok().zip(amount(denominator).ok()).map(|(a, b)| a / b);
    factor.filter(|factor| factor.is_normal()).ok_or("it must be a number or a fraction, above 0")
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it must have the form KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// Rewrites `--budget 1 2` as `--budget 1 --budget 2`. If clap took the values apart itself, it
/// would take the file of `--budget 1 stops.csv` for a budget too.
pub fn with_budgets_flagged(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut flagged: Vec<OsString> = Vec::new();
    for word in words {
        let is_amount = word.to_str().is_some_and(|word| word.parse::<Amount>().is_ok());
        if matches!(&flagged[..], [.., flag, _] if flag == "--budget")
            && is_amount
            && !Path::new(&word).is_file()
        {
            flagged.push("--budget".into());
        }
        flagged.push(word);
    }
    flagged
}
