//! Which column is what: by its heading, by what it holds, or by `--column`.

use serde_json::json;
use tour_model::{Metric, Problem};

use crate::{assert_refused_under, each, for_each, loaded, names, places, read, under};

#[test]
fn degrees_may_be_written_in_many_ways() {
    for_each(
        [
            "lat,lon\n41.51N,083.25W\n33.9S,18.4E",
            "Breite;Länge\nN 41,51;W 83,25\nS 33,9;E 18,4",
            "lat,lon\n41°30'36\"N,83°15'W\n33°54′S,18° 24' 0\" E",
            "lat,lon\nN 41° 30.6',W 083° 15.000'\n-33:54:00,18 24 00",
            "Lat,N/S,Lon,E/W\n41.51,N,83.25,W\n33.9,S,18.4,E",
            "LatD,LatM,LatS,NS,LonD,LonM,LonS,EW\n41,30,36,N,83,15,0,W\n33,54,0,S,18,24,0,E",
            "lat_deg,lat_min,lon_deg,lon_min\n41,30.6,-83,15\n-33,54,18,24",
            "name,lat,lon\n-,deg,deg\nA,41.51,-83.25\nB,-33.9,18.4\nSource: a survey",
            "a,b\n83.25W,41.51N\n18.4E,33.9S",
            "stop_lat,stop_lon\n41.51,-83.25\n-33.9,18.4",
            "decimalLongitude,decimalLatitude\n-83.25,41.51\n18.4,-33.9",
            "X,Y,lat,lon\n-83.25,41.51,41.51,-83.25\n18.4,-33.9,-33.9,18.4",
            "name,GPS\nA,\"41.51, -83.25\"\nB,\"-33.9,18.4\"",
            "name;where\nA;41,51 -83,25\nB;-33,9 18,4",
            "name,where\nA,41°30'36\"N 83°15'00\"W\nB,33°54'S 18°24'E",
            "name,lon/lat\nA,-83.25/41.51\nB,18.4/-33.9",
            "name,point\nA,\"(41.51, -83.25)\"\nB,\"(-33.9, 18.4)\"",
            "name,geometry\nA,SRID=4326;POINT(-83.25 41.51)\nB,Point Z (18.4 -33.9 5)",
            "WKT\n\"POLYGON ((-83.5 41.5, -83 41.5, -83 41.52, -83.5 41.52, -83.5 41.5))\"\nPOINT (18.4 -33.9)",
            r#"[{"location": [-83.25, 41.51]}, {"location": [18.4, -33.9]}]"#,
            r#"[{"location": {"lat": 41.51, "lng": -83.25}}, {"location": {"lat": -33.9, "lng": 18.4}}]"#,
        ],
        |file| {
            let problem = read(file);
            assert_eq!(places(&problem), [[41.51, -83.25], [-33.9, 18.4]], "{file}");
            assert_eq!(problem.positions().unwrap().0, Metric::Haversine, "{file}");
        },
    );
    assert_eq!(places(&read("Lat (°N),Lon (°W)\n41.51,83.25")), [[41.51, -83.25]]);
    let longitude_first = "name,where\nA,\"-83.25, 41.51\"\nB,\"18.4, -33.9\"";
    assert_eq!(
        places(&under(longitude_first, json!({"column": {"lon": "where"}})))[0],
        [41.51, -83.25]
    );
}

#[test]
fn points_need_no_header() {
    for_each(
        [
            "0,0\n3,4.5\n6,8",
            "0;0\n3;4,5\n6;8",
            "3\n0 0\n3 4.5\n6 8",
            "# x y\n0 0\n3 4.5\n6 8",
            r#"{"A": [0, 0], "B": [3, 4.5], "C": [6, 8]}"#,
            "3\n1 0 0\n2 3 4.5\n3 6 8",
            "My sites\n\nA,0,0\nB,3,4.5\nC,6,8",
            "Old Pit\t0\t0\nMill 2\t3\t4.5\nC\t6\t8",
            "name,Coord x,Coord y\nA,0,0\nB,3,4.5\nC,6,8",
            "CUST NO.,XCOORD.,YCOORD.\n0,0,0\n1,3,4.5\n2,6,8",
        ],
        |file| assert_eq!(places(&read(file)), [[0.0, 0.0], [3.0, 4.5], [6.0, 8.0]], "{file}"),
    );
    let scored = under("0,0,7\n3,4,2\n6,8,1", json!({"column": {"x": 1, "y": 2, "prize": 3}}));
    assert_eq!((scored.cost(0, 1), scored.prize(0)), (5.0, 7.0));
}

#[test]
fn plane_coordinates_that_look_like_degrees_are_asked_about() {
    assert_refused_under(
        "Paris,48.8566,2.3522\nBerlin,52.52,13.405\nRome,41.9028,12.4964",
        json!({}),
        "--column lat=2",
    );
    let file = "X,Y\n4.8952,52.3702\n4.9041,52.3676\n4.8832,52.3581";
    assert_refused_under(file, json!({}), "give --column lon=X --column lat=Y if they are");
    assert_refused_under(
        "52.3702,4.8952\n52.3676,4.9041\n52.3581,4.8832",
        json!({}),
        "--column lat=1 --column lon=2",
    );
    assert_eq!(
        places(&under(file, json!({"column": {"lon": "X", "lat": "Y"}})))[0],
        [52.3702, 4.8952]
    );
    assert_eq!(places(&under(file, json!({"column": {"x": "X"}})))[0], [4.8952, 52.3702]);
}

#[test]
fn a_height_is_used_or_asked_about() {
    assert_eq!(read("x,y,z\n0,0,0\n0,3,4").cost(0, 1), 5.0);
    assert_eq!(under("x,y,z\n0,0,0\n0,3,4", json!({"column": {"z": "none"}})).cost(0, 1), 3.0);
    let file = "x,y,Altitude\n0,0,0\n0,3,4";
    assert_refused_under(file, json!({}), "--column z=Altitude or --column z=none");
    assert_eq!(under(file, json!({"column": {"z": "altitude"}})).cost(0, 1), 5.0);
}

#[test]
fn names_are_found_under_any_heading_and_may_repeat() {
    assert_eq!(names(&read("Sort,Ort,x,y\nshop,Ulm,0,0\nshop,Aue,1,1")), ["Ulm", "Aue"]);
    assert_eq!(names(&read("City,Store name,x,y\nUlm,A,0,0\nAue,B,1,1")), ["A", "B"]);
    assert_eq!(
        names(&under("city,x,y\nA,0,0\nB,1,1", json!({"column": {"name": "none"}}))),
        ["1", "2"]
    );
    assert_eq!(under("city,x,y\nA,0,0\nB,1,1", json!({"start": 2})).start(), Some(1));
    let chain = "id,name,x,y\n7,Home,0,0\n8,Shop,1,1\n9,Shop (1),2,2\n10,Shop,3,3";
    assert_eq!(names(&read(chain)), ["Home", "Shop (2)", "Shop (1)", "Shop (3)"]);
    assert_refused_under(chain, json!({"start": "Shop"}), "--start: no stop is named \"Shop\"");
    assert_eq!(under(chain, json!({"start": 10})).start(), Some(3));
}

#[test]
fn only_a_row_with_the_firsts_name_and_place_is_a_return() {
    assert_eq!(names(&read("name,x,y\nA,0,0\nB,1,1\nA,0,0\nA,0,0\nC,2,2\nA,0,0")), ["A", "B", "C"]);
    assert_eq!(names(&read("name,x,y\nA,0,0\nB,1,1\nA,0,0")), ["A", "B"]);
    assert_eq!(read("name,x,y\nA,0,0\nB,1,1\nA,2,2").size(), 3);
    assert_eq!(read("x,y\n0,0\n1,1\n0,0").size(), 3);
}

#[test]
fn prizes_are_used_or_asked_about() {
    let budget = || json!({"budget": 9});
    for heading in ["Score", "points", "Value (€)", "profit", "REWARD"] {
        assert_eq!(under(format!("x,y,{heading}\n0,0,5"), budget()).prize(0), 5.0);
    }
    assert_refused_under(
        "x,y,Sales 2024\n0,0,5",
        budget(),
        "--column \"prize=Sales 2024\" or --column prize=none",
    );
    assert_refused_under(
        "x,y,score,value\n0,0,5,6",
        budget(),
        "--column prize=score or --column prize=value",
    );
    assert_refused_under("x,y,value\n0,0,5\n1,1,high", budget(), "give --column prize=none");
    for file in ["x,y,score,value\n0,0,5,6", "x,y,value\n0,0,5\n1,1,high", "x,y,sales\n0,0,5"] {
        assert!(!read(file).has_prizes(), "{file}");
    }
    assert!(!under(",x,y,Zip code,phone,site_id\n0,0,0,5,6,7", budget()).has_prizes());
    assert_eq!(
        under("x,y,prize,sales\n0,0,5,6", json!({"column": {"prize": "sales"}})).prize(0),
        6.0
    );
    assert_refused_under(
        "x,y\n0,0",
        json!({"column": {"prize": "sales"}}),
        "the columns are \"x\", \"y\"",
    );
    assert_refused_under("x,y\n0,0", json!({"column": {"price": "x"}}), "knows no field \"price\"");
}

#[test]
fn a_column_may_mark_the_depot_or_the_stops_that_are_needed() {
    let ends = |problem: Problem| (problem.start(), problem.end());
    assert_eq!(ends(read("x,y,depot\n0,0,no\n1,1,yes")), (Some(1), Some(1)));
    assert_eq!(ends(read("x,y,Type\n0,0,End\n1,1,shop\n2,2,Start")), (Some(2), Some(0)));
    assert_eq!(ends(read("x,y,depot\n0,0,North\n1,1,South")), (Some(0), Some(0)));
    assert_refused_under("x,y,depot\n0,0,1\n1,1,1", json!({}), "2 stops are marked as the depot");
    for (file, options) in [
        ("x,y,Must visit\n0,0,\n1,1,x", json!({})),
        ("x,y,optional\n0,0,yes\n1,1,no", json!({})),
        ("name,x,y\nA,0,0\nB,1,1", json!({"required": "b"})),
    ] {
        assert_eq!(each(&under(file, options), Problem::is_required), [false, true], "{file}");
    }
}

#[test]
fn a_position_adds_a_stop() {
    let file = "name,lat,lon,prize\nStart,52,5,3\nB,52.1,5,4";
    let problem = under(file, json!({"start": "52.03,5.17", "end": "-33.9, 18.4"}));
    assert_eq!(names(&problem), ["Start", "B", "Start (2)", "End"]);
    assert_eq!(places(&problem)[2..], [[52.03, 5.17], [-33.9, 18.4]]);
    assert_eq!((problem.start(), problem.end(), problem.prize(2)), (Some(2), Some(3), 0.0));
    assert!(under(file, json!({"start": "52.03,5.17"})).is_closed());
    assert_refused_under(
        file,
        json!({"start": "52,5", "matrix": "0,1\n1,0"}),
        "a matrix has no costs",
    );
}

#[test]
fn the_users_own_columns_are_kept_and_listed() {
    let reading =
        loaded("id,Site name,name,lat,lon,phone\n007,,A,1,2,+31 6\n8,Old,B,3,4,", json!({}))
            .reading;
    assert_eq!(reading.other_columns.headings(), ["id", "Site name", "phone"]);
    assert_eq!(Vec::from_iter(reading.other_columns.row(0)), ["007", "", "+31 6"]);
    assert_eq!(
        reading.to_string(),
        "CSV with name, id, lat, lon; distances on the globe, in km; unused: Site name, phone"
    );
}

#[test]
fn customers_are_the_names_although_they_repeat_and_their_phones_do_not() {
    let file = "Customer,x,y,Phone\nBos,0,0,06 12\nBos,1,1,06 13\nBos,2,2,+31 14\nSmit,3,3,06 15";
    assert_eq!(names(&read(file)), ["Bos (1)", "Bos (2)", "Bos (3)", "Smit"]);
}

#[test]
fn every_doubtful_column_is_asked_about_at_once() {
    let file = "x,y,altitude,hover (s),worth\n0,0,0,0,0\n3,4,20,30,7";
    for flag in ["z=altitude or", "\"service=hover (s)\" or", "give --column prize=worth or"] {
        assert_refused_under(file, json!({"budget": 9}), flag);
    }
}
