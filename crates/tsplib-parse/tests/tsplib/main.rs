//! Reading and writing TSPLIB's formats.

mod content;
mod faults;
mod problems;
mod published;
mod round_trips;
mod tours;

use tour_model::Problem;

const TRIANGLE: &str = "NAME : triangle
TYPE : TSP
DIMENSION : 3
EDGE_WEIGHT_TYPE : EUC_2D
NODE_COORD_SECTION
1 0 0
2 30 0
3 30 40
EOF
";

#[track_caller]
fn read(text: &str) -> Problem {
    match tsplib_parse::parse_problem(text) {
        Ok(input) => input.builder.build().unwrap(),
        Err(error) => panic!("{error}\n{text}"),
    }
}

/// The triangle with more keywords or sections, from line 9.
fn triangle_with(more: &str) -> String {
    TRIANGLE.replace("EOF\n", more)
}

/// A file whose weights begin on line 5.
fn explicit(size: usize, layout: &str, weights: &str) -> String {
    format!(
        "DIMENSION: {size}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n\
         EDGE_WEIGHT_SECTION\n{weights}\n"
    )
}

fn costs(problem: &Problem) -> Vec<f64> {
    let size = problem.size();
    (0..size * size).map(|at| problem.cost(at / size, at % size)).collect()
}
