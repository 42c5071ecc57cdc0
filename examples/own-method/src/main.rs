//! Adds an update rule and a reward to tourlab, and sweeps them beside the built-in ones.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use bench_harness::{Config, Control, Destination, Records, Report, Sweep};
use tourlab::learners::Learner;
use tourlab::learners::rl_core::{QTable, Random, Transition, UpdateRule};
use tourlab::{Parameter, Registry, Settings};

/// Q(s,a) ← Q(s,a) + α (r + γ E[Q(s′,·)] − Q(s,a)), the mean being over the ε-greedy policy.
struct ExpectedSarsa {
    /// The share of exploration that the mean overlooks. At 1, this is Q-learning.
    optimism: f64,
}

impl UpdateRule for ExpectedSarsa {
    fn update(&mut self, q: &mut QTable, step: &Transition<'_>, _: &mut Random) {
        let exploring = step.rates.epsilon * (1.0 - self.optimism);
        let future = step.next.map(|next| {
            let values = || next.open.iter().map(|action| q.get(next.state, action));
            let best = values().fold(f64::NEG_INFINITY, f64::max);
            let mean = values().sum::<f64>() / next.open.len() as f64;
            (1.0 - exploring) * best + exploring * mean
        });
        q.set(step.state, step.action, step.updated(q.get(step.state, step.action), future));
    }
}

fn registry() -> Result<Registry, tourlab::Error> {
    let rule = |settings: &Settings| ExpectedSarsa { optimism: settings.real("optimism") };
    let learner = Learner::new("expected-sarsa", "Looks ahead to the policy's mean value", rule)
        .with_parameter(Parameter::real("optimism", 0.0, 0.0..=1.0, "Exploration overlooked"))
        .with_reward("log", |distance: f64| -distance.ln_1p());
    let mut registry = Registry::default();
    registry.register(learner)?;
    Ok(registry)
}

fn study() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [config, folder] = &arguments[..] else { return Err("give a config and a folder".into()) };

    let sweep = Sweep::new(&Config::read(config)?, registry()?)?;
    let tally = sweep.run_into(&Destination::new(folder), &Control::default())?;
    let page = Report::new(&Records::open([folder])?)?.write(&folder.join("report"))?;
    println!("{} new runs of {}; see {}", tally.new, tally.runs, page.display());
    if tally.failed > 0 {
        return Err(format!("{} of the runs failed", tally.failed).into());
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = study().inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
