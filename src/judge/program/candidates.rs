//! Building the programs that one source file could start.
//!
//! A submission may have two helpers that supply the same thing, such as `coin.c` and
//! `coin - Copy.c`. A build uses one of them, and reports the other as a duplicate. The source is
//! then built again with the duplicate preferred, and the two results are rival programs.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use super::build_dir::BuildDir;
use super::built::Program;
use super::error::{BuildError, BuildResult};
use super::language;
use super::names::{is_test_or_setup, nearness};

/// Each duplicate costs a build, so no more than this many are tried for one source.
const MOST_DUPLICATES: usize = 8;

pub struct Candidate {
    pub program: BuildResult<Program>,
    /// Whether this candidate's helper is nearer to the source (`Greater`) or farther from it
    /// (`Less`) than the helper that it replaces.
    pub helper_nearness: Ordering,
}

/// Builds the program whose main file is `source`. If `tries_duplicates` is true, also builds its
/// rivals, which use other helpers.
///
/// The list is empty if the source has no `main`. Only the first candidate can hold an error.
pub fn of(
    build_dir: &mut BuildDir,
    source: &Path,
    tries_duplicates: bool,
) -> BuildResult<Vec<Candidate>> {
    let (first, duplicates) = build(build_dir, source, None);
    let Some(mut first) = first.transpose() else { return Ok(Vec::new()) };
    let mut rivals = Vec::new();
    let worth_trying = duplicates.iter().filter(|file| tries_duplicates && !is_test_or_setup(file));
    for duplicate in worth_trying.take(MOST_DUPLICATES) {
        let (mut rival, rivals_duplicates) = match build(build_dir, source, Some(duplicate)) {
            (Ok(Some(rival)), duplicates) => (rival, duplicates),
            (Err(fatal @ BuildError::Fatal(_)), _) => return Err(fatal),
            _ => continue,
        };
        // The helper that the first build used is the one that has now become a duplicate.
        let Some(replaced) = rivals_duplicates.difference(&duplicates).next() else { continue };
        if let Ok(first) = &mut first {
            if have_same_bytes(build_dir, duplicate, replaced)
                || have_same_bytes(build_dir, &first.invocation.file, &rival.invocation.file)
            {
                continue;
            }
            first.chosen_helpers.insert(replaced.clone());
        }
        rival.chosen_helpers.insert(duplicate.clone());
        let helper_nearness = nearness(duplicate, source).cmp(&nearness(replaced, source));
        rivals.push(Candidate { program: Ok(rival), helper_nearness });
    }
    rivals.insert(0, Candidate { program: first, helper_nearness: Ordering::Equal });
    Ok(rivals)
}

/// Builds once, and also gives the duplicates that the build did not use.
pub fn build(
    build_dir: &mut BuildDir,
    source: &Path,
    preferred_helper: Option<&PathBuf>,
) -> (BuildResult<Option<Program>>, BTreeSet<PathBuf>) {
    build_dir.preferred_helper = preferred_helper.cloned();
    let language = language::of_program(&build_dir.copy.join(source));
    let built = language.map_or(Ok(None), |language| (language.build)(build_dir, source));
    let program = built.and_then(|invocation| {
        Ok(invocation.map(|invocation| build_dir.program(source, invocation)).transpose()?)
    });
    (program, mem::take(&mut build_dir.duplicates))
}

/// Whether both paths are files, and have the same bytes.
fn have_same_bytes(build_dir: &BuildDir, one: &Path, other: &Path) -> bool {
    matches!((build_dir.read(one), build_dir.read(other)), (Ok(one), Ok(other)) if one == other)
}
