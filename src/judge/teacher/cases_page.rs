//! What a student's page says of the cases, and the files that are kept of the runs that failed.

use std::path::PathBuf;

use super::report::KeptFile;
use crate::console::args::as_typed;
use crate::judge::compare::first_difference_at;
use crate::judge::grade::plan::PlannedCase;
use crate::judge::grade::verdict::{Evidence, Verdict, VerdictCode};
use crate::judge::program::with_short_paths;
use crate::judge::suite::Part;
use crate::judge::suite::arguments::from_bytes;
use crate::judge::text::cell::printable;
use crate::judge::text::page::{self, paragraph};
use crate::judge::text::unstyled;

/// The most lines that are shown of one text.
const MOST_LINES: usize = 16;

/// All of the page but its heading. `runs_folder` is the name of the folder with the kept files.
pub fn body(
    cases: &[PlannedCase],
    verdicts: &[Verdict],
    has_one_answer: bool,
    runs_folder: Option<&str>,
) -> String {
    let (mut entries, mut passed) = (String::new(), Vec::new());
    for (planned, verdict) in cases.iter().zip(verdicts) {
        match &verdict.evidence {
            Some(evidence) => entries += &entry(planned, verdict, evidence, has_one_answer),
            None => passed.push(printable(&planned.name)),
        }
    }
    let mut text = String::new();
    if !entries.is_empty() {
        text += "\n\"...\" stands for lines that are left out.\n";
        text.extend(runs_folder.map(|folder| {
            paragraph(&format!(
                "Your teacher has the whole input and output of each failed case, in the folder \
                \"{folder}\"."
            ))
        }));
    }
    text += &entries;
    if !passed.is_empty() {
        text += &format!("\n{}", paragraph(&format!("Passed: {}.", passed.join(", "))));
    }
    text
}

fn entry(
    planned: &PlannedCase,
    verdict: &Verdict,
    evidence: &Evidence,
    has_one_answer: bool,
) -> String {
    let Evidence { input, part, expected, got, outcome } = evidence;
    let cause = match verdict.code {
        VerdictCode::TimeLimit => "out of time",
        VerdictCode::OutputLimit => "too much output",
        VerdictCode::RuntimeError => "the program failed",
        _ => "wrong answer",
    };
    let mut text = format!("\nFailed: {} ({cause})\n", printable(&planned.name));
    if let arguments @ [_, ..] = &planned.fixtures.arguments[..] {
        let words: Vec<String> = arguments.iter().map(|word| as_typed(word)).collect();
        text += &page::prose("Command:", &format!("PROGRAM {}", words.join(" ")));
    }
    text += &shown("Input:", input, 0);
    if *part != Part::Output {
        text += &page::prose("Checked:", &part.to_string());
    }
    let focus = expected.as_ref().filter(|_| has_one_answer);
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

/// Takes the evidence out of the `verdicts`, as files that are named after the cases.
pub fn take_kept_files(cases: &[PlannedCase], verdicts: &mut [Verdict]) -> Vec<KeptFile> {
    let mut files = Vec::new();
    for (planned, verdict) in cases.iter().zip(verdicts) {
        let Some(Evidence { input, expected, got, outcome, .. }) = verdict.evidence.take() else {
            continue;
        };
        let name =
            planned.name.split(|&byte| byte == b'/').filter(|name| !matches!(*name, b"" | b".."));
        let name = name.collect::<Vec<_>>().join(&b'/');
        let errors = Some(outcome.errors).filter(|errors| !errors.is_empty());
        let texts =
            [("in", Some(input)), ("expected", expected), ("out", Some(got)), ("err", errors)];
        for (ending, text) in texts {
            let path = PathBuf::from(from_bytes(&[&name, &b"."[..], ending.as_bytes()].concat()));
            files.extend(text.map(|text| (path, text)));
        }
    }
    files
}
