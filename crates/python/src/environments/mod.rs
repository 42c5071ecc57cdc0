//! A batch of the library's tour or orienteering environments, stepped in one call.

mod batch;

use std::num::NonZeroUsize;

use bench_harness::generate::StandardSet;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use self::batch::{Batch, Distribution, Fault, Observations, Outcomes};
use crate::problem::Problem;
use crate::{executor, value_error};

/// The most that the environments and their stops may multiply to.
const MOST_STOPS: usize = 50_000_000;

/// Environments side by side. One whose episode has ended begins the next on its next step.
#[pyclass(module = "tourlab._native")]
pub struct Environments(Batch);

type Transition<'py> = (
    Bound<'py, PyDict>,
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
);

#[pymethods]
impl Environments {
    #[staticmethod]
    fn of_problem(py: Python<'_>, count: NonZeroUsize, problem: &Problem) -> PyResult<Self> {
        let problem = &problem.0.problem;
        Self::new(py, count, problem.size(), || Batch::new(count.get(), problem, None))
    }

    #[staticmethod]
    fn of_set(
        py: Python<'_>,
        count: NonZeroUsize,
        name: &str,
        stops: usize,
        budget: Option<f64>,
    ) -> PyResult<Self> {
        let set = StandardSet::ALL.into_iter().find(|set| set.name() == name);
        let set = set.ok_or_else(|| value_error(format!("there is no random set {name:?}")))?;
        let budget = budget.or(set.budget(stops));
        if set.has_prizes() && budget.is_none() {
            return Err(value_error(
                "give a budget; only 20, 50 and 100 stops have a standard one",
            ));
        }
        let distribution = Distribution { set, stops, budget };
        let make = || Batch::new(count.get(), &distribution.draw(0)?, Some(distribution));
        Self::new(py, count, stops, make)
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyDict>> {
        let seen = py.detach(|| self.0.reset(seed).map(|()| self.0.observe()));
        self.arrays(py, seen.map_err(value_error)?)
    }

    /// Returns the observations, the rewards, which episodes ended and which actions were masked.
    /// A masked action changes nothing or, if `is_strict`, is an error. An error steps nothing.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        is_strict: bool,
    ) -> PyResult<Transition<'py>> {
        let actions = actions.as_array().to_vec();
        let step = || self.0.step(&actions, is_strict).map(|outcomes| (outcomes, self.0.observe()));
        let (Outcomes { rewards, ended, masked }, seen) = py.detach(step).map_err(value_error)?;
        let [ended, masked] = [ended, masked].map(|marks| marks.into_pyarray(py));
        Ok((self.arrays(py, seen)?, rewards.into_pyarray(py), ended, masked))
    }

    /// The route of an episode that has just ended.
    fn route(&self, at: usize) -> Option<Vec<usize>> {
        self.0.route(at)
    }
}

impl Environments {
    fn new(
        py: Python<'_>,
        count: NonZeroUsize,
        stops: usize,
        make: impl FnOnce() -> Result<Batch, Fault> + Send,
    ) -> PyResult<Self> {
        if count.get().saturating_mul(stops) > MOST_STOPS {
            return Err(value_error(format!(
                "the environments may have {MOST_STOPS} stops in all"
            )));
        }
        executor::run(py, None, make)?.map(Self).map_err(value_error)
    }

    fn arrays<'py>(&self, py: Python<'py>, seen: Observations) -> PyResult<Bound<'py, PyDict>> {
        let (&Batch { stops, actions, axes, .. }, count) = (&self.0, self.0.count());
        let (arrays, masks) = (PyDict::new(py), seen.masks.into_iter().map(i8::from));
        let masks = masks.collect::<Vec<_>>().into_pyarray(py);
        arrays.set_item(intern!(py, "action_mask"), masks.reshape([count, actions])?)?;
        arrays.set_item(intern!(py, "current"), seen.current.into_pyarray(py))?;
        let parts: [(_, _, &[usize]); 3] = [
            (intern!(py, "coordinates"), seen.coordinates, &[count, stops, axes]),
            (intern!(py, "prizes"), seen.prizes, &[count, stops]),
            (intern!(py, "budget_left"), seen.budgets_left, &[count, 1]),
        ];
        for (key, values, shape) in parts.into_iter().filter(|part| !part.1.is_empty()) {
            arrays.set_item(key, values.into_pyarray(py).reshape(shape)?)?;
        }
        Ok(arrays)
    }
}
