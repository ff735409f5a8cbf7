//! The folder of `--report`. For each submission it has a page, `NAME.txt`, and the files of the
//! submission's runs in `NAME.runs`.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::disk::paths::{from_bytes, with_slashes};
use crate::disk::{self, tree};
use crate::judge::run::Item;
use crate::judge::suite::naming::{PAGE_ENDING, RUNS_ENDING};
use crate::judge::text::cell::cell;

/// This file among the runs tells `judge gradebook` which mark the page goes with.
const MARK_FILE: &str = "mark.tsv";

/// By these two files among the runs, the judge knows what it wrote from what the teacher has added.
const FILE_LIST: &str = ".written";
const PAGE_COPY: &str = ".page";

/// The most bytes that are kept of all that one submission has printed, and was expected to print.
const MOST_PRINTED_BYTES: usize = 600 << 10;

/// A file that is kept of a run: its name, and its contents.
pub type KeptFile = (PathBuf, Kept);

pub enum Kept {
    /// What a run was given is never cut, so that the run can be repeated.
    Whole(Item),
    /// An output, of which only the start may be kept.
    Printed(Vec<u8>),
}

/// The file with a page's mark. Its one line has the submission as the table names it, the mark if
/// there is one, and the full marks.
pub fn mark_file(submission: &Path, mark: Option<u32>, full_marks: u32) -> KeptFile {
    let name = cell(submission.as_os_str().as_encoded_bytes());
    let mark = mark.map(|mark| mark.to_string()).unwrap_or_default();
    let line = format!("{name}\t{mark}\t{full_marks}\n");
    (MARK_FILE.into(), Kept::Whole(Item::file(line.as_bytes())))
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

    /// Fails if [`write`](Self::write) would replace anything that is not from an earlier report.
    pub fn check_replaceable(&self) -> io::Result<()> {
        let kind_of =
            |path: &Path| path.symlink_metadata().ok().map(|metadata| metadata.file_type());
        let page_as_written = fs::read(self.runs.join(PAGE_COPY)).ok();
        let has_own_page = kind_of(&self.page).is_some_and(|kind| kind.is_file())
            && match &page_as_written {
                Some(text) => disk::holds(&self.page, text).unwrap_or(false),
                None => starts_like_a_page(&self.page),
            };
        let has_own_runs = kind_of(&self.runs).is_some_and(|kind| kind.is_dir())
            && (has_own_page || self.runs.join(FILE_LIST).is_file());
        let places = [(&self.page, has_own_page), (&self.runs, has_own_runs)];
        match places.iter().find(|(path, is_own)| !is_own && kind_of(path).is_some()) {
            None => Ok(()),
            Some((path, _)) => Err(tree::error_at(
                path,
                "the report would replace this, but it is not as the judge wrote it; move it, or \
                give --report another folder",
            )),
        }
    }

    /// Removes all that an earlier report wrote for this submission, and leaves any other file.
    fn clear(&self) -> io::Result<()> {
        tree::remove(&self.page)?;
        let Ok(list) = fs::read(self.runs.join(FILE_LIST)) else { return tree::remove(&self.runs) };
        for name in list.split(|&byte| byte == 0).map(|name| PathBuf::from(from_bytes(name))) {
            if name.components().all(|part| matches!(part, Component::Normal(_))) {
                let _ = fs::remove_file(self.runs.join(&name));
                let folders = name.ancestors().skip(1).filter(|up| up.file_name().is_some());
                folders.for_each(|folder| drop(fs::remove_dir(self.runs.join(folder))));
            }
        }
        Ok(())
    }

    /// Replaces all that an earlier report wrote for this submission.
    pub fn write(&self, page: &str, kept_files: &[KeptFile]) -> io::Result<()> {
        self.clear()?;
        let names: Vec<Vec<u8>> = kept_files.iter().map(|(name, _)| with_slashes(name)).collect();
        tree::write_file(&self.runs.join(FILE_LIST), &names.join(&0))?;
        tree::write_file(&self.runs.join(PAGE_COPY), page.as_bytes())?;
        tree::write_file(&self.page, page.as_bytes())?;
        let longest = longest_printed(kept_files);
        for (name, kept) in kept_files {
            let path = self.runs.join(name);
            match kept {
                Kept::Whole(item) => item.create(&path)?,
                Kept::Printed(text) if text.len() <= longest => tree::write_file(&path, text)?,
                Kept::Printed(text) => {
                    let notice = b"\n[The judge has left out the rest of this file.]\n";
                    tree::write_file(&path, &[&text[..longest], notice].concat())?;
                }
            }
        }
        Ok(())
    }
}

/// A page starts with the submission, and then `: no score` or a mark such as `: 85 of 100`.
fn starts_like_a_page(file: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(8192).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    start.lines().next().unwrap_or_default().split(": ").skip(1).any(|rest| {
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        match rest.split([' ', ',']).collect::<Vec<_>>()[..] {
            ["no", "score", "" | "for", ..] => true,
            [mark, "of", full, "for" | "cases", _] => is_number(mark) && is_number(full),
            _ => false,
        }
    })
}

/// The length to which the longest outputs are cut, so that all of them fit in their limit.
fn longest_printed(kept_files: &[KeptFile]) -> usize {
    let length =
        |(_, kept): &KeptFile| if let Kept::Printed(text) = kept { Some(text.len()) } else { None };
    let mut lengths: Vec<usize> = kept_files.iter().filter_map(length).collect();
    lengths.sort();
    let mut room = MOST_PRINTED_BYTES;
    for (count_left, length) in (1..=lengths.len()).rev().zip(lengths) {
        if length > room / count_left {
            return room / count_left;
        }
        room -= length;
    }
    usize::MAX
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
