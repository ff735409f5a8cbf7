//! How a run ended, and the message that describes it.

use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::Duration;

use crate::console::Quoted;
use crate::disk::tree::DEEPEST;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Status(i32),
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
    Signal(i32),
    OutOfTime(Duration),
    /// The program reached this limit, in bytes, on standard output or on standard error.
    OutputLimit(u64),
    /// The program's files reached this limit, in bytes.
    FileLimit(u64),
    /// The size of the program's files cannot be known, so they may be past the limit.
    UnmeasurableFiles,
    /// The judge stopped the program because it had printed all that was wanted.
    OutputComplete,
}

impl Ending {
    /// The exit status as a shell reports it. `None` if the program hit a limit or was stopped.
    pub fn shell_status(self) -> Option<i32> {
        match self {
            Self::Status(status) => Some(status),
            Self::Signal(number) => Some(128 + number),
            _ => None,
        }
    }

    /// Whether the program was stopped for the size of its output or of its files.
    pub fn is_flood(self) -> bool {
        matches!(self, Self::OutputLimit(_) | Self::FileLimit(_) | Self::UnmeasurableFiles)
    }

    /// Whether the program ended by itself, and not with status 0.
    pub fn is_failure(self) -> bool {
        self.shell_status().is_some_and(|status| status != 0)
    }
}

/// The rest of a sentence whose subject is the program.
impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "ended with status {status}"),
            Self::Signal(number) => write!(f, "died of signal {}", signal_name(number)),
            Self::OutOfTime(limit) => write!(f, "was stopped after {} s", limit.as_secs_f64()),
            Self::OutputLimit(bytes) => write!(f, "was stopped after {bytes} bytes of output"),
            Self::FileLimit(bytes) => write!(f, "was stopped after {bytes} bytes of files"),
            Self::UnmeasurableFiles => {
                write!(f, "made a folder that is locked, or over {DEEPEST} levels deep")
            }
            Self::OutputComplete => f.write_str("was stopped after its last reply"),
        }
    }
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(number);
        }
        Self::Status(status.code().unwrap_or(-1))
    }
}

/// The end of a run, with what it wrote on standard error.
#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    /// If the program wrote a lot, only the start and the end are kept.
    pub errors: Vec<u8>,
}

impl Outcome {
    pub fn is_time_out(&self) -> bool {
        matches!(self.ending, Ending::OutOfTime(_))
    }

    /// A sentence on how `subject` ended, which quotes its last error.
    pub fn told_of(&self, subject: &str) -> String {
        match self.last_error_line().filter(|_| self.ending.shell_status().is_some()) {
            Some(words) => format!("{subject} {} ({})", self.ending, Quoted(words)),
            None => format!("{subject} {}", self.ending),
        }
    }

    /// The last line on standard error that is not part of a stack trace.
    pub fn last_error_line(&self) -> Option<&[u8]> {
        // The lines of a stack trace are indented. The other prefixes are of lines that Node and
        // Rust add around a trace.
        const NOISE_PREFIXES: [&str; 8] =
            [" ", "\t", "}", "Node.js v", "Require stack:", "- /", "note: ", "stack backtrace:"];
        let is_noise =
            |line: &[u8]| NOISE_PREFIXES.iter().any(|start| line.starts_with(start.as_bytes()));
        let mut lines = self.errors.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        lines.find(|line| !line.is_empty() && !is_noise(line))
    }
}

/// A sentence that starts with "the program".
impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.told_of("the program"))
    }
}

/// Whether a shell gives this `status` to a command that died of one of the usual signals.
pub fn is_signal_status(status: i32) -> bool {
    (129..=159).contains(&status)
}

fn signal_name(number: i32) -> String {
    // A name is left empty if its number means different signals on different systems.
    const NAMES: [&str; 16] = [
        "", "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "", "FPE", "KILL", "", "SEGV", "", "PIPE",
        "ALRM", "TERM",
    ];
    let name = NAMES.get(number as usize).filter(|name| !name.is_empty());
    name.map_or(number.to_string(), |&name| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_error_line_is_the_error_and_not_what_a_runtime_adds() {
        for errors in [
            "Traceback (most recent call last):\n  File a\nthe error\n",
            "the error\r\n\tat Main.main(Main.java:3)\r\n",
            "a.js:1\n^\n\nthe error\n    at f (a.js:1:7) {\n  errno: -2\n}\n\nNode.js v20.20.2\n",
            "panicked at a.rs:1:2:\nthe error\nstack backtrace:\n   0: main\nnote: Some omitted\n",
        ] {
            let outcome = Outcome { ending: Ending::Status(1), errors: errors.into() };
            assert_eq!(outcome.last_error_line(), Some(&b"the error"[..]), "{errors}");
        }
    }
}
