//! The result of one program on one case.

use std::fmt::{self, Display};

use crate::console::Output;
use crate::judge::compare::Mode;
use crate::judge::process::{Ending, Outcome};
use crate::judge::suite::Part;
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
    /// The lines of the diff, each with its line end. It is empty if no diff was asked for or made.
    pub diff: String,
    /// For a run that failed an exact comparison, the strictest mode that would have passed it.
    pub passes_by: Option<Mode>,
    /// What a student's page shows of a run that failed.
    pub evidence: Option<Evidence>,
}

pub struct Evidence {
    pub input: Vec<u8>,
    /// The part of the run that the two texts are from.
    pub part: Part,
    /// `None` if the run was judged by a game's rules.
    pub expected: Option<Vec<u8>>,
    /// This is cut short if it is far too long.
    pub got: Vec<u8>,
    pub outcome: Outcome,
}

impl Verdict {
    pub fn new(code: VerdictCode, reason: impl Display) -> Self {
        let (reason, diff) = (reason.to_string(), String::new());
        Self { code, reason, diff, passes_by: None, evidence: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.code == VerdictCode::Accepted
    }

    /// Writes the row of one run, and then any diff.
    pub fn write_row(&self, program: &[u8], case: &[u8], out: &mut Output) {
        let Self { code, reason, diff, .. } = self;
        write!(out, "{}\t{}\t{code}\t{}\n{diff}", cell(program), cell(case), cell(reason));
    }

    /// The verdict for a run that ended as it should. `wrong` says what is wrong in its output.
    pub fn of_output(wrong: Option<String>) -> Self {
        let code = if wrong.is_some() { VerdictCode::WrongAnswer } else { VerdictCode::Accepted };
        Self::new(code, wrong.unwrap_or_default())
    }

    /// The verdict for a run that did not end as it should. The reason starts with what is `wrong`
    /// in the output, because many programs crash only afterwards, at the end of their input.
    pub fn of_bad_ending(outcome: &Outcome, wrong: Option<String>) -> Self {
        let code = match outcome.ending {
            Ending::Status(0) => VerdictCode::WrongAnswer,
            Ending::OutOfTime(_) => VerdictCode::TimeLimit,
            Ending::OutputLimit(_) | Ending::FileLimit(_) => VerdictCode::OutputLimit,
            _ => VerdictCode::RuntimeError,
        };
        let wrong = wrong.map(|wrong| wrong + "; ").unwrap_or_default();
        Self::new(code, format!("{wrong}{outcome}"))
    }
}

/// Whether a shell gives this `status` to a command that died of one of the usual signals.
pub fn is_signal_status(status: i32) -> bool {
    (129..=159).contains(&status)
}
