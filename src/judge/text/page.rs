//! Setting out the text of a page: wrapped sentences, and labelled fields.

use super::bytes;
use super::cell::printable;
use super::excerpt::{Excerpt, Piece};
use crate::console::terminal;

/// Sentences are wrapped at this column.
const WIDTH: usize = 100;
/// The column at which the text of a field starts.
const FIELD_INDENT: usize = 12;
pub const GAP: &str = "...";

pub fn paragraph(text: &str) -> String {
    wrap("", 0, text)
}

/// An item of a list.
pub fn item(text: &str) -> String {
    wrap("  ", 4, text)
}

/// A field with sentences.
pub fn prose(label: &str, text: &str) -> String {
    wrap(&padded_label(label), FIELD_INDENT, text)
}

/// A field that shows the chosen lines of `input` in a row, such as `25 | n`.
pub fn input(label: &str, excerpt: &Excerpt, input: &str) -> String {
    const MOST_LINES: usize = 24;
    let show = |piece: &Piece<'_>| match *piece {
        Piece::Line { text, .. } => text.to_owned(),
        Piece::Gap => GAP.to_owned(),
    };
    let lines: Vec<String> = excerpt.pieces(input, MOST_LINES).iter().map(show).collect();
    prose(label, &lines.join(" | "))
}

/// A field with the lines of an excerpt, one below the other. Their remarks stand in a column.
pub fn excerpt(label: &str, pieces: &[Piece]) -> String {
    let show = |piece: &Piece<'_>| match *piece {
        Piece::Line { text, remark } => (shortened(text.as_bytes()), remark.map(String::from)),
        Piece::Gap => (GAP.into(), None),
    };
    let shown: Vec<(String, Option<String>)> = pieces.iter().map(show).collect();
    let remarked = shown.iter().filter(|(_, remark)| remark.is_some());
    let width = remarked.map(|(text, _)| text.chars().count()).max().unwrap_or(0);
    let with_remark = |(text, remark)| match remark {
        Some(remark) => format!("{text:width$}   <- {remark}"),
        None => text,
    };
    lines(label, shown.into_iter().map(with_remark))
}

/// A field with `lines` as they are. With no lines, there is no field.
pub fn lines(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| (padded_label(label) + &line).trim_end().to_owned() + "\n")
        .collect()
}

fn padded_label(label: &str) -> String {
    format!("  {label:0$}", FIELD_INDENT - 2)
}

/// A line that a program printed, made safe to show. A long line loses its middle.
pub fn shortened(line: &[u8]) -> String {
    const LONGEST: usize = 160;
    let mut characters: Vec<char> =
        printable(&bytes::replace(line.into(), b"\t", b"  ")).chars().collect();
    if characters.len() > LONGEST {
        characters.splice(LONGEST / 2..characters.len() - LONGEST / 2, " ... ".chars());
    }
    characters.into_iter().collect()
}

/// Wraps `text`. The first line begins with `start`, and the other lines are indented by `indent`.
fn wrap(start: &str, indent: usize, text: &str) -> String {
    let text = printable(text.as_bytes());
    format!("{start}{}\n", terminal::wrap_words(&text, WIDTH, start.len(), indent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_line_can_neither_steer_the_terminal_nor_flood_the_page() {
        let long = format!("start\x07{}end", "é".repeat(5000));
        let field = excerpt("Output:", &Excerpt::all().pieces(&long, 2));
        assert!(field.starts_with("  Output:   start?é") && field.ends_with("éend\n"), "{field}");
        assert!(field.chars().count() < 200);
    }
}
