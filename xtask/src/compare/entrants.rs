//! Runs `tourlab` or a peer on one instance, and remeasures the route that comes back.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use tourlab::Problem;
use tourlab::model::Costs;

use super::cases::Case;
use crate::{process, root};

pub struct Entrants<'a> {
    pub tourlab: PathBuf,
    pub python: &'a Path,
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
            route: Vec<String>,
            length: f64,
            prize: Option<f64>,
        }
        let mut command = Command::new(&self.tourlab);
        command.arg("solve").arg(&case.path).arg("--json").args(flags.split_whitespace());
        let finished = process::run(&mut command)?.success()?;
        let answer: Answer = serde_json::from_str(&finished.output)?;
        let route = answer.route.iter().map(|name| case.problem.names().find(name));
        let value = case.value(&route.collect::<Result<Vec<_>, _>>()?);

        let (claimed, is_proved) =
            (answer.prize.unwrap_or(answer.length), answer.status == "optimal");
        ensure!(value == Some(claimed), "tourlab claims {claimed}, but its route has {value:?}");
        ensure!(!is_proved || case.gap(value) <= 0.0, "tourlab calls {claimed} optimal");
        let process::Finished { cpu_seconds, wall_seconds, .. } = finished;
        Ok(Showing { value, is_proved, cpu_seconds, wall_seconds })
    }

    /// Hands the problem to a peer in the form that `xtask/peers/task.py` describes.
    pub fn peer(&self, name: &str, case: &Case, orders: Orders) -> Result<Showing> {
        #[derive(Deserialize)]
        struct Answer {
            route: Vec<usize>,
            proved: bool,
            cpu_seconds: f64,
        }
        let (problem, folder) = (&case.problem, tempfile::tempdir()?);
        let takes_points =
            name.starts_with("lkh") && matches!(problem.costs(), Costs::Points { .. });
        if !takes_points {
            write_matrix(problem, &folder.path().join("costs"))?;
        }
        let task = json!({
            "size": problem.size(),
            "symmetric": problem.costs().is_symmetric(),
            "budget": problem.budget().map(|budget| budget as i64),
            "prizes": (0..problem.size()).map(|stop| problem.prize(stop) as i64).collect::<Vec<_>>(),
            "tsplib": takes_points.then(|| tsplib_parse::write_problem(problem)).transpose()?,
            "best": case.best as i64,
            "seconds": orders.seconds,
            "seed": orders.seed,
            "episodes": orders.episodes,
        });
        fs::write(folder.path().join("task.json"), task.to_string())?;

        let mut command = Command::new(self.python);
        command.arg(root().join("xtask/peers/run.py")).arg(name).arg(folder.path());
        // NumPy's idle threads would count as the peer's CPU time.
        let finished = process::run(command.env("OPENBLAS_NUM_THREADS", "1"))?.success();
        let finished = finished.with_context(|| format!("{name} failed"))?;
        let Answer { route, proved, cpu_seconds } =
            serde_json::from_str(finished.output.lines().last().unwrap_or_default())?;
        let (value, wall_seconds) = (case.value(&route), finished.wall_seconds);
        if value.is_none() && !route.is_empty() {
            eprintln!("warning: the route of {name} on {} is not valid", case.name);
        }
        Ok(Showing { value, is_proved: proved, cpu_seconds, wall_seconds })
    }
}

fn write_matrix(problem: &Problem, path: &Path) -> Result<()> {
    ensure!(problem.is_closed() && problem.start() == Some(0), "peers need a loop from stop 1");
    let mut file = BufWriter::new(File::create(path)?);
    for from in 0..problem.size() {
        for to in 0..problem.size() {
            let cost = if from == to { 0.0 } else { problem.cost(from, to) };
            ensure!(cost.fract() == 0.0, "peers need whole costs");
            file.write_all(&(cost as i64).to_le_bytes())?;
        }
    }
    Ok(file.flush()?)
}
