//! A running program: reading its output as it comes, and enforcing its limits of time and size.

use std::io;
use std::path::PathBuf;
use std::process::Child;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::ending::{Ending, Outcome};
use super::group::ProcessGroup;
use super::load;
use super::pipes::{ReadRequest, ReaderPool, Stream};
use crate::disk::tree::{self, IfLocked};

/// How long to wait for output before checking again whether the program has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How often a program's files are measured. The first measurements come sooner.
const MEASURE_INTERVAL: Duration = Duration::from_millis(100);
/// How long a program has to flush its output and end, once it has been asked to.
const GRACE_PERIOD: Duration = Duration::from_millis(500);
/// The most bytes that a run may have in its folder, so that it cannot fill the disk for other
/// runs.
pub const FILE_LIMIT: u64 = 512 << 20;
/// Of a long standard error, this many bytes are kept from the end, and at least as many from the
/// start.
const ERRORS_KEPT: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The most bytes on standard output, and on standard error.
    pub output: u64,
    /// A program that is out of time, and has printed more than this, is taken for a slow flood.
    pub plausible_output: u64,
    /// The most bytes in the scratch folder.
    pub files: u64,
    /// How many bytes to keep from the start of standard error, in addition to [`ERRORS_KEPT`].
    pub extra_stderr_kept: usize,
    /// Whether memory is limited, which it always is in a sandbox. It is not limited for every
    /// program, because one that was built with a sanitizer cannot start under the limit.
    pub limits_memory: bool,
}

impl Limits {
    /// The limits for a tool that the judge calls, such as a compiler.
    pub const FOR_A_TOOL: Self = Self {
        time: Duration::from_secs(120),
        output: 8 << 20,
        plausible_output: u64::MAX,
        files: FILE_LIMIT,
        extra_stderr_kept: 0,
        limits_memory: false,
    };

    /// Longer limits are cut to this one, since adding them to the clock could overflow.
    pub const LONGEST_TIME: Duration = Duration::from_secs(365 * 86_400);
}

pub struct RunningProgram {
    child: Child,
    group: Rc<ProcessGroup>,
    limits: Limits,
    /// This channel closes when both streams have ended.
    chunks: Receiver<(Stream, Vec<u8>)>,
    /// How much the program has written to each [`Stream`].
    bytes_written: [u64; 2],
    errors: Vec<u8>,
    folder: PathBuf,
    if_locked: IfLocked,
    started_at: Instant,
    next_measurement: Instant,
    phase: Phase,
    /// Why the run ends. If there are several reasons, the first one counts.
    ending: Option<Ending>,
}

#[derive(Clone, Copy)]
enum Phase {
    /// At the deadline, the program will be asked to end.
    Running {
        deadline: Instant,
    },
    /// At the deadline, the program will be killed.
    Ending {
        deadline: Instant,
    },
    Exited {
        at: Instant,
    },
}

impl RunningProgram {
    pub(super) fn new(
        mut child: Child,
        group: Rc<ProcessGroup>,
        limits: Limits,
        folder: PathBuf,
        if_locked: IfLocked,
        readers: &mut ReaderPool,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(2);
        let (output, errors, now) = (child.stdout.take(), child.stderr.take(), Instant::now());
        let running = Self {
            child,
            group,
            limits,
            chunks,
            bytes_written: [0; 2],
            errors: Vec::new(),
            folder,
            if_locked,
            started_at: now,
            next_measurement: now + 2 * POLL_INTERVAL,
            phase: Phase::Running { deadline: now + limits.time },
            ending: None,
        };
        if let (Some(output), Some(errors)) = (output, errors) {
            let chunks = sender.clone();
            readers.submit(ReadRequest {
                pipe: Box::new(output),
                stream: Stream::Output,
                chunks,
            })?;
            readers.submit(ReadRequest {
                pipe: Box::new(errors),
                stream: Stream::Errors,
                chunks: sender,
            })?;
        }
        Ok(running)
    }

    /// The next chunk of standard output. The chunk is empty if there is no new output yet. Gives
    /// `None` once the program has ended and all of its output has been read.
    pub fn next_chunk(&mut self) -> io::Result<Option<Vec<u8>>> {
        let received = self.chunks.recv_timeout(POLL_INTERVAL);
        self.supervise()?;
        match received {
            Ok((stream, bytes)) => self.handle_chunk(stream, bytes),
            // A child that has left the group can hold the streams open for ever.
            Err(RecvTimeoutError::Timeout) if self.exited_longer_ago_than(GRACE_PERIOD) => Ok(None),
            Err(RecvTimeoutError::Timeout) => Ok(Some(Vec::new())),
            Err(RecvTimeoutError::Disconnected) => {
                // Most programs exit just after their streams close, so the first pause is short.
                let mut pause = Duration::from_micros(10);
                while !self.has_exited() {
                    thread::sleep(pause);
                    pause = POLL_INTERVAL.min(2 * pause);
                    self.supervise()?;
                }
                Ok(None)
            }
        }
    }

    /// Waits for the program to end, and discards the output that has not been read.
    pub fn finish(&mut self) -> io::Result<Outcome> {
        while self.next_chunk()?.is_some() {}
        let ending = self.ending.unwrap_or(Ending::OutputComplete);
        // A write past the limit may be what the program has failed on.
        let file_limit = Ending::FileLimit(self.limits.files);
        let is_full = ending.is_failure() && self.passed_file_limit() == Some(file_limit);
        let ending = if is_full { file_limit } else { ending };
        Ok(Outcome { ending, errors: std::mem::take(&mut self.errors) })
    }

    /// What the program has written to standard error so far. If that is long, the middle is left
    /// out.
    pub fn errors(&self) -> &[u8] {
        &self.errors
    }

    /// Kills the program, for the reason that `ending` gives.
    pub fn stop(&mut self, ending: Ending) -> io::Result<()> {
        self.ending.get_or_insert(ending);
        self.group.kill(&mut self.child)
    }

    /// Counts a chunk against the output limit, and stores it if it is from standard error. Gives
    /// the same result as [`next_chunk`](Self::next_chunk).
    fn handle_chunk(&mut self, stream: Stream, mut bytes: Vec<u8>) -> io::Result<Option<Vec<u8>>> {
        self.bytes_written[stream as usize] += bytes.len() as u64;
        if self.bytes_written[stream as usize] >= self.limits.output {
            // Too much output is the reason for the end, even if the program has exited since.
            self.ending.take_if(|ending| ending.shell_status().is_some());
            self.stop(Ending::OutputLimit(self.limits.output))?;
        }
        if stream == Stream::Errors {
            self.errors.append(&mut bytes);
            let start = self.limits.extra_stderr_kept + ERRORS_KEPT;
            if self.errors.len() > start + ERRORS_KEPT {
                self.errors.drain(start..self.errors.len() - ERRORS_KEPT);
            }
        }
        Ok(Some(bytes).filter(|_| !self.exited_longer_ago_than(10 * GRACE_PERIOD)))
    }

    fn has_exited(&self) -> bool {
        matches!(self.phase, Phase::Exited { .. })
    }

    fn exited_longer_ago_than(&self, time: Duration) -> bool {
        matches!(self.phase, Phase::Exited { at } if at.elapsed() > time)
    }

    /// Sees whether the program has exited or passed a limit, and acts on that.
    fn supervise(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.has_exited()
            && let Some(status) = self.child.try_wait()?
        {
            self.phase = Phase::Exited { at: now };
            // This kills any children that the program has left running.
            return self.stop(status.into());
        }
        match self.phase {
            Phase::Exited { .. } => Ok(()),
            Phase::Running { deadline } if now >= deadline => {
                let Limits { time, plausible_output, .. } = self.limits;
                let floods = self.bytes_written.iter().any(|&bytes| bytes > plausible_output);
                self.ending.get_or_insert(match floods {
                    true => Ending::OutputLimit(plausible_output),
                    false => Ending::OutOfTime(time),
                });
                self.phase = Phase::Ending { deadline: now + GRACE_PERIOD };
                self.group.interrupt(&mut self.child)
            }
            Phase::Ending { deadline } if now >= deadline => self.group.kill(&mut self.child),
            _ if now >= self.next_measurement => self.measure(),
            _ => Ok(()),
        }
    }

    fn measure(&mut self) -> io::Result<()> {
        load::measure();
        let ending = self.passed_file_limit();
        self.next_measurement = Instant::now() + MEASURE_INTERVAL.min(self.started_at.elapsed());
        match ending {
            Some(ending) => self.stop(ending),
            None => self.group.track(&self.child),
        }
    }

    fn passed_file_limit(&self) -> Option<Ending> {
        match tree::reaches_size(&self.folder, self.if_locked, self.limits.files) {
            Ok(is_reached) => is_reached.then_some(Ending::FileLimit(self.limits.files)),
            Err(_) => Some(Ending::UnmeasurableFiles),
        }
    }
}

impl Drop for RunningProgram {
    fn drop(&mut self) {
        if !self.has_exited() {
            let _ = self.group.kill(&mut self.child);
            let _ = self.child.wait();
        }
    }
}
