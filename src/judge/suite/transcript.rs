//! All that a run did, or that a case expects of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::PathBuf;

use crate::judge::run::is_below_start;

#[derive(Clone, Default, PartialEq)]
pub struct Transcript {
    pub output: Vec<u8>,
    /// `None` if standard error does not matter.
    pub errors: Option<Vec<u8>>,
    /// The files that the run wrote, by their paths in the run.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// A line for each other change to the run's files, such as `removed: old.txt`.
    pub changes: Vec<u8>,
    pub status: i32,
}

/// One of the texts in a transcript.
#[derive(Clone, PartialEq)]
pub enum Part {
    Output,
    Errors,
    File(PathBuf),
    Changes,
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Output => f.write_str("standard output"),
            Self::Errors => f.write_str("standard error"),
            Self::File(path) => path.display().fmt(f),
            Self::Changes => f.write_str("changes to files"),
        }
    }
}

impl Transcript {
    pub fn text(&self, part: &Part) -> Option<&[u8]> {
        match part {
            Part::Output => Some(&self.output),
            Part::Errors => self.errors.as_deref(),
            Part::File(path) => self.files.get(path).map(Vec::as_slice),
            Part::Changes => Some(&self.changes),
        }
    }

    /// The texts that the program wrote.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        [&mut self.output].into_iter().chain(&mut self.errors).chain(self.files.values_mut())
    }

    /// Each part that this transcript or the `other` has, but standard error only if it matters here.
    pub fn parts_with(&self, other: &Self) -> Vec<Part> {
        let files: BTreeSet<&PathBuf> = self.files.keys().chain(other.files.keys()).collect();
        let files = files.into_iter().cloned().map(Part::File);
        let errors = self.errors.as_ref().map(|_| Part::Errors);
        [Part::Output, Part::Changes].into_iter().chain(files).chain(errors).collect()
    }

    /// The parts that are the run's result: the output and the files, and also standard error if
    /// there is nothing else.
    pub fn results(&self) -> Vec<Part> {
        let has_only_errors =
            self.output.is_empty() && self.files.is_empty() && self.has_error_text();
        let files = self.files.keys().cloned().map(Part::File);
        [Part::Output]
            .into_iter()
            .chain(files)
            .chain(has_only_errors.then_some(Part::Errors))
            .collect()
    }

    /// Drops all that only a whole run is held to: the list of changes, and the files outside the
    /// folder that the program starts in.
    pub fn narrow(&mut self) {
        self.changes.clear();
        self.files.retain(|path, _| is_below_start(path));
    }

    pub fn has_error_text(&self) -> bool {
        self.errors.as_ref().is_some_and(|errors| !errors.is_empty())
    }

    /// Whether this is what a shell gives for a command that it cannot find or cannot run.
    pub fn is_failure_to_start(&self) -> bool {
        self.output.is_empty() && matches!(self.status, 126 | 127) && self.has_error_text()
    }
}
