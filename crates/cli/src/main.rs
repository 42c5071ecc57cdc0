//! The `tourlab` command line: picks a command, and turns its result into an exit status.

mod problem_args;
mod solve;
mod solve_args;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// The exit status of a command that ran, but found no valid route.
const NO_ROUTE: u8 = 1;
/// The exit status for bad input or usage.
const BAD_INPUT: u8 = 2;

/// Finds short tours, and the most rewarding routes that fit a budget.
#[derive(Parser)]
#[command(name = "tourlab", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a route
    Solve(Box<solve_args::SolveArgs>),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::from(BAD_INPUT)
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tourlab", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
