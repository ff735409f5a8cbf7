//! Running a program, and running it again if the judge may have caused its failure.

use std::io::{self, PipeReader};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::folder::RunFolder;
use super::progress::Progress;
use super::spec::{OutputLimit, RunSpec};
use super::subject::Subject;
use crate::disk::tree::{self, IfLocked};
use crate::judge::process::{
    self, Ending, FILE_LIMIT, Isolation, Limits, Outcome, StdinSource, TimeOutRetry, Watcher,
    Workspace, command, is_signal_status,
};
use crate::judge::program::rebuild;

/// A program that has flooded before may add this many bytes to its files, besides its plausible output.
const SPARE_FILES_AFTER_A_FLOOD: u64 = 4 << 20;

/// A program, and what its runs have shown so far.
pub struct Runner {
    pub subject: Subject,
    optimised: OnceLock<Option<Subject>>,
    retry: TimeOutRetry,
    has_no_status: OnceLock<bool>,
    /// Whether the program's output may be lost or out of order if it keeps its buffers.
    needs_unbuffering: AtomicBool,
    has_flooded: AtomicBool,
}

/// A run that has ended. Its texts have stable paths.
pub struct Run {
    pub output: Vec<u8>,
    pub outcome: Outcome,
    pub folder: RunFolder,
    /// How much of the output had come half way through the run, if the run was watched for it.
    pub length_at_half_time: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Buffers {
    Kept,
    /// Many programs crash or loop at the end of their input, and would lose what they had not
    /// flushed. But a long output then takes thousands of writes.
    Off,
}

impl Runner {
    pub fn new(subject: Subject) -> Self {
        let (optimised, retry, has_no_status, needs_unbuffering, has_flooded) = Default::default();
        Self { subject, optimised, retry, has_no_status, needs_unbuffering, has_flooded }
    }

    /// Runs the program without its output buffers. The user's own executable is left as it is.
    pub fn run(&self, spec: &RunSpec, workspace: &mut Workspace) -> io::Result<Run> {
        let is_left_alone = matches!(self.subject, Subject::OwnExecutable(_));
        let buffers = if is_left_alone { Buffers::Kept } else { Buffers::Off };
        self.with_second_tries(buffers, spec, workspace)
    }

    /// Runs the program with its output buffers, which is faster, and has `judge` look at the run.
    /// Unless `has_right_output` is true of the result, the run is repeated without buffers and judged again.
    pub fn run_buffered_first<T>(
        &self,
        spec: &RunSpec,
        workspace: &mut Workspace,
        mut judge: impl FnMut(Run, &mut Workspace) -> io::Result<T>,
        has_right_output: impl Fn(&T) -> bool,
    ) -> io::Result<T> {
        let mut buffered_output = None;
        if !self.needs_unbuffering.load(Relaxed) {
            let run = self.once(&self.subject, Buffers::Kept, spec, workspace)?;
            // A flood has pushed all that came before it out of the buffer.
            let has_lost_nothing = run.output.len() as u64 >= spec.output_limit.plausible
                && matches!(run.outcome.ending, Ending::OutputLimit(_));
            buffered_output = Some(run.output.clone());
            let result = judge(run, workspace)?;
            if has_lost_nothing || has_right_output(&result) {
                return Ok(result);
            }
        }
        let run = self.with_second_tries(Buffers::Off, spec, workspace)?;
        // This also keeps a program that varies from getting two chances at every case.
        if buffered_output.is_some_and(|output| output != run.output) {
            self.needs_unbuffering.store(true, Relaxed);
        }
        judge(run, workspace)
    }

    /// Runs the program once on what comes through a pipe, in place of the input in `spec`. It has
    /// no buffers, so that a prompt shows before its answer is typed.
    pub fn run_live(
        &self,
        spec: &RunSpec,
        input: PipeReader,
        watcher: Watcher,
        workspace: &mut Workspace,
    ) -> io::Result<Run> {
        let stdin = StdinSource::Pipe(input);
        self.watched(&self.subject, Buffers::Off, spec, stdin, watcher, workspace)
    }

    /// A run that is out of time may be tried again alone, and then as fast as the program can go:
    /// optimised, and with its buffers. That last try counts only if the program ends by itself.
    fn with_second_tries(
        &self,
        buffers: Buffers,
        spec: &RunSpec,
        workspace: &mut Workspace,
    ) -> io::Result<Run> {
        let is_late =
            |run: &io::Result<Run>| run.as_ref().is_ok_and(|run| run.outcome.is_time_out());
        let first = self.retry.run(|| self.once(&self.subject, buffers, spec, workspace), is_late);
        if !is_late(&first) || !spec.may_need_speed {
            return first;
        }
        let fastest = match self.optimised(workspace)? {
            Some(optimised) => optimised,
            None if buffers == Buffers::Off => &self.subject,
            None => return first,
        };
        let second =
            self.retry.run(|| self.once(fastest, Buffers::Kept, spec, workspace), is_late)?;
        if matches!(second.outcome.ending, Ending::Status(_)) { Ok(second) } else { first }
    }

    /// The program is built for speed at most once. The other jobs wait, since they may need it too.
    fn optimised(&self, workspace: &mut Workspace) -> io::Result<Option<&Subject>> {
        let Some(program) = self.subject.program() else { return Ok(None) };
        let mut build = || {
            if self.optimised.get().is_none() {
                let built = rebuild::optimised(program, workspace)?;
                self.optimised.get_or_init(|| built.map(|built| self.subject.rebuilt(built)));
            }
            Ok(self.optimised.get().and_then(Option::as_ref))
        };
        if self.optimised.get().is_some() { build() } else { process::alone(build) }
    }

    fn once(
        &self,
        subject: &Subject,
        buffers: Buffers,
        spec: &RunSpec,
        workspace: &mut Workspace,
    ) -> io::Result<Run> {
        let mut progress = Progress::new();
        let mut watcher = |output: &[u8], _: &[u8]| {
            Ok(spec.is_complete.is_some_and(|is_complete| progress.is_done(output, is_complete)))
        };
        let stdin = StdinSource::Bytes(spec.input);
        let run = self.watched(subject, buffers, spec, stdin, &mut watcher, workspace)?;
        Ok(Run { length_at_half_time: progress.length_at_half_time().min(run.output.len()), ..run })
    }

    fn watched(
        &self,
        subject: &Subject,
        buffers: Buffers,
        spec: &RunSpec,
        stdin: StdinSource,
        watcher: Watcher,
        workspace: &mut Workspace,
    ) -> io::Result<Run> {
        let (folder, mut command) = RunFolder::set_up(subject, spec, workspace)?;
        if buffers == Buffers::Off {
            command::unbuffer(&mut command);
        }
        let limits = self.limits(spec, &folder)?;
        let (mut output, outcome) =
            workspace.run_watched(&folder.scratch, command, stdin, limits, watcher)?;
        if outcome.ending.is_flood() {
            self.has_flooded.store(true, Relaxed);
            output.truncate(spec.output_limit.plausible as usize);
            output.shrink_to_fit();
        } else if outcome.ending.shell_status().is_none() {
            // A program that hangs would cost a wait with its buffers, and then another without.
            self.needs_unbuffering.store(true, Relaxed);
        }
        Ok(Run { output, outcome, folder, length_at_half_time: 0 })
    }

    fn limits(&self, spec: &RunSpec, folder: &RunFolder) -> io::Result<Limits> {
        let OutputLimit { generous, plausible } = spec.output_limit;
        let (mut output, mut files) = (generous, FILE_LIMIT);
        if self.has_flooded.load(Relaxed) {
            let given = tree::size(folder.scratch.root(), IfLocked::Unlock, FILE_LIMIT)?;
            (output, files) = (plausible, files.min(given + plausible + SPARE_FILES_AFTER_A_FLOOD));
        }
        Ok(Limits {
            time: spec.time,
            output,
            plausible_output: plausible,
            files,
            extra_stderr_kept: if spec.keeps_all_errors { output as usize } else { 0 },
            limits_memory: self.subject.program().is_some_and(|program| program.is_from_source),
        })
    }

    /// Whether `ending` is a status that a C program with `void main` happened to end with.
    pub fn is_chance_status(&self, ending: Ending, workspace: &mut Workspace) -> io::Result<bool> {
        let (Ending::Status(status), Some(program)) = (ending, self.subject.program()) else {
            return Ok(false);
        };
        // The sandbox reports a death by a signal as a shell does.
        if matches!(workspace.isolation(), Isolation::Sandbox(_)) && is_signal_status(status) {
            return Ok(false);
        }
        if let Some(&known) = self.has_no_status.get() {
            return Ok(known);
        }
        let found = rebuild::has_no_status(program, workspace)?;
        Ok(*self.has_no_status.get_or_init(|| found))
    }
}
