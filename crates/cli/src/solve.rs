//! `tourlab solve`: read, make sure of the outputs, solve, write, print.

use std::process::ExitCode;
use std::time::Duration;

use tourlab::io::read_route;
use tourlab::io::write::{Answer, write_json, write_json_array};
use tourlab::{Error, Options, Problem, Solution};

use crate::methods::REGISTRY;
use crate::outputs::Outputs;
use crate::solve_args::SolveArgs;
use crate::{budgets, exit_status, interrupt, progress, summary, terminal};

/// About what checking a route takes for each stop, and what each output of it takes again.
const CHECK_PER_STOP: Duration = Duration::from_nanos(400);
const OUTPUT_PER_STOP: Duration = Duration::from_nanos(1200);

pub fn run(arguments: &SolveArgs) -> anyhow::Result<ExitCode> {
    let mut options = arguments.options();
    let (initial, budgets) = (arguments.initial.as_deref(), &arguments.problem.budgets);
    let problem = arguments.problem.load(initial)?;
    let outputs =
        Outputs::new(&arguments.outputs, &problem, budgets, &arguments.problem.inputs(initial))?;
    options.initial = initial.map(|path| read_route(path, &problem)).transpose()?;
    let interrupt = interrupt::on_ctrl_c();
    if problem.has_prizes() && problem.budget().is_none() {
        terminal::warn("without --budget every stop is visited, whatever its prize");
    }

    let copies = u32::from(arguments.json) + arguments.outputs.len() as u32;
    let stops = problem.size() as f64 * budgets.len().max(1) as f64;
    let afterwards = (CHECK_PER_STOP + OUTPUT_PER_STOP * copies).mul_f64(stops);
    let limits = options.limits.reserving(afterwards).with_interrupt(interrupt);
    let solved =
        progress::shown(limits, |limits| solve(problem, budgets, &Options { limits, ..options }))?;
    let answers = solved.iter().map(|(problem, solution)| solution.answer(problem));
    let answers: Vec<Answer<'_>> = answers.collect::<Result<_, _>>()?;

    // A file that fails costs neither the other files nor the printed answer.
    let written = outputs.write(&answers);
    print(&answers, arguments.json)?;
    written?;
    Ok(exit_status(answers.iter().any(|answer| answer.route().is_some())))
}

fn solve(
    problem: Problem,
    budgets: &[f64],
    options: &Options,
) -> Result<Vec<(Problem, Solution)>, Error> {
    if budgets.len() > 1 {
        return REGISTRY.solve_budgets(&problem, budgets, options);
    }
    let solution = REGISTRY.solve(&problem, options)?;
    Ok(vec![(problem, solution)])
}

fn print(answers: &[Answer<'_>], as_json: bool) -> std::io::Result<()> {
    match (answers, as_json) {
        ([answer], false) => terminal::print(&summary::of(answer)),
        (_, false) => terminal::print(&budgets::summary(answers)),
        ([answer], true) => terminal::print_data(|out| write_json(answer, out)),
        (_, true) => terminal::print_data(|out| write_json_array(answers, out)),
    }
}
