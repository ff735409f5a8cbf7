//! The files and folders that a new case is given: those that its arguments or `--with` name.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, io};

use super::real_files::Originals;
use crate::console::{Output, Result, Stop};
use crate::disk::listing::{self, Filter, Listing};
use crate::disk::paths::{folder_of, from_bytes, is_relative, levels_above_start, simplified};
use crate::disk::tree;
use crate::judge::run::{HOME, Item, from_start};
use crate::judge::suite::arguments::possible_paths;
use crate::judge::suite::file_kind::is_plainly_data;
use crate::judge::suite::{Case, Setup, named_program};

/// These are copied again for every run of the case, so they must be small.
const MOST_MIB_IN_A_FILE: u64 = 128;
const MOST_FILES_IN_A_FOLDER: usize = 1000;
const MOST_MIB_IN_A_FOLDER: u64 = 32;

/// The copies are held in memory until the case is saved, so Ctrl-C leaves nothing behind.
#[derive(Clone, Default)]
pub struct Inputs {
    pub setup: Setup,
    /// The contents of the case's own files, by their paths in the run.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The path in the run of each file or folder that the user has named, and of its original.
    pub named: BTreeMap<PathBuf, PathBuf>,
    /// The paths in the arguments that name nothing yet, but lie in a folder that exists. The program
    /// may be meant to write there.
    new_paths: Vec<PathBuf>,
}

/// Gathers the inputs of one case.
pub struct Collector<'a> {
    pub case: &'a Case,
    /// A command that is not the user's own, such as `bash`, may be told to run one of its files.
    /// A case would then test an old copy for ever. So such a command gets frozen copies only of
    /// plain data. Any other file is named by its path, and copied afresh for each run.
    pub is_own_program: bool,
    pub inputs: Inputs,
    pub originals: Originals,
}

impl Collector<'_> {
    /// Adds the file or folder that `argument` names, if any, and has the argument name the copy.
    pub fn add_argument(&mut self, argument: &mut OsString, out: &mut Output) -> Result<()> {
        let Some(original) = possible_paths(argument).find(|path| names_data(path)) else {
            possible_paths(argument).for_each(|path| self.inputs.add_new_path(path));
            return Ok(());
        };
        let copy = path_of_copy(&original);
        match self.contents_of(&original, out) {
            Ok(_) if self.is_installed_program(&original)? => return Ok(()),
            Ok(contents) => self.add(&original, in_run(&copy), contents)?,
            // Neither of these needs a copy. An absolute path works from any folder, and `.` is as
            // likely to be a pattern as a folder.
            Err(cause)
                if original.is_dir() && (!is_relative(&original) || copy.file_name().is_none()) =>
            {
                return out
                    .note(format_args!("{cause}, so it is passed on as text and not copied"));
            }
            Err(cause) => return Err(Stop::at(cause, "a case cannot keep a copy of it")),
        }
        let flag = &argument.as_encoded_bytes()[..argument.len() - original.as_os_str().len()];
        *argument = from_bytes(&[flag, copy.as_os_str().as_encoded_bytes()].concat());
        Ok(())
    }

    /// Adds a file or folder that the program opens by itself.
    pub fn add_opened(&mut self, original: &Path, out: &mut Output) -> Result<()> {
        let refusal = |cause| Stop::at(format_args!("--with {}", original.display()), cause);
        if !names_data(original) {
            return Err(refusal("no such file or folder"));
        }
        let path = where_it_is_opened(original)?
            .ok_or_else(|| refusal("it is neither in this folder nor in your home folder"))?;
        let contents = (self.contents_of(original, out))
            .map_err(|cause| Stop::at(cause, "a case cannot keep a copy of it"))?;
        self.add(original, path, contents)
    }

    /// What is under `original`. For a file, that is one empty path. The error says why it cannot be
    /// copied, and comes before anything is read.
    fn contents_of(&self, original: &Path, out: &mut Output) -> io::Result<Listing> {
        let refusal = |cause: String| Err(tree::error_at(original, cause));
        if original.is_file() {
            return match tree::file_size(original) > MOST_MIB_IN_A_FILE << 20 {
                true => refusal(format!("this file has over {MOST_MIB_IN_A_FILE} MiB")),
                false => Ok(Listing { files: vec![PathBuf::new()], ..Listing::default() }),
            };
        } else if self.case.folder().canonicalize()?.starts_with(original.canonicalize()?) {
            return refusal("this folder holds the cases".into());
        }
        let filter =
            Filter { most_entries: MOST_FILES_IN_A_FOLDER, ..Filter::skipping(listing::is_hidden) };
        let listing = Listing::of(original, filter)?;
        let bytes: u64 =
            listing.files.iter().map(|file| tree::file_size(&original.join(file))).sum();
        if listing.entry_count() > MOST_FILES_IN_A_FOLDER || bytes > MOST_MIB_IN_A_FOLDER << 20 {
            return refusal(format!(
                "this folder has over {MOST_FILES_IN_A_FOLDER} files or {MOST_MIB_IN_A_FOLDER} MiB"
            ));
        }
        if listing.has_skipped {
            let folder = original.display();
            out.warn(format_args!(
                "{folder}: its hidden files are not copied, unless --with names them"
            ));
        }
        Ok(listing)
    }

    /// Whether `path` is like the one in `env /usr/bin/python3`. A copy would lose its installation.
    fn is_installed_program(&self, path: &Path) -> io::Result<bool> {
        let is_outside_project =
            !is_relative(named_program::path_for(path, self.case.folder())?.as_ref());
        Ok(!self.is_own_program
            && is_outside_project
            && path.is_file()
            && tree::is_executable(path)
            && !is_plainly_data(path))
    }

    /// Gives the run a copy of `original` at `path`.
    fn add(&mut self, original: &Path, path: PathBuf, contents: Listing) -> Result<()> {
        let Inputs { setup, files, named, .. } = &mut self.inputs;
        let is_other =
            |earlier: PathBuf| earlier.canonicalize().ok() != original.canonicalize().ok();
        if named.insert(path.clone(), original.into()).is_some_and(is_other) {
            let cause = "another argument names a different file of that name; rename one";
            return Err(Stop::at(original.display(), cause));
        }
        setup.folders.extend(contents.empty_folders.iter().map(|folder| path.join(folder)));
        let sources = contents.files.iter().map(|file| join_unless_empty(original, file));
        if !self.is_own_program && !sources.clone().all(|file| is_plainly_data(&file)) {
            sources.clone().try_for_each(|source| self.originals.read(&source).map(drop))?;
            let place = if path == Path::new("") { ".".into() } else { path };
            setup
                .fresh
                .insert(place, named_program::path_for(original, self.case.folder())?.into());
            return Ok(());
        }
        for (file, source) in contents.files.iter().zip(sources) {
            let copy = join_unless_empty(&path, file);
            files.insert(copy.clone(), self.originals.read(&source)?.into());
            setup.executables.extend((cfg!(unix) && tree::is_executable(&source)).then_some(copy));
        }
        setup.folders.extend((original.is_dir() && path.file_name().is_some()).then_some(path));
        Ok(())
    }
}

impl Inputs {
    fn add_new_path(&mut self, path: PathBuf) {
        if !path.exists() && path.parent().is_some_and(Path::is_dir) {
            let folder = in_run(folder_of(&path));
            self.setup
                .folders
                .extend((is_relative(&folder) && folder.file_name().is_some()).then_some(folder));
            self.new_paths.push(path);
        }
    }

    /// The case's own files, as a run is given them.
    pub fn items(&self) -> Vec<(PathBuf, Item)> {
        let item = |(path, contents): (&PathBuf, &Vec<u8>)| {
            let is_executable = self.setup.executables.contains(path);
            (path.clone(), Item::File { contents: contents[..].into(), is_executable })
        };
        self.files.iter().map(item).collect()
    }

    /// The same inputs, without a file that the user has named.
    pub fn without(&self, file: &Path) -> Option<Self> {
        self.named.get(file).filter(|original| original.is_file())?;
        let mut rest = self.clone();
        rest.named.remove(file);
        rest.files.remove(file);
        rest.setup.fresh.remove(file);
        rest.setup.executables.remove(file);
        let folder = file.parent().filter(|up| up.file_name().is_some());
        rest.setup.folders.extend(folder.map(PathBuf::from));
        Some(rest)
    }

    /// Fails if the run has written to an absolute path in its arguments, which no case could check.
    pub fn check_nothing_escaped(&self) -> io::Result<()> {
        let Some(path) = self.new_paths.iter().find(|path| path.exists()) else { return Ok(()) };
        let cause = "the program wrote this outside its scratch folder; give it a relative path";
        Err(tree::error_at(path, cause))
    }
}

/// Whether `path` is a file or a folder. A lone `/` does not count, since it is nearly always a
/// separator, as in `cut -d/`.
fn names_data(path: &Path) -> bool {
    path.is_file() || path.is_dir() && path.parent().is_some()
}

/// How an argument names the copy of `original`. A path below the current folder stays as it is. Any
/// other path keeps only its last part, so `../data/a.csv` becomes `a.csv`.
fn path_of_copy(original: &Path) -> PathBuf {
    match original.file_name() {
        Some(name) if !is_relative(original) || levels_above_start(original) > 0 => {
            let has_slash = original.as_os_str().as_encoded_bytes().ends_with(b"/");
            if has_slash { Path::new(name).join("") } else { name.into() }
        }
        _ => original.into(),
    }
}

/// The path in a run at which a program looks for what the user knows as `original`. An absolute
/// path counts from the current folder or from the home folder, whichever is nearer to it.
fn where_it_is_opened(original: &Path) -> io::Result<Option<PathBuf>> {
    if is_relative(original) {
        return Ok(Some(in_run(original)));
    }
    let (original, current) = (simplified(&path::absolute(original)?), env::current_dir()?);
    let in_home = env::home_dir()
        .and_then(|home| Some(Path::new(HOME).join(original.strip_prefix(home).ok()?)));
    let in_current = original.strip_prefix(current).ok();
    Ok(match (in_home, in_current) {
        (Some(in_home), Some(rest)) if in_home.iter().count() <= 1 + rest.iter().count() => {
            Some(in_home)
        }
        (in_home, rest) => rest.map(in_run).or(in_home),
    })
}

/// A relative `path` in the form that a case stores.
fn in_run(path: &Path) -> PathBuf {
    from_start(simplified(path))
}

/// Like `Path::join`, but an empty `file` adds no slash.
fn join_unless_empty(path: &Path, file: &Path) -> PathBuf {
    if file.as_os_str().is_empty() { path.into() } else { path.join(file) }
}
