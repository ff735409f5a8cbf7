//! One run of a program: what it was given, and what it printed.

use std::io::{Cursor, Read};

use crate::judge::process::Outcome;
use crate::judge::run::OutputLimit;

/// What a program is given in one run of an exam.
#[derive(Clone, Default)]
pub struct ExamInput {
    /// A word or two that goes into the names of the files which `--report` keeps of the run.
    pub label: &'static str,
    pub input: String,
    pub arguments: Vec<String>,
    /// The name and the contents of a file to put in the program's folder.
    pub file: Option<(&'static str, String)>,
    /// A sentence for the student's page that explains the input, if that needs explaining.
    pub legend: Option<&'static str>,
    /// Whether the program starts with the files that the last run has left.
    pub continues: bool,
    pub output_limit: OutputLimit,
}

pub struct ExamRun {
    /// The runs of an exam are numbered from 1.
    pub number: usize,
    pub given: ExamInput,
    pub output: Vec<u8>,
    pub outcome: Outcome,
    /// Whether time ran out while the program was still printing new answers. A program that was
    /// stuck, or whose output was complete, does not count as too slow.
    pub was_too_slow: bool,
}

impl ExamRun {
    /// Whether the judge ended the run, so that its output may be cut short.
    pub fn was_stopped(&self) -> bool {
        self.outcome.ending.shell_status().is_none()
    }

    /// Whether the program died of a signal, or failed with a message. A failing status alone is no
    /// crash, since a C program with `void main` ends with whatever status it happens to have.
    pub fn crashed(&self) -> bool {
        match self.outcome.ending.shell_status() {
            None | Some(0) => false,
            Some(1..=128) => !self.outcome.errors.is_empty(),
            Some(_) => true,
        }
    }
}

/// A program's output as a stream, which is what the checkers of `judge check` read.
pub fn stream(output: &[u8]) -> Box<dyn Read> {
    Box::new(Cursor::new(output.to_vec()))
}
