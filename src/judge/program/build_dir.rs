//! A scratch copy of a submission, in which compilers are run.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::built::{FIXED_VARIABLES, Invocation, Program, with_short_paths};
use super::cache::Cache;
use super::compiler_output::CompilerOutput;
use super::error::{BuildError, BuildResult, SubmissionError};
use super::names::{has_ending, is_test_or_setup, nearness, start_folder};
use crate::disk::listing::{Filter, Listing};
use crate::disk::tree;
use crate::judge::process::{
    Ending, FILES_FOLDER, Limits, Outcome, ScratchDir, StdinSource, TimeOutRetry, Workspace,
    command,
};

/// Tools run in the folder `copy`, and every relative path starts from that folder.
pub struct BuildDir<'a> {
    pub workspace: &'a mut Workspace,
    pub scratch: Arc<ScratchDir>,
    pub copy: PathBuf,
    /// The submission's files, as paths relative to `copy`.
    pub files: Vec<PathBuf>,
    pub cache: Cache,
    /// If several helpers supply the same thing, the current build must use this one.
    pub preferred_helper: Option<PathBuf>,
    /// The helpers that the current build did not use, because another supplies the same thing.
    pub duplicates: BTreeSet<PathBuf>,
    /// Whether to build for speed. A first build does not, since optimising takes time and changes
    /// what a careless program does.
    pub optimises: bool,
    folders_made: usize,
    retry: TimeOutRetry,
}

impl<'a> BuildDir<'a> {
    /// Copies the `files` of `folder` into a new scratch folder.
    pub fn new(
        workspace: &'a mut Workspace,
        folder: &Path,
        files: Vec<PathBuf>,
    ) -> io::Result<Self> {
        let scratch = Arc::new(workspace.scratch_dir()?);
        let copy = scratch.make_subfolder(FILES_FOLDER)?;
        tree::copy(folder, &files, &copy)?;
        // The teacher may have made the originals read-only, but a build may need to write the
        // copies.
        files.iter().try_for_each(|file| tree::permit(&copy.join(file), 0o600))?;
        Ok(Self {
            workspace,
            scratch,
            copy,
            files,
            cache: Cache::default(),
            preferred_helper: None,
            duplicates: BTreeSet::new(),
            optimises: false,
            folders_made: 0,
            retry: TimeOutRetry::default(),
        })
    }

    /// Lists the files that are now under `folder`. A link is not followed if it leads out of the
    /// scratch folder.
    pub fn list(&self, folder: &Path, is_left_out: fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
        let boundary = Some(self.scratch.folder());
        let filter = Filter { boundary, ..Filter::skipping(is_left_out) };
        Ok(Listing::of(&self.copy.join(folder), filter)?.files)
    }

    /// The files with these endings, other than `main_file`. The likeliest come first, because a
    /// build uses the earlier of two files that supply the same thing.
    pub fn helpers(&self, main_file: &Path, endings: &[&str]) -> Vec<PathBuf> {
        let others =
            self.files.iter().filter(|&file| file != main_file && has_ending(file, endings));
        let mut others: Vec<PathBuf> = others.cloned().collect();
        others.sort_by_cached_key(|file| {
            // A copy of a file usually has a longer name than the original.
            (self.search_order(file, main_file), file.file_name().map(OsStr::len))
        });
        others
    }

    /// One `flag` for each folder of the copy that has files, such as `-I./lib`. The folders are in
    /// the order in which the compiler should search them for `source`.
    pub fn search_flags(&self, flag: &str, source: &Path) -> Vec<OsString> {
        let mut files: Vec<&PathBuf> = self.files.iter().collect();
        files.sort_by_cached_key(|file| self.search_order(file, source));
        let mut seen = HashSet::new();
        let folders = files.iter().filter_map(|file| file.parent()).filter(|&f| seen.insert(f));
        folders.map(|folder| joined(flag, path_argument(folder))).collect()
    }

    /// A sort key that puts the preferred helper first, tests last, and the other files in order of
    /// their nearness to `source`.
    fn search_order(&self, file: &Path, source: &Path) -> impl Ord + use<> {
        let is_preferred = self.preferred_helper.as_deref() == Some(file);
        (!is_preferred, is_test_or_setup(file), Reverse(nearness(file, source)))
    }

    /// Adds a file to `duplicates` if a folder that is searched earlier has a file of the same
    /// name. This is for files that the compiler finds by name, such as headers and units.
    pub fn report_duplicate_names(&mut self, main_file: &Path, endings: &[&str]) {
        let (mut files, mut seen) = (self.helpers(main_file, endings), HashSet::new());
        files.retain(|file| !seen.insert(file.file_name().map(OsStr::to_owned)));
        self.duplicates.extend(files);
    }

    /// Makes an empty folder beside the copy, for a compiler's output.
    pub fn new_folder(&mut self) -> io::Result<PathBuf> {
        self.folders_made += 1;
        let folder = Path::new("..").join(format!("made-{}", self.folders_made));
        fs::create_dir(self.copy.join(&folder)).map_err(tree::with_path(&self.copy))?;
        Ok(folder)
    }

    pub fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        fs::read(self.copy.join(file)).map_err(tree::with_path(file))
    }

    /// Writes a file, with any folders that it needs, and gives its path back.
    pub fn write(&self, file: PathBuf, contents: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path = self.copy.join(&file);
        tree::write_file(&path, contents.as_ref()).map(|()| file)
    }

    /// A command for the first of these tools that is installed.
    pub fn tool(&self, names: &[&str]) -> BuildResult<Command> {
        let path = names.iter().find_map(|name| command::on_path(name.as_ref()));
        let missing =
            || SubmissionError::unbuilt(format!("{} is not installed", names.join(" or ")));
        Ok(self.command(&path.ok_or_else(missing).map_err(BuildError::Fatal)?))
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.copy).envs(FIXED_VARIABLES).env("TMPDIR", self.scratch.folder());
        command
    }

    /// Runs a step of the build, and gives its standard output.
    pub fn run(&mut self, command: Command) -> BuildResult<String> {
        match self.capture(&command, None)? {
            (output, Outcome { ending: Ending::Status(0), .. }) => {
                Ok(String::from_utf8_lossy(&output).into())
            }
            (output, outcome) => Err(self.rejection(&command, output, outcome)),
        }
    }

    /// The error for a `command` that has failed.
    pub fn rejection(&self, command: &Command, output: Vec<u8>, outcome: Outcome) -> BuildError {
        if let Err(error) = self.scratch.check_disk() {
            return error.into();
        }
        let outcome = Outcome { errors: with_short_paths(outcome.errors), ..outcome };
        let text = [&outcome.errors[..], &with_short_paths(output)].join(&b'\n');
        let tool = Path::new(command.get_program()).file_stem().unwrap_or_default();
        BuildError::Rejected(CompilerOutput {
            tool: tool.to_string_lossy().into(),
            text: String::from_utf8_lossy(&text).into(),
            ending: outcome.to_string(),
        })
    }

    /// The first line that a tool prints when it is asked for its version.
    pub fn version_of(&mut self, tool: &str) -> Option<String> {
        const OTHER_FLAGS: [(&str, &str); 2] = [("fpc", "-iV"), ("javac", "-version")];
        let other_flag = OTHER_FLAGS.iter().find(|(name, _)| *name == tool);
        let mut command = self.tool(&[tool]).ok()?;
        command.arg(other_flag.map_or("--version", |(_, flag)| flag));
        let (output, outcome) = self.capture(&command, None).ok()?;
        // The compiler of Java 8 answers on standard error.
        let answer = if output.is_empty() { outcome.errors } else { output };
        let line = String::from_utf8_lossy(&answer).lines().next()?.to_owned();
        (outcome.ending == Ending::Status(0)).then_some(line)
    }

    /// Runs a command to its end, with the file `input` as its standard input if there is one.
    /// Gives its standard output and its outcome.
    pub fn capture(
        &mut self,
        command: &Command,
        input: Option<&Path>,
    ) -> io::Result<(Vec<u8>, Outcome)> {
        let attempt = || {
            let stdin = input.map_or(StdinSource::Bytes(b""), StdinSource::File);
            self.workspace.run(&self.scratch, command::copy_of(command), stdin, Limits::FOR_A_TOOL)
        };
        self.retry.run(attempt, |result| result.as_ref().is_ok_and(|(_, end)| end.is_time_out()))
    }

    /// The program that `invocation` runs, with the files as they are now.
    pub fn program(&self, main_file: &Path, invocation: Invocation) -> io::Result<Program> {
        let mut built_files = Vec::new();
        if let Some(folder) = &invocation.output_folder {
            built_files.extend(self.list(folder, |_| false)?.iter().map(|file| folder.join(file)));
        }
        let is_from_source =
            invocation.output_folder.is_some() || !invocation.interpreter.is_empty();
        let start_folder = if is_from_source {
            start_folder(main_file)
        } else {
            main_file.parent().unwrap_or(main_file)
        };
        let (build_scratch, start_folder) = (self.scratch.clone(), start_folder.into());
        Ok(Program {
            build_scratch,
            files: self.files.clone(),
            built_files,
            main_file: main_file.into(),
            preferred_helper: self.preferred_helper.clone(),
            chosen_helpers: BTreeSet::new(),
            start_folder,
            invocation,
            is_from_source,
        })
    }
}

/// A relative path in a form that no tool can take for a flag.
pub fn path_argument(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

pub fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    OsString::from_iter([flag.as_ref(), value.as_ref()])
}
