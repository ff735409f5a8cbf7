//! A program that is ready to run on cases.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use crate::console::{Output, Result, Stop};
use crate::disk::tree;
use crate::judge::process::{ScratchDir, TimeOutRetry, Workspace, command};
use crate::judge::program::{
    self, Probe, Program, Search, SubmissionError, SubmissionResult, rebuild,
};
use crate::judge::suite::Fixtures;

enum Kind {
    /// An executable that is not copied, and that runs with the user's environment.
    InPlace(PathBuf),
    Built(Box<Program>),
}

/// A program, and what its runs have shown so far.
pub struct TestedProgram {
    kind: Kind,
    retry: TimeOutRetry,
    has_no_status: OnceLock<bool>,
    /// Whether it has ended badly under `--rules`, and so may lose what is in its output buffer.
    pub(super) loses_output: AtomicBool,
}

impl From<Program> for TestedProgram {
    fn from(program: Program) -> Self {
        Self::new(Kind::Built(Box::new(program)))
    }
}

impl TestedProgram {
    fn new(kind: Kind) -> Self {
        let (retry, has_no_status, loses_output) = Default::default();
        Self { kind, retry, has_no_status, loses_output }
    }

    /// The absolute path of a program of the user's own. A command wins over a folder of the same
    /// name, since that folder may well hold its cases.
    pub fn locate(name: &Path) -> Result<PathBuf> {
        let folder = || std::path::absolute(name).ok().filter(|path| path.is_dir());
        command::locate(name).or_else(|stop| folder().ok_or(stop))
    }

    /// The user's own program at `path`, which is built if it has to be. The outer error means that
    /// it cannot be a program. The inner error means that it could not be built.
    pub fn own(
        name: &Path,
        path: &Path,
        probe: Probe,
        workspace: &mut Workspace,
        out: &mut Output,
    ) -> Result<SubmissionResult<Self>> {
        const ADVICE: &str = "not executable; compile it, or give it a #! line and chmod +x";
        let is_executable = path.is_file() && tree::is_executable(path);
        if is_executable && (command::starts_like_a_program(path) || !program::may_build(path)) {
            return Ok(Ok(Self::new(Kind::InPlace(path.into()))));
        } else if !program::may_build(path) {
            return Err(Stop::at(name.display(), ADVICE));
        }
        let program =
            match program::prepare(path, &Search { game: None, probe, left_out: &[] }, workspace) {
                Ok(choice) if choice.equally_likely.is_empty() => choice.program,
                Ok(choice) => return Ok(Err(choice.ambiguity())),
                Err(error) => return Ok(Err(error)),
            };
        if path.is_dir() {
            let main_file = program.main_file.display();
            out.note(format_args!("{}: started from {main_file}", name.display()))?;
        }
        Ok(Ok(program.into()))
    }

    /// Copies all that a run needs into the empty `scratch`, and gives the command for that run.
    pub fn command(&self, scratch: &ScratchDir, fixtures: &Fixtures) -> io::Result<Command> {
        let mut command = match &self.kind {
            Kind::InPlace(path) => {
                let mut command = Command::new(path);
                command.current_dir(fixtures.install(scratch.folder(), |_| false)?);
                command
            }
            Kind::Built(program) => {
                // A data file may have the same name as a file of the program. It must not be
                // copied over that file.
                let is_own_code = |file: &Path| {
                    (program::is_source(file) || file.file_name() == program.main_file.file_name())
                        && file.exists()
                };
                program
                    .command(scratch, &fixtures.install(&program.install(scratch)?, is_own_code)?)
            }
        };
        command.args(&fixtures.arguments);
        Ok(command)
    }

    /// Calls `run` with this program. If the run is out of time, the program gets a second try, for
    /// which it is built for speed. That try counts unless it is out of time too.
    pub fn with_second_try<T>(
        &self,
        workspace: &mut Workspace,
        run: impl Fn(&Self, &mut Workspace) -> io::Result<T>,
        is_time_out: fn(&T) -> bool,
    ) -> io::Result<T> {
        let is_late = |result: &io::Result<T>| result.as_ref().is_ok_and(is_time_out);
        let first = self.retry.run(|| run(self, workspace), is_late);
        let (Kind::Built(program), true) = (&self.kind, is_late(&first)) else { return first };
        let Some(fast) = rebuild::optimised(program, workspace)?.map(Self::from) else {
            return first;
        };
        let second = self.retry.run(|| run(&fast, workspace), is_late);
        if is_late(&second) { first } else { second }
    }

    /// Whether its `main` returns no value, so that it ends with any status.
    pub fn has_no_status(&self, workspace: &mut Workspace) -> io::Result<bool> {
        match (&self.kind, self.has_no_status.get()) {
            (Kind::InPlace(_), _) => Ok(false),
            (_, Some(&known)) => Ok(known),
            (Kind::Built(program), None) => {
                let found = rebuild::has_no_status(program, workspace)?;
                Ok(*self.has_no_status.get_or_init(|| found))
            }
        }
    }

    /// The path that starts the program in `scratch`, and the bare name that stands for that path
    /// in a case. Gives `None` if the program is run by an interpreter.
    pub fn own_path(&self, scratch: &ScratchDir) -> Option<(PathBuf, &OsStr)> {
        match &self.kind {
            Kind::InPlace(path) => Some((path.clone(), path.file_name()?)),
            Kind::Built(program) => {
                let path = PathBuf::from(program.command(scratch, scratch.folder()).get_program());
                let main_file = &program.main_file;
                let name = if program.is_from_source {
                    main_file.file_stem()
                } else {
                    main_file.file_name()
                };
                path.starts_with(scratch.folder()).then_some((path, name?))
            }
        }
    }

    pub fn is_in_place(&self) -> bool {
        matches!(self.kind, Kind::InPlace(_))
    }

    pub fn is_from_source(&self) -> bool {
        matches!(&self.kind, Kind::Built(program) if program.is_from_source)
    }
}

/// Turns a failure to build into an error that ends the command. This is for a command that can do
/// nothing without the program.
pub fn required<T>(name: &Path, tested: SubmissionResult<T>) -> Result<T> {
    tested.map_err(|failure| match failure {
        SubmissionError::Unbuilt(cause) => Stop::at(name.display(), cause),
        SubmissionError::Failed(error) => error.into(),
    })
}
