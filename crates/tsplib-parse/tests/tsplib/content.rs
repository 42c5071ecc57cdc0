//! Compressed files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tsplib_parse::{Content, ContentError, MAX_BYTES};

use crate::TRIANGLE;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn gzip_is_undone_however_well_it_packed() {
    for text in [TRIANGLE.to_owned(), TRIANGLE.repeat(5000)] {
        let (head, tail) = text.as_bytes().split_at(20);
        assert_eq!(Content::read(&[gzip(head), gzip(tail)].concat()[..]).unwrap().text(), text);
    }
}

#[test]
fn a_cut_archive_is_an_error_and_not_a_shorter_file() {
    let packed = gzip(TRIANGLE.as_bytes());
    for length in 2..packed.len() {
        assert!(matches!(Content::new(packed[..length].to_vec()), Err(ContentError::Gzip(_))));
    }
}

#[test]
fn the_limit_holds_for_the_decompressed_size() {
    let packed = gzip(&vec![b' '; 1 << 20]).repeat((MAX_BYTES >> 20) as usize + 1);
    assert!(matches!(Content::new(packed), Err(ContentError::TooLarge)));
}
