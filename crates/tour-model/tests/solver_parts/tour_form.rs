use tour_model::{Costs, Infeasible, Matrix, Metric, Problem, TourForm, check};

use crate::scatter;

#[test]
fn a_cycle_weighs_what_the_checker_measures_in_every_layout() {
    use Metric::{Att, CeilEuclidean, Euclidean, Geo, Haversine, RoundedEuclidean};
    for metric in [Euclidean, RoundedEuclidean, CeilEuclidean, Att, Geo, Haversine] {
        // Small graphs are tables, and large ones compute their weights.
        for size in [1, 2, 30, 1600] {
            let points = scatter(size, 600).into_iter().map(|[x, y, _]| [x / 97.0, y / 7.0]);
            let builder = Problem::builder(Costs::planar(metric, points)).scale(0.62);
            for end in [Some(0), Some(size - 1), None] {
                let problem = builder.clone().end(end).build().unwrap();
                let (form, route) = (TourForm::new(&problem).unwrap(), Vec::from_iter(0..size));
                let mut cycle = form.cycle(&route);
                cycle.rotate_left(size / 2);
                assert!(form.admits(&cycle));
                let weighed = form.user_length(form.graph().cycle_length(&cycle));
                let measured = check(&problem, &form.route(&cycle)).length;
                assert!((weighed - measured).abs() <= 1e-8 * measured, "{metric:?} {size} {end:?}");
                assert_eq!(form.route(&cycle), route);
            }
        }
    }
}

#[test]
fn a_huge_cost_takes_no_precision_from_small_ones() {
    let mut cells = vec![0.001; 16];
    (cells[2], cells[7]) = (1e14, 0.0011);
    let problem = Problem::builder(Costs::Matrix(Matrix::new(4, cells).unwrap())).build().unwrap();
    let form = TourForm::new(&problem).unwrap();
    let length = |cycle: [usize; 4]| form.graph().cycle_length(&cycle);
    assert!(length([0, 1, 2, 3]) < length([0, 1, 3, 2]));
    assert!(length([0, 1, 3, 2]) < length([0, 2, 1, 3]));
}

#[test]
fn fixed_edges_that_branch_or_close_early_are_infeasible() {
    let points = scatter(5, 100).into_iter().map(|[x, y, _]| [x, y]);
    let builder = Problem::builder(Costs::planar(Metric::Euclidean, points));
    for edges in [vec![(0, 1), (0, 2), (0, 3)], vec![(0, 1), (1, 2), (2, 0)]] {
        let problem = builder.clone().fixed_edges(edges).build().unwrap();
        assert!(matches!(TourForm::new(&problem), Err(Infeasible::FixedEdges)));
    }
}
