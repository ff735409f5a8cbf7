//! Rows from separated text, where a quoted cell may run over several lines.

use super::csv::{self, Cells, SEPARATORS};
use super::row::{Cell, MayJoin, Row, is_suspect};
use super::scan::any_byte;
use crate::console::find;

/// No spreadsheet writes these separators, but people who type a table do.
const RARE_SEPARATORS: [u8; 7] = *b"#*~^@$:";

const LINES_PER_CELL: usize = 20;
/// This leaves room for ten full cells.
const LINES_PER_ROW: usize = 10 * LINES_PER_CELL;

/// Failed attempts to join lines may read this many bytes in all, and a few more for each byte of
/// progress. Without a limit, a text in which every line opens a quote would be read 200 times.
const FIRST_ALLOWANCE: isize = 1 << 20;
const ALLOWANCE_PER_BYTE: isize = 2;

#[derive(Clone, Copy)]
pub struct Text<'a> {
    rest: &'a str,
    /// The number of the line that `rest` starts with.
    line: u32,
    separator: u8,
    allowance: isize,
}

impl<'a> Text<'a> {
    /// The text with each separator that it may have, in order of preference.
    pub(super) fn splits(text: &'a str) -> Vec<Self> {
        let whole = |separator| Self { rest: text, line: 1, separator, allowance: FIRST_ALLOWANCE };
        let (first_line, rest) = csv::split_line(text);
        if let Some(separator) = csv::named_separator(first_line) {
            return vec![Self { rest, line: 2, ..whole(separator) }];
        }
        let start = &text.as_bytes()[..text.len().min(1 << 16)];
        let rare = RARE_SEPARATORS.into_iter().filter(|separator| start.contains(separator));
        SEPARATORS.into_iter().chain(rare).map(whole).collect()
    }

    pub(super) fn read(&mut self, row: &mut Row<'a>, may_join: MayJoin) -> bool {
        if self.rest.is_empty() {
            return false;
        }
        let start = *self;
        let quote_is_open = self.read_lines(1, row);
        self.allowance += ALLOWANCE_PER_BYTE * (start.rest.len() - self.rest.len()) as isize;
        if quote_is_open && start.allowance > 0 {
            let (mut after, mut joined) = (start, Row::default());
            after.read_lines(LINES_PER_CELL, &mut joined);
            let count = (after.line - start.line) as usize;
            if count <= LINES_PER_ROW && may_join(&joined, &mut start.single_lines().take(count)) {
                (*self, *row) = (after, joined);
            } else {
                self.allowance -= (start.rest.len() - after.rest.len()) as isize;
            }
        }
        true
    }

    /// Reads a row whose cells may take so many lines each. Says whether a quote was left open.
    fn read_lines(&mut self, lines_per_cell: usize, row: &mut Row<'a>) -> bool {
        row.reset(self.line);
        let mut cells = Cells::new(self.rest, self.separator, lines_per_cell - 1);
        while cells.breaks < LINES_PER_ROW
            && let Some(text) = cells.next()
        {
            row.push(row.width, Cell { text, ..Cell::default() });
        }
        row.finish(self.has_suspect_cell(&self.rest[..self.rest.len() - cells.rest.len()]));
        (self.rest, self.line) = (cells.rest, self.line + 1 + cells.breaks as u32);
        cells.unclosed
    }

    /// Whether a cell of the row that is `written` so may have [a suspect byte](is_suspect).
    fn has_suspect_cell(&self, written: &str) -> bool {
        // The separator may be a tab, which is suspect. It can be in a cell only between quotes.
        let quote_is_suspect = is_suspect(self.separator);
        any_byte(written.as_bytes().trim_ascii_end(), |byte| {
            is_suspect(byte) & (byte != self.separator) | (byte == b'"') & quote_is_suspect
        })
    }

    fn single_lines(mut self) -> impl Iterator<Item = Row<'a>> {
        std::iter::repeat_with(move || {
            let mut row = Row::default();
            self.read_lines(1, &mut row);
            row
        })
    }

    pub(super) fn parts(mut self, count: usize) -> impl Iterator<Item = Self> {
        let size = self.rest.len() / count;
        std::iter::from_fn(move || {
            let line_end = find(self.rest.as_bytes().get(size..).unwrap_or_default(), *b"\n\r");
            let part;
            (part, self.rest) =
                self.rest.split_at(line_end.map_or(self.rest.len(), |end| size + end + 1));
            (!part.is_empty()).then_some(Self { rest: part, ..self })
        })
    }

    pub(super) fn most_rows(self) -> usize {
        let bytes = self.rest.as_bytes();
        let ends_line =
            |(&byte, &next): (&u8, &u8)| (byte == b'\n') | (byte == b'\r') & (next != b'\n');
        // The count for a block of 128 fits in one byte, which lets the compiler use its widest
        // vector instructions.
        let blocks = bytes.chunks(128).zip(bytes.get(1..).unwrap_or_default().chunks(128));
        let counts = blocks
            .map(|(block, later)| block.iter().zip(later).map(ends_line).map(u8::from).sum::<u8>());
        1 + counts.map(usize::from).sum::<usize>()
    }
}
