//! What one job needs to run programs one after another: scratch folders, a process group, and
//! the means to isolate them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeReader};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::{env, mem};

use super::ending::{Ending, Outcome};
use super::group::{self, ProcessGroup};
use super::isolation::{self, Isolation};
use super::pipes::ReaderPool;
use super::running::{Limits, RunningProgram};
use super::scratch::ScratchDir;
use crate::chance::fresh_seed;
use crate::disk::tree::{self, IfLocked};

/// The name of all that the judge keeps in a workspace's folder starts with this.
const OWN_PREFIX: &str = "judge-";

/// What a program gets on standard input.
pub enum StdinSource<'a> {
    /// These bytes, which are put in a file for the run.
    Bytes(&'a [u8]),
    File(&'a Path),
    Pipe(PipeReader),
}

/// Is given a program's standard output and standard error so far, many times a second and whether
/// they have grown or not. It says whether the program has printed all that is wanted.
pub type Watcher<'a> = &'a mut dyn FnMut(&[u8], &[u8]) -> io::Result<bool>;

/// When this is dropped, its programs are killed and its folder is removed.
pub struct Workspace {
    folder: PathBuf,
    scratch_dirs_made: u64,
    isolation: Isolation,
    /// The `PATH` of a clean environment. It is made at the first run that needs it.
    clean_path: Option<OsString>,
    /// The group is made at the first run, so that an error in making it is reported for that run.
    group: Option<Rc<ProcessGroup>>,
    readers: ReaderPool,
}

impl Workspace {
    pub fn new(isolation: Isolation) -> Self {
        // A program that asks for its folder is told the canonical path, except on Windows.
        let temporary = env::temp_dir();
        let temporary =
            if cfg!(windows) { path::absolute(&temporary) } else { temporary.canonicalize() }
                .unwrap_or(temporary);
        let folder = temporary.join(format!("judge-{:016x}", fresh_seed()));
        Self {
            folder,
            scratch_dirs_made: 0,
            isolation,
            clean_path: None,
            group: None,
            readers: ReaderPool::default(),
        }
    }

    pub fn isolation(&self) -> &Isolation {
        &self.isolation
    }

    /// Does `work` with no isolation. This is for the user's own tools, such as a checker.
    pub fn without_isolation<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let isolation = mem::replace(&mut self.isolation, Isolation::None);
        let result = work(self);
        self.isolation = isolation;
        result
    }

    pub fn scratch_dir(&mut self) -> io::Result<ScratchDir> {
        // The group's watchdog removes the folder after Ctrl-C, so it must start before the folder
        // exists.
        self.group()?;
        self.scratch_dirs_made += 1;
        let path = self.folder.join(format!("{OWN_PREFIX}{}", self.scratch_dirs_made));
        let create = || ScratchDir::create(path.clone());
        // This fails if the workspace's folder is not there yet, or if a program has removed or
        // locked it.
        create().or_else(|_| {
            tree::permit(&self.folder, 0o700)
                .or_else(|_| group::create_private_folder(&self.folder))
                .and_then(|()| create())
                .map_err(tree::with_path(&self.folder))
        })
    }

    /// Removes all that programs have written beside the scratch folders, where a later run would
    /// find it. Gives the name of one such file.
    pub fn remove_strays(&self) -> Option<OsString> {
        let is_own = |name: &OsString| name.to_string_lossy().starts_with(OWN_PREFIX);
        let names = fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.file_name());
        let strays: Vec<OsString> = names.filter(|name| !is_own(name)).collect();
        strays.iter().for_each(|name| drop(tree::remove(&self.folder.join(name))));
        strays.into_iter().min()
    }

    /// Runs `command` to its end. Gives its standard output and its outcome, both with stable paths.
    pub fn run(
        &mut self,
        scratch: &ScratchDir,
        command: Command,
        stdin: StdinSource,
        limits: Limits,
    ) -> io::Result<(Vec<u8>, Outcome)> {
        self.run_watched(scratch, command, stdin, limits, &mut |_, _| Ok(false))
    }

    /// Like [`run`](Self::run), but stops the program once the `watcher` has seen enough.
    pub fn run_watched(
        &mut self,
        scratch: &ScratchDir,
        command: Command,
        stdin: StdinSource,
        limits: Limits,
        watcher: Watcher,
    ) -> io::Result<(Vec<u8>, Outcome)> {
        let (mut running, mut output) = (self.start(scratch, command, stdin, limits)?, Vec::new());
        while let Some(chunk) = running.next_chunk()? {
            output.extend(chunk);
            if watcher(&output, running.errors())? {
                running.stop(Ending::OutputComplete)?;
            }
        }
        let Outcome { ending, errors } = running.finish()?;
        let errors = scratch.with_stable_paths(errors);
        Ok((scratch.with_stable_paths(output), Outcome { ending, errors }))
    }

    fn start(
        &mut self,
        scratch: &ScratchDir,
        mut command: Command,
        stdin: StdinSource,
        limits: Limits,
    ) -> io::Result<RunningProgram> {
        let (group, input) = (self.group()?, scratch.input_file());
        if let StdinSource::Bytes(bytes) = stdin {
            fs::write(&input, bytes).map_err(tree::with_path(&input))?;
        }
        let open_stdin = || match &stdin {
            StdinSource::Bytes(_) => File::open(&input).map(Stdio::from),
            StdinSource::File(path) => File::open(path).map(Stdio::from),
            StdinSource::Pipe(pipe) => pipe.try_clone().map(Stdio::from),
        };
        let program = PathBuf::from(command.get_program());
        // The watchdog finds a daemon by this variable. `millionaire` also reads it, and keeps its
        // ranking in the scratch folder.
        command.env("JUDGE_SCRATCH", scratch.folder());
        // Otherwise Python goes through a set of strings in another order in each run.
        command.env("PYTHONHASHSEED", "0");
        let mut command = self.confine(command, scratch, limits)?;
        let child = tree::while_no_executable_is_copied(|| group.start(&mut command, open_stdin));
        let child = child.map_err(tree::with_path(&program))?;
        let if_locked = match self.isolation {
            Isolation::Sandbox(_) => IfLocked::Fail,
            _ => IfLocked::Unlock,
        };
        let folder = scratch.root().into();
        RunningProgram::new(child, group, limits, folder, if_locked, &mut self.readers)
    }

    /// The command that runs `command` in isolation, and within the limit on memory.
    fn confine(
        &mut self,
        mut command: Command,
        scratch: &ScratchDir,
        limits: Limits,
    ) -> io::Result<Command> {
        match &self.isolation {
            Isolation::None => {}
            Isolation::CleanEnvironment { hidden_commands } => {
                let path = match self.clean_path.take() {
                    Some(path) => path,
                    None => {
                        let links = self.folder.join(format!("{OWN_PREFIX}path"));
                        isolation::path_without(hidden_commands, &links)?
                    }
                };
                isolation::clean_environment(&mut command, self.clean_path.insert(path));
            }
            Isolation::Sandbox(sandbox) => return sandbox.wrap(&command, scratch),
        }
        Ok(if limits.limits_memory { group::with_memory_limit(command) } else { command })
    }

    fn group(&mut self) -> io::Result<Rc<ProcessGroup>> {
        let group = match self.group.take() {
            Some(group) => group,
            None => {
                Rc::new(tree::while_no_executable_is_copied(|| ProcessGroup::new(&self.folder))?)
            }
        };
        Ok(self.group.insert(group).clone())
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = tree::remove(&self.folder);
    }
}
