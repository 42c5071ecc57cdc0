//! The files that `--output` names: all tried before the search, and written after it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tourlab::Problem;
use tourlab::io::write::{
    Answer, Destination, Format, WriteError, replace_file, write_budget_table, write_json_array,
};

use crate::{budgets, terminal};

/// In a file's name, this stands for each budget in turn.
const PLACEHOLDER: &str = "{budget}";

pub struct Outputs(Vec<Output>);

struct Output {
    destination: Destination,
    format: Format,
    /// The answer that it holds, unless it compares those of several budgets.
    answer: Option<usize>,
}

impl Outputs {
    pub fn new(
        paths: &[PathBuf],
        problem: &Problem,
        budgets: &[f64],
        inputs: &[&Path],
    ) -> anyhow::Result<Self> {
        let only_budget = problem.budget();
        let budgets = if budgets.is_empty() { only_budget.as_slice() } else { budgets };
        let mut outputs = Vec::new();
        for path in paths {
            for (path, answer) in expanded(path, budgets) {
                let output = Output::new(&path, answer, problem, inputs);
                outputs.push(output.with_context(|| cannot_write(&path))?);
            }
        }
        Ok(Self(outputs))
    }

    /// Writes every file that it can, and returns the first failure.
    pub fn write(&self, answers: &[Answer<'_>]) -> anyhow::Result<()> {
        let mut result = Ok(());
        for output in &self.0 {
            let path = output.destination.path();
            match replace_file(path, |out| output.fill(answers, out)) {
                Err(WriteError::NoRoute) => {
                    terminal::warn(format_args!("no route, so {} is not written", path.display()));
                }
                written => result = result.and(written.with_context(|| cannot_write(path))),
            }
        }
        result
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The files that a path stands for, and the answer that each holds.
fn expanded(path: &Path, budgets: &[f64]) -> Vec<(PathBuf, Option<usize>)> {
    match path.to_str().filter(|pattern| pattern.contains(PLACEHOLDER) && !budgets.is_empty()) {
        Some(pattern) => {
            let named = |budget: &f64| pattern.replace(PLACEHOLDER, &budget.to_string()).into();
            budgets.iter().map(named).zip((0..).map(Some)).collect()
        }
        None => vec![(path.to_owned(), (budgets.len() <= 1).then_some(0))],
    }
}

impl Output {
    fn new(
        path: &Path,
        answer: Option<usize>,
        problem: &Problem,
        inputs: &[&Path],
    ) -> anyhow::Result<Self> {
        let destination = Destination::new(path, inputs)?;
        let format = Format::of(path)?;
        match answer {
            Some(_) => format.admit(problem)?,
            None => ensure!(
                matches!(format, Format::Csv | Format::Json | Format::Svg),
                "it holds one route; put {PLACEHOLDER} in its name to get a file for each budget"
            ),
        }
        Ok(Self { destination, format, answer })
    }

    fn fill(&self, answers: &[Answer<'_>], out: &mut impl Write) -> Result<(), WriteError> {
        match (self.answer, self.format) {
            (Some(at), format) => format.write(&answers[at], out),
            (None, Format::Csv) => Ok(write_budget_table(answers, out)?),
            (None, Format::Svg) => Ok(out.write_all(budgets::curve(answers).as_bytes())?),
            (None, _) => Ok(write_json_array(answers, out)?),
        }
    }
}
