//! The folder of one run: setting it up, and reading what the run has left in it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::home::{self, HOME};
use super::permissions;
use super::snapshot::{Change, Snapshot};
use super::spec::RunSpec;
use super::subject::Subject;
use crate::disk::paths::relative_to;
use crate::disk::tree;
use crate::judge::process::{FILES_FOLDER, HOME_FOLDER, ScratchDir, Workspace};
use crate::judge::program;
use crate::judge::text::bytes;

pub struct RunFolder {
    pub scratch: ScratchDir,
    /// The folder that the program starts in.
    start: PathBuf,
    home: PathBuf,
    /// It is empty unless the run tracks its files.
    before: Snapshot,
}

impl RunFolder {
    /// Makes a new folder with all that the run needs, and the command that starts the run there.
    pub(super) fn set_up(
        subject: &Subject,
        spec: &RunSpec,
        workspace: &mut Workspace,
    ) -> io::Result<(Self, Command)> {
        let mut scratch = workspace.scratch_dir()?;
        // An executable starts in the scratch folder itself, so its home lies beside that.
        let home = match subject {
            Subject::OwnExecutable(_) => scratch.root().join(HOME_FOLDER),
            _ => scratch.folder().join(HOME_FOLDER),
        };
        let home = scratch.make_folder(home)?;
        let start = match (spec.continues, subject.program()) {
            (Some(earlier), Some(program)) => {
                tree::copy_all(earlier.root(), scratch.root());
                program.make_start_folder(&scratch)?
            }
            _ => install(subject, spec, &mut scratch, &home)?,
        };
        for (path, name) in subject.own_paths(&scratch) {
            // If the input or an argument has the path, the output may just repeat the user's text.
            let mut given = spec.arguments.iter().map(|word| word.as_encoded_bytes());
            let has_path = |text| bytes::contains_whole(text, path.as_os_str().as_encoded_bytes());
            if !has_path(spec.input) && !given.any(has_path) {
                scratch.add_alias(&path, name.as_os_str().as_encoded_bytes());
            }
        }
        let before = match spec.tracks_files {
            true => Snapshot::before_a_run(scratch.root())?,
            false => Snapshot::default(),
        };
        let mut folder = Self { scratch, start, home, before };
        let mut command = folder.command(subject, spec.copies_script);
        command.args(spec.arguments).envs(spec.variables.iter().copied());
        if spec.tracks_files {
            command = permissions::with_usual_umask(command, folder.scratch.root())?;
        }
        Ok((folder, command))
    }

    fn command(&mut self, subject: &Subject, copies_script: bool) -> Command {
        let mut command = match subject {
            Subject::OwnExecutable(path) => {
                let mut command = Command::new(path);
                self.scratch.unwanted_line = home::set_for_java(&mut command, &self.home);
                command
            }
            Subject::OwnSource { program, original: Some(original) } if !copies_script => {
                program.running(original).command(&self.scratch, &self.start)
            }
            Subject::OwnSource { program, .. } | Subject::Submission(program) => {
                program.command(&self.scratch, &self.start)
            }
        };
        // A cache of modules would count as a file that the program has written.
        command.current_dir(&self.start).env("PYTHONDONTWRITEBYTECODE", "1");
        home::set(&mut command, &self.home);
        if !matches!(subject, Subject::Submission(_)) {
            home::keep_installations(&mut command);
        }
        command
    }

    /// All that the run has changed, by its paths in the run.
    pub fn changes(&self) -> io::Result<BTreeMap<PathBuf, Vec<Change>>> {
        let changes = self.before.changes_in(self.scratch.root())?;
        Ok(changes.into_iter().map(|(path, changes)| (self.path_in_run(&path), changes)).collect())
    }

    /// The real path of the file that `path` leads to, if the run has written that file. The judge
    /// reads it outside the sandbox, so no link may lead out of the run's folder.
    pub fn written_file(&self, path: &Path) -> Option<PathBuf> {
        let place = home::real_path(path, &self.start, &self.home);
        let real = if cfg!(windows) { place } else { place.canonicalize().ok()? };
        (real.starts_with(self.scratch.root()) && self.before.is_written(&real)).then_some(real)
    }

    /// Whether a `text` with stable paths names a file in the run's home.
    pub fn is_home_named_in(&self, text: &[u8]) -> bool {
        let home = self.home.join("").into_os_string().into_encoded_bytes();
        bytes::contains(text, &self.scratch.with_stable_paths(home))
    }

    fn path_in_run(&self, real: &Path) -> PathBuf {
        match (real.strip_prefix(&self.home), relative_to(&self.start, real)) {
            (Ok(in_home), _) => Path::new(HOME).join(in_home),
            (_, path) if path.as_os_str().is_empty() => Path::new(".").join(path),
            (_, path) => home::from_start(path),
        }
    }
}

/// Copies the program and its data into the empty `scratch`, and gives the folder to start in.
fn install(
    subject: &Subject,
    spec: &RunSpec,
    scratch: &mut ScratchDir,
    home: &Path,
) -> io::Result<PathBuf> {
    let Some(program) = subject.program() else {
        return spec.data.install(scratch.folder(), home, |_| false);
    };
    // A data file may have the same name as a file of the program. It must not replace that file.
    let own_folder = program.install(scratch)?;
    let is_own_code = |file: &Path| {
        (program::is_source(file) || file.file_name() == program.main_file.file_name())
            && file.exists()
    };
    // A student may have handed in a sample of the data, and opens that beside the source.
    if matches!(subject, Subject::Submission(_)) {
        for (path, item) in spec.data.files() {
            let samples = program.files().iter().filter(|file| file.ends_with(path));
            let samples = samples.map(|file| scratch.folder().join(FILES_FOLDER).join(file));
            samples.filter(|file| !is_own_code(file)).try_for_each(|file| item.create(&file))?;
        }
    }
    spec.data.install(&own_folder, home, is_own_code)
}
