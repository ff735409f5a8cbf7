//! The ways in which `judge check` can end: the output is right, it is wrong, or it cannot be
//! judged.

use std::fmt::{self, Display};
use std::io;

/// `Ok` is the verdict "accepted".
pub type CheckResult<T = ()> = Result<T, CheckError>;

#[derive(Debug)]
pub enum CheckError {
    WrongOutput(Box<Mismatch>),
    NoVerdict(Failure),
}

/// Why there can be no verdict.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    UnreadableOutput(io::Error),
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadInput(cause) => cause.fmt(f),
            Self::UnreadableOutput(error) => error.fmt(f),
        }
    }
}

/// Where the output goes wrong, and how.
#[derive(Debug)]
pub struct Mismatch {
    pub line: u64,
    pub expected: String,
    /// What the program printed instead, as the message shows it.
    pub actual: String,
    pub why: String,
    /// Whether the expected answer is missing, rather than wrong.
    pub is_missing: bool,
}

impl Mismatch {
    /// The mismatch for an answer that never comes. If `floods` is true, the output went on for 1
    /// MiB with no answer in it. Otherwise the output ended.
    pub fn missing(line: u64, expected: String, floods: bool) -> Self {
        let (actual, why) = match floods {
            true => ("1 MiB of output that answers nothing", "the program may be stuck in a loop"),
            false => ("the end of the output", "the output stops early"),
        };
        Self { line, expected, actual: actual.into(), why: why.into(), is_missing: true }
    }
}

impl From<Failure> for CheckError {
    fn from(failure: Failure) -> Self {
        Self::NoVerdict(failure)
    }
}

impl From<Mismatch> for CheckError {
    fn from(wrong: Mismatch) -> Self {
        Self::WrongOutput(Box::new(wrong))
    }
}
