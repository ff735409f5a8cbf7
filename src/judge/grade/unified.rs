//! `--diff`: a unified diff, from the system's `diff`.

use std::io;
use std::process::{Command, Stdio};

use super::verdict::Failure;
use crate::console::{Plural, Result, Stop};
use crate::disk::tree;
use crate::judge::compare::{enough_to_compare, has_crlf};
use crate::judge::process::{ScratchDir, Workspace, command};
use crate::judge::suite::Part;
use crate::judge::text::bytes;
use crate::judge::text::cell::printable;

/// The limits on a short diff.
const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum DiffLength {
    Whole,
    Short,
}

pub fn check_installed() -> Result<()> {
    let missing = || Stop::at("--diff", "the command diff is not installed; it is in diffutils");
    command::on_path("diff".as_ref()).map(drop).ok_or_else(missing)
}

/// The lines of the diff of each wrong part, each line with its line end.
pub fn of(failure: &Failure, length: DiffLength, workspace: &mut Workspace) -> io::Result<String> {
    let Failure { expected: Some(expected), got, outcome, wrong_parts, .. } = failure else {
        return Ok(String::new());
    };
    let length = if outcome.ending.shell_status().is_none() { DiffLength::Short } else { length };
    let mut diffs = String::new();
    for part in wrong_parts {
        let sides = [("expected", expected.text(part)), ("got", got.text(part))];
        let labels = sides.map(|(name, text)| match (part, text) {
            (Part::Output, _) => name.into(),
            (_, Some(_)) => printable(format!("{name} {part}").as_bytes()),
            (_, None) => printable(format!("{name} {part} (not written)").as_bytes()),
        });
        diffs += &match sides.map(|(_, text)| text.unwrap_or_default()) {
            [[], []] => format!("--- {}\n+++ {}\n", labels[0], labels[1]),
            [one, other] => diff(&labels, one, other, length, &workspace.scratch_dir()?)?,
        };
    }
    Ok(diffs)
}

/// The diff of two texts, which are first written into the empty `scratch`.
fn diff(
    labels: &[String; 2],
    expected: &[u8],
    got: &[u8],
    length: DiffLength,
    scratch: &ScratchDir,
) -> io::Result<String> {
    let got = if length == DiffLength::Whole { got } else { enough_to_compare(expected, got) };
    // If only one text has CRLF, every line would differ. The verdict's reason already mentions the
    // line ends.
    let line_end: &[u8] = if has_crlf(expected) == has_crlf(got) { b"\r\n" } else { b"\n" };
    let mut command = Command::new("diff");
    command.args(["-a", "-U2"]).env("LC_ALL", "C");
    for ((name, text), label) in [("expected", expected), ("got", got)].into_iter().zip(labels) {
        let path = scratch.folder().join(name);
        let text = bytes::replace(text.into(), b"\r\n", line_end);
        tree::write_file(&path, &text)?;
        command.arg("-L").arg(label);
    }
    command.args(["expected", "got"]).current_dir(scratch.folder());
    let output = command.stdin(Stdio::null()).output()?;
    // The status does not tell, since BusyBox gives 1 both for a difference and for an error.
    if !output.status.success() && output.stdout.is_empty() {
        return Err(io::Error::other(format!(
            "diff failed: {}",
            printable(output.stderr.trim_ascii())
        )));
    }
    let lines = output.stdout.split_inclusive(|&byte| byte == b'\n');
    if length == DiffLength::Whole {
        return Ok(lines.map(|line| shown(line) + "\n").collect());
    }
    let mut short: String = lines.clone().take(MOST_LINES).map(shortened).collect();
    if let left_out @ 1.. = lines.skip(MOST_LINES).count() {
        short += &format!("... {}\n", Plural(left_out as u64, "more line"));
    }
    Ok(short)
}

/// A line without its line end. A tab is kept, and any other control character becomes `?`.
fn shown(line: &[u8]) -> String {
    let cells = line.strip_suffix(b"\n").unwrap_or(line).split(|&byte| byte == b'\t');
    cells.map(printable).collect::<Vec<_>>().join("\t")
}

fn shortened(line: &[u8]) -> String {
    let line = shown(line);
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}...\n", &line[..end]),
        None => line + "\n",
    }
}
