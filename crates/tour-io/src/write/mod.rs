//! Every way out: an [`Answer`] in each [`Format`], and files that are replaced whole or not at all.
//!
//! ```
//! use tour_io::write::{Answer, Format};
//! use tour_io::tour_model::{Costs, Metric, Problem};
//!
//! let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]];
//! let problem = Problem::builder(Costs::planar(Metric::Euclidean, corners)).build()?;
//! let mut csv = Vec::new();
//! Format::Csv.write(&Answer::new(&problem, Some(&[0, 1, 2]), None)?, &mut csv)?;
//! assert!(csv.starts_with(b"order,name,x,y,leg,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod file;
mod geographic;
mod json;
mod table;
pub mod text;

use std::io::{self, Write};
use std::path::Path;

use tour_model::{Fault, Problem};

pub use self::answer::{Answer, Provenance, Visit};
pub use self::file::{Destination, replace_file};
pub use self::json::{write_json, write_json_array, write_report};
pub use self::table::write_budget_table;

/// Why something cannot be written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum WriteError {
    #[error("its name must end in one of {}", Format::extensions())]
    UnknownFormat,
    #[error("it needs latitudes and longitudes, and the stops have none")]
    NoDegrees,
    #[cfg(feature = "map")]
    #[error(transparent)]
    Map(#[from] crate::map::MapError),
    #[error("there is no route")]
    NoRoute,
    #[error("the route is not valid: {0}")]
    InvalidRoute(Fault),
    #[error("it is one of the inputs")]
    IsInput,
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("it is read-only")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A kind of file that holds an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A TSPLIB tour.
    Tour,
    /// A row for each visit with the running totals, then one for each stop left out.
    Csv,
    /// Everything known, even without a route.
    Json,
    /// The route as a line, and every stop as a point.
    GeoJson,
    /// The route, and a waypoint for each of its stops.
    Gpx,
    /// A map.
    #[cfg(feature = "map")]
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Tour,
        Self::Csv,
        Self::Json,
        Self::GeoJson,
        Self::Gpx,
        #[cfg(feature = "map")]
        Self::Svg,
    ];

    /// What its files' names end in, after the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::GeoJson => "geojson",
            Self::Gpx => "gpx",
            #[cfg(feature = "map")]
            Self::Svg => "svg",
        }
    }

    fn extensions() -> String {
        let dotted = Self::ALL.iter().map(|format| format!(".{}", format.extension()));
        dotted.collect::<Vec<_>>().join(" ")
    }

    /// The format that a path's extension names, in any letter case.
    ///
    /// # Errors
    /// If it names none.
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        let extension = path.extension().unwrap_or_default();
        let is_named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        Self::ALL.iter().copied().find(is_named).ok_or(WriteError::UnknownFormat)
    }

    /// Confirms that a problem's routes can be written in this format.
    ///
    /// # Errors
    /// If the stops lack the coordinates that it needs.
    pub fn admit(self, problem: &Problem) -> Result<(), WriteError> {
        match self {
            Self::Tour | Self::Csv | Self::Json => Ok(()),
            Self::GeoJson | Self::Gpx => geographic::Globe::of(problem).map(drop),
            #[cfg(feature = "map")]
            Self::Svg => Ok(crate::map::Map::new(problem, &[]).map(drop)?),
        }
    }

    /// Writes an answer. This makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// As for [`Format::admit`]; if there is no route, unless this is JSON; or if `out` fails.
    pub fn write(self, answer: &Answer<'_>, out: &mut impl Write) -> Result<(), WriteError> {
        let problem = answer.problem();
        Ok(match (self, answer.route()) {
            (Self::Json, _) => write_json(answer, out),
            (_, None) => return Err(WriteError::NoRoute),
            (Self::Tour, Some(route)) => {
                out.write_all(tsplib_parse::write_tour(problem, route).as_bytes())
            }
            (Self::Csv, _) => table::write(answer, out),
            (Self::GeoJson, _) => geographic::Globe::of(problem)?.write_geojson(answer, out),
            (Self::Gpx, _) => geographic::Globe::of(problem)?.write_gpx(answer, out),
            #[cfg(feature = "map")]
            (Self::Svg, Some(route)) => {
                let map = crate::map::Map::new(problem, route)?.caption(answer.headline());
                out.write_all(map.svg().as_bytes())
            }
        }?)
    }
}
