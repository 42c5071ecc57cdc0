//! A problem's file in every format that is read.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use bench_harness::generate::Shape;
use tourlab::Problem;
use zip::write::{SimpleFileOptions, ZipWriter};

/// The least that an xlsx file needs beside its sheet.
const WORKBOOK_PARTS: [(&str, &str); 3] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="r" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
        </Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
        <sheets><sheet name="Stops" sheetId="1" r:id="r"/></sheets></workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="r" Target="worksheets/sheet1.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
        </Relationships>"#,
    ),
];

/// A way to write a problem down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Csv,
    /// UTF-16, with semicolons and decimal commas.
    SpreadsheetCsv,
    Workbook,
    Json,
    GeoJson,
    Gpx,
    Kml,
    Kmz,
    Tsplib,
    GzippedTsplib,
    ClassicOrienteering,
    CsvMatrix,
    RouterTable,
    TsplibMatrix,
    /// A list of from, to and cost.
    Pairs,
}

impl Spelling {
    pub const ALL: [Self; 15] = [
        Self::Csv,
        Self::SpreadsheetCsv,
        Self::Workbook,
        Self::Json,
        Self::GeoJson,
        Self::Gpx,
        Self::Kml,
        Self::Kmz,
        Self::Tsplib,
        Self::GzippedTsplib,
        Self::ClassicOrienteering,
        Self::CsvMatrix,
        Self::RouterTable,
        Self::TsplibMatrix,
        Self::Pairs,
    ];

    pub fn file(self) -> &'static str {
        match self {
            Self::Csv => "stops.csv",
            Self::SpreadsheetCsv => "utf-16.csv",
            Self::Json => "stops.json",
            Self::GeoJson => "stops.geojson",
            Self::Workbook => "stops.xlsx",
            Self::Gpx => "stops.gpx",
            Self::Kml => "stops.kml",
            Self::Kmz => "stops.kmz",
            Self::Pairs => "pairs.csv",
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
            Self::CsvMatrix | Self::RouterTable | Self::TsplibMatrix | Self::Pairs => {
                Shape::Asymmetric
            }
            Self::Csv | Self::GeoJson | Self::Gpx | Self::Kml | Self::Kmz => Shape::Geographic,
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
            Self::Workbook | Self::Kmz => {
                let parts = match self {
                    Self::Kmz => vec![("doc.kml", &*text)],
                    _ => [&WORKBOOK_PARTS[..], &[("xl/worksheets/sheet1.xml", &text)]].concat(),
                };
                let mut archive = ZipWriter::new(&mut out);
                for (name, text) in parts {
                    archive.start_file(
                        name,
                        SimpleFileOptions::default().compression_level(Some(1)),
                    )?;
                    archive.write_all(text.as_bytes())?;
                }
                archive.finish()?;
            }
            _ => out.write_all(text.as_bytes())?,
        }
        Ok(out.flush()?)
    }

    fn text(self, problem: &Problem) -> String {
        let size = problem.size();
        let (metric, points) = problem.positions().unzip();
        let is_geographic = metric.and_then(|metric| metric.degrees([0.0; 3])).is_some();
        let stops = |between: &str, line: &dyn Fn(usize, f64, f64, f64) -> String| {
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
                let axes = if is_geographic { "lat,lon" } else { "x,y" };
                let hours = if problem.has_windows() { ",opens,closes" } else { "" };
                let row = |id: usize, x, y, prize| {
                    let window = problem.window(id - 1);
                    let hours =
                        window.opens.zip(window.closes).map(|(a, b)| format!(",{a:.4},{b:.4}"));
                    format!("site {id},{x:.6},{y:.6},{prize}{}", hours.unwrap_or_default())
                };
                format!("name,{axes},prize{hours}\n{}", stops("\n", &row))
            }
            Self::Workbook => {
                fn text(text: &str) -> String {
                    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
                }
                let row = |id, x, y, prize| {
                    let numbers = [x, y, prize].map(|number| format!("<c><v>{number}</v></c>"));
                    format!("<row>{}{}</row>", text(&format!("site {id}")), numbers.concat())
                };
                let (header, rows) =
                    (["name", "x", "y", "prize"].map(text).concat(), stops("", &row));
                format!("<worksheet><sheetData><row>{header}</row>{rows}</sheetData></worksheet>")
            }
            Self::Gpx => {
                let waypoint = |id, lat, lon, _| {
                    format!(r#"<wpt lat="{lat:.6}" lon="{lon:.6}"><name>site {id}</name></wpt>"#)
                };
                format!(r#"<gpx version="1.1">{}</gpx>"#, stops("\n", &waypoint))
            }
            Self::Kml | Self::Kmz => {
                let placemark = |id, lat, lon, _| {
                    let point =
                        format!("<Point><coordinates>{lon:.6},{lat:.6}</coordinates></Point>");
                    format!("<Placemark><name>site {id}</name>{point}</Placemark>")
                };
                format!("<kml><Document>{}</Document></kml>", stops("\n", &placemark))
            }
            Self::Pairs => {
                let pairs = (0..size).flat_map(|from| (0..size).map(move |to| (from, to)));
                let row = |(from, to)| format!("P{from},P{to},{:.1}\n", problem.cost(from, to));
                "from,to,cost\n".to_owned() + &pairs.map(row).collect::<String>()
            }
            Self::SpreadsheetCsv => {
                let rows =
                    stops("\r\n", &|id, x, y, prize| format!("Süd {id};{x:.6};{y:.6};{prize}"));
                "Name;X;Y;Prize\r\n".to_owned() + &rows.replace('.', ",")
            }
            Self::Json => {
                let stop = |id, x, y, prize| {
                    format!(r#"{{"name":"site {id}","x":{x:.6},"y":{y:.6},"prize":{prize}}}"#)
                };
                format!("[{}]", stops(",\n", &stop))
            }
            Self::GeoJson => {
                let feature = |id, lat, lon, prize| {
                    let point = format!(r#"{{"type":"Point","coordinates":[{lon:.6},{lat:.6}]}}"#);
                    let fields = format!(r#"{{"name":"site {id}","prize":{prize}}}"#);
                    format!(r#"{{"type":"Feature","properties":{fields},"geometry":{point}}}"#)
                };
                format!(r#"{{"type":"FeatureCollection","features":[{}]}}"#, stops(",\n", &feature))
            }
            Self::Tsplib | Self::GzippedTsplib => format!(
                "TYPE: TSP\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{}",
                stops("\n", &|id, x, y, _| format!("{id} {x:.6} {y:.6}"))
            ),
            Self::ClassicOrienteering => {
                format!(
                    "9000 1\n{}",
                    stops("\n", &|_, x, y, prize| format!("{x:.6} {y:.6} {prize}"))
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
