//! Cases as they are stored: finding them, reading them and changing them.

pub mod arguments;
mod batch;
mod case;
mod data;
pub mod file_kind;
pub mod named_program;
pub mod naming;
mod plain_file;
mod setup;
pub mod stored_path;
mod survey;
mod transcript;

use std::path::{Path, PathBuf};

pub use batch::Batch;
pub use case::{Case, DEFAULT_PROGRAM, MASK};
pub use data::{OffLimits, SharedData};
pub use plain_file::read_lines;
pub use setup::{Setup, USUAL_TIME, parse_seconds};
pub use survey::Survey;
pub use transcript::{Part, Transcript};

use crate::console::{Plural, Result, Stop};
use crate::disk::paths::{is_same_file, with_slashes};

/// The cases that a command works on.
pub struct Suite {
    /// The nearest folder that holds them all.
    pub folder: PathBuf,
    pub cases: Vec<Case>,
}

impl Suite {
    /// Each of the `paths` is a folder of cases, or one case. Nothing under the canonical paths in
    /// `left_out` is taken for a case.
    pub fn open(paths: &[PathBuf], left_out: &[PathBuf]) -> Result<Self> {
        let (mut cases, mut folder): (Vec<Case>, Option<PathBuf>) = (Vec::new(), None);
        for path in paths {
            let missing = || Stop::at(path.display(), "not a folder, or a NAME.in file");
            match path.is_dir() {
                true => cases.extend(cases_under(path, left_out)?),
                false => cases.push(with_its_name(Case::at(path).ok_or_else(missing)?, left_out)?),
            }
            let home = Self::folder_of(path);
            let shared =
                folder.as_deref().unwrap_or(&home).ancestors().find(|up| home.starts_with(up));
            folder = Some(shared.unwrap_or("".as_ref()).into());
        }
        Ok(Self { folder: folder.unwrap_or_default(), cases })
    }

    /// The folder with the cases that `path` names.
    pub fn folder_of(path: &Path) -> PathBuf {
        Case::at(path).filter(|_| !path.is_dir()).map_or(path.into(), |case| case.folder().into())
    }

    /// The path of a case from the suite's folder, with `/` on every system.
    pub fn name_of(&self, case: &Case) -> Vec<u8> {
        with_slashes(case.stem().strip_prefix(&self.folder).unwrap_or(case.stem()))
    }
}

/// In another layout than the judge's own, the name of a case depends on the cases beside it.
fn with_its_name(case: Case, left_out: &[PathBuf]) -> Result<Case> {
    if Case::named(case.stem()).input_path() == case.input_path() {
        return Ok(case);
    }
    let all = Survey::of(case.folder(), left_out)?.cases;
    let same = all.iter().find(|other| is_same_file(other.input_path(), case.input_path()));
    let is_renamed = same.is_some_and(|same| same.stem().file_name() != case.stem().file_name());
    Ok(if is_renamed { case.named_in_full() } else { case })
}

fn cases_under(folder: &Path, left_out: &[PathBuf]) -> Result<Vec<Case>> {
    let Survey { cases, strays, .. } = Survey::of(folder, left_out)?;
    match &strays[..] {
        _ if cases.is_empty() && strays.is_empty() => {
            Err(Stop::at(folder.display(), format_args!("no cases; a case is {}", naming::NAMES)))
        }
        [] => Ok(cases),
        [first, others @ ..] => {
            let mut cause =
                "a part of a case that has no input; restore the input, or remove this".to_owned();
            if !others.is_empty() {
                cause += &format!(" and {}", Plural(others.len() as u64, "other such part"));
            }
            if cases.is_empty() {
                cause += &format!("; a case is {}", naming::NAMES);
            }
            Err(Stop::at(first.display(), cause))
        }
    }
}
