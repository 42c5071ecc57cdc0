//! Runs `tourlab` or a peer on one instance, and remeasures the route that comes back.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use tourlab::Problem;
use tourlab::model::{Costs, Objective};

use super::cases::Case;
use super::fleet_files;
use crate::{process, root};

pub struct Entrants<'a> {
    pub tourlab: PathBuf,
    pub python: &'a Path,
    pub concorde: Option<&'a Path>,
}

/// How one run went.
pub struct Showing {
    /// As the checker measures it.
    pub value: Option<f64>,
    pub is_proved: bool,
    /// For `tourlab` the whole process; for a peer its solving alone.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
}

/// What a peer is asked to do.
#[derive(Clone, Copy)]
pub struct Orders {
    pub seconds: f64,
    pub seed: u64,
    pub episodes: usize,
}

impl Entrants<'_> {
    /// Runs `tourlab solve` with these flags, and holds it to its claims.
    pub fn tourlab(&self, case: &Case, flags: &str) -> Result<Showing> {
        #[derive(Deserialize)]
        struct Answer {
            status: String,
            routes: Option<Vec<Vec<String>>>,
            length: Option<f64>,
            longest: Option<f64>,
            prize: Option<f64>,
        }
        let (problem, folder) = (&case.problem, tempfile::tempdir()?);
        let mut command = Command::new(&self.tourlab);
        command.arg("solve");
        if problem.is_fleet() {
            let (path, json) = (folder.path().join("problem.json"), fleet_files::as_json(problem));
            fs::write(&path, json.to_string())?;
            command.arg(path);
            command
                .args(json.get("matrix").iter().flat_map(|_| ["--directed", "--no-road", "none"]));
        } else {
            command.arg(&case.path);
        }
        let finished = process::run(command.arg("--json").args(flags.split_whitespace()))?;
        // The exit status 1 says that there is no route, which is a result too.
        let finished =
            if finished.status.code() == Some(1) { finished } else { finished.success()? };
        let answer: Answer = serde_json::from_str(&finished.output)?;
        let stops =
            |route: &Vec<String>| route.iter().map(|name| problem.names().find(name)).collect();
        let value =
            case.value(answer.routes.iter().flatten().map(stops).collect::<Result<_, _>>()?);

        let claimed = match problem.objective() {
            Objective::MostPrize => answer.prize,
            Objective::LeastTravel => answer.length,
            Objective::LeastLongest => answer.longest,
        };
        let is_proved = answer.status == "optimal";
        let is_true =
            value.zip(claimed).map_or(value == claimed, |(a, b)| (a - b).abs() <= 1e-12 * a);
        ensure!(is_true, "tourlab claims {claimed:?}, but its answer has {value:?}");
        // The fleet sets' values are printed to two decimals.
        let slack = if problem.is_fleet() { 100.0 * 0.01 / case.best } else { 0.0 };
        ensure!(!is_proved || case.gap(value) <= slack, "tourlab calls {claimed:?} optimal");
        let process::Finished { cpu_seconds, wall_seconds, .. } = finished;
        Ok(Showing { value, is_proved, cpu_seconds, wall_seconds })
    }

    /// Hands the problem to a peer in the form that `xtask/peers/task.py` describes.
    pub fn peer(&self, name: &str, case: &Case, orders: Orders) -> Result<Showing> {
        #[derive(Deserialize)]
        struct Answer {
            routes: Vec<Vec<usize>>,
            proved: bool,
            cpu_seconds: f64,
        }
        let (problem, folder) = (&case.problem, tempfile::tempdir()?);
        let takes_tsplib = name == "concorde"
            || name.starts_with("lkh") && matches!(problem.costs(), Costs::Points { .. });
        if !takes_tsplib {
            write_matrix(problem, &folder.path().join("costs"))?;
        }
        let ticks = |time: f64| (time * ticks_per_unit(problem)).round() as i64;
        let stops = || 0..problem.size();
        let fleet = problem.is_fleet().then(|| {
            json!({
                "routes": problem.routes(),
                "end": problem.end(),
                "services": Vec::from_iter(stops().map(|stop| ticks(problem.service(stop)))),
                "opens": Vec::from_iter(stops().map(|stop| problem.window(stop).opens.map_or(0, ticks))),
                "latest": Vec::from_iter(stops().map(|stop| problem.window(stop).latest.map(ticks))),
            })
        });
        let task = json!({
            "size": problem.size(),
            "symmetric": problem.costs().is_symmetric(),
            "budget": problem.budget().map(ticks),
            "prizes": (0..problem.size()).map(|stop| problem.prize(stop) as i64).collect::<Vec<_>>(),
            "tsplib": takes_tsplib.then(|| tsplib_parse::write_problem(problem)).transpose()?,
            "best": case.best as i64,
            "seconds": orders.seconds,
            "seed": orders.seed,
            "episodes": orders.episodes,
            "fleet": fleet,
        });
        fs::write(folder.path().join("task.json"), task.to_string())?;

        let mut command = Command::new(self.python);
        command.arg(root().join("xtask/peers/run.py")).arg(name).arg(folder.path());
        if name == "concorde" {
            let program = self.concorde.context("give Concorde's program with --concorde")?;
            command.env("TOURLAB_CONCORDE", std::path::absolute(program)?);
        }
        // NumPy's idle threads would count as the peer's CPU time.
        let finished = process::run(command.env("OPENBLAS_NUM_THREADS", "1"))?.success();
        let finished = finished.with_context(|| format!("{name} failed"))?;
        let Answer { routes, proved, cpu_seconds } =
            serde_json::from_str(finished.output.lines().last().unwrap_or_default())?;
        let (has_routes, wall_seconds) = (!routes.is_empty(), finished.wall_seconds);
        let value = case.value(routes);
        if value.is_none() && has_routes {
            eprintln!("warning: the route of {name} on {} is not valid", case.name);
        }
        Ok(Showing { value, is_proved: proved, cpu_seconds, wall_seconds })
    }
}

/// Peers take whole numbers. The fleet sets have up to five decimals, or are not rounded at all.
fn ticks_per_unit(problem: &Problem) -> f64 {
    if problem.is_fleet() { 1e5 } else { 1.0 }
}

fn write_matrix(problem: &Problem, path: &Path) -> Result<()> {
    let is_fleet = problem.is_fleet();
    ensure!(
        is_fleet || problem.is_closed() && problem.start() == Some(0),
        "peers need a loop from stop 1"
    );
    let mut file = BufWriter::new(File::create(path)?);
    for from in 0..problem.size() {
        for to in 0..problem.size() {
            let cost = problem.cost(from, to) * ticks_per_unit(problem);
            ensure!(is_fleet || cost.fract() == 0.0, "peers need whole costs");
            // Rounding up keeps a peer's route within the real limits.
            file.write_all(&((cost - 1e-6).ceil() as i64).to_le_bytes())?;
        }
    }
    Ok(file.flush()?)
}
