//! A file's bytes, decompressed and held to a limit of size, and their text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

/// The most bytes that an input may have, after decompression.
pub const MAX_BYTES: u64 = 1 << 30;

/// Why a file's bytes could not be had.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum ContentError {
    #[error("cannot read it: {0}")]
    Io(io::Error),
    #[error("cannot decompress it: {0}")]
    Gzip(io::Error),
    #[error("it holds more than the limit of {} GiB, measured uncompressed", MAX_BYTES >> 30)]
    TooLarge,
}

/// The bytes of an input, decompressed if they were gzip.
#[derive(Clone, Debug)]
pub struct Content(Vec<u8>);

impl Content {
    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read or decompressed, or is past [`MAX_BYTES`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ContentError> {
        let file = File::open(path).map_err(ContentError::Io)?;
        let size = file.metadata().map_err(ContentError::Io)?.len();
        Self::new(read_all(file, within_limit(size)?, ContentError::Io)?)
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As for [`Content::open`].
    pub fn read(reader: impl Read) -> Result<Self, ContentError> {
        Self::new(read_all(reader, 0, ContentError::Io)?)
    }

    /// Takes bytes that are already in memory.
    ///
    /// # Errors
    /// As for [`Content::open`].
    pub fn new(bytes: Vec<u8>) -> Result<Self, ContentError> {
        within_limit(bytes.len() as u64)?;
        if !bytes.starts_with(&[0x1f, 0x8b]) {
            return Ok(Self(bytes));
        }
        // Text seldom shrinks twentyfold. What does is measured before any memory is spent on it.
        let decoder = || MultiGzDecoder::new(bytes.as_slice());
        let usual = (20 * bytes.len() as u64).min(MAX_BYTES / 4);
        let mut plain = Vec::new();
        let mut stream = decoder();
        stream.by_ref().take(usual).read_to_end(&mut plain).map_err(ContentError::Gzip)?;
        let rest = io::copy(&mut stream.take(MAX_BYTES), &mut io::sink());
        match rest.map_err(ContentError::Gzip)? {
            0 => Ok(Self(plain)),
            rest => {
                drop(plain);
                read_all(decoder(), within_limit(usual + rest)?, ContentError::Gzip).map(Self)
            }
        }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The text: UTF-8, or UTF-16 after a byte-order mark. Other bytes become U+FFFD.
    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.0).0
    }
}

fn within_limit(size: u64) -> Result<usize, ContentError> {
    if size <= MAX_BYTES { Ok(size as usize) } else { Err(ContentError::TooLarge) }
}

fn read_all(
    reader: impl Read,
    expected: usize,
    failure: fn(io::Error) -> ContentError,
) -> Result<Vec<u8>, ContentError> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected).map_err(|error| failure(error.into()))?;
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failure)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

/// The line, from 1, that holds a byte of a text. LF, CRLF and CR each end a line.
pub fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| match bytes[at] {
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    1 + (0..offset.min(bytes.len())).filter(ends_line).count()
}

/// As much of a file's text as a message should quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
