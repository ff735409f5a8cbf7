//! The program that is run: a student's, or the user's own.

use std::env;
use std::path::{self, Path, PathBuf};

use crate::console::{Output, Result, Stop};
use crate::disk::paths::folder_of;
use crate::disk::tree;
use crate::judge::process::{FILES_FOLDER, ScratchDir, Workspace, command};
use crate::judge::program::{self, Probe, Program, Search, SubmissionError, SubmissionResult};

#[derive(Clone)]
pub enum Subject {
    /// The user's own executable, which runs where it lies.
    OwnExecutable(PathBuf),
    /// The user's own source. If it is one file of Python or JavaScript, it runs where it lies, at
    /// `original`, so that it finds the modules and the files beside it.
    OwnSource { program: Program, original: Option<PathBuf> },
    /// Each run gets a copy of a student's program.
    Submission(Program),
}

impl Subject {
    /// The absolute path of a program of the user's own. A command wins over a folder of the same
    /// name, since that folder may well hold its cases.
    pub fn locate(name: &Path) -> Result<PathBuf> {
        let folder = || path::absolute(name).ok().filter(|path| path.is_dir());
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
            return Ok(Ok(Self::OwnExecutable(path.into())));
        } else if !program::may_build(path) {
            return Err(Stop::at(name.display(), ADVICE));
        }
        let search = Search { game: None, probe, left_out: &[], is_users_own: true };
        let program = match program::prepare(path, &search, workspace) {
            Ok(choice) if choice.equally_likely.is_empty() => choice.program,
            Ok(choice) => return Ok(Err(choice.ambiguity())),
            Err(error) => return Ok(Err(error)),
        };
        if path.is_dir() {
            let main_file = program.main_file.display();
            out.note(format_args!("{}: started from {main_file}", name.display()))?;
        }
        // An interpreter reports the paths of a program's other files without any links.
        let original = folder_of(path).canonicalize()?.join(&program.main_file);
        let is_script = path.is_file() && program::is_source(path) && program.is_interpreted();
        let original = is_script.then_some(original);
        Ok(Ok(Self::OwnSource { program, original }))
    }

    /// The file that is run where it lies, if any is.
    pub fn file_in_place(&self) -> Option<&Path> {
        match self {
            Self::OwnExecutable(path) | Self::OwnSource { original: Some(path), .. } => Some(path),
            _ => None,
        }
    }

    pub fn is_script_in_place(&self) -> bool {
        matches!(self, Self::OwnSource { original: Some(_), .. })
    }

    /// What the judge has built or copied, if anything.
    pub(super) fn program(&self) -> Option<&Program> {
        match self {
            Self::OwnExecutable(_) => None,
            Self::OwnSource { program, .. } | Self::Submission(program) => Some(program),
        }
    }

    /// The same kind of subject, with another build of its program.
    pub(super) fn rebuilt(&self, program: Program) -> Self {
        match self {
            Self::Submission(_) => Self::Submission(program),
            _ => Self::OwnSource { program, original: None },
        }
    }

    /// The paths by which the program knows itself in `scratch`, each with the text that stands for
    /// it in any checkout. An executable becomes its bare name, and a script becomes `./NAME`.
    pub(super) fn own_paths(&self, scratch: &ScratchDir) -> Vec<(PathBuf, PathBuf)> {
        let bare_name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
        match self {
            Self::OwnExecutable(path) => {
                [(path.clone(), bare_name(path))].into_iter().chain(project_folder(path)).collect()
            }
            Self::OwnSource { original: Some(path), .. } => {
                // A case may have been recorded from a copy of the script.
                let (files, name) = (scratch.folder().join(FILES_FOLDER), bare_name(path));
                let paths = [path.clone(), files.join(&name), files.join(".").join(&name)];
                let paths = paths.map(|path| (path, Path::new(".").join(&name)));
                paths.into_iter().chain(project_folder(path)).collect()
            }
            Self::OwnSource { program, .. } | Self::Submission(program) => {
                let path = PathBuf::from(program.command(scratch, scratch.folder()).get_program());
                let name = match program.is_from_source {
                    true => bare_name(&program.main_file.with_extension("")),
                    false => bare_name(&program.main_file),
                };
                Vec::from_iter(path.starts_with(scratch.folder()).then_some((path, name)))
            }
        }
    }
}

/// The folder of `program` becomes `.`, unless it is one of the system's folders of commands.
fn project_folder(program: &Path) -> Option<(PathBuf, PathBuf)> {
    let folder = program.parent().filter(|folder| folder.parent().is_some())?;
    let is_on_path = env::split_paths(&env::var_os("PATH")?).any(|listed| listed == folder);
    (!is_on_path).then(|| (folder.into(), ".".into()))
}

/// Turns a failure to build into an error that ends the command. This is for a command that can do
/// nothing without the program.
pub fn required<T>(name: &Path, built: SubmissionResult<T>) -> Result<T> {
    built.map_err(|failure| match failure {
        SubmissionError::Unbuilt(cause) => Stop::at(name.display(), cause),
        SubmissionError::Failed(error) => error.into(),
    })
}
