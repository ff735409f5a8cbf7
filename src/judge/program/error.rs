//! Why a submission could not be built or started.

use std::fmt::{self, Display};
use std::io;

use super::compiler_output::CompilerOutput;
use crate::console::Quoted;
use crate::judge::process::{Ending, Outcome};

/// The result of building a whole submission. For one step of a build, see [`BuildResult`].
pub type SubmissionResult<T> = Result<T, SubmissionError>;

/// Why a submission gets no score.
pub enum SubmissionError {
    /// The submission cannot be built or run on this machine.
    Unbuilt(Reason),
    /// The judge itself failed, for example because the disk was full.
    Failed(io::Error),
}

impl SubmissionError {
    pub fn unbuilt(note: impl Into<String>) -> Self {
        Self::Unbuilt(Reason { note: note.into(), version: None })
    }
}

impl From<io::Error> for SubmissionError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// Why a submission cannot be built or run. `Display` shows only the `note`.
pub struct Reason {
    pub note: String,
    /// A line that gives the version of the compiler, if a compiler rejected the submission.
    pub version: Option<String>,
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.note)
    }
}

pub type BuildResult<T> = Result<T, BuildError>;

/// Why one step of a build failed.
pub enum BuildError {
    /// A tool reported errors. The build may still work with other flags or other files.
    Rejected(CompilerOutput),
    /// No other way of building can work, for example because the compiler is not installed.
    Fatal(SubmissionError),
}

impl BuildError {
    pub fn into_submission_error(self) -> SubmissionError {
        match self {
            Self::Rejected(output) => SubmissionError::unbuilt(output.note()),
            Self::Fatal(error) => error,
        }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Fatal(error.into())
    }
}

/// Tries one way to build, and then the others, until one works. If none works, the way with the
/// fewest errors is most likely the student's own, so its errors are the result.
pub fn first_that_works<W, T>(
    first: W,
    others: impl IntoIterator<Item = W>,
    mut attempt: impl FnMut(W) -> BuildResult<T>,
) -> BuildResult<T> {
    others.into_iter().fold(attempt(first), |result, way| {
        let Err(BuildError::Rejected(best)) = result else { return result };
        match attempt(way) {
            Err(BuildError::Rejected(next)) if next.errors().count() >= best.errors().count() => {
                Err(BuildError::Rejected(best))
            }
            result => result,
        }
    })
}

/// Takes the outcome of a run that printed nothing, and fails if the program could not even start.
/// That happens if the machine lacks a command or a module, or if the runtime finds no `main`.
pub fn check_start(outcome: &Outcome) -> SubmissionResult<()> {
    const CANNOT_LOAD: [&str; 6] = [
        "ImportError",
        "ModuleNotFoundError",
        "SyntaxError",
        "Error: Cannot find module",
        "Error [ERR_MODULE_NOT_FOUND]",
        "Error: Main method",
    ];
    const ADVICE: [(&str, &str); 2] = [
        ("Main method", "; before Java 25, main must be public and static, and take a String[]"),
        ("null bytes", "; a file may be saved as UTF-16"),
    ];
    let text = String::from_utf8_lossy(&outcome.errors);
    // A path says nothing to the student, so it is cut out of the message. A shell puts the path
    // before the cause, and a runtime puts it after.
    let cause = match outcome.ending {
        Ending::Status(126 | 127) => text.lines().last().and_then(|line| line.rsplit('/').next()),
        _ => (text.lines().rfind(|line| CANNOT_LOAD.iter().any(|start| line.starts_with(start))))
            .and_then(|line| line.split('/').next()),
    };
    let Some(cause) = cause.filter(|_| outcome.ending.is_failure()) else { return Ok(()) };
    let advice =
        ADVICE.iter().find(|(sign, _)| cause.contains(sign)).map_or("", |(_, advice)| advice);
    Err(SubmissionError::unbuilt(format!("it cannot start here: {}{advice}", Quoted(cause))))
}
