//! The one map renderer: a problem's stops and a route over them, as SVG.
//!
//! ```
//! use tour_io::map::Map;
//! use tour_io::tour_model::{Costs, Metric, Problem};
//!
//! let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, corners)).build()?;
//! let map = Map::new(&problem, &[0, 2, 1])?.title("A triangle").caption("length 12");
//! assert!(map.svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod labels;
mod legend;
mod marks;
mod projection;

use std::fmt::{self, Write};

use tour_model::Problem;

use self::drawing::Drawing;

/// Why a map cannot be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum MapError {
    #[error("a map needs coordinates, and the stops have none")]
    NoCoordinates,
    #[error("there is no stop with index {0}")]
    NoSuchStop(usize),
}

/// A picture of a route: its start and direction, prizes by size, and the stops left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Map<'a> {
    problem: &'a Problem,
    route: &'a [usize],
    title: String,
    caption: String,
    width: f64,
    has_labels: bool,
    has_legend: bool,
}

impl<'a> Map<'a> {
    /// A map of a route, which may be empty, under the problem's title.
    ///
    /// # Errors
    /// If the stops have no positions, or the route has a stop that the problem lacks.
    pub fn new(problem: &'a Problem, route: &'a [usize]) -> Result<Self, MapError> {
        problem.positions().ok_or(MapError::NoCoordinates)?;
        if let Some(&stop) = route.iter().find(|&&stop| stop >= problem.size()) {
            return Err(MapError::NoSuchStop(stop));
        }
        Ok(Self {
            problem,
            route,
            title: problem.title().to_owned(),
            caption: String::new(),
            width: if problem.size() <= 2000 { 900.0 } else { 1200.0 },
            has_labels: problem.size() <= 120,
            has_legend: true,
        })
    }

    /// Sets the heading, which may be empty.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the line below the heading.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Sets the width in pixels, from 200 to 10,000. The height follows from the stops.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: pixels.clamp(200, 10_000).into(), ..self }
    }

    /// Sets whether stops are named where there is room; by default, if there are at most 120.
    pub fn labels(self, has_labels: bool) -> Self {
        Self { has_labels, ..self }
    }

    /// Sets whether the marks are explained below the map; by default they are.
    pub fn legend(self, has_legend: bool) -> Self {
        Self { has_legend, ..self }
    }

    /// This map as a whole SVG document, on white.
    pub fn svg(&self) -> String {
        Self::panels(std::slice::from_ref(self), 1)
    }

    /// Several maps in rows of `columns`, as one SVG document.
    pub fn panels(maps: &[Self], columns: usize) -> String {
        let drawings: Vec<Drawing<'_>> = maps.iter().map(Drawing::new).collect();
        let mut svg = String::new();
        write_panels(&mut svg, &drawings, columns.max(1)).expect("a string takes any text");
        svg
    }
}

fn write_panels(svg: &mut String, drawings: &[Drawing<'_>], columns: usize) -> fmt::Result {
    let tallest = |row: &[Drawing<'_>]| row.iter().map(Drawing::height).fold(0.0, f64::max);
    let cell = drawings.iter().map(Drawing::width).fold(0.0, f64::max);
    let width = cell * columns.min(drawings.len()) as f64;
    let height: f64 = drawings.chunks(columns).map(tallest).sum();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">"#
    )?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    let mut top = 0.0;
    for row in drawings.chunks(columns) {
        for (column, drawing) in row.iter().enumerate() {
            writeln!(svg, r#"<g transform="translate({} {top})">"#, cell * column as f64)?;
            drawing.write(svg)?;
            writeln!(svg, "</g>")?;
        }
        top += tallest(row);
    }
    writeln!(svg, "</svg>")
}
