//! One piece of work, through the library and as a command, on files in the current folder.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_harness::generate::{self, Shape};
use bench_harness::{Config, Control, Destination, Records, Report, Sweep};
use tourlab::io::write::{Answer, Format, replace_file};
use tourlab::io::{Loaded, read_problem, read_routes};
use tourlab::{Limits, Options, Registry, StopReason};

use super::inputs::Spelling;
use super::scenes::{Scene, load};

const DEADLINE: Duration = Duration::from_secs(1);
/// The shape that routes are read and written on, since every format takes it.
const SHAPE: Shape = Shape::Geographic;

#[derive(Clone, Copy)]
pub struct Setting {
    /// Stops, or for a study runs.
    pub size: usize,
    pub seed: u64,
    pub cap: Duration,
}

pub struct Solving {
    pub method: String,
    pub scene: Scene,
    pub shape: Shape,
    pub has_deadline: bool,
}

pub enum Task {
    Read(Spelling),
    ReadStreets,
    ReadRoute(Format),
    Write(Scene, Format),
    Solve(Solving),
    Sweep,
    Report,
}

impl Task {
    /// Whether the command is timed at every size. It adds the same to a method on any shape.
    pub fn is_typical(&self) -> bool {
        match self {
            Self::Solve(solving) => solving.shape == Shape::Uniform || solving.has_deadline,
            _ => true,
        }
    }

    /// Writes the inputs, and returns the words of the command.
    pub fn prepare(&self, setting: Setting) -> Result<String> {
        let Setting { size, seed, .. } = setting;
        Ok(match self {
            Self::Read(spelling) => {
                spelling.write(&generate::problem(spelling.shape(), size, seed)?)?;
                write_start()?;
                format!("check {} start.tour --budget 0", spelling.file())
            }
            Self::ReadStreets => {
                write_start()?;
                format!("check {} start.tour --budget 0", Scene::Streets.write(SHAPE, size, seed)?)
            }
            Self::ReadRoute(format) => {
                let problem = Scene::Tour.write(SHAPE, size, seed)?;
                format!("check {problem} {}", write_routes(*format)?)
            }
            Self::Write(scene, format) => {
                let (problem, output) = (scene.write(SHAPE, size, seed)?, format.extension());
                let routes = write_routes(Format::Tour)?;
                format!("solve {problem} --initial {routes} --time-limit 0 --output route.{output}")
            }
            Self::Solve(Solving { method, scene, shape, has_deadline }) => {
                let problem = scene.write(*shape, size, seed)?;
                let mut words = format!("solve {problem} -o route.json --method {method}");
                words.extend(has_deadline.then(|| format!(" --time-limit {}", DEADLINE.as_secs())));
                words
            }
            Self::Sweep => {
                write_config(setting).map(|()| "sweep study.toml --out by-command".into())?
            }
            Self::Report => {
                write_config(setting)?;
                sweep_into("records")?;
                "report records --out by-command".into()
            }
        })
    }

    /// The seconds that the library's part takes, and whether the cap cut it short.
    pub fn in_library(&self, setting: Setting) -> Result<(f64, bool)> {
        let seconds = match self {
            Self::Read(spelling) => timed(|| Ok(read_problem(spelling.file())?.builder.build()?)),
            Self::ReadStreets => timed(load),
            Self::ReadRoute(format) => {
                let problem = load()?.problem;
                timed(|| Ok(read_routes(format!("given.{}", format.extension()), &problem)?))
            }
            Self::Write(_, format) => {
                let Loaded { problem, reading, .. } = load()?;
                let routes = read_routes("given.tour", &problem)?;
                let answer = Answer::of_routes(&problem, routes.iter().map(Vec::as_slice), None)?
                    .with_reading(&reading);
                timed(|| Ok(replace_file("by-library".as_ref(), |out| format.write(&answer, out))?))
            }
            Self::Solve(solving) => return solving.in_library(setting.cap),
            Self::Sweep => timed(|| sweep_into("by-library")),
            Self::Report => timed(|| {
                Ok(Report::new(&Records::open(&["records"])?)?.write("by-library".as_ref())?)
            }),
        };
        Ok((seconds?, false))
    }
}

impl Solving {
    fn in_library(&self, cap: Duration) -> Result<(f64, bool)> {
        let problem = load()?.problem;
        let limits = match self.has_deadline {
            true => Limits::default().with_time_limit(DEADLINE),
            false => Limits::default().with_time_limit(cap).counting_work(),
        };
        let solution =
            tourlab::solve(&problem, &Options { limits, ..Options::method(&self.method) })?;
        Ok((solution.seconds, !self.has_deadline && solution.stop_reason == StopReason::TimeLimit))
    }
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    let _result = black_box(work()?);
    Ok(began.elapsed().as_secs_f64())
}

/// A route that goes nowhere, so that checking it adds nothing to reading the problem.
fn write_start() -> Result<()> {
    Ok(std::fs::write("start.tour", "TOUR_SECTION\n1 -1")?)
}

/// Writes a quick answer to the problem in the current folder, and returns its file's name.
fn write_routes(format: Format) -> Result<String> {
    let problem = load()?.problem;
    let options = match problem.is_fleet() {
        true => Options::method("search").set("effort", 0.01),
        false => Options::method("nearest-neighbour"),
    };
    let (solution, file) =
        (tourlab::solve(&problem, &options)?, format!("given.{}", format.extension()));
    replace_file(file.as_ref(), |out| format.write(&solution.answer(&problem)?, out))?;
    Ok(file)
}

/// Runs so quick that the study's own bookkeeping is what is timed.
fn write_config(Setting { size, seed, .. }: Setting) -> Result<()> {
    let config = format!(
        "seed = {seed}\nrepeats = {}\n\
         [[instances]]\ngenerate = {{ shape = \"uniform\", stops = 10, seeds = [1, 2, 3, 4, 5] }}\n\
         [[methods]]\nname = [\"q-learning\", \"sarsa\"]\ngrid = {{ episodes = 10 }}\n",
        size / 10
    );
    Ok(std::fs::write("study.toml", config)?)
}

fn sweep_into(folder: &str) -> Result<()> {
    let sweep = Sweep::new(&Config::read(Path::new("study.toml"))?, Registry::default())?;
    sweep.run_into(&Destination::new(folder), &Control::default())?;
    Ok(())
}
