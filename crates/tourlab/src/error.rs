//! Why a method could not be run.

use tour_model::{Fault, ProblemError};

use crate::Feature;

/// A request that cannot be carried out. Finding no route is a [`Status`](crate::Status) instead.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("there is no method {name:?}; the methods are {}", .known.join(", "))]
    UnknownMethod { name: String, known: Vec<String> },
    #[error("a method named {0:?} is already registered")]
    RepeatedMethod(String),
    #[error("method {method} has no parameter {name:?}; {}", offer("it takes", .known, "it takes none"))]
    UnknownParameter { method: String, name: String, known: Vec<String> },
    #[error("parameter {0} is set twice")]
    RepeatedParameter(String),
    #[error("parameter {name} must be {expected}, not {found:?}")]
    BadValue { name: String, expected: String, found: String },
    #[error("method {method} cannot honour {feature}; {}", offer("use", .able, "no method can"))]
    Unsupported { method: String, feature: Feature, able: Vec<String> },
    #[error("method {method} takes at most {limit} stops, not {stops}; {}", offer("use", .able, "no method takes more"))]
    TooLarge { method: String, stops: usize, limit: usize, able: Vec<String> },
    #[error("the initial route is not valid: {}", summary(.0))]
    InvalidInitial(Vec<Fault>),
    #[error("method {method} returned an invalid route, which is a fault in it: {}", summary(.faults))]
    InvalidRoute { method: String, faults: Vec<Fault> },
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Method(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps a method's own error, or a message.
    pub fn method(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Method(cause.into())
    }
}

fn offer(lead: &str, names: &[String], otherwise: &str) -> String {
    if names.is_empty() { otherwise.to_owned() } else { format!("{lead} {}", names.join(", ")) }
}

fn summary(faults: &[Fault]) -> String {
    const SHOWN: usize = 3;
    let mut parts: Vec<String> = faults.iter().take(SHOWN).map(Fault::to_string).collect();
    if faults.len() > SHOWN {
        parts.push(format!("and {} more", faults.len() - SHOWN));
    }
    parts.join("; ")
}
