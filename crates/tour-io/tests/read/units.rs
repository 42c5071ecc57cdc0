//! Units, speeds and times of day.

use serde_json::json;
use tour_io::{Amount, AmountError, ProblemOptions, Unit};
use tour_model::{Problem, Window};

use crate::{assert_refused_under, each, for_each, loaded, under};

const WALK: &str = "x (km),y (km),Service (min)\n0,0,\n3,4,30\n0,4,";

#[test]
fn amounts_are_read_as_people_write_them() {
    for text in [
        "90min",
        "1.5h",
        "1:30",
        "01:30:00",
        "1h30",
        "1 hour 30 mins",
        "1h 30m",
        "5400 s",
        "1:30 AM",
        "0 days 01:30:00",
    ] {
        assert_eq!(text.parse::<Amount>().unwrap().in_unit(Unit::Minutes), Some(90.0), "{text}");
    }
    assert_eq!("12:15am".parse::<Amount>().unwrap().value, 15.0);
    for text in ["", "-1", "NaN", "1:75", "13pm", "8 apples", "1km 2h", "1e101"] {
        assert_eq!(text.parse::<Amount>(), Err(AmountError::Amount), "{text}");
    }
}

#[test]
fn commas_that_could_be_part_of_a_number_are_refused() {
    for text in ["1,500", "12,000", "7,05", "1,250,500", "1,500km"] {
        assert_eq!(Amount::list(text), Err(AmountError::Commas), "{text}");
    }
    assert_eq!(Amount::list("1,5h"), Err(AmountError::SomeUnits));
    for text in ["240,360", "50,100", "4h,06:30", "0,5"] {
        assert_eq!(Amount::list(text).map(|list| list.len()), Ok(2), "{text}");
    }
}

#[test]
fn a_speed_turns_distances_into_minutes() {
    for (speed, minutes) in [
        ("5km/h", 60.0),
        ("2.5 m/s", 100.0 / 3.0),
        ("1mph", 300.0 / 1.609344),
        ("1kn", 300.0 / 1.852),
    ] {
        let problem = under(WALK, json!({"speed": speed, "budget": "2h"}));
        assert!((problem.cost(0, 1) - minutes).abs() < 1e-9, "{speed}");
        assert_eq!((problem.budget(), problem.service(1)), (Some(120.0), 30.0));
    }
    assert_eq!(under("x,y\n0,0\n0,500", json!({"speed": "6km/h", "unit": "m"})).cost(0, 1), 5.0);
    assert_eq!(
        under("x,y\n0,0\n0,5", json!({"speed": "6km/h", "budget": "3km"})).budget(),
        Some(30.0)
    );
}

#[test]
fn a_time_is_never_added_to_a_distance() {
    assert_refused_under(WALK, json!({"budget": 100}), "give a --speed");
    assert_refused_under(
        "lat,lon\n0,0\n1,1",
        json!({"budget": "8h", "scale": 1.3}),
        "give a --speed",
    );
    assert_refused_under("x,y,opens\n0,0,9:00", json!({}), "give a --speed");
    assert_refused_under(WALK, json!({"speed": "5km/h", "budget": "9km"}), "--budget: it is in km");
    assert_refused_under(
        "0,1:00\n1:00,0",
        json!({"speed": "5km/h"}),
        "the costs are times already",
    );
    assert_eq!(under(WALK, json!({"unit": "none"})).cost(0, 1), 5.0);
    assert_eq!(under(WALK, json!({"scale": 12})).cost(0, 1), 60.0);
}

#[test]
fn a_routers_seconds_become_minutes_beside_any_time() {
    let matrix = r#"{"code": "Ok", "durations": [[0, 120], [120, 0]]}"#;
    for_each(
        [
            ("name,service\nA,0\nB,9", json!({"budget": 600}), (120.0, 9.0, Unit::Seconds)),
            ("name,service\nA,0\nB,9", json!({"budget": "10h"}), (2.0, 9.0, Unit::Minutes)),
            ("name,service_s\nA,0\nB,540", json!({"budget": 600}), (2.0, 9.0, Unit::Minutes)),
            (
                "name,service (min)\nA,0\nB,9",
                json!({"budget": 600, "scale": 1.0 / 60.0}),
                (2.0, 9.0, Unit::Minutes),
            ),
            (
                "name\nA\nB",
                json!({"budget": 600, "service": "9m", "scale": 1.5}),
                (3.0, 9.0, Unit::Minutes),
            ),
        ],
        |(stops, mut options, expected)| {
            options["matrix"] = matrix.into();
            let tour_io::Loaded { problem, reading, .. } = loaded(stops, options);
            assert_eq!(
                (problem.cost(0, 1), problem.service(1), reading.unit.unwrap()),
                expected,
                "{stops}"
            );
            assert_eq!(problem.budget(), Some(600.0));
        },
    );
}

#[test]
fn cells_may_carry_their_units() {
    assert_eq!(under("0,1 h 5 min\n45 mins,0", json!({})).cost(0, 1), 65.0);
    assert_eq!(under(",A,B\nA,0,1.5 km\nB,900 m,0", json!({})).cost(1, 0), 0.9);
    assert_eq!(under("Hours,A,B\nA,0,2\nB,2,0", json!({"budget": "9h"})).cost(1, 0), 120.0);
    let services = "x,y,Visit duration (h)\n0,0,0.5\n1,1,0:45\n2,2,20 min\n3,3,\n4,4,";
    let problem = under(services, json!({"speed": "1km/h", "budget": 99, "service": 5, "end": 5}));
    assert_eq!(each(&problem, Problem::service), [30.0, 45.0, 20.0, 5.0, 0.0]);
    assert_refused_under(
        "x,y,prize,Time needed\n0,0,1,5",
        json!({"budget": 9}),
        "--column \"service=Time needed\"",
    );
}

#[test]
fn windows_are_minutes_since_midnight() {
    let shop = Window { opens: Some(540.0), closes: Some(1050.0), latest: None };
    let delivery = Window { closes: None, latest: shop.closes, ..shop };
    for_each(
        [
            ("opens,closes", "09:00,17:30", shop),
            ("Open,Close", "9am,5:30 PM", shop),
            ("opens,closes", "0900,1730", shop),
            ("opens (h),closes (h)", "9,17.5", shop),
            ("from,to", "9:00,17:30", shop),
            ("Opening hours,note", "9:00 - 17:30,", shop),
            ("READY TIME,DUE DATE", "540,17:30", delivery),
            ("time_window,note", "\"[9:00, 17:30]\",", delivery),
            (
                "opens,closes",
                "20:00,02:00",
                Window { opens: Some(1200.0), closes: Some(1560.0), latest: None },
            ),
        ],
        |(headings, cells, window)| {
            let file = format!("x,y,{headings}\n0,0,,\n1,1,{cells}");
            let read = loaded(&file, json!({"speed": "5km/h", "depart": "8:00"}));
            assert_eq!(each(&read.problem, Problem::window), [Window::default(), window], "{file}");
            assert!(read.reading.clock && read.problem.departure() == 480.0);
        },
    );
    let plain = loaded(r#"[{"x": 0, "y": 0, "opens": 0, "latest": 9.5}]"#, json!({}));
    assert_eq!((plain.problem.window(0).latest, plain.reading.unit), (Some(9.5), None));
    assert_refused_under("x,y,deadline\n0,0,2027-01-04", json!({}), "--column latest=none");
}

#[test]
fn options_survive_a_config() {
    let options = json!({"budget": ["8h", 90], "speed": "30 mph", "start": 7, "no_road": -1, "column": {"x": 2}});
    let options: ProblemOptions = serde_json::from_value(options).unwrap();
    assert_eq!((options.start.as_deref(), options.budget[1]), (Some("7"), 90.0.into()));
    assert_eq!(serde_json::from_value::<ProblemOptions>(json!(options)).unwrap(), options);
    assert!(serde_json::from_value::<ProblemOptions>(json!({"budjet": 1})).is_err());
}

#[test]
fn a_stop_may_be_always_open_and_leaving_at_midnight_is_warned_of() {
    let file = "x (km),y (km),opening hours\n0,0,\n1,1,24/7\n2,2,9:00-17:00";
    let at_night = loaded(file, json!({"speed": "5km/h"}));
    assert_eq!(at_night.problem.window(1), Window::default());
    assert!(at_night.warnings.concat().contains("--depart"));
    assert!(loaded(file, json!({"speed": "5km/h", "depart": "0:00"})).warnings.is_empty());
}

#[test]
fn opening_hours_without_minutes_are_hours_of_the_day() {
    let hours = |cell: &str, options| {
        let window = under(format!("x,y,opening hours\n0,0,\n1,1,{cell}"), options).window(1);
        [window.opens, window.closes].map(Option::unwrap)
    };
    for (cell, minutes) in [
        ("9-17", [540.0, 1020.0]),
        ("9-5", [540.0, 1020.0]),
        ("9.30-17.45", [570.0, 1065.0]),
        ("9:30-17", [570.0, 1020.0]),
        ("9-5pm", [540.0, 1020.0]),
        ("20-2", [1200.0, 1560.0]),
        ("10-600", [10.0, 600.0]),
    ] {
        assert_eq!(hours(cell, json!({"speed": "5km/h"})), minutes, "{cell}");
    }
    assert_eq!(hours("9-17", json!({})), [9.0, 17.0]);
}
