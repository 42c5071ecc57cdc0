//! An input's content and name, and the family of formats that it belongs to.

use std::path::Path;

use tsplib_parse::{Content, ContentError, is_tsplib, line_at};

use super::error::{Cause, Fault, Place, ReadError};

/// An input's content, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    content: Content,
}

/// What an input's first characters show it to be.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Tsplib,
    Json,
    Xml,
    Table,
}

impl Source {
    /// Reads a file, or standard input if the path is `-`.
    ///
    /// # Errors
    /// If it cannot be read or decompressed, or is past [`MAX_BYTES`](crate::MAX_BYTES).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path == "-" {
            return Self::named("standard input".to_owned(), Content::read(std::io::stdin()));
        }
        Self::named(path.display().to_string(), Content::open(path))
    }

    /// Takes bytes that are already in memory.
    ///
    /// # Errors
    /// As for [`Source::open`].
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        Self::named(name.into(), Content::new(bytes.into()))
    }

    fn named(name: String, content: Result<Content, ContentError>) -> Result<Self, ReadError> {
        match content {
            Ok(content) => Ok(Self { name, content }),
            Err(cause) => Err(located(&name, "", cause.into())),
        }
    }

    /// The bytes, decompressed.
    pub fn bytes(&self) -> &[u8] {
        self.content.bytes()
    }

    /// The file's name without its directory and extensions.
    pub(super) fn stem(&self) -> &str {
        let name = self.name.strip_suffix(".gz").unwrap_or(&self.name);
        Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
    }

    /// Runs a reader on the text, and gives its fault a file and a line.
    pub(super) fn read<T>(
        &self,
        reader: impl FnOnce(Family, &str) -> Result<T, Fault>,
    ) -> Result<T, ReadError> {
        let signatures = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
        if signatures.iter().any(|signature| self.bytes().starts_with(*signature)) {
            return Err(located(&self.name, "", Cause::Workbook.into()));
        }
        let text = self.content.text();
        let result = family(&text).and_then(|family| reader(family, &text));
        result.map_err(|fault| located(&self.name, &text, fault))
    }

    pub(super) fn error(&self, fault: Fault) -> ReadError {
        located(&self.name, &self.content.text(), fault)
    }
}

fn family(text: &str) -> Result<Family, Fault> {
    let opening = text.trim_start();
    // A title such as "[Draft] sites" opens with a bracket too.
    let opens_array = |inside: &str| {
        let inside = inside.trim_start();
        !inside.starts_with(char::is_alphabetic) || inside.starts_with("null")
    };
    let is_json_in_prose = || {
        let mut lines = opening.lines().map(str::trim_start);
        let first = lines.find(|line| !["//", "```"].iter().any(|mark| line.starts_with(mark)));
        first.is_some_and(|line| line.starts_with(['{', '[']))
    };
    Ok(match opening.as_bytes() {
        [] => return Err(Cause::Empty.into()),
        [b'{', ..] => Family::Json,
        [b'[', ..] if opens_array(&opening[1..]) => Family::Json,
        [b'/' | b'`', ..] if is_json_in_prose() => {
            let line = opening.lines().next().unwrap_or_default();
            let expected = "JSON alone, without comments or a code fence";
            return Err(Fault::expected(text.len() - opening.len(), expected, line));
        }
        [b'<', b'?' | b'!', ..] | [b'<', b'g', b'p', b'x', ..] => Family::Xml,
        _ if is_tsplib(text) => Family::Tsplib,
        _ => Family::Table,
    })
}

fn located(file: &str, text: &str, Fault { place, column, cause }: Fault) -> ReadError {
    let line = place.map(|place| match place {
        Place::Byte(offset) => line_at(text, offset),
        Place::Line(line) => line,
    });
    ReadError { file: file.to_owned(), line, column, cause }
}

/// Where a part of a text begins in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
