//! Reading the cells of separated text.

use std::borrow::Cow;

use crate::console::{find, is_padding};

/// The separators that are tried, in order of preference.
pub const SEPARATORS: [u8; 4] = *b";\t,|";

/// A cell that must be copied gets this much room at once, which saves growing it.
const USUAL_LONGEST_CELL: usize = 256;

/// The separator that a line such as `sep=;` names.
pub fn named_separator(line: &str) -> Option<u8> {
    let (name, rest) = line.trim_start_matches([' ', '"']).split_at_checked("sep=".len())?;
    let (&separator, after) = rest.as_bytes().split_first()?;
    // A spreadsheet may have quoted the line, or padded it to the width of the table.
    let alone = after.iter().all(|byte| b"\" ".contains(byte) || SEPARATORS.contains(byte));
    (name.eq_ignore_ascii_case("sep=") && alone && separator != b'"').then_some(separator)
}

/// The first line of `text`, and what follows its LF, CRLF or CR.
pub fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(find(text.as_bytes(), *b"\n\r").unwrap_or(text.len()));
    (line, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(""))
}

/// The lines of `bytes`, which end in LF, CRLF or CR. After the last line end comes an empty line.
pub fn byte_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes: &[u8] = rest?;
        let (line, ending) = bytes.split_at(find(bytes, *b"\n\r").unwrap_or(bytes.len()));
        rest = ending.strip_prefix(b"\r\n").or(ending.get(1..));
        Some(line)
    })
}

/// The cells of the row at the start of some text, unquoted but not trimmed.
///
/// A cell is quoted when it opens with `"` and the first undoubled `"` after that ends it, or
/// failing that, the first with no backslash before it. Any other quote is a plain character, so
/// `"Hamlet" is by whom?` stays as it was typed.
pub struct Cells<'a> {
    /// When the cells are used up, the text after the row.
    pub rest: &'a str,
    /// The line breaks passed inside quoted cells.
    pub breaks: usize,
    /// Whether a cell's quote was still open at the last line that the cell could take.
    pub unclosed: bool,
    separator: u8,
    breaks_per_cell: usize,
    ended: bool,
}

impl<'a> Cells<'a> {
    /// `separator` must be ASCII. A quoted cell may hold up to `breaks_per_cell` line breaks.
    pub fn new(text: &'a str, separator: u8, breaks_per_cell: usize) -> Self {
        Self { rest: text, breaks: 0, unclosed: false, separator, breaks_per_cell, ended: false }
    }

    #[inline(always)]
    fn skip_spaces(&self, text: &'a str) -> &'a str {
        let first: u8 = text.bytes().next().unwrap_or(self.separator);
        if first.is_ascii_graphic() || first == self.separator {
            return text;
        }
        let ends_cell = |c| c == char::from(self.separator) || c == '\n' || c == '\r';
        text.trim_start_matches(|c| is_padding(c) && !ends_cell(c))
    }

    /// Reads on from an opening quote, with `escape` before each quote that is text. If the closing
    /// quote ends the cell, gives the cell and what follows it.
    #[inline(always)]
    fn quoted(&mut self, inside: &'a str, escape: u8) -> Option<(Cow<'a, str>, &'a str)> {
        let (mut rest, mut breaks) = (inside, 0);
        // The text as far as `copied`, without the escapes. Most cells have none, and need no copy.
        let (mut unescaped, mut copied) = (String::new(), 0);
        let closing = loop {
            let next = find(rest.as_bytes(), [b'"', escape, b'\n', b'\r']);
            rest = &rest[next.unwrap_or(rest.len())..];
            match *rest.as_bytes() {
                [first, b'"', ..] if first == escape => {
                    let at: usize = inside.len() - rest.len();
                    if copied == 0 {
                        unescaped.reserve(USUAL_LONGEST_CELL);
                    }
                    unescaped += &inside[copied..at];
                    (rest, copied) = (&rest[2..], at + 1);
                }
                [b'"', ..] => break inside.len() - rest.len(),
                [b'\\', ..] => rest = &rest[1..],
                [_, ..] if breaks < self.breaks_per_cell => {
                    (rest, breaks) = (split_line(rest).1, breaks + 1)
                }
                _ => {
                    self.unclosed = true;
                    return None;
                }
            }
        };
        let after = self.skip_spaces(&rest[1..]);
        if after.bytes().next().is_some_and(|next| ![self.separator, b'\n', b'\r'].contains(&next))
        {
            return None;
        }
        self.breaks += breaks;
        let last_piece: &str = &inside[copied..closing];
        Some((if copied == 0 { last_piece.into() } else { (unescaped + last_piece).into() }, after))
    }

    /// The next cell, and what follows it.
    #[inline(always)]
    fn cell(&mut self) -> (Cow<'a, str>, &'a str) {
        if let Some(inside) = self.skip_spaces(self.rest).strip_prefix('"') {
            for escape in [b'"', b'\\'] {
                if let Some(quoted) = self.quoted(inside, escape) {
                    return quoted;
                }
            }
        }
        let end = find(self.rest.as_bytes(), [self.separator, b'\n', b'\r']);
        let (cell, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        (cell.into(), after)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cow<'a, str>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let (cell, after) = self.cell();
        self.ended = after.bytes().next() != Some(self.separator);
        self.rest = if self.ended { split_line(after).1 } else { &after[1..] };
        Some(cell)
    }
}

/// Whether `text` is one digit or more, and nothing else.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, breaks_per_cell: usize) -> Vec<Cow<'_, str>> {
        Cells::new(text, b';', breaks_per_cell).collect()
    }

    #[test]
    fn both_ways_of_quoting_come_out_right() {
        assert_eq!(cells(r#""a;b"; "c""d" ;"";"#, 0), ["a;b", "c\"d", "", ""]);
        assert_eq!(
            cells(r#""Hamlet" is?;5";"open;x"#, 0),
            ["\"Hamlet\" is?", "5\"", "\"open", "x"]
        );
    }

    #[test]
    fn a_backslash_escapes_a_quote_only_where_nothing_else_fits() {
        assert_eq!(
            cells(r#""Is \"a; b\" in C:\x?";"C:\";"5\"";x"#, 0),
            [r#"Is "a; b" in C:\x?"#, r"C:\", "5\"", "x"]
        );
    }

    #[test]
    fn a_tab_that_separates_is_not_padding() {
        assert_eq!(Cells::new("\t\"a\"\t\tb", b'\t', 0).collect::<Vec<_>>(), ["", "a", "", "b"]);
    }

    #[test]
    fn a_cell_takes_only_the_line_breaks_that_it_is_allowed() {
        let text = "\"a\r\nb\nc\";d\r\nnext";
        assert_eq!(cells(text, 1), ["\"a"]);
        let mut row = Cells::new(text, b';', 2);
        assert_eq!(row.by_ref().collect::<Vec<_>>(), ["a\r\nb\nc", "d"]);
        assert_eq!((row.rest, row.breaks), ("next", 2));
    }

    #[test]
    fn a_sep_line_names_one_separator() {
        for (line, separator) in [("sep=|", b'|'), ("SEP=\t", b'\t'), ("\"sep=,\",,", b',')] {
            assert_eq!(named_separator(line), Some(separator));
        }
        for line in ["sep=", "sep=ab", "sep=é", "sep=\"", "tip=;", "é"] {
            assert_eq!(named_separator(line), None);
        }
    }
}
