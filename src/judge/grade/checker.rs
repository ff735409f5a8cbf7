//! `--checker`: a program of the teacher's that says whether an output is right.
//!
//! It is run as `PROGRAM INPUT OUTPUT ANSWER`, which is the custom of testlib and of `oj`.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::console::{Output, Result};
use crate::disk::tree;
use crate::judge::process::{Ending, Limits, Outcome, Workspace};
use crate::judge::program::ProbeResult;
use crate::judge::run::{Data, OutputLimit, Run, RunSpec, Runner, Subject, required};
use crate::judge::text::cell::printable;

/// testlib ends with the count of points as its status, so only its message tells a partial result.
const PARTIAL_RESULT: &str = "partially correct";

pub struct Checker {
    runner: Box<Runner>,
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
        let path = Subject::locate(name)?;
        let subject = Subject::own(name, &path, &|_, _| Ok(ProbeResult::Plays), builds, out)?;
        Ok(Self { runner: Runner::new(required(name, subject)?).into(), time })
    }

    /// Gives the reason why `output` is wrong, or `None` if it is accepted.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        workspace: &mut Workspace,
    ) -> io::Result<Option<String>> {
        let (files, mut arguments) = (workspace.scratch_dir()?, Vec::new());
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            let path = files.folder().join(name);
            tree::write_file(&path, text)?;
            arguments.push(path.into_os_string());
        }
        let (no_data, limit) = (Data::default(), OutputLimit::fixed(Limits::FOR_A_TOOL.output));
        let spec =
            RunSpec { arguments: &arguments, ..RunSpec::new(b"", &no_data, self.time, limit) };
        let Run { output: printed, outcome, .. } =
            workspace.without_isolation(|workspace| self.runner.run(&spec, workspace))?;
        let printed = files.with_stable_paths(printed);
        let outcome = Outcome { errors: files.with_stable_paths(outcome.errors), ..outcome };
        let is_partial =
            |text: &[u8]| text.trim_ascii_start().starts_with(PARTIAL_RESULT.as_bytes());
        match outcome.ending {
            _ if is_partial(&printed) || is_partial(&outcome.errors) => {
                Err(io::Error::other(format!(
                    "the checker gives partial points, but a case can only pass or fail: {}",
                    reason(&printed, &outcome)
                )))
            }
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
