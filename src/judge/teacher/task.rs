//! What a class is examined on: a game's skills, or a folder's cases.

use std::io;
use std::path::Path;

use super::report::KeptFile;
use crate::console::{Output, Result};
use crate::judge::process::Workspace;
use crate::judge::program::{ProbeResult, Program, SubmissionError, SubmissionResult};

pub trait Task: Sync {
    /// What the table shows of a program, besides its mark and its note.
    type Details: Send;

    /// The name of the game, if the task is one.
    fn game(&self) -> Option<&str>;

    fn full_marks(&self) -> u32;

    /// Runs `program` on the simplest input, to see whether it tries to do the task.
    fn probe(&self, program: &Program, workspace: &mut Workspace) -> io::Result<ProbeResult>;

    /// `runs_folder` is the name of the folder in which the files of the runs are kept, if they are.
    fn examine(
        &self,
        program: &Program,
        runs_folder: Option<&str>,
        workspace: &mut Workspace,
    ) -> SubmissionResult<Assessment<Self::Details>>;

    fn write_header(&self, _out: &mut Output) {}

    fn write_row(&self, name: &Path, row: &Row<Self::Details>, out: &mut Output);

    /// Tells the teacher, on standard error, how the class has done.
    fn summarise(&self, rows: &[Row<Self::Details>], out: &mut Output) -> Result<()>;
}

/// How one program has done.
pub struct Assessment<Details> {
    /// `None` if the program needs a look from the teacher.
    pub mark: Option<u32>,
    pub note: String,
    /// All of the student's page but its heading.
    pub findings: String,
    pub kept_files: Vec<KeptFile>,
    pub details: Details,
}

/// How one submission has done.
pub struct Row<Details> {
    pub mark: Option<u32>,
    pub note: String,
    pub page: String,
    /// `None` if no program was examined.
    pub details: Option<Details>,
    /// Why the submission could not be examined, or why its page could not be written.
    pub error: Option<SubmissionError>,
}

impl<Details> Row<Details> {
    /// Whether the program was examined, but is left for the teacher to mark.
    pub fn needs_a_look(&self) -> bool {
        self.mark.is_none() && self.details.is_some()
    }

    /// An error of the judge's own, such as a full disk.
    pub fn failure(&self) -> Option<&io::Error> {
        match &self.error {
            Some(SubmissionError::Failed(error)) => Some(error),
            _ => None,
        }
    }
}
