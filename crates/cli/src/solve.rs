//! `tourlab solve`: read, solve, print.

use std::io::{self, Write};
use std::process::ExitCode;

use tourlab::io::read_route;

use crate::NO_ROUTE;
use crate::solve_args::SolveArgs;

pub fn run(arguments: &SolveArgs) -> anyhow::Result<ExitCode> {
    let mut options = arguments.options();
    let problem = arguments.problem.load()?;
    options.initial =
        arguments.initial.as_ref().map(|path| read_route(path, &problem)).transpose()?;
    let solution = tourlab::solve(&problem, &options)?;
    let route = solution.route.as_ref();
    let names = |stops: &[usize]| stops.iter().map(|&s| problem.names().get(s)).collect::<Vec<_>>();
    let answer = serde_json::json!({
        "status": solution.status.name(),
        "method": solution.method,
        "seed": solution.seed,
        "route": route.map(|route| names(&route.stops)),
        "closed": problem.is_closed(),
        "length": route.map(|route| route.length),
        "service": route.map(|route| route.service),
        "prize": route.and_then(|route| route.prize),
        "bound": solution.bound,
        "stop_reason": solution.stop_reason.name(),
        "seconds": solution.seconds,
    });
    let text = if arguments.json { format!("{answer}\n") } else { format!("{answer:#}\n") };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if route.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NO_ROUTE) })
}
