//! What a student's page says of the cases, and the files that are kept of the runs that failed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::console::Plural;
use crate::console::args::as_typed;
use crate::disk::paths::{dotted, from_bytes, simplified};
use crate::judge::compare::{enough_to_compare, first_difference_at};
use crate::judge::grade::{Failure, Graded, LoadedCase, Verdict, VerdictCode};
use crate::judge::program::with_short_paths;
use crate::judge::run::Item;
use crate::judge::suite::arguments::possible_paths;
use crate::judge::suite::{Part, stored_path};
use crate::judge::teacher::report::{Kept, KeptFile};
use crate::judge::text::cell::printable;
use crate::judge::text::page::{self, paragraph};
use crate::judge::text::unstyled;

/// The most lines that are shown of one text, and the most data files that are shown for one case.
const MOST_LINES: usize = 16;
const MOST_DATA_FILES: usize = 3;
/// The most bytes that are read of a data file, or of an output that has no expected one.
const MOST_BYTES: usize = 64 << 10;

/// A page that is being written, one case after another.
pub struct Page<'a> {
    /// The name of the folder with the kept files.
    runs_folder: &'a str,
    has_one_answer: bool,
    entries: String,
    passed: Vec<String>,
    kept_files: BTreeMap<PathBuf, Kept>,
}

impl<'a> Page<'a> {
    pub fn new(runs_folder: &'a str, has_one_answer: bool) -> Self {
        let (entries, passed, kept_files) = Default::default();
        Self { runs_folder, has_one_answer, entries, passed, kept_files }
    }

    pub fn add(&mut self, loaded: &LoadedCase, Graded { verdict, failure }: &Graded) {
        let Some(failure) = failure else { return self.passed.push(printable(&loaded.name)) };
        let part = failure.wrong_parts.first().unwrap_or(&Part::Output);
        let expected = failure.expected.as_ref().map(|all| all.text(part).unwrap_or_default());
        let got = failure.got.text(part).unwrap_or_default();
        let got =
            expected.map_or(&got[..got.len().min(MOST_BYTES)], |text| enough_to_compare(text, got));
        let texts = Texts { part, expected, got };
        self.entries += &entry(loaded, verdict, failure, &texts, self.has_one_answer);
        self.keep(loaded, failure, &texts);
    }

    /// The files are laid out as the cases are: the shared data beside the runs, and a case's own in
    /// `NAME.data`.
    fn keep(&mut self, loaded: &LoadedCase, failure: &Failure, texts: &Texts) {
        let name = PathBuf::from(from_bytes(&loaded.name));
        let name: PathBuf = name.iter().filter(|&part| part != ".." && part != "/").collect();
        for (path, item) in loaded.data.files() {
            let is_shared =
                matches!(item, Item::CopyOf(file) if *file == loaded.data.origin.join(path));
            let folder = if is_shared { name.with_file_name("") } else { dotted(&name, "data") };
            self.kept_files
                .insert(folder.join(stored_path::encode(path)), Kept::Whole(item.clone()));
        }
        self.kept_files.insert(dotted(&name, "in"), Kept::Whole(Item::file(&failure.input)));
        let errors = Some(&failure.outcome.errors[..]).filter(|errors| !errors.is_empty());
        for (ending, text) in
            [("expected", texts.expected), ("out", Some(texts.got)), ("err", errors)]
        {
            self.kept_files
                .extend(text.map(|text| (dotted(&name, ending), Kept::Printed(text.into()))));
        }
    }

    /// All of the page but its heading, and the files to keep.
    pub fn finish(self, needs_a_look: bool) -> (String, Vec<KeptFile>) {
        let mut text = String::new();
        if needs_a_look {
            text += "\n";
            text += &paragraph(
                "Needs a look: cases have failed although the expected answers seem to be in the \
                output. So the grader gives no mark, and leaves that to the teacher.",
            );
        }
        if !self.entries.is_empty() {
            text += "\n\"...\" stands for lines that are left out.\n";
            text += &paragraph(&format!(
                "Your teacher has the input, the data and the output of each failed case, in the \
                folder \"{}\".",
                self.runs_folder
            ));
        }
        text += &self.entries;
        if !self.passed.is_empty() {
            text += &format!("\n{}", paragraph(&format!("Passed: {}.", self.passed.join(", "))));
        }
        (text, self.kept_files.into_iter().collect())
    }
}

/// The first part of a run that is wrong.
struct Texts<'a> {
    part: &'a Part,
    /// `None` if the run was judged by a game's rules.
    expected: Option<&'a [u8]>,
    got: &'a [u8],
}

fn entry(
    loaded: &LoadedCase,
    verdict: &Verdict,
    Failure { input, outcome, .. }: &Failure,
    &Texts { part, expected, got }: &Texts,
    has_one_answer: bool,
) -> String {
    let cause = match verdict.code {
        VerdictCode::TimeLimit => "out of time",
        VerdictCode::OutputLimit => "too much output",
        VerdictCode::RuntimeError => "the program failed",
        _ => "wrong answer",
    };
    let mut text = format!("\nFailed: {} ({cause})\n", printable(&loaded.name));
    if let arguments @ [_, ..] = &loaded.arguments[..] {
        let words: Vec<String> = arguments.iter().map(|word| as_typed(word)).collect();
        text += &page::prose("Command:", &format!("PROGRAM {}", words.join(" ")));
    }
    let data = data_fields(loaded);
    if data.is_empty() || !input.is_empty() {
        text += &shown("Input:", input, 0);
    }
    text += &data;
    if *part != Part::Output {
        text += &page::prose("Checked:", &part.to_string());
    }
    let focus = expected.filter(|_| has_one_answer);
    let focus = focus.map_or(0, |expected| first_difference_at(expected, got));
    if let Some(expected) = expected {
        text += &shown("Expected:", expected, focus);
        if !has_one_answer {
            text += &page::prose("", "(or any other right answer)");
        }
    }
    text += &shown("Output:", got, focus);
    text += &page::prose("Problem:", &verdict.reason);
    if *part != Part::Errors && !outcome.errors.is_empty() {
        text += &shown("Error:", &with_short_paths(outcome.errors.clone()), usize::MAX);
    }
    text
}

/// The start of each data file. Those that the arguments name come first, and then the case's own.
fn data_fields(loaded: &LoadedCase) -> String {
    let named: Vec<PathBuf> = loaded.arguments.iter().flat_map(possible_paths).collect();
    let is_named = |path: &Path| named.iter().any(|other| simplified(other) == simplified(path));
    let is_shared = |path: &Path| loaded.data.origin.join(path).is_file();
    let mut files: Vec<&(PathBuf, Item)> = loaded.data.files().collect();
    files.sort_by_cached_key(|(path, _)| (!is_named(path), is_shared(path)));
    let mut text = String::new();
    for (path, item) in files.iter().take(MOST_DATA_FILES) {
        let start = start_of(item);
        text += &page::prose("File:", &path.display().to_string());
        text +=
            &if start.contains(&0) { page::prose("", "(not text)") } else { shown("", &start, 0) };
    }
    if let others @ 1.. = files.len().saturating_sub(MOST_DATA_FILES) {
        text += &page::prose("", &format!("(and {})", Plural(others as u64, "more file")));
    }
    text
}

/// Enough of a file for the lines that are shown.
fn start_of(item: &Item) -> Vec<u8> {
    let mut start = Vec::new();
    match item {
        Item::CopyOf(file) => {
            _ = File::open(file).map(|file| file.take(MOST_BYTES as u64).read_to_end(&mut start))
        }
        Item::File { contents, .. } => start.extend(contents.iter().take(MOST_BYTES)),
        Item::Folder => {}
    }
    start
}

/// A field with the lines of `text` around the one whose index is `focus`. Blank lines are shown,
/// since they may be what is wrong.
fn shown(label: &str, text: &[u8], focus: usize) -> String {
    let text = unstyled::without_styles(text);
    let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    if lines.is_empty() {
        return page::prose(label, "(nothing)");
    }
    let start = focus.saturating_sub(MOST_LINES / 2).min(lines.len().saturating_sub(MOST_LINES));
    let end = lines.len().min(start + MOST_LINES);
    let gap = |is_needed: bool| is_needed.then(|| page::GAP.to_owned());
    let shown = lines[start..end].iter().map(|line| page::shortened(line.trim_ascii_end()));
    page::lines(label, gap(start > 0).into_iter().chain(shown).chain(gap(end < lines.len())))
}
