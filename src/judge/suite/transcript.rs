//! All that a run did, or that a case expects of a run.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;

#[derive(Clone, Default, PartialEq)]
pub struct Transcript {
    pub output: Vec<u8>,
    /// `None` if standard error does not matter.
    pub errors: Option<Vec<u8>>,
    /// The files that the run made or changed, by their paths from the folder that it started in.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub status: i32,
}

/// One of the texts in a transcript.
#[derive(Clone, PartialEq)]
pub enum Part {
    Output,
    Errors,
    File(PathBuf),
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Output => f.write_str("standard output"),
            Self::Errors => f.write_str("standard error"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Transcript {
    pub fn text(&self, part: &Part) -> Option<&[u8]> {
        match part {
            Part::Output => Some(&self.output),
            Part::Errors => self.errors.as_deref(),
            Part::File(path) => self.files.get(path).map(Vec::as_slice),
        }
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        [&mut self.output].into_iter().chain(&mut self.errors).chain(self.files.values_mut())
    }

    pub fn parts(&self) -> Vec<Part> {
        let files = self.files.keys().cloned().map(Part::File);
        let errors = self.errors.as_ref().map(|_| Part::Errors);
        [Part::Output].into_iter().chain(files).chain(errors).collect()
    }

    /// The parts that are the run's result: the output and the files, and also standard error if
    /// there is nothing else.
    pub fn results(&self) -> Vec<Part> {
        let has_only_errors =
            self.output.is_empty() && self.files.is_empty() && self.has_error_text();
        self.parts().into_iter().filter(|part| *part != Part::Errors || has_only_errors).collect()
    }

    pub fn has_error_text(&self) -> bool {
        self.errors.as_ref().is_some_and(|errors| !errors.is_empty())
    }

    /// Whether this is what a shell gives for a command that it cannot find or cannot run.
    pub fn is_failure_to_start(&self) -> bool {
        self.output.is_empty() && matches!(self.status, 126 | 127) && self.has_error_text()
    }

    /// Whether the two are the same, apart from standard error.
    pub fn has_result_of(&self, other: &Self) -> bool {
        (&self.output, &self.files, self.status) == (&other.output, &other.files, other.status)
    }
}
