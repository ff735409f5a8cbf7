//! Rows from text: which separator it has, and where a quoted cell runs over several lines.

use std::cmp::Reverse;

use super::builder::Builder;
use super::layout::Layout;
use super::row::{Cell, Frame, Row};
use super::table::{ROW_LIMIT, Table, Visit};
use super::{Reading, SAVE_AGAIN, cannot_read};
use crate::console::is_padding;
use crate::millionaire::sheet::csv::{self, Cells, SEPARATORS};
use crate::millionaire::sheet::encoding::{self, Encoding};

/// The separator is chosen by this many lines that are not blank.
const SAMPLE_LINES: usize = 200;
const LINES_PER_CELL: usize = 20;
/// Room for ten full cells. Without a limit, every line could start a search of the whole file.
const LINES_PER_ROW: usize = 10 * LINES_PER_CELL;

pub fn read(bytes: Vec<u8>, encoding: Option<Encoding>, builder: &mut Builder) -> Reading<()> {
    let text;
    (text, builder.bank.encoding_note) = encoding::decode(bytes, encoding)?;
    let (first_line, rest) = csv::split_line(&text);
    let mut table = match csv::named_separator(first_line) {
        Some(separator) => Text { text: rest, first_line: 2, separator },
        None => Text::new(&text, choose_separator(&text, builder.layout)?),
    };
    match builder.add(&mut table, 0)? {
        None => Ok(()),
        Some(_) if text.contains('\0') => {
            Err(format!("not text, or UTF-16 without a byte-order mark; {SAVE_AGAIN}"))
        }
        Some(_) if text.trim_start().starts_with('<') => Err(cannot_read("HTML or XML")),
        Some(barren) => Err(builder.no_good_row(barren)),
    }
}

/// The separator that gives the most good rows in the sample, the earlier on a tie.
fn choose_separator(text: &str, layout: &Layout) -> Reading<u8> {
    let sample = sample(text);
    let mut best = (0, SEPARATORS[0]);
    for separator in SEPARATORS {
        let good_rows = Text::new(sample, separator).count_good_rows(layout)?;
        if good_rows > best.0 {
            best = (good_rows, separator);
        }
    }
    if best.0 > 0 {
        return Ok(best.1);
    }
    // The table may start further down.
    for separator in SEPARATORS {
        if Text::new(text, separator).locate(layout)?.is_some() {
            return Ok(separator);
        }
    }
    // There is no good row. The commonest separator gives the most telling fault.
    let count = |separator: &u8| sample.bytes().filter(|byte| byte == separator).count();
    Ok(SEPARATORS.into_iter().min_by_key(|separator| Reverse(count(separator))).unwrap_or(best.1))
}

fn sample(text: &str) -> &str {
    let is_filling = |c| is_padding(c) || SEPARATORS.map(char::from).contains(&c);
    let mut rest = text;
    for _ in 0..SAMPLE_LINES {
        rest = csv::split_line(rest.trim_start_matches(is_filling)).1;
    }
    &text[..text.len() - rest.len()]
}

#[derive(Clone, Copy)]
struct Text<'a> {
    text: &'a str,
    first_line: u32,
    separator: u8,
}

impl<'a> Text<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        Self { text, first_line: 1, separator }
    }

    fn count_good_rows(mut self, layout: &Layout) -> Reading<usize> {
        let mut count = 0;
        if let Some(frame) = self.locate(layout)? {
            self.visit(frame, &mut |row| {
                count += usize::from(row.good().is_some());
                Ok(true)
            })?;
        }
        Ok(count)
    }

    /// The text from its first row that may not be blank. A sheet can end in a million blank ones.
    fn past_blank_rows(mut self) -> Self {
        let (bytes, mut row_start) = (self.text.as_bytes(), 0);
        for (index, &byte) in bytes.iter().enumerate() {
            match byte {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => (row_start, self.first_line) = (index + 1, self.first_line + 1),
                _ if byte == self.separator || byte == b' ' => {}
                _ => return Self { text: &self.text[row_start..], ..self },
            }
        }
        Self { text: "", ..self }
    }

    /// Reads the first row into `row`. Gives the text after it, and whether a quote was left open.
    fn first_row<'r>(self, lines_per_cell: usize, row: &mut Row<'r>) -> (Self, bool)
    where
        'a: 'r,
    {
        row.reset(self.first_line);
        let mut cells = Cells::new(self.text, self.separator, lines_per_cell - 1);
        while let Some(cell) = cells.next() {
            row.push(row.width, Cell::plain(cell));
            if cells.breaks >= LINES_PER_ROW {
                row.reset(self.first_line);
                break;
            }
        }
        let first_line = self.first_line + 1 + cells.breaks as u32;
        (Self { text: cells.rest, first_line, ..self }, cells.unclosed)
    }

    /// The first row as one of several lines, with the text after it, if that swallows no good
    /// row. `alone` is its first line as a row by itself.
    fn joined_row<'r>(self, alone: &Row<'r>) -> Option<(Row<'r>, Self)>
    where
        'a: 'r,
    {
        let mut joined = Row::new(alone.frame);
        let (after, _) = self.first_row(LINES_PER_CELL, &mut joined);
        let question = joined.good()?;
        if alone.good().is_some_and(|other| other != question) {
            return None;
        }
        let mut line = Row::new(alone.frame);
        let (mut later, _) = self.first_row(1, &mut line);
        while later.first_line < after.first_line {
            (later, _) = later.first_row(1, &mut line);
            if line.good().is_some() {
                return None;
            }
        }
        Some((joined, after))
    }
}

impl Table for Text<'_> {
    fn is_worth_counting(&self) -> bool {
        let count = |ending| self.text.bytes().filter(|&byte| byte == ending).count();
        count(b'\n').max(count(b'\r')) >= ROW_LIMIT
    }

    fn visit(&mut self, frame: Frame, visit: &mut Visit) -> Reading<()> {
        let (mut rest, mut row) = (self.past_blank_rows(), Row::new(frame));
        while !rest.text.is_empty() {
            let (mut after, unclosed) = rest.first_row(1, &mut row);
            if unclosed && let Some(joined) = rest.joined_row(&row) {
                (row, after) = joined;
            }
            if !visit(&row)? {
                break;
            }
            rest = after.past_blank_rows();
        }
        Ok(())
    }
}
