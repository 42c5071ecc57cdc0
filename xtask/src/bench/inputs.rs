//! Generated problems, and their files in every format that is read.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use bench_harness::generate::Shape;
use tourlab::model::Costs;
use tourlab::{Options, Problem};

/// A budget as a share of a rough tour of every stop.
#[derive(Clone, Copy)]
pub enum Budget {
    Tight,
    Loose,
}

impl Budget {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Tight => "-tight",
            Self::Loose => "-loose",
        }
    }

    pub fn of(self, problem: &Problem) -> Result<f64> {
        let stops = 0..problem.size();
        let rough_tour = if let Costs::Matrix(_) = problem.costs() {
            // A greedy walk would be stranded among forbidden arcs.
            let cheapest = |from| {
                let arcs = stops.clone().filter(|&to| to != from).map(|to| problem.cost(from, to));
                arcs.fold(f64::INFINITY, f64::min)
            };
            1.8 * stops.clone().map(cheapest).sum::<f64>()
        } else {
            let greedy = tourlab::solve(problem, &Options::method("nearest-neighbour"))?;
            greedy.route.context("points always have a tour")?.length
        };
        Ok(rough_tour * if let Self::Tight = self { 0.1 } else { 0.6 })
    }
}

/// A way to write a problem down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Csv,
    /// UTF-16, with semicolons and decimal commas.
    SpreadsheetCsv,
    Json,
    GeoJson,
    Tsplib,
    GzippedTsplib,
    ClassicOrienteering,
    CsvMatrix,
    RouterTable,
    TsplibMatrix,
}

impl Spelling {
    pub const ALL: [Self; 10] = [
        Self::Csv,
        Self::SpreadsheetCsv,
        Self::Json,
        Self::GeoJson,
        Self::Tsplib,
        Self::GzippedTsplib,
        Self::ClassicOrienteering,
        Self::CsvMatrix,
        Self::RouterTable,
        Self::TsplibMatrix,
    ];

    pub fn file(self) -> &'static str {
        match self {
            Self::Csv => "stops.csv",
            Self::SpreadsheetCsv => "utf-16.csv",
            Self::Json => "stops.json",
            Self::GeoJson => "stops.geojson",
            Self::Tsplib => "stops.tsp",
            Self::GzippedTsplib => "stops.tsp.gz",
            Self::ClassicOrienteering => "classic.txt",
            Self::CsvMatrix => "matrix.csv",
            Self::RouterTable => "matrix.json",
            Self::TsplibMatrix => "matrix.atsp",
        }
    }

    /// The shape that this spelling is timed on.
    pub fn shape(self) -> Shape {
        match self {
            Self::CsvMatrix | Self::RouterTable | Self::TsplibMatrix => Shape::Asymmetric,
            Self::Csv | Self::GeoJson => Shape::Geographic,
            _ => Shape::Uniform,
        }
    }

    /// Writes a problem to this spelling's file in the current folder.
    pub fn write(self, problem: &Problem) -> Result<()> {
        let mut out = BufWriter::new(File::create(self.file())?);
        let text = self.text(problem);
        match self {
            Self::SpreadsheetCsv => {
                let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
                out.write_all(&units.flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
            }
            Self::GzippedTsplib => {
                let mut packer =
                    flate2::write::GzEncoder::new(&mut out, flate2::Compression::fast());
                packer.write_all(text.as_bytes())?;
                packer.finish()?;
            }
            _ => out.write_all(text.as_bytes())?,
        }
        Ok(out.flush()?)
    }

    fn text(self, problem: &Problem) -> String {
        let size = problem.size();
        let (metric, points) = problem.positions().unzip();
        let is_geographic = metric.and_then(|metric| metric.degrees([0.0; 3])).is_some();
        let stops = |between: &str, line: fn(usize, f64, f64, f64) -> String| {
            let points = points.unwrap_or_default().iter().enumerate();
            let line = |(at, &[x, y, _]): (usize, &[f64; 3])| line(at + 1, x, y, problem.prize(at));
            points.map(line).collect::<Vec<_>>().join(between)
        };
        let rows = |between_rows: &str, between_cells: &str, decimals: usize| {
            let cell = |from, to| format!("{:.decimals$}", problem.cost(from, to));
            let row = |from| Vec::from_iter((0..size).map(|to| cell(from, to))).join(between_cells);
            Vec::from_iter((0..size).map(row)).join(between_rows)
        };
        match self {
            Self::Csv => {
                let header =
                    if is_geographic { "name,lat,lon,prize\n" } else { "name,x,y,prize\n" };
                header.to_owned()
                    + &stops("\n", |id, x, y, prize| format!("site {id},{x:.6},{y:.6},{prize}"))
            }
            Self::SpreadsheetCsv => {
                let rows =
                    stops("\r\n", |id, x, y, prize| format!("Süd {id};{x:.6};{y:.6};{prize}"));
                "Name;X;Y;Prize\r\n".to_owned() + &rows.replace('.', ",")
            }
            Self::Json => {
                let stop = |id, x, y, prize| {
                    format!(r#"{{"name":"site {id}","x":{x:.6},"y":{y:.6},"prize":{prize}}}"#)
                };
                format!("[{}]", stops(",\n", stop))
            }
            Self::GeoJson => {
                let feature = |id, lat, lon, prize| {
                    let point = format!(r#"{{"type":"Point","coordinates":[{lon:.6},{lat:.6}]}}"#);
                    let fields = format!(r#"{{"name":"site {id}","prize":{prize}}}"#);
                    format!(r#"{{"type":"Feature","properties":{fields},"geometry":{point}}}"#)
                };
                format!(r#"{{"type":"FeatureCollection","features":[{}]}}"#, stops(",\n", feature))
            }
            Self::Tsplib | Self::GzippedTsplib => format!(
                "TYPE: TSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{}",
                stops("\n", |id, x, y, _| format!("{id} {x:.6} {y:.6}"))
            ),
            Self::ClassicOrienteering => {
                format!(
                    "9000 1\n{}",
                    stops("\n", |_, x, y, prize| format!("{x:.6} {y:.6} {prize}"))
                )
            }
            Self::CsvMatrix => rows("\n", ",", 1),
            Self::RouterTable => format!(r#"{{"durations":[[{}]]}}"#, rows("],[", ",", 1)),
            Self::TsplibMatrix => format!(
                "TYPE: ATSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: EXPLICIT\n\
                 EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n{}",
                rows("\n", " ", 0)
            ),
        }
    }
}

/// Writes a problem as CSV to the current folder, and returns the words that name it.
pub fn write_plainly(problem: &Problem) -> Result<String> {
    let stops = Spelling::Csv.file();
    if problem.positions().is_some() {
        Spelling::Csv.write(problem)?;
        return Ok(stops.to_owned());
    }
    let prizes = (0..problem.size()).map(|stop| format!("{stop},{}\n", problem.prize(stop)));
    std::fs::write(stops, "name,prize\n".to_owned() + &prizes.collect::<String>())?;
    Spelling::CsvMatrix.write(problem)?;
    Ok(format!("{stops} --matrix {}", Spelling::CsvMatrix.file()))
}
