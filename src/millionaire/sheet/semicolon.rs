//! Semicolon text, which `check` prints and the ranking and the history are saved as: writing it,
//! and reading it back after a spreadsheet has saved it again.

use std::borrow::Cow;

use super::csv::{Cells, SEPARATORS, byte_lines, is_digits, split_line};
use super::encoding::is_utf8_beyond_ascii;
use super::scan::any_byte;
use crate::console::{FORMULA_STARTS, find, is_padding, without_inner_formulas};

/// The bytes of a file of `lines`. Excel needs a byte-order mark to read UTF-8 beyond ASCII.
pub fn file(lines: impl Iterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in lines {
        bytes.extend(line.as_ref());
        bytes.push(b'\n');
    }
    if byte_lines(&bytes).any(is_utf8_beyond_ascii) {
        bytes.splice(..0, "\u{feff}".bytes());
    }
    bytes
}

/// `cells` as a line, without its ending.
pub fn row(cells: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut line = String::new();
    for cell in cells {
        add_cell(&mut line, cell.as_ref());
        line.push(';');
    }
    line.pop();
    line
}

/// Adds `text` to `line` as a cell, which a spreadsheet that splits at semicolons does not take for
/// a formula.
#[inline(always)]
pub fn add_cell(line: &mut String, text: &str) {
    // Most cells have none of the marks that can call for quotes, and are done with in one look.
    let [equals, plus, minus, at] = FORMULA_STARTS.map(|mark| mark as u8);
    let starts_formula = |byte| (byte == equals) | (byte == plus) | (byte == minus) | (byte == at);
    if any_byte(text.as_bytes(), |byte| (byte == b';') | (byte == b'"') | starts_formula(byte)) {
        add_marked_cell(line, text);
    } else {
        line.push_str(text);
    }
}

fn add_marked_cell(line: &mut String, mut text: &str) {
    let like_a_formula = text.starts_with(FORMULA_STARTS) && !is_signed_number(text);
    if !like_a_formula && !could_be_split(text) {
        return line.push_str(text);
    }
    line.push_str(if like_a_formula { "\" " } else { "\"" });
    while let Some(quote) = find(text.as_bytes(), *b"\"") {
        line.push_str(&text[..=quote]);
        line.push('"');
        text = &text[quote + 1..];
    }
    line.push_str(text);
    line.push('"');
}

/// Whether `text` needs quotes to stay one cell. A comma needs them only if a formula follows it.
fn could_be_split(text: &str) -> bool {
    let Some(first) = find(text.as_bytes(), *b";\",") else { return false };
    let rest = &text[first..];
    find(rest.as_bytes(), *b";\"").is_some() || without_inner_formulas(rest).len() > rest.len()
}

fn is_signed_number(text: &str) -> bool {
    text.strip_prefix(['+', '-']).is_some_and(|rest| rest.split(['.', ',']).all(is_digits))
}

/// The lines of `text`, which end in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        text = rest;
        Some(line)
    })
}

/// Whether `line` is an empty row, perhaps padded to the width of its table.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || c == ';' || c == ',')
}

/// How the cells are set out in a line that was once semicolon text.
#[derive(Clone, Copy)]
pub enum Shape {
    Separated(u8),
    /// A spreadsheet that expects commas has split each line at its commas, and saved the pieces as
    /// comma-separated cells.
    Wrapped,
}

impl Shape {
    pub fn all() -> impl Iterator<Item = Self> {
        SEPARATORS.into_iter().map(Self::Separated).chain([Self::Wrapped])
    }

    /// The trimmed cells of `line`.
    pub fn cells(self, line: &str) -> Result<Vec<String>, &'static str> {
        match self {
            Self::Separated(separator) => Ok(split(line, separator)?
                .iter()
                .map(|cell| cell.trim_matches(is_padding).into())
                .collect()),
            Self::Wrapped => Self::Separated(b';').cells(&split(line, b',')?.join(",")),
        }
    }
}

/// The cells of `line`, without the empty ones that pad it.
fn split(line: &str, separator: u8) -> Result<Vec<Cow<'_, str>>, &'static str> {
    let mut reader = Cells::new(line, separator, 0);
    let mut cells: Vec<Cow<str>> = reader.by_ref().collect();
    while cells.pop_if(|cell| cell.chars().all(is_padding)).is_some() {}
    // Leaving such a line unread keeps it together with the rest of its cell.
    if reader.unclosed { Err("a quoted cell runs past the end of its line") } else { Ok(cells) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    fn quote(text: &str) -> String {
        row([text].iter())
    }

    #[test]
    fn formulas_are_guarded_and_signed_numbers_are_not() {
        for text in ["-40", "+1,000.5", "a=b", "7.5%"] {
            assert_eq!(quote(text), text);
        }
        for text in ["=1", "@1", "-", "-5%", "-.5", "+5.", "-1,,2", "-1+1"] {
            assert_eq!(quote(text), format!("\" {text}\""));
        }
    }

    #[test]
    fn a_comma_is_quoted_only_with_a_formula_behind_it() {
        assert_eq!(["x,=1+1,", "x, =1", "a,b"].map(quote), ["\"x,=1+1,\"", "x, =1", "a,b"]);
    }

    #[test]
    fn only_utf8_beyond_ascii_gets_a_byte_order_mark() {
        assert_eq!(file(["a", "é"].iter()), "\u{feff}a\né\n".as_bytes());
        assert_eq!(file([b"a", b"\xe9"].iter()), b"a\n\xe9\n");
        // In a code page, two bytes of a line may be a character of UTF-8 by chance.
        assert_eq!(file([b"\xc2\xbd\xd5\xc5"].iter()), b"\xc2\xbd\xd5\xc5\n");
    }

    #[test]
    fn what_is_written_reads_back_the_same() {
        let mut chance = Chance::new(1);
        let mut cell = || {
            let bytes = jumble(&mut chance, &["\"", ";", " ", "=", "-", "1", ",", "é"], 5);
            String::from_utf8_lossy(&bytes).replace(['\n', '\r'], "").trim().to_owned()
        };
        for _ in 0..10_000 {
            let row = [cell(), cell(), cell()];
            let line = row.each_ref().map(|text| quote(text)).join(";");
            assert_eq!(
                Cells::new(&line, b';', 0).map(|text| text.trim().to_owned()).collect::<Vec<_>>(),
                row
            );
        }
    }
}
