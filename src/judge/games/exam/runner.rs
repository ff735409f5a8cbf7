//! Running a program for its exam. Each run gets a fresh folder, and is ended once its output is
//! complete.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{fs, io, mem};

use crate::disk::tree;
use crate::judge::process::{Limits, Outcome, ScratchDir, StdinSource, TimeOutRetry, Workspace};
use crate::judge::program::{Program, with_short_paths};

/// How often the output of a program that has not ended is read, to see if it is complete.
const POLL_INTERVAL: Duration = Duration::from_millis(120);

/// What a program is given in one run.
#[derive(Clone, Default)]
pub struct RunSpec {
    /// A word or two that goes into the names of the files which `--report` keeps of the run.
    pub label: &'static str,
    pub input: String,
    pub arguments: Vec<String>,
    /// The name and the contents of a file to put in the program's folder.
    pub file: Option<(&'static str, String)>,
    /// A sentence for the student's page that explains the input, if that needs explaining.
    pub legend: Option<&'static str>,
    /// Whether the program starts in the folder of the last run, with the files that it left there.
    pub reuses_folder: bool,
    /// The program is stopped once it has printed this many bytes.
    pub output_limit: u64,
}

/// What a program has printed in one run.
#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    /// The length of the output at even intervals of time.
    pub sampled_lengths: Vec<usize>,
}

pub struct ProgramRunner<'a> {
    program: &'a Program,
    workspace: &'a mut Workspace,
    time: Duration,
    /// The scratch folder of the last run, and the folder in it where the program started.
    last_folders: Option<(ScratchDir, PathBuf)>,
    retry: Rc<TimeOutRetry>,
}

impl<'a> ProgramRunner<'a> {
    pub fn new(program: &'a Program, workspace: &'a mut Workspace, time: Duration) -> Self {
        Self { program, workspace, time, last_folders: None, retry: Rc::default() }
    }

    /// Runs the program. If it runs out of time, it may be run again while the judge's other jobs
    /// wait. Only the last try is kept.
    pub fn run(
        &mut self,
        spec: &RunSpec,
        is_complete: &dyn Fn(&[u8]) -> bool,
        printed: &mut Printed,
    ) -> io::Result<Outcome> {
        let (backup, mut is_retry) = (self.back_up(spec), false);
        let retry = self.retry.clone();
        let attempt = || {
            if is_retry && let (Some(backup), Some((scratch, _))) = (&backup, &self.last_folders) {
                tree::empty(scratch.folder(), &[])?;
                tree::copy_all(backup.folder(), scratch.folder())?;
            }
            is_retry = true;
            *printed = Printed::default();
            self.run_once(spec, is_complete, printed)
        };
        retry.run(attempt, |end| end.as_ref().is_ok_and(Outcome::is_time_out))
    }

    /// Copies the last run's folder if `spec` reuses it, so that a retry can start from the same
    /// files. There is no copy if the program has made its files unreadable.
    fn back_up(&mut self, spec: &RunSpec) -> Option<ScratchDir> {
        let (scratch, _) = self.last_folders.as_ref().filter(|_| spec.reuses_folder)?;
        let backup = self.workspace.scratch_dir().ok()?;
        tree::copy_all(scratch.folder(), backup.folder()).ok().map(|()| backup)
    }

    fn run_once(
        &mut self,
        spec: &RunSpec,
        is_complete: &dyn Fn(&[u8]) -> bool,
        printed: &mut Printed,
    ) -> io::Result<Outcome> {
        let last_folders = match self.last_folders.take().filter(|_| spec.reuses_folder) {
            Some(last_folders) => last_folders,
            None => self.prepare_folder(spec)?,
        };
        let (scratch, folder) = self.last_folders.insert(last_folders);
        let mut command = self.program.command(scratch, folder);
        command.args(&spec.arguments);
        let (time, limits_memory) = (self.time, self.program.is_from_source);
        let limits =
            Limits { time, output: spec.output_limit, extra_stderr_kept: 0, limits_memory };
        let stdin = StdinSource::Bytes(spec.input.as_bytes());

        // A program whose output is complete has one more interval in which to end by itself.
        let (mut last_poll, mut was_complete) = (Instant::now(), false);
        let is_done = |output: &[u8]| {
            if last_poll.elapsed() < POLL_INTERVAL {
                return false;
            }
            printed.sampled_lengths.push(output.len());
            last_poll = Instant::now();
            mem::replace(&mut was_complete, is_complete(output))
        };
        let (output, outcome) =
            self.workspace.run_until(scratch, command, stdin, limits, is_done)?;
        // Replacing the scratch folder's path may have shortened the output.
        printed.sampled_lengths.iter_mut().for_each(|length| *length = output.len().min(*length));
        printed.output = output;
        scratch.check_disk()?;
        Ok(Outcome { errors: with_short_paths(outcome.errors), ..outcome })
    }

    /// Makes a new scratch folder with all that the program needs for `spec`.
    fn prepare_folder(&mut self, spec: &RunSpec) -> io::Result<(ScratchDir, PathBuf)> {
        let scratch = self.workspace.scratch_dir()?;
        let start = self.program.install(&scratch)?;
        if let Some((name, contents)) = &spec.file {
            let path = start.join(name);
            fs::write(&path, contents).map_err(tree::with_path(&path))?;
        }
        Ok((scratch, start))
    }
}
