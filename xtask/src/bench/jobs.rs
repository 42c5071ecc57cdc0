//! Everything that is timed, and at which sizes.

use bench_harness::generate::Shape;
use tourlab::io::write::Format;
use tourlab::{Feature, Method, Registry};

use super::inputs::{Budget, Spelling};
use super::task::{Solving, Task};

const TINY: usize = 10;
/// The usual size of a matrix that a method is timed on, at most.
const USUAL_MATRIX: usize = 300;

pub struct Job {
    /// What is timed, such as `solve/search`.
    pub subject: String,
    /// On what, where the subject has several inputs.
    pub input: String,
    /// Tiny, usual, and ten times the usual.
    pub sizes: [usize; 3],
    pub task: Task,
}

impl Job {
    fn new(subject: String, usual: usize, task: Task) -> Self {
        Self {
            subject,
            input: String::new(),
            sizes: [TINY.min(usual / 2), usual, 10 * usual],
            task,
        }
    }

    pub fn name(&self) -> String {
        format!("{}/{}", self.subject, self.input)
    }
}

pub fn all() -> Vec<Job> {
    let mut jobs = Vec::new();
    for spelling in Spelling::ALL {
        let usual = if spelling.shape().is_matrix() { 500 } else { 100_000 };
        jobs.push(Job::new(format!("read/{}", spelling.file()), usual, Task::Read(spelling)));
    }
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
        let subject = format!("read/route.{}", format.extension());
        jobs.push(Job::new(subject, 100_000, Task::ReadRoute(format)));
    }
    for &format in Format::ALL {
        let subject = format!("write/route.{}", format.extension());
        jobs.push(Job::new(subject, 100_000, Task::Write(format)));
    }
    for has_deadline in [false, true] {
        jobs.extend(Registry::default().methods().flat_map(|method| solving(method, has_deadline)));
    }
    jobs.push(Job::new("study/sweep".into(), 10_000, Task::Sweep));
    jobs.push(Job::new("study/report".into(), 10_000, Task::Report));
    jobs
}

/// A method on each shape and kind of budget that it takes: to its own stop at the sizes that it
/// is meant for, or against a deadline at sizes far beyond.
fn solving(method: &dyn Method, has_deadline: bool) -> Vec<Job> {
    let usual = match method.name() {
        _ if has_deadline => method.max_stops().min(200_000) / 10,
        "mtz" => 10,
        "exact" => 20,
        "ant-q" | "p-marl" | "p-marl-polished" => 50,
        "nearest-neighbour" => 10_000,
        "ga1" | "ga2" => 1000,
        _ => 100,
    };
    let mut budgets = Vec::from_iter(method.honours(Feature::Tour).then_some(None));
    if method.honours(Feature::Budget) {
        budgets.extend((!has_deadline).then_some(Some(Budget::Tight)));
        budgets.push(Some(Budget::Loose));
    }
    let shapes = if has_deadline { &[Shape::Uniform, Shape::Asymmetric][..] } else { &Shape::ALL };
    let group = if has_deadline { "deadline" } else { "solve" };
    let job = |shape: Shape, budget: Option<Budget>| {
        let usual = if shape.is_matrix() { usual.min(USUAL_MATRIX) } else { usual };
        let solving = Solving { method: method.name().to_owned(), shape, budget, has_deadline };
        let purpose = if budget.is_some() { "budget" } else { "tour" };
        Job {
            input: shape.name().to_owned() + budget.map_or("", Budget::suffix),
            ..Job::new(format!("{group}/{}/{purpose}", method.name()), usual, Task::Solve(solving))
        }
    };
    budgets.iter().flat_map(|&budget| shapes.iter().map(move |&shape| job(shape, budget))).collect()
}
