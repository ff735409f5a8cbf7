//! What a run of a case needs besides its input: its arguments, and copies of data files.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::arguments::{is_relative, levels_above_start, possible_paths};
use super::case::Case;
use super::file_kind::is_plainly_code;
use super::survey::Survey;
use crate::disk::paths::folder_of;
use crate::disk::tree;

/// A file that one case names as an argument is copied for the other cases too, because their
/// programs may open it by default. If the cases name more files than this, each case probably has
/// a file of its own. Copying them all would slow every run, so each case then gets only its own.
const FEW_NAMED_FILES: usize = 16;

/// Limits on the files that no argument names, since the folder of the cases may also hold the work
/// of a whole class.
const MOST_SHARED_FILES: usize = 100;
const MOST_SHARED_BYTES: u64 = 32 << 20;

#[derive(Clone, Default)]
pub struct Fixtures {
    pub arguments: Vec<OsString>,
    /// The case's folder. The paths in `folders` and `files` are relative to it.
    origin: PathBuf,
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    pub unsaved: UnsavedFiles,
}

/// The data of a case that is being recorded, by its paths from the case's folder.
#[derive(Clone, Default)]
pub struct UnsavedFiles {
    pub folders: BTreeSet<PathBuf>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

/// What no run is given. The default withholds nothing.
#[derive(Default)]
pub struct Withheld {
    /// The canonical paths of files and folders.
    pub paths: Vec<PathBuf>,
    /// Whether a run gets no code, unless the arguments of its own case name it.
    pub unnamed_code: bool,
}

impl Withheld {
    /// The data files under `folder`, as paths from there.
    fn data_files(&self, folder: &Path, is_named: bool) -> io::Result<Vec<PathBuf>> {
        let mut files = Survey::of(folder, &self.paths)?.data;
        files.retain(|file| is_named || !self.unnamed_code || !is_plainly_code(&folder.join(file)));
        Ok(files)
    }

    /// Whether `file` is withheld from a case in the folder `origin`. A withheld folder may hold
    /// the cases themselves, and then it does not count.
    fn has(&self, file: &Path, origin: &Path) -> bool {
        let mut paths = self.paths.iter().filter(|path| !origin.starts_with(path));
        file.canonicalize().is_ok_and(|real| paths.any(|path| real.starts_with(path)))
    }
}

impl Fixtures {
    /// The fixtures of each case, which is given with its arguments. They are the files that the
    /// arguments name, and the other files of its folder. A file such as `NAME.csv` is only for the
    /// case `NAME`.
    pub fn of_each(
        cases: &[(&Case, Vec<OsString>)],
        withheld: &Withheld,
        mut warn: impl FnMut(String),
    ) -> io::Result<Vec<Self>> {
        let of_arguments =
            |(case, words): &(&Case, Vec<_>)| Self::of_arguments(case, words, withheld);
        let mut all_fixtures = cases.iter().map(of_arguments).collect::<io::Result<Vec<_>>>()?;
        let mut by_folder: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
        for (index, (case, _)) in cases.iter().enumerate() {
            by_folder.entry(case.folder()).or_default().push(index);
        }
        for (folder, members) in by_folder {
            let named: BTreeSet<PathBuf> =
                members.iter().flat_map(|&index| all_fixtures[index].files.clone()).collect();
            let mut by_owner: HashMap<Option<PathBuf>, Vec<PathBuf>> = HashMap::new();
            for file in withheld.data_files(folder, false)? {
                if named.len() <= FEW_NAMED_FILES || !named.contains(&file) {
                    let input = folder.join(&file).with_extension("in");
                    by_owner
                        .entry(input.is_file().then(|| file.with_extension("")))
                        .or_default()
                        .push(file);
                }
            }
            let shared = by_owner.entry(None).or_default();
            if let Some(first) =
                tree::keep_smallest(folder, shared, MOST_SHARED_FILES, MOST_SHARED_BYTES)
            {
                warn(format!(
                    "{}: too many other files to copy for each run, so {} and any larger are left \
                    out, unless a case's arguments name them",
                    folder.display(),
                    first.display()
                ));
            }
            for index in members {
                let owners = [None, cases[index].0.stem().file_name().map(PathBuf::from)];
                let files = &mut all_fixtures[index].files;
                files.extend(
                    owners.iter().filter_map(|owner| by_owner.get(owner)).flatten().cloned(),
                );
                files.sort();
                files.dedup();
            }
        }
        Ok(all_fixtures)
    }

    fn of_arguments(case: &Case, arguments: &[OsString], withheld: &Withheld) -> io::Result<Self> {
        let origin = case.folder().canonicalize()?;
        let (mut folders, mut files) = (Vec::new(), Vec::new());
        for path in arguments.iter().flat_map(possible_paths).filter(|path| is_relative(path)) {
            let original = origin.join(&path);
            if withheld.has(&original, &origin) {
                continue;
            } else if original.is_file() {
                files.push(path);
            } else if original.is_dir() {
                // A path such as `.` or `..` does not name the files that it happens to hold.
                let is_named = !origin.starts_with(original.canonicalize()?);
                let inner = withheld.data_files(&original, is_named)?;
                files.extend(inner.iter().map(|file| path.join(file)));
                folders.push(path);
            } else if let Some(folder) = path.parent().filter(|&up| origin.join(up).is_dir()) {
                // The program may be meant to write this file.
                folders.push(folder.into());
            }
        }
        folders.retain(|folder| folder != Path::new(""));
        let unsaved = UnsavedFiles::default();
        Ok(Self { arguments: arguments.into(), origin, folders, files, unsaved })
    }

    /// Makes the copies under `root`, and skips any path for which `is_taken` is true. Gives the
    /// folder that the program starts in.
    pub fn install(&self, root: &Path, is_taken: impl Fn(&Path) -> bool) -> io::Result<PathBuf> {
        // A path such as `../bank.csv` must stay under `root`, so the program starts in a deeper
        // folder. The folders on the way are named like the real ones, so `../cases/x` works too.
        let height =
            self.folders.iter().chain(&self.files).map(|path| levels_above_start(path)).max();
        let names = self.origin.ancestors().map(|up| up.file_name().unwrap_or("_".as_ref()));
        let names: Vec<_> = names.cycle().take(height.unwrap_or(0)).collect();
        let folder = names.iter().rev().fold(root.to_owned(), |path, name| path.join(name));

        let unsaved = self.unsaved.files.keys().map(|file| folder_of(file));
        let named = self.folders.iter().chain(&self.unsaved.folders).map(PathBuf::as_path);
        let named = named.chain(unsaved).map(|path| folder.join(path));
        for path in (folder != root).then(|| folder.clone()).into_iter().chain(named) {
            fs::create_dir_all(&path).map_err(tree::with_path(&path))?;
        }
        let files = self.files.iter().filter(|file| !is_taken(&folder.join(file)));
        tree::copy(&self.origin, &files.cloned().collect::<Vec<_>>(), &folder)?;
        for (file, bytes) in &self.unsaved.files {
            let path = folder.join(file);
            if !path.exists() {
                fs::write(&path, bytes).map_err(tree::with_path(&path))?;
            }
        }
        Ok(folder)
    }
}
