//! One piece of work, through the library and as a command, on files in the current folder.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_harness::generate::{self, Shape};
use bench_harness::{Config, Control, Destination, Records, Report, Sweep};
use tourlab::io::write::{Answer, Format, replace_file};
use tourlab::io::{Source, parse_problem, read_problem, read_route};
use tourlab::{Limits, Options, Problem, Registry, StopReason};

use super::inputs::{Budget, Spelling, write_plainly};

const DEADLINE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Setting {
    /// Stops, or for a study runs.
    pub size: usize,
    pub seed: u64,
    pub cap: Duration,
}

pub struct Solving {
    pub method: String,
    pub shape: Shape,
    pub budget: Option<Budget>,
    pub has_deadline: bool,
}

pub enum Task {
    Read(Spelling),
    ReadRoute(Format),
    Write(Format),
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
        let with_route = |format| {
            let stops = write_plainly(&generate::problem(Shape::Geographic, size, seed)?)?;
            let problem = stops_file()?;
            let greedy = tourlab::solve(&problem, &Options::method("nearest-neighbour"))?;
            let route = format!("given.{}", Format::extension(format));
            replace_file(route.as_ref(), |out| format.write(&greedy.answer(&problem)?, out))?;
            anyhow::Ok((stops, route))
        };
        Ok(match self {
            Self::Read(spelling) => {
                spelling.write(&generate::problem(spelling.shape(), size, seed)?)?;
                std::fs::write("start.tour", "TOUR_SECTION\n1 -1")?;
                format!("check {} start.tour --budget 0", spelling.file())
            }
            Self::ReadRoute(format) => {
                with_route(*format).map(|(stops, route)| format!("check {stops} {route}"))?
            }
            Self::Write(format) => {
                let ((stops, route), output) = (with_route(Format::Tour)?, format.extension());
                format!("solve {stops} --initial {route} --time-limit 0 --output route.{output}")
            }
            Self::Solve(Solving { method, shape, budget, has_deadline }) => {
                let problem = generate::problem(*shape, size, seed)?;
                let mut words =
                    format!("solve {} -o route.json --method {method}", write_plainly(&problem)?);
                if let Some(budget) = budget {
                    let budget = budget.of(&problem)?.to_string();
                    std::fs::write("budget", &budget)?;
                    words += &format!(" --budget {budget}");
                }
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
            Self::ReadRoute(format) => {
                let problem = stops_file()?;
                timed(|| Ok(read_route(format!("given.{}", format.extension()), &problem)?))
            }
            Self::Write(format) => {
                let problem = stops_file()?;
                let route = read_route("given.tour", &problem)?;
                let answer = Answer::new(&problem, Some(&route), None)?;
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
        let matrix = self.shape.is_matrix().then(|| Source::open(Spelling::CsvMatrix.file()));
        let input =
            parse_problem(&Source::open(Spelling::Csv.file())?, matrix.transpose()?.as_ref())?;
        let budget = self.budget.map(|_| anyhow::Ok(std::fs::read_to_string("budget")?.parse()?));
        let problem = input.builder.budget(budget.transpose()?).build()?;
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

fn stops_file() -> Result<Problem> {
    Ok(read_problem(Spelling::Csv.file())?.builder.build()?)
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
