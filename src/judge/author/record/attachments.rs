//! The files and folders that the arguments of a recording name. The case keeps copies of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::live;
use crate::console::{Output, Result, Stop};
use crate::disk::paths::folder_of;
use crate::disk::{self, tree};
use crate::judge::grade::Trial;
use crate::judge::process::Workspace;
use crate::judge::suite::arguments::{
    from_bytes, is_relative, levels_above_start, possible_paths, simplified,
};
use crate::judge::suite::file_kind::is_plainly_data;
use crate::judge::suite::{Batch, Case, Survey, Transcript, UnsavedFiles, named_paths};

/// A folder is copied again for every run of its case, so it must be small.
const MOST_FILES_IN_A_FOLDER: usize = 1000;
const MOST_MIB_IN_A_FOLDER: u64 = 32;

/// The copies are held in memory until [`save`](Self::save), so Ctrl-C leaves nothing behind.
#[derive(Clone, Default)]
pub struct Attachments {
    /// The contents of each file, by its path from the case's folder.
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Each file or folder that an argument names. The key is the path of the copy, relative to the
    /// case's folder. The value is the path of the original.
    named: BTreeMap<PathBuf, PathBuf>,
    /// The paths in the arguments that name nothing yet, but lie in a folder that exists. The program
    /// may be meant to write there.
    new_paths: Vec<PathBuf>,
}

impl Attachments {
    /// Reads the files and folders that the `arguments` name. Changes each such argument so that it
    /// names the copy.
    ///
    /// A command that is not the user's own, such as `bash`, may be told to run one of these files.
    /// A case would then test an old copy for ever. So such a command gets copies only of plain
    /// data. Any other file must lie beside the cases, where it needs no copy.
    pub fn collect(
        case: &Case,
        is_own_program: bool,
        arguments: &mut [OsString],
        out: &mut Output,
    ) -> Result<Self> {
        let mut attachments = Self::default();
        for argument in arguments {
            let Some(original) = possible_paths(argument).find(|path| names_data(path)) else {
                let is_new =
                    |path: &PathBuf| !path.exists() && path.parent().is_some_and(Path::is_dir);
                attachments.new_paths.extend(possible_paths(argument).filter(is_new));
                continue;
            };
            let Some(files) = files_to_copy(&original, case, out)? else { continue };
            let mut sources = files.iter().map(|file| join_unless_empty(&original, file));
            let new_path = match sources.find(|file| !is_own_program && !is_plainly_data(file)) {
                Some(doubtful) => {
                    path_beside(case, &original).ok_or_else(|| refusal_of(&doubtful, case))?
                }
                None => attachments.add(&original, files)?,
            };
            let flag = &argument.as_encoded_bytes()[..argument.len() - original.as_os_str().len()];
            *argument = from_bytes(&[flag, new_path.as_os_str().as_encoded_bytes()].concat());
        }
        // The run may show that a copy is not needed, but a user who types should not do so in vain.
        if io::stdin().is_terminal() {
            attachments.check(case)?;
        }
        Ok(attachments)
    }

    /// Reads the `files` of `original`, and gives the path of its copy.
    fn add(&mut self, original: &Path, files: Vec<PathBuf>) -> Result<PathBuf> {
        let copy = path_of_copy(original);
        for file in files {
            let source = join_unless_empty(original, &file);
            let contents = fs::read(&source).map_err(tree::with_path(&source))?;
            let bytes = self.files.entry(simplified(&join_unless_empty(&copy, &file)));
            if *bytes.or_insert_with(|| contents.clone()) != contents {
                let cause = "another argument names a different file of that name; rename one";
                return Err(Stop::at(source.display(), cause));
            }
        }
        self.named.insert(simplified(&copy), original.into());
        Ok(copy)
    }

    pub fn unsaved(&self) -> UnsavedFiles {
        let folders = self.named.keys().filter(|&copy| !self.files.contains_key(copy));
        let below = self.new_paths.iter().filter(|path| !leaves_the_folder(path));
        let folders = folders.cloned().chain(below.map(|path| simplified(folder_of(path))));
        let folders = folders.filter(|folder| folder.file_name().is_some());
        UnsavedFiles { folders: folders.collect(), files: self.files.clone() }
    }

    /// Fails if the run has written to an absolute path in its arguments, which no case could check.
    pub fn check_nothing_escaped(&self) -> io::Result<()> {
        let Some(path) = self.new_paths.iter().find(|path| path.exists()) else { return Ok(()) };
        let cause = "the program wrote this outside its scratch folder; give it a relative path";
        Err(tree::with_path(path)(io::Error::other(cause)))
    }

    /// In `-o report.txt`, the file may exist only because the user has run the program before. So
    /// the files that the `live` run wrote are dropped, if the run does the same without them.
    pub fn drop_old_results(
        &mut self,
        trial: &Trial,
        input: &[u8],
        live: &Transcript,
        workspace: &mut Workspace,
    ) -> io::Result<()> {
        for file in live.files.keys() {
            let mut without = self.clone();
            if without.named.remove(file).and(without.files.remove(file)).is_some() {
                let mut fixtures = trial.fixtures.clone();
                fixtures.unsaved = without.unsaved();
                let run = live::repeat(&Trial { fixtures: &fixtures, ..*trial }, input, workspace)?;
                if run.transcript.has_result_of(live) {
                    *self = without;
                }
            }
        }
        Ok(())
    }

    /// Fails if the copies would change what another case expects, or what its program finds.
    fn check(&self, case: &Case) -> Result<()> {
        let differs = |copy: &Path, original: &Path| {
            let original = original.display();
            let cause =
                format_args!("it differs from {original}, so the case needs another folder");
            Stop::at(case.folder().join(copy).display(), cause)
        };
        let named_by_others = match self.named.is_empty() {
            true => BTreeSet::new(),
            false => named_paths(Survey::of(case.folder(), &[])?.cases)?,
        };
        for (copy, original) in &self.named {
            let place = case.folder().join(copy);
            let present =
                if place.is_dir() { tree::files(&place, tree::is_hidden)? } else { vec![] };
            if present.iter().any(|file| !self.files.contains_key(&copy.join(file))) {
                return Err(differs(copy, original));
            }
            for (file, bytes) in self.files.iter().filter(|(file, _)| file.starts_with(copy)) {
                let path = case.folder().join(file);
                let source = join_unless_empty(original, file.strip_prefix(copy).unwrap_or(file));
                let is_same = disk::if_found(disk::holds(&path, bytes));
                let refusal = match is_same.map_err(tree::with_path(&path))? {
                    Some(true) => continue,
                    Some(false) => return Err(differs(file, &source)),
                    None if case.would_be_part_of_a_case(&path) => {
                        "a copy would be taken for a case, or for a part of one; rename it"
                    }
                    None if simplified(&path)
                        .ancestors()
                        .any(|up| named_by_others.contains(up)) =>
                    {
                        "a copy would change another case that names it, so use another folder"
                    }
                    None => continue,
                };
                return Err(Stop::at(source.display(), refusal));
            }
        }
        Ok(())
    }

    /// Adds the copies to `batch`, and gives the paths of those that are new.
    pub fn save(&self, case: &Case, batch: &mut Batch) -> Result<Vec<PathBuf>> {
        self.check(case)?;
        let copies = self.named.keys().map(|copy| case.folder().join(copy));
        let new = copies.filter(|copy| !copy.exists()).collect();
        for folder in self.unsaved().folders {
            let place = case.folder().join(&folder);
            // Git does not keep an empty folder. No run gets this file, since it is hidden.
            if !place.exists() && !self.files.keys().any(|file| file.starts_with(&folder)) {
                batch.write(place.join(".gitkeep"), b"")?;
            }
        }
        for (file, bytes) in &self.files {
            batch.write(case.folder().join(file), bytes)?;
        }
        Ok(new)
    }
}

/// Whether the program at `path`, which a case names by `line`, is a file of the user's project. A
/// link is not, since that is how a virtual environment holds its interpreter.
pub fn is_of_the_project(line: &OsStr, path: &Path) -> bool {
    line.as_encoded_bytes().starts_with(b".") && !path.is_symlink()
}

/// The path of `original` from the case's folder, if it lies there.
fn path_beside(case: &Case, original: &Path) -> Option<PathBuf> {
    let (real, folder) = (original.canonicalize().ok()?, case.folder().canonicalize().ok()?);
    Some(real.strip_prefix(folder).ok()?.into())
}

fn refusal_of(doubtful: &Path, case: &Case) -> Stop {
    let cause = format!(
        "this may be the program, and a case would test an old copy of it for ever. If it is, make \
        it the PROGRAM, or record a wrapper script that runs it. If it is data, move it into {} and \
        give that path",
        case.folder().display()
    );
    Stop::at(doubtful.display(), cause)
}

/// The files of `original`, as paths from there. A single file has the empty path. Gives `None` if
/// no copy is made.
fn files_to_copy(original: &Path, case: &Case, out: &mut Output) -> Result<Option<Vec<PathBuf>>> {
    match original.is_dir().then(|| list_folder(original, case, out)) {
        None => Ok(Some(vec![PathBuf::new()])),
        Some(Ok(files)) => Ok(Some(files)),
        // Neither of these needs a copy. An absolute path works from any folder, and `.` is as
        // likely to be a pattern as a folder.
        Some(Err(cause)) if !is_relative(original) || original.file_name().is_none() => {
            out.note(format_args!("{cause}, so it is passed on as text and not copied"))?;
            Ok(None)
        }
        Some(Err(cause)) => Err(Stop::at(cause, "a case cannot keep a copy of it")),
    }
}

/// Whether `path` is a file or a folder. A lone `/` does not count, since it is nearly always a
/// separator, as in `cut -d/`.
fn names_data(path: &Path) -> bool {
    path.is_file() || path.is_dir() && path.parent().is_some()
}

/// The files of `folder`, as paths from there. The error says why they cannot be copied.
fn list_folder(folder: &Path, case: &Case, out: &mut Output) -> io::Result<Vec<PathBuf>> {
    let refusal = |cause: String| Err(tree::with_path(folder)(io::Error::other(cause)));
    if case.folder().canonicalize()?.starts_with(folder.canonicalize()?) {
        return refusal("this folder holds the cases".into());
    }
    let files = tree::files(folder, tree::is_hidden)?;
    let bytes: u64 = files.iter().map(|file| tree::file_size(&folder.join(file))).sum();
    if files.len() > MOST_FILES_IN_A_FOLDER || bytes > MOST_MIB_IN_A_FOLDER << 20 {
        return refusal(format!(
            "this folder has over {MOST_FILES_IN_A_FOLDER} files or {MOST_MIB_IN_A_FOLDER} MiB"
        ));
    }
    if tree::files(folder, |_| false).is_ok_and(|all| all.len() > files.len()) {
        out.warn(format_args!("{}: its hidden files are not copied", folder.display()));
    }
    Ok(files)
}

/// The path of a copy, relative to the case's folder. A path below the current folder stays as it
/// is. Any other path keeps only its last part, so `../data/a.csv` becomes `a.csv`.
fn path_of_copy(original: &Path) -> PathBuf {
    match original.file_name() {
        Some(name) if leaves_the_folder(original) => {
            let has_slash = original.as_os_str().as_encoded_bytes().ends_with(b"/");
            if has_slash { Path::new(name).join("") } else { name.into() }
        }
        _ => original.into(),
    }
}

fn leaves_the_folder(path: &Path) -> bool {
    !is_relative(path) || levels_above_start(path) > 0
}

/// Like `Path::join`, but an empty `file` adds no slash.
fn join_unless_empty(path: &Path, file: &Path) -> PathBuf {
    if file.as_os_str().is_empty() { path.into() } else { path.join(file) }
}
