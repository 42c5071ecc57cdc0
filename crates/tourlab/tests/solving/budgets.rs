//! One problem at several budgets.

use tourlab::{Options, Registry};

use crate::brute_force::{best, judge};
use crate::drawn;
use crate::support::{briefly, points};

#[test]
fn each_budget_gets_its_own_best_in_the_order_given() {
    let budgets = [40.0, 0.0, 9.5, 150.0, 9.5];
    for problem in (0..30).map(|case| drawn::problem(case, 3..=6)) {
        let solved = Registry::default().solve_budgets(&problem, &budgets, &Options::default());
        let solved = solved.unwrap();
        assert!(solved.iter().map(|(variant, _)| variant.budget().unwrap()).eq(budgets));
        solved.iter().for_each(|(variant, solution)| judge(variant, solution, best(variant)));
    }
}

#[test]
fn a_method_that_takes_no_initial_route_starts_afresh_at_each_budget() {
    let problem = points((0..9).map(|at| [f64::from(at * at % 7), f64::from(at)])).build().unwrap();
    let registry = Registry::default();
    let options = briefly(registry.get("p-marl").unwrap());
    for (variant, solution) in registry.solve_budgets(&problem, &[9.0, 20.0], &options).unwrap() {
        assert_eq!(solution.route, registry.solve(&variant, &options).unwrap().route);
    }
}

#[test]
fn a_bad_budget_is_refused() {
    let problem = points([[0.0, 0.0]]).build().unwrap();
    let result = Registry::default().solve_budgets(&problem, &[1.0, -2.0], &Options::default());
    assert!(result.unwrap_err().to_string().contains("-2"));
}
