//! What the builder accepts and refuses.

use tour_model::{Costs, MAX_MATRIX_STOPS, Matrix, Metric, Names, Problem};
use tour_model::{ProblemBuilder, ProblemError};

fn on(metric: Metric, second: [f64; 2]) -> ProblemBuilder {
    Problem::builder(Costs::planar(metric, [[0.0, 0.0], second]))
}

fn pair() -> ProblemBuilder {
    on(Metric::Euclidean, [3.0, 4.0])
}

#[test]
fn the_default_is_a_closed_tour_from_the_first_stop() {
    let problem = pair().build().unwrap();
    assert_eq!((problem.start(), problem.is_closed(), problem.budget()), (Some(0), true, None));
    assert_eq!((problem.prize(1), problem.service(1), problem.is_required(1)), (1.0, 0.0, false));
    assert_eq!(problem.names().get(1), "2");
}

#[test]
fn only_closed_routes_have_a_leg_back() {
    let legs =
        |builder: ProblemBuilder, route| Vec::from_iter(builder.build().unwrap().legs(route));
    assert_eq!(legs(pair(), &[0, 1]), [(0, 1), (1, 0)]);
    assert_eq!(legs(pair(), &[0]), []);
    assert_eq!(legs(pair().end(Some(1)), &[0, 1]), [(0, 1)]);
    assert_eq!(legs(pair().start(None).end(None), &[0, 1]), [(0, 1)]);
}

#[test]
fn the_scale_leaves_service_alone() {
    let problem = pair().scale(0.5).services([0.0, 3.0]).build().unwrap();
    assert_eq!((problem.cost(0, 1), problem.service(1)), (2.5, 3.0));
}

#[test]
fn each_fault_is_named() {
    for (builder, expected) in [
        (Problem::builder(Costs::planar(Metric::Euclidean, [])), "there are no stops"),
        (pair().names(Names::numbered(1, 3)), "expected 2 names, found 3"),
        (pair().prizes([1.0]), "expected 2 prizes, found 1"),
        (pair().required([true]), "expected 2 required marks"),
        (pair().prizes([1.0, -1.0]), "the prize of stop \"2\" is -1"),
        (pair().services([f64::NAN, 0.0]), "the service time of stop \"1\" is NaN"),
        (pair().budget(Some(f64::INFINITY)), "the budget is inf"),
        (pair().scale(0.0), "the scale is 0"),
        (pair().start(Some(2)), "the start is stop index 2"),
        (pair().end(Some(2)), "the end is stop index 2"),
        (pair().fixed_edges(vec![(2, 0)]), "fixed edge is stop index 2"),
        (pair().fixed_edges(vec![(1, 1)]), "joins stop \"2\" to itself"),
        (on(Metric::Euclidean, [0.0, f64::NAN]), "a coordinate of stop \"2\" is NaN"),
        (on(Metric::Haversine, [-122.0, 37.0]), "swapped"),
        (pair().display(Metric::Haversine, [[91.0, 0.0, 0.0]; 2]), "swapped"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_matrix_holds_costs_and_infinity_off_its_diagonal() {
    let matrix = Matrix::new(2, vec![f64::NAN, 0.0, f64::INFINITY, -1.0]).unwrap();
    assert_eq!(matrix.cells(), [0.0, 0.0, f64::INFINITY, 0.0]);
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY, 1e101] {
        let error = Matrix::new(2, vec![0.0, 1.0, bad, 0.0]).unwrap_err();
        assert!(matches!(error, ProblemError::BadCost { row: 2, column: 1, .. }));
    }
    assert!(matches!(Matrix::new(2, vec![0.0; 3]), Err(ProblemError::WrongCount { .. })));
    assert_eq!(Matrix::new(MAX_MATRIX_STOPS + 1, Vec::new()), Err(ProblemError::MatrixTooLarge));
}

#[test]
fn one_cell_anywhere_breaks_symmetry() {
    const SIZE: usize = 35;
    for at in 0..SIZE * SIZE {
        let mut cells = vec![1.0; SIZE * SIZE];
        cells[at] = 2.0;
        let costs = Costs::Matrix(Matrix::new(SIZE, cells).unwrap());
        assert_eq!(costs.is_symmetric(), at / SIZE == at % SIZE);
    }
}
