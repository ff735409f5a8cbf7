//! Doing tasks in parallel, and reporting their results in order. A job is a worker thread.
//!
//! Programs that run at the same time share the processors and the disk, so one can make another
//! fail. Such a failure does not count until it has happened again with the other jobs paused.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, mpsc};
use std::thread;
use std::time::Instant;

use super::isolation::Isolation;
use super::load;
use super::workspace::Workspace;
use crate::console::{Output, Result, Stop};

/// Each job holds this lock for reading while it works. To work alone, a job takes it for writing.
static MACHINE_LOCK: RwLock<()> = RwLock::new(());
/// How many jobs have not yet run out of tasks.
static ACTIVE_JOBS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This job's read lock on [`MACHINE_LOCK`]. The job has none while it works alone.
    static READ_GUARD: RefCell<Option<RwLockReadGuard<'static, ()>>> = const { RefCell::new(None) };
}

pub struct RunOptions {
    /// How many programs run at once.
    pub jobs: usize,
    pub isolation: Isolation,
}

/// Calls `work` for the tasks 0 to `count - 1`, several at a time. Calls `report` with each result,
/// in the order of the tasks. Meanwhile, a terminal shows how many tasks are done.
pub fn in_order<T: Send>(
    count: usize,
    run_options: &RunOptions,
    out: &mut Output,
    work: impl Fn(usize, &mut Workspace) -> T + Sync,
    mut report: impl FnMut(usize, T, &mut Output) -> Result<()>,
) -> Result<()> {
    let (next_task, work, working) = (&AtomicUsize::new(0), &work, &RwLock::new(()));
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let jobs = run_options.jobs.min(count);
        ACTIVE_JOBS.store(jobs, Relaxed);
        for number in 0..jobs {
            let sender = sender.clone();
            let worker = move || {
                let mut workspace = Workspace::new(run_options.isolation.clone());
                let is_working = working.read();
                renew_read_lock();
                while let task = next_task.fetch_add(1, Relaxed)
                    && task < count
                    && sender.send((task, work(task, &mut workspace))).is_ok()
                {}
                READ_GUARD.set(None);
                ACTIVE_JOBS.fetch_sub(1, Relaxed);
                // Another job may still run a program that was built in this job's workspace.
                drop(is_working);
                drop(working.write());
            };
            // Removing a folder takes some of the stack for each of its levels.
            let job = thread::Builder::new().stack_size(16 << 20);
            if let Err(error) = job.spawn_scoped(scope, worker) {
                // Only the first job is needed, since it can do the work of the others.
                if number == 0 {
                    return Err(Stop::at("cannot start a job", error));
                }
                ACTIVE_JOBS.fetch_sub(1, Relaxed);
            }
        }
        drop(sender);

        let (mut waiting, mut reported) = (BTreeMap::new(), 0);
        let mut progress = Progress::show(0, count);
        for (done, (task, result)) in (1..).zip(results) {
            drop(progress);
            waiting.insert(task, result);
            while let Some(result) = waiting.remove(&reported) {
                report(reported, result, out)?;
                reported += 1;
            }
            out.flush()?;
            progress = Progress::show(done, count);
        }
        Ok(())
    })
}

/// Calls `attempt`. If other jobs were at work and `needs_retry` is true of the result, pauses
/// those jobs and calls `attempt` once more.
///
/// A job pauses only when it enters this function, so no program is paused in the middle of a run.
/// Calls may be nested, and nothing is retried inside an attempt that is already alone.
pub fn retry_alone<T>(mut attempt: impl FnMut() -> T, needs_retry: impl Fn(&T) -> bool) -> T {
    if is_alone() {
        return attempt();
    }
    renew_read_lock();
    let first = attempt();
    if !needs_retry(&first) {
        return first;
    }
    // While this job waits for its turn, another job's retry may make this one unnecessary.
    alone(|| if needs_retry(&first) { attempt() } else { first })
}

/// Calls `work` while the other jobs are paused.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    if is_alone() {
        return work();
    }
    READ_GUARD.set(None);
    let write_guard = MACHINE_LOCK.write();
    let result = work();
    drop(write_guard);
    renew_read_lock();
    result
}

/// Releases this job's read lock and takes it again. That lets in any job that is waiting to work
/// alone.
fn renew_read_lock() {
    READ_GUARD.set(None);
    READ_GUARD.set(Some(MACHINE_LOCK.read().unwrap_or_else(PoisonError::into_inner)));
}

fn is_alone() -> bool {
    READ_GUARD.with_borrow(Option::is_none) || ACTIVE_JOBS.load(Relaxed) == 1
}

/// Applies [`retry_alone`] to the runs of one program that run out of time.
///
/// A program with an endless loop may run out of time in every run, and each retry would hold up
/// all the jobs. So once the program has run out of time alone, its later runs are retried only if
/// the machine was overloaded during them.
#[derive(Default)]
pub struct TimeOutRetry {
    has_timed_out_alone: AtomicBool,
}

impl TimeOutRetry {
    /// Each call of `run` must start from the same files.
    pub fn run<T>(&self, mut run: impl FnMut() -> T, is_time_out: impl Fn(&T) -> bool) -> T {
        let attempt = || {
            let (start, was_alone) = (Instant::now(), is_alone());
            let result = run();
            if was_alone && is_time_out(&result) {
                self.has_timed_out_alone.store(true, Relaxed);
            }
            (result, load::was_overloaded_since(start))
        };
        let needs_retry = |(result, was_overloaded): &(T, bool)| {
            is_time_out(result) && (*was_overloaded || !self.has_timed_out_alone.load(Relaxed))
        };
        retry_alone(attempt, needs_retry).0
    }
}

/// The progress line on the terminal. This value holds its length, and erases it when dropped.
struct Progress(usize);

impl Progress {
    fn show(done: usize, count: usize) -> Option<Self> {
        (count > 1 && io::stderr().is_terminal()).then(|| {
            let line = format!("{done} of {count} done");
            let _ = io::stderr().write_all(line.as_bytes());
            Self(line.len())
        })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.0)).as_bytes());
    }
}
