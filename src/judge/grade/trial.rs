//! Running one program on one case, and capturing all that the run did.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::mask::Mask;
use super::tested::TestedProgram;
use super::written::{self, Snapshot};
use crate::judge::process::{Ending, Limits, Outcome, ScratchDir, StdinSource, Workspace};
use crate::judge::program::ProbeResult;
use crate::judge::suite::{Fixtures, Transcript};
use crate::judge::text::bytes;

/// Every run may print this many bytes, and more if its case is large.
pub const BASE_OUTPUT_LIMIT: u64 = 8 << 20;

/// The most bytes that `record` and `bless` save from each stream.
pub const MOST_RECORDED_BYTES: u64 = 16 * BASE_OUTPUT_LIMIT;

/// How much of a run is captured.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// All of it, for a case to expect from now on.
    Everything,
    /// All that it prints, but only the files that this transcript has.
    Update(&'a Transcript),
    /// Only as much as it takes to compare it with this transcript.
    Comparison(&'a Transcript),
}

/// What a run did, with stable paths and through the mask.
pub struct Capture {
    /// Its status is 0 if the judge stopped the program.
    pub transcript: Transcript,
    pub outcome: Outcome,
    /// The files that the run wrote, but that are outside the scope.
    pub other_files: Vec<PathBuf>,
    pub scratch: ScratchDir,
}

impl Capture {
    /// Fails if the run is of no use to a case, and the error says why.
    pub fn check_complete(&self) -> io::Result<()> {
        self.scratch.check_disk()?;
        if self.outcome.ending.shell_status().is_none() {
            Err(io::Error::other(self.outcome.to_string()))
        } else if self.transcript.is_failure_to_start() {
            Err(io::Error::other(format!("the program could not start: {}", self.outcome)))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub tested: &'a TestedProgram,
    pub fixtures: &'a Fixtures,
    pub mask: Option<&'a Mask>,
    pub scope: Scope<'a>,
    pub time: Duration,
}

/// The folder of a run that is about to start.
pub struct Stage {
    pub scratch: ScratchDir,
    snapshot: Option<Snapshot>,
}

impl Trial<'_> {
    /// Runs the program on `input`, with a second try if it is out of time.
    pub fn capture(&self, input: &[u8], workspace: &mut Workspace) -> io::Result<Capture> {
        let run = |tested: &TestedProgram, workspace: &mut Workspace| {
            Trial { tested, ..*self }.capture_once(input, workspace)
        };
        self.tested.with_second_try(workspace, run, |capture| capture.outcome.is_time_out())
    }

    /// Tells the main program in a folder from its helpers, which print nothing.
    pub fn probe(&self, input: &[u8], workspace: &mut Workspace) -> io::Result<ProbeResult> {
        let Capture { transcript, outcome, .. } = self.capture_once(input, workspace)?;
        let has_result = !transcript.output.is_empty() || !transcript.files.is_empty();
        Ok(ProbeResult::of(has_result, b"", &outcome))
    }

    fn capture_once(&self, input: &[u8], workspace: &mut Workspace) -> io::Result<Capture> {
        let (stage, command) = self.set_up(workspace)?;
        let (output, outcome) =
            workspace.run(&stage.scratch, command, StdinSource::Bytes(input), self.limits())?;
        self.finish(stage, input, output, outcome, workspace)
    }

    /// Makes the folder for a run, and the command that starts it.
    pub fn set_up(&self, workspace: &mut Workspace) -> io::Result<(Stage, Command)> {
        let scratch = workspace.scratch_dir()?;
        let command = self.tested.command(&scratch, self.fixtures)?;
        let folder = command.get_current_dir().unwrap_or(scratch.folder());
        let needs_no_files = matches!(self.scope, Scope::Comparison(case) if case.files.is_empty());
        let snapshot = (!needs_no_files).then(|| Snapshot::take(&scratch, folder));
        Ok((Stage { scratch, snapshot }, command))
    }

    pub fn limits(&self) -> Limits {
        let (output, extra_stderr_kept) = match self.scope {
            Scope::Everything | Scope::Update(_) => (MOST_RECORDED_BYTES, MOST_RECORDED_BYTES),
            Scope::Comparison(expected) => {
                let errors = expected.errors.as_ref().map(Vec::len);
                let most =
                    BASE_OUTPUT_LIMIT + 2 * expected.output.len().max(errors.unwrap_or(0)) as u64;
                (most, errors.map_or(0, |_| most))
            }
        };
        let (time, limits_memory) = (self.time, self.tested.is_from_source());
        Limits { time, output, extra_stderr_kept: extra_stderr_kept as usize, limits_memory }
    }

    /// Puts together what a run did, once it has ended.
    pub fn finish(
        &self,
        Stage { scratch, snapshot }: Stage,
        input: &[u8],
        output: Vec<u8>,
        mut outcome: Outcome,
        workspace: &mut Workspace,
    ) -> io::Result<Capture> {
        let (mut files, mut other_files) = Default::default();
        if let Some(snapshot) = snapshot {
            let names;
            (names, other_files) =
                snapshot.written_files(&scratch).into_iter().partition(|name| match self.scope {
                    Scope::Everything => true,
                    Scope::Update(case) | Scope::Comparison(case) => case.files.contains_key(name),
                });
            match (snapshot.read(names), self.scope) {
                (Some(contents), _) => files = contents,
                (None, Scope::Comparison(_)) => {}
                (None, _) => return Err(written::too_many_files()),
            }
        }
        let status = outcome.ending.shell_status().unwrap_or(0);
        let errors = Some(outcome.errors);
        let transcript = Transcript { output, errors, files, status };
        let mut transcript = self.with_stable_paths(transcript, &scratch, input);
        outcome.errors = transcript.errors.clone().unwrap_or_default();
        if let Some(mask) = self.mask.filter(|_| !matches!(outcome.ending, Ending::OutputLimit(_)))
        {
            for text in transcript.texts_mut().filter(|text| !text.is_empty()) {
                *text = mask.apply(text, workspace)?;
            }
        }
        Ok(Capture { transcript, outcome, other_files, scratch })
    }

    /// Replaces the paths that would differ in the next run, or in another checkout. The scratch
    /// folder becomes `/scratch`, and the program's own path becomes its bare name.
    ///
    /// The program's path stays if the input or an argument has it, since the output may then just
    /// repeat the user's text.
    pub fn with_stable_paths(
        &self,
        mut transcript: Transcript,
        scratch: &ScratchDir,
        input: &[u8],
    ) -> Transcript {
        let own = self.tested.own_path(scratch).map(|(path, name)| {
            (scratch.with_stable_paths(path.into_os_string().into_encoded_bytes()), name)
        });
        let arguments = self.fixtures.arguments.iter().map(|word| word.as_encoded_bytes());
        let own = own.filter(|(path, _)| {
            !arguments.chain([input]).any(|given| bytes::contains_whole(given, path))
        });
        for text in transcript.texts_mut() {
            *text = scratch.with_stable_paths(std::mem::take(text));
            if let Some((path, name)) = &own {
                *text = bytes::replace_whole(std::mem::take(text), path, name.as_encoded_bytes());
            }
        }
        transcript
    }
}
