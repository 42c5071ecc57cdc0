//! A cursor over words and numbers. Lines are counted only when an error needs one.

use crate::{Cause, Error, excerpt, line_at};

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

/// Control characters count as space, for the Ctrl-Z and padding that old files end with.
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The bytes not yet read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    /// `wanted` must treat all bytes outside ASCII alike, so that no character is cut.
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let from = self.at;
        self.skip(wanted);
        &self.text[from..self.at]
    }

    /// Moves to the next word, and says whether there is one.
    #[inline]
    pub fn seek_word(&mut self) -> bool {
        self.skip(is_space);
        self.at < self.text.len()
    }

    /// Moves to the next word on this line, and says whether there is one.
    #[inline]
    pub fn seek_word_on_line(&mut self) -> bool {
        self.skip(|byte| is_space(byte) && !is_line_end(byte));
        self.rest().first().is_some_and(|&byte| !is_line_end(byte))
    }

    /// Moves to a section's next datum, and says whether there is one before the next keyword.
    #[inline]
    pub fn seek_datum(&mut self) -> bool {
        self.seek_word() && (!self.rest()[0].is_ascii_alphabetic() || !self.is_at_keyword())
    }

    #[cold]
    fn is_at_keyword(&self) -> bool {
        self.peek_word().len() >= 3 && { *self }.number().is_none()
    }

    pub fn word(&mut self) -> &'a str {
        self.take(|byte| !is_space(byte))
    }

    /// A scanner at a later word, counting from 0.
    pub fn at_word(mut self, index: usize) -> Self {
        for _ in 0..index {
            self.seek_word();
            self.word();
        }
        self.seek_word();
        self
    }

    pub fn peek_word(&self) -> &'a str {
        { *self }.word()
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take(|byte| !is_line_end(byte)).trim_end()
    }

    /// Reads a keyword, and says whether a colon or an equals sign followed it.
    pub fn keyword(&mut self) -> (&'a str, bool) {
        let keyword = self.take(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let has_colon = self.seek_word_on_line() && matches!(self.rest()[0], b':' | b'=');
        self.at += usize::from(has_colon);
        self.seek_word_on_line();
        (keyword, has_colon)
    }

    /// Reads the word here if all of it is a number.
    #[inline]
    pub fn number(&mut self) -> Option<f64> {
        let rest = self.rest();
        let (value, length) = fast_float2::parse_partial(rest).ok()?;
        rest.get(length).is_none_or(|&byte| is_space(byte)).then(|| {
            self.at += length;
            value
        })
    }

    /// Reads a whole number that is not negative.
    #[inline]
    pub fn count(&mut self, expected: &'static str) -> Result<usize, Error> {
        let before = *self;
        let whole = self.number().filter(|&value| value < 1e15 && value as usize as f64 == value);
        whole.map(|value| value as usize).ok_or_else(|| before.expected(expected))
    }

    #[cold]
    pub fn expected(&self, expected: &'static str) -> Error {
        self.error(match self.peek_word() {
            "" => Cause::LineEnds(expected),
            found => Cause::Expected { expected, found: excerpt(found) },
        })
    }

    #[cold]
    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        Error { line: self.line(), cause: cause.into() }
    }

    pub fn line(&self) -> usize {
        line_at(self.text, self.at.min(self.text.trim_end().len()))
    }
}
