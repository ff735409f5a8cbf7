//! The result of one program on one case.

use std::fmt::{self, Display};

use crate::console::Output;
use crate::judge::process::{Ending, Outcome};
use crate::judge::suite::{Part, Transcript};
use crate::judge::text::cell::cell;

#[derive(Clone, Copy, PartialEq)]
pub enum VerdictCode {
    Accepted,
    WrongAnswer,
    TimeLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The run could not be done, which is not the program's fault.
    JudgeError,
}

impl Display for VerdictCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        })
    }
}

pub struct Verdict {
    pub code: VerdictCode,
    pub reason: String,
}

pub struct Graded {
    pub verdict: Verdict,
    /// `None` if the run is accepted.
    pub failure: Option<Failure>,
}

/// All that is known of a run that failed.
pub struct Failure {
    pub input: Vec<u8>,
    /// `None` if the run was judged by a game's rules.
    pub expected: Option<Transcript>,
    pub got: Transcript,
    pub outcome: Outcome,
    /// It is empty if only the ending is wrong.
    pub wrong_parts: Vec<Part>,
    /// Whether the status is wrong, but means nothing because `main` returns no value.
    pub has_chance_status: bool,
}

impl Graded {
    pub fn accepted(remark: impl Display) -> Self {
        Self { verdict: Verdict::new(VerdictCode::Accepted, remark), failure: None }
    }
}

impl Verdict {
    pub fn new(code: VerdictCode, reason: impl Display) -> Self {
        Self { code, reason: reason.to_string() }
    }

    /// The reason starts with what is `wrong` in the output, even if the run did not end as it
    /// should. Many programs crash only afterwards, at the end of their input.
    pub fn of_failure(wrong: Option<String>, outcome: &Outcome, ends_well: bool) -> Self {
        let code = match outcome.ending {
            _ if ends_well => {
                return Self::new(VerdictCode::WrongAnswer, wrong.unwrap_or_default());
            }
            Ending::Status(0) => VerdictCode::WrongAnswer,
            Ending::OutOfTime(_) => VerdictCode::TimeLimit,
            ending if ending.is_flood() => VerdictCode::OutputLimit,
            _ => VerdictCode::RuntimeError,
        };
        let wrong = wrong.map(|wrong| wrong + "; ").unwrap_or_default();
        Self::new(code, format!("{wrong}{outcome}"))
    }

    pub fn is_accepted(&self) -> bool {
        self.code == VerdictCode::Accepted
    }

    pub fn write_row(&self, program: &[u8], case: &[u8], out: &mut Output) {
        writeln!(out, "{}\t{}\t{}\t{}", cell(program), cell(case), self.code, cell(&self.reason));
    }
}
