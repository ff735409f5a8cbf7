//! Sorting the files under a folder into cases, data, and parts that have lost their case.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::case::{Case, DEFAULT_PROGRAM, MASK};
use super::naming::{self, Layout};
use crate::disk::listing;
use crate::disk::paths::simplified;
use crate::disk::tree;

pub struct Survey {
    /// In the order of their inputs' names.
    pub cases: Vec<Case>,
    /// The files that a run may be given, as paths from the folder. A subfolder that has cases of
    /// its own has none of these, unless one of those cases says that they are shared.
    pub data: Vec<PathBuf>,
    /// The files that are named like a part of a case, but whose case has no input.
    pub strays: Vec<PathBuf>,
}

impl Survey {
    /// Looks at all the files under `folder`, except for hidden ones, reports, and whatever lies
    /// under the canonical paths in `left_out`.
    pub fn of(folder: &Path, left_out: &[PathBuf]) -> io::Result<Self> {
        let names = visible_files(folder, left_out)?;
        let is_expected_file =
            |name: &Path| name.ancestors().skip(1).any(Case::is_folder_of_expected_files);
        let is_inside_a_case = |name: &Path| {
            name.ancestors()
                .skip(1)
                .any(|up| up != Path::new("") && Case::is_folder_of_a_case(&folder.join(up)))
        };
        let inputs = names.iter().filter(|name| !is_inside_a_case(name));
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
        let cases = with_distinct_names(inputs.iter().filter_map(case_of).collect())?;

        let mut parts: HashSet<PathBuf> = cases.iter().flat_map(Case::parts).collect();
        parts.extend(cases.iter().map(Case::data_folder).filter(|path| path.is_dir()));
        let mut subfolders: HashSet<&Path> = cases.iter().map(Case::folder).collect();
        subfolders.remove(folder);
        let mut shared = HashSet::new();
        for case in cases.iter().filter(|case| case.folder() != folder) {
            shared.extend(case.setup()?.shared.iter().map(|file| case.folder().join(file)));
        }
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
            let is_for_a_subfolder = in_folder().any(|path| subfolders.contains(path));
            if !is_for_the_judge && (!is_for_a_subfolder || shared.contains(&file)) {
                data.push(name);
            }
        }
        Ok(Self { cases, data, strays })
    }
}

/// A case is named after its input, without the ending. If the ending is all that tells it from
/// another, as with `in/test.1` and `in/test.2`, it stays.
fn with_distinct_names(cases: Vec<Case>) -> io::Result<Vec<Case>> {
    let mut counts: HashMap<PathBuf, usize> = HashMap::new();
    cases.iter().for_each(|case| *counts.entry(case.stem().into()).or_default() += 1);
    let mut inputs_by_name: HashMap<PathBuf, PathBuf> = HashMap::new();
    let rename = |mut case: Case| {
        if counts[case.stem()] > 1 && Case::named(case.stem()).input_path() != case.input_path() {
            case = case.named_in_full();
        }
        match inputs_by_name.insert(case.stem().into(), case.input_path().into()) {
            None => Ok(case),
            Some(other) => Err(tree::error_at(
                case.input_path(),
                format!(
                    "its case would have the same name as that of {}; rename one",
                    other.display()
                ),
            )),
        }
    };
    cases.into_iter().map(rename).collect()
}

fn visible_files(folder: &Path, left_out: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut names = listing::files(folder, listing::is_hidden)?;
    names.retain(|name| {
        let file = folder.join(name);
        !file.ancestors().take(name.iter().count()).any(naming::is_page_or_runs)
    });
    let real = folder.canonicalize().map_err(tree::with_path(folder))?;
    let left_out: HashSet<&Path> =
        left_out.iter().map(PathBuf::as_path).filter(|path| !real.starts_with(path)).collect();
    if !left_out.is_empty() {
        let is_left_out = |file: PathBuf| file.ancestors().any(|up| left_out.contains(up));
        names.retain(|name| !real.join(name).canonicalize().is_ok_and(is_left_out));
    }
    Ok(names)
}

/// Every path that the arguments of these cases could name, whether it exists or not. A case's own
/// folder and the folders above it do not count, since `.` is as likely to be a pattern.
fn named_paths(cases: impl IntoIterator<Item = Case>) -> io::Result<BTreeSet<PathBuf>> {
    let mut named = BTreeSet::new();
    for case in cases {
        let paths = case.paths_named_beside()?;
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
