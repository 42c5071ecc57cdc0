//! The named, typed parameters that a method declares.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Error;

/// The value of a parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A whole number.
    Count(u64),
    /// A real number.
    Real(f64),
    /// One of several names.
    Choice(String),
    /// Yes or no.
    Flag(bool),
}

/// Writes the text that [`Parameter::parse`] reads back.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(formatter),
            Self::Real(real) => real.fmt(formatter),
            Self::Choice(name) => name.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
        }
    }
}

/// The values that a parameter may take.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// Whole numbers in a range.
    Count(RangeInclusive<u64>),
    /// Real numbers in a range.
    Real(RangeInclusive<f64>),
    /// These names, in any letter case.
    Choice(Vec<String>),
    /// `true` or `false`.
    Flag,
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(range) => {
                write!(formatter, "a whole number from {} to {}", range.start(), range.end())
            }
            Self::Real(range) => {
                write!(formatter, "a number from {:?} to {:?}", range.start(), range.end())
            }
            Self::Choice(names) => write!(formatter, "one of {}", names.join(", ")),
            Self::Flag => formatter.write_str("true or false"),
        }
    }
}

/// One setting of a method, under the name that the command line, configs and records all use.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// In lower case, with hyphens between words.
    pub name: String,
    /// What it does, in a line.
    pub help: String,
    /// What it may be.
    pub domain: Domain,
    /// What it is unless set.
    pub default: Value,
    /// Whether leaving it out may differ from setting it to its default.
    pub is_optional: bool,
}

impl Parameter {
    /// A whole number.
    pub fn count(name: &str, default: u64, range: RangeInclusive<u64>, help: &str) -> Self {
        Self::new(name, help, Domain::Count(range), Value::Count(default))
    }

    /// A real number.
    pub fn real(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(name, help, Domain::Real(range), Value::Real(default))
    }

    /// One of several names.
    pub fn choice<S: Into<String>>(
        name: &str,
        default: &str,
        names: impl IntoIterator<Item = S>,
        help: &str,
    ) -> Self {
        let domain = Domain::Choice(names.into_iter().map(Into::into).collect());
        Self::new(name, help, domain, Value::Choice(default.to_owned()))
    }

    /// Yes or no.
    pub fn flag(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, help, Domain::Flag, Value::Flag(default))
    }

    fn new(name: &str, help: &str, domain: Domain, default: Value) -> Self {
        Self { name: name.to_owned(), help: help.to_owned(), domain, default, is_optional: false }
    }

    /// Declares that the method asks [whether this is set](crate::Settings::is_given), so that
    /// sweeps tell a run that sets it to its default from one that leaves it out.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Reads a value from text.
    ///
    /// # Errors
    /// If the text is not in the parameter's domain.
    pub fn parse(&self, text: &str) -> Result<Value, Error> {
        let word = text.trim();
        let value = match &self.domain {
            Domain::Count(range) => {
                word.parse().ok().filter(|n| range.contains(n)).map(Value::Count)
            }
            Domain::Real(range) => word.parse().ok().filter(|x| range.contains(x)).map(Value::Real),
            Domain::Choice(names) => names
                .iter()
                .find(|name| name.eq_ignore_ascii_case(word))
                .cloned()
                .map(Value::Choice),
            Domain::Flag => word.to_lowercase().parse().ok().map(Value::Flag),
        };
        value.ok_or_else(|| Error::BadValue {
            name: self.name.clone(),
            expected: self.domain.to_string(),
            found: text.to_owned(),
        })
    }
}
