//! Finding stops by name.

use tour_model::{Names, ProblemError};

#[test]
fn numbered_names_stay_within_their_range() {
    let names = Names::numbered(1, 3);
    let found = ["0", "1", "3", "4", "x"].map(|name| names.position(name));
    assert_eq!(found, [None, Some(0), Some(2), None, None]);
}

#[test]
fn a_repeated_name_is_refused_with_both_stops() {
    let expected = ProblemError::RepeatedName { name: "A".to_owned(), first: 0, second: 2 };
    assert_eq!(Names::new(["A", "B", "A"]), Err(expected));
}

#[test]
fn another_spelling_finds_a_stop_only_if_it_fits_one() {
    let names = Names::new(["Mühle", "O’Hare  Field", "ab", "AB", "12"]).unwrap();
    let found = ["MU\u{308}HLE", "o'hare field", "AB", "Ab", "12.0", "Muhle"];
    assert_eq!(
        found.map(|name| names.find(name).ok()),
        [Some(0), Some(1), Some(3), None, Some(4), None]
    );
}

#[test]
fn an_unknown_name_comes_with_the_closest() {
    let names = Names::new(["Albany", "Boise", "Boston", "Austin", "Denver"]).unwrap();
    let unknown = names.find("Bostn").unwrap_err();
    assert_eq!((unknown.closest.len(), unknown.closest[0].as_str()), (3, "Boston"));
    assert!(unknown.to_string().starts_with("no stop is named \"Bostn\""));
}

#[test]
fn only_plain_numbers_count_as_numbers() {
    let are_numbers = |other| Names::new(["5", other]).unwrap().are_numbers();
    assert_eq!(
        ["0", "07", "+7", "7.0", "1234567890123456"].map(are_numbers),
        [true, false, false, false, false]
    );
}
