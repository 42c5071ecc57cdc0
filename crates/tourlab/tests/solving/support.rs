//! Short ways to state a problem and to put it to every method.

use tourlab::model::{Costs, Matrix, Metric, ProblemBuilder};
use tourlab::{Error, Method, Options, Problem, Registry, Solution, check};

/// A forbidden arc.
pub const NO: f64 = f64::INFINITY;

/// The methods that must prove the answer to any small problem.
pub const PROVERS: [&str; 2] = ["auto", "exact"];

pub fn points(points: impl IntoIterator<Item = [f64; 2]>) -> ProblemBuilder {
    Problem::builder(Costs::planar(Metric::Euclidean, points))
}

pub fn matrix<const N: usize>(rows: [[f64; N]; N]) -> ProblemBuilder {
    Problem::builder(Costs::Matrix(Matrix::new(N, rows.concat()).unwrap()))
}

pub fn with_budget(problem: &Problem, budget: f64) -> Problem {
    problem.to_builder().budget(Some(budget)).build().unwrap()
}

pub fn are_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

/// A method at its defaults, but with little training.
pub fn briefly(method: &dyn Method) -> Options {
    let options = Options::method(method.name());
    let learns = method.parameters().iter().any(|parameter| parameter.name == "episodes");
    if learns { options.set("episodes", 30) } else { options }
}

/// The solution of each method that takes the problem. Every route has passed the checker, and
/// every other method has refused by name.
pub fn by_every_method(problem: &Problem, adjust: impl Fn(Options) -> Options) -> Vec<Solution> {
    let registry = Registry::default();
    let solve = |method: &dyn Method| match registry.solve(problem, &adjust(briefly(method))) {
        Ok(solution) => Some(solution),
        Err(error @ (Error::Unsupported { .. } | Error::TooLarge { .. })) => {
            let message = error.to_string();
            assert!(message.contains(method.name()) && message.contains("use auto"), "{message}");
            None
        }
        Err(error) => panic!("{error}\n{problem:?}"),
    };
    let solutions: Vec<Solution> = registry.methods().filter_map(solve).collect();
    for route in solutions.iter().filter_map(|solution| solution.route.as_ref()) {
        let report = check(problem, &route.stops);
        assert_eq!(
            (report.length, report.prize, report.faults),
            (route.length, route.prize, vec![])
        );
    }
    assert!(solutions.len() >= 2, "auto and search take every problem");
    solutions
}
