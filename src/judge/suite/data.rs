//! The data that a run of a case gets: the case's own, laid over that beside the cases.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::arguments::possible_paths;
use super::case::Case;
use super::file_kind::is_plainly_code;
use super::setup::Setup;
use super::survey::Survey;
use crate::console::Output;
use crate::disk::listing::{self, Filter, Listing};
use crate::disk::paths::{is_relative, simplified};
use crate::disk::tree;
use crate::judge::run::{Data, Item};

/// A file that one case names as an argument is copied for the other cases too, because their
/// programs may open it by default. If the cases name more files than this, each case probably has
/// a file of its own. Copying them all would slow every run, so each case then gets only its own.
const FEW_NAMED_FILES: usize = 16;

/// Limits on the files that no argument names, since the folder of the cases may also hold the work
/// of a whole class.
const MOST_SHARED_FILES: usize = 100;
const MOST_SHARED_BYTES: u64 = 32 << 20;

/// What is kept from a student's run. The default keeps nothing from it.
#[derive(Default)]
pub struct OffLimits {
    /// The canonical paths of files and folders.
    pub paths: Vec<PathBuf>,
    /// Whether a run gets no code, unless its own case names it.
    pub includes_code: bool,
}

impl OffLimits {
    /// Whether `file` is kept from a case in the folder `origin`. A folder that is off limits may
    /// hold the cases themselves, and then it does not count.
    fn has(&self, file: &Path, origin: &Path) -> bool {
        let mut paths = self.paths.iter().filter(|path| !origin.starts_with(path));
        file.canonicalize().is_ok_and(|real| paths.any(|path| real.starts_with(path)))
    }

    fn is_code(&self, file: &Path) -> bool {
        self.includes_code && is_plainly_code(file)
    }
}

/// The data beside the cases of one folder.
pub struct SharedData<'a> {
    /// The canonical path of the folder.
    origin: PathBuf,
    off_limits: &'a OffLimits,
    /// A file such as `NAME.csv` is listed under `NAME`, since it is only for that case. The files
    /// for every case are under `None`.
    by_owner: HashMap<Option<OsString>, Vec<PathBuf>>,
}

impl<'a> SharedData<'a> {
    pub fn in_folder(
        folder: &Path,
        off_limits: &'a OffLimits,
        out: &mut Output,
    ) -> io::Result<Self> {
        let origin = folder.canonicalize().map_err(tree::with_path(folder))?;
        let mut shared = Self { origin, off_limits, by_owner: HashMap::new() };
        let Survey { cases, mut data, .. } = Survey::of(folder, &off_limits.paths)?;
        data.retain(|file| !off_limits.is_code(&folder.join(file)));
        if data.is_empty() {
            return Ok(shared);
        }
        let mut named = BTreeSet::new();
        for case in cases.iter().filter(|case| case.folder() == folder) {
            let items = shared.named_items(case.paths_named_beside()?.into_iter())?;
            let files = items.into_iter().filter(|(_, item)| item.is_file());
            named.extend(files.map(|(path, _)| path));
        }
        for file in
            data.into_iter().filter(|f| named.len() <= FEW_NAMED_FILES || !named.contains(f))
        {
            let namesake = Case::named(&folder.join(&file).with_extension("in"));
            let is_owned =
                namesake.input_path().is_file() && !namesake.setup()?.shared.contains(&file);
            let owner = is_owned.then(|| file.with_extension("").into());
            shared.by_owner.entry(owner).or_default().push(file);
        }
        let for_all = shared.by_owner.entry(None).or_default();
        if let Some(first) =
            tree::keep_smallest(folder, for_all, MOST_SHARED_FILES, MOST_SHARED_BYTES)
        {
            out.warn(format_args!(
                "{}: too many other files to copy for each run, so {} and any larger are left out, \
                unless a case's arguments name them",
                folder.display(),
                first.display()
            ));
        }
        Ok(shared)
    }

    /// The files that other cases have now, and that the new `case` would take from them. Those are
    /// the files that are named after it, or all of them if it is the first case in a folder of data.
    pub fn claimed_by(&self, case: &Case) -> BTreeSet<PathBuf> {
        let mut above = case.folder().ancestors().skip(1).map(|up| Path::new(".").join(up));
        let is_folder_of_data = !Case::any_in(&self.origin) && above.any(|up| Case::any_in(&up));
        let is_claimed = |file: &&PathBuf| {
            is_folder_of_data
                || Some(file.with_extension("").as_os_str()) == case.stem().file_name()
        };
        self.by_owner.get(&None).into_iter().flatten().filter(is_claimed).cloned().collect()
    }

    /// All the data for a run of `case`, which has these `own_files` in its `NAME.data`.
    pub fn for_case(
        &self,
        case: &Case,
        arguments: &[OsString],
        setup: &Setup,
        own_files: Vec<(PathBuf, Item)>,
    ) -> io::Result<Data> {
        let mut own = own_files;
        own.extend(setup.folders.iter().map(|folder| (folder.clone(), Item::Folder)));
        for (path, original) in &setup.fresh {
            own.extend(self.fresh_items(case, path, original)?);
        }
        let mut items = self.named_items(arguments.iter().flat_map(possible_paths))?;
        let owners = [None, case.stem().file_name().map(OsString::from)];
        let unnamed = owners.iter().filter_map(|owner| self.by_owner.get(owner)).flatten();
        items.extend(unnamed.map(|file| (file.clone(), Item::CopyOf(self.origin.join(file)))));
        items.sort_by(|(one, _), (other, _)| one.cmp(other));
        items.dedup_by(|(one, _), (other, _)| one == other);
        // A file or a folder of the case's own hides all that is in its way.
        items.retain(|(path, item)| {
            let (path, is_file) = (simplified(path), item.is_file());
            !own.iter().any(|(own, _)| path.starts_with(own) || is_file && own.starts_with(&path))
        });
        items.extend(own);
        Ok(Data { items, origin: self.origin.clone() })
    }

    /// What the `paths` from a case's arguments lead to from this folder.
    fn named_items(
        &self,
        paths: impl Iterator<Item = PathBuf>,
    ) -> io::Result<Vec<(PathBuf, Item)>> {
        let mut items = Vec::new();
        for path in paths.filter(|path| is_relative(path)) {
            let original = self.origin.join(&path);
            if self.off_limits.has(&original, &self.origin) {
                continue;
            } else if original.is_file() {
                items.push((path, Item::CopyOf(original)));
            } else if original.is_dir() {
                // A path such as `.` or `..` does not name the files that it happens to hold.
                let is_named = !self.origin.starts_with(original.canonicalize()?);
                for file in Survey::of(&original, &self.off_limits.paths)?.data {
                    if is_named || !self.off_limits.is_code(&original.join(&file)) {
                        items.push((path.join(&file), Item::CopyOf(original.join(file))));
                    }
                }
                items.push((path, Item::Folder));
            } else if let Some(folder) = path.parent().filter(|&up| up != Path::new(""))
                && self.origin.join(folder).is_dir()
            {
                // The program may be meant to write this file.
                items.push((folder.into(), Item::Folder));
            }
        }
        Ok(items)
    }

    /// The copies of the project's file or folder `original`, as it is now.
    fn fresh_items(
        &self,
        case: &Case,
        path: &Path,
        original: &Path,
    ) -> io::Result<Vec<(PathBuf, Item)>> {
        let (shown, original) = (original.display(), simplified(&self.origin.join(original)));
        let refusal = |cause: String| tree::error_at(case.stem(), cause);
        let metadata =
            fs::metadata(&original).map_err(|error| refusal(format!("{shown}: {error}")))?;
        let mut items = vec![(path.into(), Item::CopyOf(original.clone()))];
        if metadata.is_dir() {
            let Listing { files, empty_folders, .. } =
                Listing::of(&original, Filter::skipping(listing::is_hidden))?;
            items = vec![(path.into(), Item::Folder)];
            items.extend(empty_folders.iter().map(|folder| (path.join(folder), Item::Folder)));
            items.extend(files.iter().map(|f| (path.join(f), Item::CopyOf(original.join(f)))));
        }
        let may_be_the_answer = |(_, item): &(PathBuf, Item)| {
            matches!(item, Item::CopyOf(file) if self.off_limits.has(file, &self.origin)
                || self.off_limits.is_code(file) && !file.starts_with(&self.origin))
        };
        if items.iter().any(may_be_the_answer) {
            return Err(refusal(format!(
                "each student would get a copy of {shown}, which may be your solution. If it is, \
                record it as the PROGRAM. If it is data, move it among the cases and record again"
            )));
        }
        Ok(items)
    }
}
