//! `--checker`: a program of the teacher's that says whether an output is right.
//!
//! It is run as `PROGRAM INPUT OUTPUT ANSWER`, which is the custom of testlib and of `oj`.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use super::tested::{TestedProgram, required};
use crate::console::{Output, Result};
use crate::disk::tree;
use crate::judge::process::{Ending, Limits, Outcome, StdinSource, Workspace};
use crate::judge::program::ProbeResult;
use crate::judge::suite::Fixtures;
use crate::judge::text::cell::printable;

pub struct Checker {
    program: TestedProgram,
    time: Duration,
}

impl Checker {
    /// The checker can be used for as long as `builds` exists.
    pub fn new(
        name: &Path,
        time: Duration,
        builds: &mut Workspace,
        out: &mut Output,
    ) -> Result<Self> {
        let path = TestedProgram::locate(name)?;
        let program = TestedProgram::own(name, &path, &|_, _| Ok(ProbeResult::Plays), builds, out)?;
        Ok(Self { program: required(name, program)?, time })
    }

    /// Gives the reason why `output` is wrong, or `None` if it is accepted.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        workspace: &mut Workspace,
    ) -> io::Result<Option<String>> {
        let run = |program: &TestedProgram, workspace: &mut Workspace| {
            let scratch = workspace.scratch_dir()?;
            let mut command = program.command(&scratch, &Fixtures::default())?;
            for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
                let path = scratch.folder().join(name);
                fs::write(&path, text).map_err(tree::with_path(&path))?;
                command.arg(path);
            }
            let limits = Limits { time: self.time, ..Limits::FOR_A_TOOL };
            workspace.run(&scratch, command, StdinSource::Bytes(b""), limits)
        };
        let (printed, outcome) = workspace.without_isolation(|workspace| {
            self.program.with_second_try(workspace, run, |(_, outcome)| outcome.is_time_out())
        })?;
        match outcome.ending {
            Ending::Status(0) => Ok(None),
            Ending::Status(1 | 2) => Ok(Some(reason(&printed, &outcome))),
            _ => Err(io::Error::other(outcome.told_of("the checker"))),
        }
    }
}

/// The first line that the checker printed. The first line of a traceback says nothing, so its
/// error is taken instead.
fn reason(printed: &[u8], outcome: &Outcome) -> String {
    let lines = [printed, &outcome.errors].into_iter().flat_map(|text| text.split(|&b| b == b'\n'));
    match lines.map(<[u8]>::trim_ascii).find(|line| !line.is_empty()) {
        None => "the checker does not accept the output".into(),
        Some(line) if line.starts_with(b"Traceback (") => outcome.told_of("the checker"),
        Some(line) => printable(line),
    }
}
