//! Environments side by side, with what agents see of their problems laid end to end.

use bctsp_env::BudgetEnvironment;
use bench_harness::generate::StandardSet;
use rl_core::{BadAction, Environment, RouteEnvironment};
use tourlab::Problem;
use tourlab::model::solver::derive_seed;
use tourlab::model::{BudgetForm, Point, ProblemError, TourForm};
use tsp_env::TourEnvironment;

pub type Fault = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each step a cache miss")]
enum Episode {
    Tour(TourEnvironment<'static>),
    Budget(BudgetEnvironment),
}

/// Evaluates an expression on either kind of environment.
macro_rules! either {
    ($episode:expr, $name:ident => $body:expr) => {
        match $episode {
            Episode::Tour($name) => $body,
            Episode::Budget($name) => $body,
        }
    };
}

impl Episode {
    fn new(problem: &Problem) -> Result<Self, Fault> {
        if problem.is_fleet() {
            Err("the environments take one route and no time windows".into())
        } else if problem.budget().is_some() {
            Ok(Self::Budget(BudgetEnvironment::owning(BudgetForm::untabulated(problem)?)?))
        } else {
            Ok(Self::Tour(TourEnvironment::owning(TourForm::untabulated(problem)?)))
        }
    }

    fn is_over(&self) -> bool {
        either!(self, rules => rules.is_over())
    }
}

/// The distribution that each episode's problem is drawn from.
#[derive(Clone, Copy)]
pub struct Distribution {
    pub set: StandardSet,
    pub stops: usize,
    pub budget: Option<f64>,
}

impl Distribution {
    pub fn draw(self, seed: u64) -> Result<Problem, ProblemError> {
        let problem = self.set.problem(self.stops, seed)?;
        if problem.budget() == self.budget {
            return Ok(problem);
        }
        problem.to_builder().budget(self.budget).build()
    }
}

/// What all agents see. Each list has the environments' rows end to end, or is empty if there is
/// no such thing to see.
pub struct Observations {
    pub masks: Vec<bool>,
    pub current: Vec<i64>,
    pub coordinates: Vec<f32>,
    pub prizes: Vec<f32>,
    pub budgets_left: Vec<f32>,
}

/// What one step did in each environment.
pub struct Outcomes {
    pub rewards: Vec<f64>,
    pub ended: Vec<bool>,
    pub masked: Vec<bool>,
}

/// At least one environment. One whose episode has ended begins the next on its next step.
pub struct Batch {
    episodes: Vec<Episode>,
    distribution: Option<Distribution>,
    /// The stops and the actions of each problem, and the coordinates of each stop.
    pub stops: usize,
    pub actions: usize,
    pub axes: usize,
    coordinates: Vec<f32>,
    prizes: Vec<f32>,
    seed: u64,
    steps: u64,
}

impl Batch {
    /// Environments of a problem, which new episodes replace if there is a distribution.
    pub fn new(
        count: usize,
        problem: &Problem,
        distribution: Option<Distribution>,
    ) -> Result<Self, Fault> {
        let (first, stops) = (Episode::new(problem)?, problem.size());
        let is_spatial = |points: &[Point]| points.iter().any(|point| point[2] != 0.0);
        let axes = problem.positions().map_or(0, |(_, points)| 2 + usize::from(is_spatial(points)));
        let mut batch = Self {
            actions: either!(&first, rules => rules.actions()),
            episodes: vec![first; count],
            distribution,
            stops,
            axes,
            coordinates: vec![0.0; count * stops * axes],
            prizes: vec![0.0; problem.budget().map_or(0, |_| count * stops)],
            seed: 0,
            steps: 0,
        };
        (0..count).for_each(|at| batch.show(at, problem));
        Ok(batch)
    }

    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    pub fn reset(&mut self, seed: u64) -> Result<(), Fault> {
        (self.seed, self.steps) = (seed, 0);
        (0..self.count()).try_for_each(|at| self.begin(at))
    }

    /// A masked action changes nothing or, if `is_strict`, is an error. An error steps nothing.
    pub fn step(&mut self, actions: &[i64], is_strict: bool) -> Result<Outcomes, Fault> {
        let count = self.count();
        if actions.len() != count {
            return Err(format!("expected {count} actions, found {}", actions.len()).into());
        }
        let mut masked = vec![false; count];
        for (at, episode) in self.episodes.iter().enumerate().filter(|(_, own)| !own.is_over()) {
            let action = usize::try_from(actions[at]).map_err(|_| "an action is negative")?;
            if action >= self.actions {
                return Err(BadAction::OutOfRange { action, actions: self.actions }.into());
            }
            masked[at] = !either!(episode, rules => rules.allows(action));
            if masked[at] && is_strict {
                return Err(BadAction::Masked(action).into());
            }
        }
        self.steps += 1;
        let (mut rewards, mut ended) = (vec![0.0; count], vec![false; count]);
        for at in 0..count {
            let episode = &mut self.episodes[at];
            if episode.is_over() {
                self.begin(at)?;
            } else if !masked[at] {
                rewards[at] = either!(episode, rules => rules.step(actions[at] as usize).0);
                ended[at] = episode.is_over();
            }
        }
        Ok(Outcomes { rewards, ended, masked })
    }

    /// Copies, since agents keep what they have seen and may change it.
    pub fn observe(&self) -> Observations {
        let mut masks = vec![false; self.count() * self.actions];
        for (episode, row) in self.episodes.iter().zip(masks.chunks_exact_mut(self.actions)) {
            either!(episode, rules => rules.write_mask(row));
        }
        let here = |episode: &Episode| either!(episode, rules => rules.here()) as i64;
        let left = |episode: &Episode| match episode {
            Episode::Budget(rules) => Some(rules.budget_left() as f32),
            Episode::Tour(_) => None,
        };
        Observations {
            masks,
            current: self.episodes.iter().map(here).collect(),
            budgets_left: self.episodes.iter().map_while(left).collect(),
            coordinates: self.coordinates.clone(),
            prizes: self.prizes.clone(),
        }
    }

    /// The route of an episode that has just ended.
    pub fn route(&self, at: usize) -> Option<Vec<usize>> {
        either!(self.episodes.get(at)?, rules => rules.route())
    }

    /// A problem takes microseconds to draw, which is less than handing it to another thread.
    fn begin(&mut self, at: usize) -> Result<(), Fault> {
        let Some(distribution) = self.distribution else {
            either!(&mut self.episodes[at], rules => rules.reset());
            return Ok(());
        };
        let problem = distribution.draw(derive_seed(self.seed, &[at as u64, self.steps]))?;
        self.episodes[at] = Episode::new(&problem)?;
        self.show(at, &problem);
        Ok(())
    }

    /// Fills one environment's rows of coordinates and prizes.
    fn show(&mut self, at: usize, problem: &Problem) {
        fn narrow<const AXES: usize>(points: &[Point], rows: &mut [f32]) {
            for (row, point) in rows.as_chunks_mut::<AXES>().0.iter_mut().zip(points) {
                *row = std::array::from_fn(|axis| point[axis] as f32);
            }
        }
        if let Some((_, points)) = problem.positions() {
            let rows = &mut self.coordinates[at * self.stops * self.axes..];
            if self.axes == 2 { narrow::<2>(points, rows) } else { narrow::<3>(points, rows) }
        }
        if let Some(row) = self.prizes.chunks_exact_mut(self.stops).nth(at) {
            row.iter_mut().enumerate().for_each(|(stop, own)| *own = problem.prize(stop) as f32);
        }
    }
}
