//! Every way in: recognising a file's format, and reading a problem or a route from it.

use std::path::Path;

use tour_model::Problem;
use tsplib_parse::{Content, ContentError, Input};

/// Why an input cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ReadError {
    /// The input's name.
    pub file: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Tsplib(#[from] tsplib_parse::Error),
    #[error("a matrix cannot go beside a TSPLIB file")]
    Matrix,
}

/// An input's content, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    content: Content,
}

impl Source {
    /// Reads a file, or standard input if the path is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        match path.as_ref() {
            path if path == "-" => {
                Self::named("standard input".into(), Content::read(std::io::stdin()))
            }
            path => Self::named(path.display().to_string(), Content::open(path)),
        }
    }

    /// Takes bytes that are already in memory.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        Self::named(name.into(), Content::new(bytes.into()))
    }

    fn named(name: String, content: Result<Content, ContentError>) -> Result<Self, ReadError> {
        match content {
            Ok(content) => Ok(Self { name, content }),
            Err(cause) => Err(ReadError { file: name, cause: cause.into() }),
        }
    }

    /// The bytes, decompressed.
    pub fn bytes(&self) -> &[u8] {
        self.content.bytes()
    }

    fn error(&self, cause: impl Into<Cause>) -> ReadError {
        ReadError { file: self.name.clone(), cause: cause.into() }
    }
}

/// Reads a problem from a file, or from standard input if the path is `-`.
pub fn read_problem(path: impl AsRef<Path>) -> Result<Input, ReadError> {
    parse_problem(&Source::open(path)?, None)
}

/// Reads a problem, whose costs may come from a second input.
pub fn parse_problem(source: &Source, matrix: Option<&Source>) -> Result<Input, ReadError> {
    if let Some(matrix) = matrix {
        return Err(matrix.error(Cause::Matrix));
    }
    tsplib_parse::parse_problem(&source.content.text()).map_err(|error| source.error(error))
}

/// Reads a route of a problem from a file, or from standard input if the path is `-`.
pub fn read_route(path: impl AsRef<Path>, problem: &Problem) -> Result<Vec<usize>, ReadError> {
    parse_route(&Source::open(path)?, problem)
}

/// Reads a route of a problem, without checking it.
pub fn parse_route(source: &Source, problem: &Problem) -> Result<Vec<usize>, ReadError> {
    tsplib_parse::parse_tour(&source.content.text(), problem).map_err(|error| source.error(error))
}
