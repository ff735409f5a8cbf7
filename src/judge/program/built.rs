//! A program that is ready to run, and the fresh copy that each run gets.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use crate::disk::tree;
use crate::judge::process::{FILES_FOLDER, HOME_FOLDER, SCRATCH, ScratchDir};
use crate::judge::text::bytes;

const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// These make numbers and dates print in one way, whatever the language of the grader's machine.
pub const FIXED_VARIABLES: [(&str, &str); 7] = [
    ("LC_ALL", "C.UTF-8"),
    ("LANG", "C.UTF-8"),
    ("LANGUAGE", "C"),
    ("TZ", "UTC0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    // Without this, a program that names a culture, such as "en-US", throws an exception.
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
    // Without this, .NET maps a file of 2 TiB, which is beyond the sandbox's limit on files.
    ("DOTNET_EnableWriteXorExecute", "0"),
];

/// These name the folder for temporary files, which is the run's home.
const TEMPORARY_VARIABLES: [&str; 3] = ["TMPDIR", "TEMP", "TMP"];

/// These are removed, since they could change a program's locale.
const REMOVED_VARIABLES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];

/// How a program is run. Relative paths start from the folder with the student's files.
#[derive(Clone, Default)]
pub struct Invocation {
    /// An interpreter and its flags. It is empty if `file` is executable.
    pub interpreter: Vec<OsString>,
    pub file: PathBuf,
    pub arguments: Vec<OsString>,
    /// The folder with what the compiler made for the program.
    pub output_folder: Option<PathBuf>,
    /// The name of an environment variable, and the folders that it lists.
    pub search_path: Option<(&'static str, Vec<PathBuf>)>,
}

impl Invocation {
    /// The invocation of an executable that will be built in `folder`.
    pub fn executable(folder: PathBuf) -> Self {
        let file = folder.join(format!("program{}", env::consts::EXE_SUFFIX));
        Self { file, output_folder: Some(folder), ..Self::default() }
    }
}

/// A program that has been built. Its paths are relative to the folder with the student's files.
#[derive(Clone)]
pub struct Program {
    /// The scratch folder in which it was built.
    pub(super) build_scratch: Arc<ScratchDir>,
    /// The submission's files, and those that the compiler made. Each run gets a copy of both.
    pub(super) files: Vec<PathBuf>,
    pub(super) built_files: Vec<PathBuf>,
    /// The source, script or executable that the program starts from.
    pub main_file: PathBuf,
    /// The helper that its build was told to prefer, which a rebuild must prefer too.
    pub(super) preferred_helper: Option<PathBuf>,
    /// The helpers that the program uses where the submission also has an alternative.
    pub(super) chosen_helpers: BTreeSet<PathBuf>,
    /// The working directory of a run.
    pub(super) start_folder: PathBuf,
    pub(super) invocation: Invocation,
    pub is_from_source: bool,
}

impl Program {
    /// A name that tells this program from the submission's others, such as `main.c with coin.c`.
    pub fn name(&self) -> String {
        let mut name = self.main_file.display().to_string();
        for (index, helper) in self.chosen_helpers.iter().enumerate() {
            name += &format!(" {} {}", if index == 0 { "with" } else { "and" }, helper.display());
        }
        name
    }

    /// The submission's files that each run gets.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The same program, but its runs get only those of the submission's files that `keeps` accepts.
    /// `keeps` is given a path at which the file can be read.
    pub fn with_only(mut self, keeps: impl Fn(&Path) -> bool) -> Self {
        let folder = self.build_folder();
        self.files.retain(|file| *file == self.main_file || keeps(&folder.join(file)));
        self
    }

    /// Whether an interpreter runs the program straight from its source.
    pub fn is_interpreted(&self) -> bool {
        self.is_from_source && self.built_files.is_empty()
    }

    /// The same program, but its interpreter is given `original` and not the copy.
    pub fn running(&self, original: &Path) -> Self {
        let invocation = Invocation { file: original.into(), ..self.invocation.clone() };
        Self { invocation, ..self.clone() }
    }

    /// Copies the program's files into an empty scratch folder. Gives the folder that it starts in.
    pub fn install(&self, scratch: &mut ScratchDir) -> io::Result<PathBuf> {
        let files = scratch.make_folder(scratch.folder().join(FILES_FOLDER))?;
        for list in [&self.files, &self.built_files] {
            tree::copy(&self.build_folder(), list, &files)?;
        }
        self.make_start_folder(scratch)
    }

    /// Gives the folder in `scratch` that the program starts in, and makes it if it is missing.
    pub fn make_start_folder(&self, scratch: &ScratchDir) -> io::Result<PathBuf> {
        let start = scratch.folder().join(FILES_FOLDER).join(&self.start_folder);
        fs::create_dir_all(&start).map_err(tree::with_path(&start)).map(|()| start)
    }

    /// The folder with the copy of the submission from which the program was built.
    pub(super) fn build_folder(&self) -> PathBuf {
        self.build_scratch.folder().join(FILES_FOLDER)
    }

    /// The command that runs the program with `folder` as its working directory. The program must
    /// have been installed in `scratch`.
    pub fn command(&self, scratch: &ScratchDir, folder: &Path) -> Command {
        let Invocation { interpreter, file, arguments, search_path, .. } = &self.invocation;
        let files = scratch.folder().join(FILES_FOLDER);
        let file = files.join(file);
        let mut command = Command::new(interpreter.first().map_or(file.as_os_str(), |word| word));
        if let [_, flags @ ..] = &interpreter[..] {
            // The path of a copy is made relative, because a script may print it and must not vary by run.
            command
                .args(flags)
                .arg(Path::new(".").join(file.strip_prefix(folder).unwrap_or(&file)));
        }
        command.args(arguments).current_dir(folder).envs(FIXED_VARIABLES).env("TERM", "xterm");
        command.envs(TEMPORARY_VARIABLES.map(|name| (name, scratch.folder().join(HOME_FOLDER))));
        if let Some((name, folders)) = search_path {
            // A folder is left out if its path contains the list's separator.
            let folders = folders.iter().flat_map(|folder| env::join_paths([files.join(folder)]));
            command.env(name, Vec::from_iter(folders).join(LIST_SEPARATOR.as_ref()));
        }
        for name in REMOVED_VARIABLES {
            command.env_remove(name);
        }
        command
    }
}

/// A message from a build or a run, with its paths made relative to the submission. The scratch
/// folder means nothing to a student.
pub fn with_short_paths(message: Vec<u8>) -> Vec<u8> {
    let scratch = format!("{SCRATCH}{MAIN_SEPARATOR}");
    let files = format!("{scratch}{FILES_FOLDER}{MAIN_SEPARATOR}");
    [files, scratch].iter().fold(message, |text, start| bytes::replace(text, start.as_bytes(), b""))
}
