//! The ways in which suites name their inputs and their expected outputs.

use std::path::{Path, PathBuf};

use crate::disk::paths::from_bytes;

/// Each pattern is a path from the cases' folder. `*` stands for any text, and `#` for digits.
pub struct Layout {
    input: &'static str,
    /// The first of these that exists has the expected output.
    answers: &'static [&'static str],
}

/// The layout that the judge writes.
pub const OWN: Layout = Layout { input: "*.in", answers: &["*.out", "*.ans", "*.expected"] };

/// The layouts of other people's suites. A file belongs to the first one that has its answer.
pub const OTHERS: [Layout; 7] = [
    Layout { input: "input/input*", answers: &["output/output*"] },
    Layout { input: "input/*.in", answers: &["output/*.out"] },
    Layout { input: "input/*", answers: &["output/*"] },
    Layout { input: "in/*.in", answers: &["out/*.out"] },
    Layout { input: "in/*", answers: &["out/*"] },
    Layout { input: "input*.txt", answers: &["output*.txt"] },
    Layout { input: "#", answers: &["#.a"] },
];

/// The layouts in words, for a message.
pub const NAMES: &str = "NAME.in with NAME.out, NAME.ans or NAME.expected; input1.txt with \
    output1.txt; input/ with output/; in/ with out/; or 01 with 01.a";

impl Layout {
    /// If `file` is named like an input, gives the cases' folder and the paths for its answer.
    pub fn place_of_input(&self, file: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
        let (folder, name) = split(self.input, file)?;
        let answer = |pattern: &&str| {
            let (start, end) = pattern.split_once(['*', '#']).unwrap_or_default();
            folder.join(from_bytes(&[start.as_bytes(), name, end.as_bytes()].concat()))
        };
        Some((folder.into(), self.answers.iter().map(answer).collect()))
    }

    /// If `file` is named like an answer, gives the cases' folder.
    pub fn folder_of_answer<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        self.answers.iter().find_map(|pattern| Some(split(pattern, file)?.0))
    }
}

/// If `file` ends as `pattern` says, gives the folder before that and the text for the wildcard.
fn split<'a>(pattern: &str, file: &'a Path) -> Option<(&'a Path, &'a [u8])> {
    let (folder, pattern) = match pattern.split_once('/') {
        Some((own, rest)) => (file.parent().filter(|up| up.ends_with(own))?.parent()?, rest),
        None => (file.parent()?, pattern),
    };
    let (start, end) = pattern.split_once(['*', '#'])?;
    let name = file.file_name()?.as_encoded_bytes();
    let name = name.strip_prefix(start.as_bytes())?.strip_suffix(end.as_bytes())?;
    let fits = !name.is_empty() && (pattern.contains('*') || name.iter().all(u8::is_ascii_digit));
    fits.then_some((folder, name))
}

/// A report may lie among the cases, and its files have these endings.
pub const PAGE_ENDING: &str = "txt";
pub const RUNS_ENDING: &str = "runs";

/// Whether `path` is a page or a folder of runs, from this report or from an earlier one.
pub fn is_page_or_runs(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == PAGE_ENDING || ending == RUNS_ENDING)
        && path.with_extension(RUNS_ENDING).is_dir()
        && path.with_extension(PAGE_ENDING).is_file()
}
