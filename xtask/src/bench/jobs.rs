//! Everything that is timed, and at which sizes.

use bench_harness::generate::Shape;
use tourlab::io::write::Format;
use tourlab::{Method, Registry};

use super::inputs::Spelling;
use super::scenes::Scene;
use super::task::{Solving, Task};

const TINY: usize = 10;
/// The usual size of a matrix that a method is timed on, at most.
const USUAL_MATRIX: usize = 300;
/// The usual number of stops on a street network.
const USUAL_STREETS: usize = 100;
const FLEET_SCENES: [Scene; 4] =
    [Scene::Team, Scene::TeamWithWindows, Scene::TourWithWindows, Scene::MinMax];

pub struct Job {
    /// What is timed, such as `solve/search/tour`.
    pub subject: String,
    /// On what, where the subject has several inputs.
    pub input: String,
    /// Tiny, usual, and ten times the usual; or against a deadline the largest alone.
    pub sizes: Vec<usize>,
    /// Whether it runs only with `--thorough`.
    pub is_extra: bool,
    pub task: Task,
}

impl Job {
    fn new(subject: String, usual: usize, task: Task) -> Self {
        let sizes = vec![TINY.min(usual / 2), usual, 10 * usual];
        Self { subject, input: String::new(), sizes, is_extra: false, task }
    }

    pub fn name(&self) -> String {
        format!("{}/{}", self.subject, self.input)
    }
}

pub fn all() -> Vec<Job> {
    let mut jobs = files();
    for has_deadline in [false, true] {
        jobs.extend(Registry::default().methods().flat_map(|method| solving(method, has_deadline)));
    }
    jobs.push(Job::new("study/sweep".into(), 10_000, Task::Sweep));
    jobs.push(Job::new("study/report".into(), 10_000, Task::Report));
    jobs
}

fn files() -> Vec<Job> {
    let mut jobs = Vec::new();
    for spelling in Spelling::ALL {
        let usual = match spelling {
            Spelling::Workbook => 10_000,
            Spelling::Pairs => 100,
            _ if spelling.shape().is_matrix() => 500,
            _ => 100_000,
        };
        jobs.push(Job::new(format!("read/{}", spelling.file()), usual, Task::Read(spelling)));
    }
    jobs.push(Job::new("read/streets.csv".into(), USUAL_STREETS, Task::ReadStreets));
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
        let subject = format!("read/route.{}", format.extension());
        jobs.push(Job::new(subject, 20_000, Task::ReadRoute(format)));
    }
    for (name, scene, usual, formats) in [
        ("route", Scene::Tour, 20_000, Format::ALL),
        ("plan", Scene::TeamWithWindows, 200, Format::ALL),
        ("streets", Scene::Streets, USUAL_STREETS / 2, &[Format::Csv, Format::Svg]),
    ] {
        jobs.extend(formats.iter().map(|&format| {
            Job::new(
                format!("write/{name}.{}", format.extension()),
                usual,
                Task::Write(scene, format),
            )
        }));
    }
    jobs
}

/// A method on each scene and shape that it takes: to its own stop at the sizes that it is meant
/// for, or against a deadline at a size far beyond.
fn solving(method: &dyn Method, has_deadline: bool) -> Vec<Job> {
    let name = method.name();
    let mut inputs = Vec::new();
    for scene in [Scene::Tour, Scene::TightBudget, Scene::LooseBudget] {
        inputs.extend(Shape::ALL.map(|shape| (scene, shape)));
    }
    // On these, `auto` is `search`.
    if name == "auto" {
        let shapes = [Shape::Uniform, Shape::Clustered, Shape::Geographic];
        inputs.extend(FLEET_SCENES.iter().flat_map(|&scene| shapes.map(|shape| (scene, shape))));
        inputs.push((Scene::Streets, Shape::Uniform));
    }
    let job = |(scene, shape): (Scene, Shape)| {
        let usual = match name {
            _ if scene == Scene::Streets => USUAL_STREETS,
            _ if has_deadline => method.max_stops().min(200_000) / 10,
            "mtz" => 10,
            "exact" => 20,
            "ant-q" | "p-marl" | "p-marl-polished" | "elitist-q" => 50,
            "nearest-neighbour" => 10_000,
            "ga1" | "ga2" => 1000,
            _ => 100,
        };
        let usual = if shape.is_matrix() { usual.min(USUAL_MATRIX) } else { usual };
        let group = if has_deadline { "deadline" } else { "solve" };
        let task = Task::Solve(Solving { method: name.to_owned(), scene, shape, has_deadline });
        let mut job = Job::new(format!("{group}/{name}/{}", scene.name()), usual, task);
        if method.max_stops() < 10 * TINY {
            job.sizes = [4, 2, 1].map(|part| method.max_stops() / part).to_vec();
        }
        if has_deadline {
            job.sizes.drain(..2);
        }
        let is_tight = scene == Scene::TightBudget;
        job.input = format!("{}{}", shape.name(), if is_tight { "-tight" } else { "" });
        let is_usual_shape = shape == Shape::Uniform
            || (name == "auto" && !has_deadline && shape == Shape::Asymmetric);
        Job { is_extra: is_tight || !is_usual_shape, ..job }
    };
    inputs.into_iter().filter(|(scene, _)| method.honours(scene.feature())).map(job).collect()
}
