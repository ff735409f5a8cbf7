//! Sorting the files under a folder into cases, data, and parts that have lost their case.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::arguments::{possible_paths, simplified};
use super::case::{Case, DEFAULT_PROGRAM, MASK};
use super::naming::{self, Layout};
use crate::disk::tree;

pub struct Survey {
    /// In the order of their inputs' names.
    pub cases: Vec<Case>,
    /// The files that a run may be given, as paths from the folder. A subfolder that has cases of
    /// its own has none of these.
    pub data: Vec<PathBuf>,
    /// The files that are named like a part of a case, but whose case has no input.
    pub strays: Vec<PathBuf>,
}

impl Survey {
    /// Looks at all the files under `folder`, except for hidden ones, reports, and whatever lies
    /// under the canonical paths in `outsiders`.
    pub fn of(folder: &Path, outsiders: &[PathBuf]) -> io::Result<Self> {
        let names = visible_files(folder, outsiders)?;
        let is_expected_file =
            |name: &Path| name.ancestors().skip(1).any(Case::is_folder_of_expected_files);
        let inputs = names.iter().filter(|name| !is_expected_file(name));
        let inputs: Vec<PathBuf> = inputs.map(|name| folder.join(name)).collect();

        // What a case names in its arguments is data, whatever it looks like.
        let named =
            named_paths(inputs.iter().filter_map(|file| Case::of_input(file, &naming::OWN)))?;
        let is_named = |file: &Path| simplified(file).ancestors().any(|up| named.contains(up));
        let others = layouts_in_use(inputs.iter().filter(|file| !is_named(file)));
        let case_of = |file: &PathBuf| {
            let in_others =
                others.iter().filter(|_| !is_named(file)).filter_map(|(layout, home)| {
                    Case::of_input(file, layout).filter(|case| case.folder() == home)
                });
            let mut readings: Vec<Case> =
                Case::of_input(file, &naming::OWN).into_iter().chain(in_others).collect();
            let whole = readings.iter().position(|case| others.is_empty() || case.has_answer());
            (!readings.is_empty()).then(|| readings.swap_remove(whole.unwrap_or(0)))
        };
        let cases: Vec<Case> = inputs.iter().filter_map(case_of).collect();

        let parts: HashSet<PathBuf> = cases.iter().flat_map(Case::parts).collect();
        let mut subfolders: HashSet<&Path> = cases.iter().map(Case::folder).collect();
        subfolders.remove(folder);
        let (mut data, mut strays) = (Vec::new(), Vec::new());
        for name in names {
            let file = folder.join(&name);
            let in_folder = || file.ancestors().take(name.iter().count());
            if in_folder().any(|path| parts.contains(path)) {
                continue;
            }
            let is_like_a_part = is_expected_file(&name)
                || Case::is_named_like_a_part(&file)
                || others.iter().any(|(layout, home)| layout.folder_of_answer(&file) == Some(home));
            let is_executable = || cases.first().is_some_and(|case| case.is_executable(&file));
            if is_like_a_part && !is_named(&file) && !is_executable() {
                strays.push(file.clone());
            }
            let is_for_the_judge = [DEFAULT_PROGRAM, MASK].iter().any(|own| name.ends_with(own));
            if !is_for_the_judge && !in_folder().any(|path| subfolders.contains(path)) {
                data.push(name);
            }
        }
        Ok(Self { cases, data, strays })
    }
}

fn visible_files(folder: &Path, outsiders: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut names = tree::files(folder, tree::is_hidden)?;
    names.retain(|name| {
        let file = folder.join(name);
        !file.ancestors().take(name.iter().count()).any(naming::is_page_or_runs)
    });
    let real = folder.canonicalize().map_err(tree::with_path(folder))?;
    let outsiders: HashSet<&Path> =
        outsiders.iter().map(PathBuf::as_path).filter(|path| !real.starts_with(path)).collect();
    if !outsiders.is_empty() {
        let is_outsider = |file: PathBuf| file.ancestors().any(|up| outsiders.contains(up));
        names.retain(|name| !real.join(name).canonicalize().is_ok_and(is_outsider));
    }
    Ok(names)
}

/// Every path that the arguments of these cases could name, whether it exists or not. A case's own
/// folder and the folders above it do not count, since `.` is as likely to be a pattern.
pub fn named_paths(cases: impl IntoIterator<Item = Case>) -> io::Result<BTreeSet<PathBuf>> {
    let mut named = BTreeSet::new();
    for case in cases {
        let paths: Vec<PathBuf> = case.arguments()?.iter().flat_map(possible_paths).collect();
        let paths = paths.iter().filter(|path| simplified(path).file_name().is_some());
        named.extend(paths.map(|path| simplified(&case.folder().join(path))));
    }
    Ok(named)
}

/// Each of the other layouts that one of the `files` is a whole case in, with that case's folder.
fn layouts_in_use<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Vec<(&'static Layout, PathBuf)> {
    let mut in_use = BTreeSet::new();
    for file in files {
        let mut layouts = naming::OTHERS.iter().enumerate();
        in_use.extend(layouts.find_map(|(index, layout)| {
            let case = Case::of_input(file, layout).filter(Case::has_answer)?;
            Some((index, case.folder().to_owned()))
        }));
    }
    in_use.into_iter().map(|(index, folder)| (&naming::OTHERS[index], folder)).collect()
}
