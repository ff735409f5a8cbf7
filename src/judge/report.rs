//! The folder of `--report`. For each submission it has a page, `NAME.txt`, and the files of the
//! submission's runs in `NAME.runs`. That folder also has the page's mark, for `judge gradebook`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::cell::cell;
use super::run::tree;

const PAGE_ENDING: &str = "txt";
const RUNS_ENDING: &str = "runs";

/// A file that is kept of a run: its name, and its contents.
pub type KeptFile = (PathBuf, Vec<u8>);

/// The file with a page's mark. Its one line has the submission as the table names it, the mark if
/// there is one, and the full marks.
pub fn mark_file(submission: &Path, mark: Option<u32>, full_marks: u32) -> KeptFile {
    let name = cell(submission.as_os_str().as_encoded_bytes());
    let mark = mark.map(|mark| mark.to_string()).unwrap_or_default();
    ("mark.tsv".into(), format!("{name}\t{mark}\t{full_marks}\n").into())
}

/// The place of one submission in the report.
pub struct Entry {
    pub page: PathBuf,
    runs: PathBuf,
}

impl Entry {
    pub fn new(report: &Path, submission: &Path) -> Self {
        let name = flat_name(submission);
        let [page, runs] =
            [PAGE_ENDING, RUNS_ENDING].map(|end| report.join(format!("{name}.{end}")));
        Self { page, runs }
    }

    /// The name of the folder with the kept files.
    pub fn runs_folder(&self) -> &str {
        self.runs.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// Replaces all that an earlier report had for this submission.
    pub fn write(&self, page: &str, kept_files: &[KeptFile]) -> io::Result<()> {
        [&self.page, &self.runs].into_iter().try_for_each(|old| tree::remove(old))?;
        fs::create_dir(&self.runs).map_err(tree::with_path(&self.runs))?;
        for (name, contents) in kept_files {
            let path = self.runs.join(name);
            fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| fs::write(&path, contents))
                .map_err(tree::with_path(&path))?;
        }
        fs::write(&self.page, page).map_err(tree::with_path(&self.page))
    }
}

/// Whether `path` is a page or a folder of runs, from this report or from an earlier one.
pub fn is_page_or_runs(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == PAGE_ENDING || ending == RUNS_ENDING)
        && path.with_extension(RUNS_ENDING).is_dir()
        && path.with_extension(PAGE_ENDING).is_file()
}

/// The names in the submission's path, with `+` between them. A character that some file system
/// does not allow is written as in a URL, so that different paths keep different names.
fn flat_name(submission: &Path) -> String {
    const LONGEST: usize = 200;
    let names = submission.components().filter(|part| matches!(part, Component::Normal(_)));
    let names: Vec<String> =
        names.map(|name| escaped(name.as_os_str().as_encoded_bytes())).collect();
    let mut name = names.join("+");
    if name.is_empty() || name.starts_with('.') {
        name.insert(0, '+');
    }
    if name.len() > LONGEST {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        let end = (name.len() - LONGEST..).find_map(|start| name.get(start..)).unwrap_or_default();
        name = format!("{:016x}+{end}", hasher.finish());
    }
    name
}

fn escaped(name: &[u8]) -> String {
    let as_codes =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c.is_alphanumeric() || " .,-_()".contains(c) {
                true => text.push(c),
                false => text += &as_codes(c.to_string().as_bytes()),
            }
        }
        text += &as_codes(chunk.invalid());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_paths_get_different_names_that_are_flat_short_and_not_hidden() {
        let name = |path: &str| flat_name(path.as_ref());
        let names = ["./class/Győző/", "class+Győző", "../a/b?.c", ".a/b", "."].map(name);
        assert_eq!(names, ["class+Győző", "class%2BGyőző", "a+b%3F.c", "+.a+b", "+"]);
        let [one, other] = ["a", "b"].map(|start| name(&format!("{start}/{}", "é".repeat(125))));
        assert!(one != other && one.len() < 250, "{one}");
    }
}
