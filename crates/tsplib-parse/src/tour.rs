//! Tour files, which list a stop by its name if all names are numbers, else by its place from 1.

use tour_model::{Names, Problem};

use crate::document::Document;
use crate::write::one_line;
use crate::{Cause, Error};

/// Reads a TSPLIB tour or an OPLib solution as stops of a problem, without checking the route.
/// If the problem's routes are closed, the cycle is turned to begin at the start.
///
/// # Errors
/// If the file is malformed, holds no tour or several, or lists a node that the problem lacks.
pub fn parse_tour(text: &str, problem: &Problem) -> Result<Vec<usize>, Error> {
    let (document, end) = Document::parse(text)?;
    let tour = document.tour.ok_or_else(|| end.error(Cause::Missing("TOUR_SECTION")))?;
    let names = numbering(problem);
    let mut route = tour.stops(|id| names.of_number(id)).or_else(|unknown| {
        // Other programs number by place, from 0 or 1. A tour of every stop shows which.
        let first = tour.ids.iter().copied().min().unwrap_or(0).min(1);
        let mut places: Vec<usize> = tour.ids.iter().map(|id| id - first).collect();
        let route = places.clone();
        places.sort_unstable();
        if places.into_iter().eq(0..problem.size()) { Ok(route) } else { Err(unknown) }
    })?;
    if problem.is_closed() {
        if route.len() > 1 && route.first() == route.last() {
            route.pop();
        }
        let start = route.iter().position(|&stop| Some(stop) == problem.start());
        route.rotate_left(start.unwrap_or(0));
    }
    Ok(route)
}

/// Writes a route as a TSPLIB tour. `DIMENSION` counts the stops of the route.
pub fn write_tour(problem: &Problem, route: &[usize]) -> String {
    let (title, size, names) = (one_line(problem.title()), route.len(), numbering(problem));
    let mut text = format!("NAME : {title}.tour\nTYPE : TOUR\nDIMENSION : {size}\nTOUR_SECTION\n");
    for &stop in route {
        text += &names.get(stop);
        text.push('\n');
    }
    text + "-1\nEOF\n"
}

/// The numbers that stand for a problem's stops in a file.
pub(crate) fn numbering(problem: &Problem) -> Names {
    let names = problem.names();
    if names.are_numbers() { names.clone() } else { Names::numbered(1, names.size()) }
}
