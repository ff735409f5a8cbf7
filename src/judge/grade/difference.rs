//! Saying how one part of a run differs from what its case expects.

use std::collections::BTreeSet;

use crate::console::Quoted;
use crate::judge::compare::Comparison;
use crate::judge::suite::{Part, Transcript};

pub fn in_part(
    part: &Part,
    comparison: &Comparison,
    expected: &Transcript,
    got: &Transcript,
) -> Option<String> {
    match (expected.text(part), got.text(part)) {
        (_, None) => Some("the program did not write this file".into()),
        (None, _) => Some("the case does not expect the program to write this file".into()),
        (Some(expected), Some(got)) if *part == Part::Changes => {
            let new = first_line_only_in(got, expected);
            let new = new.map(|line| format!("the case does not expect {line}"));
            new.or_else(|| first_line_only_in(expected, got).map(|line| format!("expected {line}")))
        }
        (Some(expected), Some(got)) => comparison.difference(b"", expected, got),
    }
}

/// Whether the run did something in `part` of which the case says nothing at all.
pub fn is_unforeseen(part: &Part, expected: &Transcript, got: &Transcript) -> bool {
    match part {
        Part::Output => false,
        Part::Errors => !expected.has_error_text(),
        Part::File(path) => !expected.files.contains_key(path),
        Part::Changes => first_line_only_in(&got.changes, &expected.changes).is_some(),
    }
}

fn first_line_only_in<'a>(one: &'a [u8], other: &[u8]) -> Option<Quoted<&'a [u8]>> {
    let others: BTreeSet<&[u8]> = other.split(|&byte| byte == b'\n').collect();
    let mut lines = one.split(|&byte| byte == b'\n');
    lines.find(|line| !line.is_empty() && !others.contains(line)).map(Quoted)
}
