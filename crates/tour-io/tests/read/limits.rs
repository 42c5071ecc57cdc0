//! Inputs past the stated limits.

use tour_io::{MAX_BYTES, Source};
use tour_model::{MAX_MATRIX_STOPS, MAX_STOPS};

use crate::refusal;

#[test]
fn the_first_rows_of_too_wide_a_matrix_are_enough() {
    let row = vec!["1"; MAX_MATRIX_STOPS + 1].join(",");
    for file in [format!("{row}\n{row}"), format!("[[{row}]]")] {
        assert!(refusal(file, None).contains("past the limit of 10000 stops; give coordinates"));
    }
}

#[test]
fn too_many_stops_are_refused_before_any_is_read() {
    let (rows, objects) = ("?\n".repeat(MAX_STOPS + 1), ",{}".repeat(MAX_STOPS));
    for file in [format!("x,y\n{rows}"), format!("[{{\"prize\": -1}}{objects}]")] {
        assert!(refusal(file, None).contains("more stops than the limit of 5000000"));
    }
}

#[test]
fn too_large_a_file_is_refused_unread() {
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(MAX_BYTES + 1).unwrap();
    assert!(Source::open(sparse.path()).unwrap_err().to_string().contains("limit of 1 GiB"));
}
