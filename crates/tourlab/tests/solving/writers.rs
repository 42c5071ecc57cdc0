//! Every format, read by a parser other than ours, and then read back as a route.

use std::io::Write;

use serde_json::{Value, json};
use tourlab::Problem;
use tourlab::io::write::text::{rounded, rounded_up};
use tourlab::io::write::{Answer, Format, WriteError, replace_file};
use tourlab::io::{Source, parse_route};
use tourlab::model::{Costs, Metric, Names, ProblemBuilder};

use crate::brute_force::valid_routes;
use crate::drawn;
use crate::support::{matrix, points};

const AWKWARD_NAMES: [&str; 10] = [
    "=1+1",
    "<script>",
    "a&b_c",
    "'=x",
    "-5",
    "@home",
    "a,b;\"c\"",
    "Zürich 東京",
    "name",
    "two\nlines",
];

pub fn written(format: Format, problem: &Problem, route: &[usize]) -> String {
    let mut bytes = Vec::new();
    format.write(&Answer::new(problem, Some(route), None).unwrap(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn as_json(format: Format, problem: &Problem, route: &[usize]) -> Value {
    serde_json::from_str(&written(format, problem, route)).unwrap()
}

fn on_globe(places: impl IntoIterator<Item = [f64; 2]>) -> ProblemBuilder {
    Problem::builder(Costs::planar(Metric::Haversine, places))
}

fn triangle() -> Problem {
    let names = Names::new(["home", "mill", "farm", "peak"]).unwrap();
    let stops = points([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [30.0, 0.0]]).names(names);
    stops
        .prizes([1.0, 5.0, 2.5, 9.0])
        .services([0.5, 1.0, 2.0, 0.0])
        .budget(Some(16.0))
        .build()
        .unwrap()
}

#[test]
fn csv_has_each_leg_the_running_totals_and_the_stops_left_out() {
    let lines = [
        "order,name,x,y,leg,arrival,service,total_length,total_service,prize,total_prize,budget_left,reason,detour",
        "1,home,0,0,0,0,0.5,0,0.5,1,1,15.5,,",
        "2,mill,3,0,3,3.5,1,3,1.5,5,6,11.5,,",
        "3,home,0,0,3,7.5,0,6,1.5,0,6,8.5,,",
        ",farm,3,4,,,2,,,2.5,,,overlooked,8",
        ",peak,30,0,,,0,,,9,,,cannot fit alone,54",
    ];
    assert_eq!(written(Format::Csv, &triangle(), &[0, 1]), lines.join("\n") + "\n");

    let bare = matrix([[0.0, 2.0], [3.0, 0.0]]).end(None).build().unwrap();
    let text =
        "order,name,leg,arrival,service,total_length,total_service\n1,1,0,0,0,0,0\n2,2,2,2,0,2,0\n";
    assert_eq!(written(Format::Csv, &bare, &[0, 1]), text);
}

#[test]
fn json_has_each_leg_the_running_totals_and_the_stops_left_out() {
    let answer = as_json(Format::Json, &triangle(), &[0, 1, 2]);
    assert_eq!(answer["route"], json!(["home", "mill", "farm"]));
    let totals = ["length", "service", "prize", "budget_left", "closed"].map(|key| &answer[key]);
    assert_eq!(json!(totals), json!([12, 3.5, 8.5, 0.5, true]));
    let leg = json!({"from": "mill", "to": "farm", "length": 4, "arrival": 8.5, "service": 2,
        "prize": 2.5, "total_length": 7, "total_service": 3.5, "total_prize": 8.5});
    assert_eq!(answer["legs"][1], leg);
    assert_eq!(answer["legs"][2]["total_length"], 12);
    assert_eq!(answer["left_out"][0]["reason"], "cannot fit alone");
}

#[test]
fn every_route_reads_back_from_every_data_format() {
    for case in 0..150 {
        let drawn = drawn::problem(case, 1..=6);
        let names = AWKWARD_NAMES.iter().cycle().skip(case as usize).take(drawn.size());
        let places: Vec<_> = (0..drawn.size()).map(|at| [at as f64, -1e-7, 0.0]).collect();
        let mut builder = drawn.to_builder().title("<b>&").display(Metric::Haversine, places);
        if case % 3 > 0 {
            builder = builder.names(Names::new(names).unwrap());
        }
        let problem = builder.build().unwrap();
        let routes = valid_routes(&problem);
        for route in routes.first().into_iter().chain(routes.last()) {
            for &format in Format::ALL.iter().filter(|&&format| format != Format::Svg) {
                let text = written(format, &problem, route);
                let read = parse_route(&Source::new("route", text.clone()).unwrap(), &problem);
                assert_eq!(read.map_err(|error| error.to_string()).as_ref(), Ok(route), "{text}");
            }
        }
    }
}

#[test]
fn names_stay_text() {
    let places = (0..10).map(|at| [f64::from(at), f64::from(at * at)]);
    let problem = on_globe(places).names(Names::new(AWKWARD_NAMES).unwrap());
    let problem = problem.title("</text>\u{1}<script>").build().unwrap();
    let route: Vec<usize> = (0..10).collect();

    let csv = written(Format::Csv, &problem, &route);
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    let cells: Vec<String> = rows.records().map(|row| row.unwrap()[1].to_owned()).collect();
    assert_eq!(cells[..7], ["'=1+1", "<script>", "a&b_c", "''=x", "'-5", "'@home", "a,b;\"c\""]);
    assert!(csv.starts_with('\u{feff}'));

    for format in [Format::Gpx, Format::Kml, Format::Svg] {
        let text = written(format, &problem, &route);
        let document = roxmltree::Document::parse(&text).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        for name in AWKWARD_NAMES {
            assert!(document.descendants().any(|node| node.text() == Some(name)), "{name}");
        }
    }
}

#[test]
fn map_formats_put_longitude_where_each_expects_it() {
    let problem = on_globe([[52.0, -3.0], [53.0, 356.0]]).build().unwrap();
    let features = &as_json(Format::GeoJson, &problem, &[0, 1])["features"];
    assert_eq!(features[0]["geometry"], json!({"type": "Point", "coordinates": [-3.0, 52.0]}));
    let line = json!([[-3.0, 52.0], [-4.0, 53.0], [-3.0, 52.0]]);
    assert_eq!(features[2]["geometry"], json!({"type": "LineString", "coordinates": line}));
    assert!(written(Format::Gpx, &problem, &[0, 1]).contains(r#"<rtept lat="53" lon="-4">"#));
}

#[test]
fn a_geojson_line_is_cut_at_the_antimeridian() {
    let problem = on_globe([[10.0, 179.0], [14.0, -177.0]]).end(None).build().unwrap();
    let parts = json!([[[179.0, 10.0], [180.0, 11.0]], [[-180.0, 11.0], [-177.0, 14.0]]]);
    let line = &as_json(Format::GeoJson, &problem, &[0, 1])["features"][2]["geometry"];
    assert_eq!(*line, json!({"type": "MultiLineString", "coordinates": parts}));
}

#[test]
fn a_stop_on_the_antimeridian_makes_no_empty_part() {
    let line = |longitudes: [f64; 3]| {
        let places = [0, 1, 2].map(|at| [at as f64, longitudes[at]]);
        let problem = on_globe(places).end(None).build().unwrap();
        as_json(Format::GeoJson, &problem, &[0, 1, 2])["features"][3]["geometry"]["coordinates"]
            .take()
    };
    assert_eq!(line([179.0, 180.0, 178.0]), json!([[179.0, 0.0], [180.0, 1.0], [178.0, 2.0]]));
    assert_eq!(line([180.0, 179.0, 180.0]), json!([[180.0, 0.0], [179.0, 1.0], [180.0, 2.0]]));
    assert_eq!(line([180.0, 180.0, -179.0]), json!([[-180.0, 0.0], [-180.0, 1.0], [-179.0, 2.0]]));
    let across = json!([[[179.0, 0.0], [180.0, 1.0]], [[-180.0, 1.0], [-179.0, 2.0]]]);
    assert_eq!(line([179.0, 180.0, -179.0]), across);
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    assert!(matches!(Format::Gpx.admit(&triangle()), Err(WriteError::NoDegrees)));
    assert!(matches!(
        Format::Svg.admit(&matrix([[0.0]]).build().unwrap()),
        Err(WriteError::Map(_))
    ));
    assert!(matches!(
        Answer::new(&triangle(), Some(&[0, 3]), None),
        Err(WriteError::InvalidRoute(_))
    ));
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("route.csv");
    std::fs::write(&path, "old").unwrap();
    let result = replace_file(&path, |out| {
        out.write_all(&[b'x'; 200_000])?;
        Err(std::io::Error::other("the disk is full"))
    });
    assert!(result.is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn links_are_followed_to_a_file_that_does_not_exist_yet() {
    use std::os::unix::fs::symlink;

    use tourlab::io::write::Destination;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("days")).unwrap();
    symlink("days/latest.csv", path("today.csv")).unwrap();
    symlink("monday.csv", path("days/latest.csv")).unwrap();
    replace_file(&path("today.csv"), |out| out.write_all(b"new")).unwrap();
    assert_eq!(std::fs::read_to_string(path("days/monday.csv")).unwrap(), "new");
    assert!(path("today.csv").is_symlink() && path("days/latest.csv").is_symlink());

    symlink("missing/route.csv", path("astray.csv")).unwrap();
    assert!(matches!(Destination::new(&path("astray.csv"), &[]), Err(WriteError::NoFolder)));
    symlink("loop.csv", path("loop.csv")).unwrap();
    assert!(replace_file(&path("loop.csv"), |out| out.write_all(b"new")).is_err());
}

#[test]
fn numbers_are_rounded_for_people() {
    let shown = [0.0, 7542.0, 232.0166, 2.98333, 0.000_123_456, 1e-7, 1200.0].map(rounded);
    assert_eq!(shown, ["0", "7542", "232.02", "2.983", "0.0001235", "1.000e-7", "1200"]);
    assert_eq!([0.1 + 0.2, 232.011, 13.5].map(rounded_up), ["0.3", "232.02", "13.5"]);
}
