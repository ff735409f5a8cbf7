//! A sheet's filled cells, held compactly: a stray cell far from the table costs nothing.

use std::ops::Range;

use super::refusal::{Refusal, damaged};
use super::value::Value;
use crate::millionaire::sheet::row::{Cell, Mark, Row, is_suspect};
use crate::millionaire::sheet::scan::any_byte;

/// The most bytes of text in a workbook, where a text counts once for each cell that shows it.
const TEXT_LIMIT: usize = 256 << 20;
/// Two million rows of eight cells stay under this.
const CELL_LIMIT: usize = 1 << 24;

/// How much of its limits a workbook has used. A small file can unpack to any size.
#[derive(Default)]
pub struct Usage {
    bytes: usize,
    cells: usize,
}

impl Usage {
    /// Counts one more cell, which has so many bytes of text.
    pub fn add(&mut self, bytes: usize) -> Result<(), Refusal> {
        (self.bytes, self.cells) = (self.bytes + bytes, self.cells + 1);
        if self.bytes > TEXT_LIMIT {
            Err(format!("more than the limit of {} MiB of text", TEXT_LIMIT >> 20))
        } else if self.cells > CELL_LIMIT {
            Err(format!("more than the limit of {CELL_LIMIT} filled cells"))
        } else {
            Ok(())
        }
    }
}

/// A sheet's name, and its cells or the reason why they are not read.
pub type NamedGrid = (String, Result<Grid, &'static str>);

/// A row and a column, each counted from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Grid {
    text: String,
    cells: Vec<PackedCell>,
    /// The first position and the last row of each merged cell that covers several rows.
    merges: Vec<(Position, u32)>,
    hidden: Vec<Range<u32>>,
    /// The count of filled rows that were left out because they are hidden.
    pub hidden_rows: u64,
}

/// A cell. Its text is stored in the grid's text, and is followed there by its plain number.
#[derive(Clone, Copy)]
struct PackedCell {
    row: u32,
    start: u32,
    text_length: u32,
    column: u16,
    number_length: u8,
    mark: Option<Mark>,
}

impl Grid {
    pub fn set(&mut self, at: Position, value: &Value, usage: &mut Usage) -> Result<(), Refusal> {
        if value.is_empty() {
            return Ok(());
        }
        let row = at.0;
        let column = u16::try_from(at.1).map_err(|_| damaged("a cell is past the last column"))?;
        usage.add(value.text.len() + value.number.len())?;
        self.cells.push(PackedCell {
            row,
            column,
            start: self.text.len() as u32,
            text_length: value.text.len() as u32,
            number_length: value.number.len() as u8,
            mark: value.mark,
        });
        self.text.extend([&*value.text, &value.number]);
        Ok(())
    }

    pub fn merge(&mut self, at: Position, last_row: u32, usage: &mut Usage) -> Result<(), Refusal> {
        if last_row > at.0 {
            usage.add(0)?;
            self.merges.push((at, last_row));
        }
        Ok(())
    }

    pub fn hide(&mut self, rows: Range<u32>, usage: &mut Usage) -> Result<(), Refusal> {
        self.hidden.push(rows);
        usage.add(0)
    }

    /// Puts the cells in order, repeats each merged cell in those of its rows that are in use, and
    /// leaves out the hidden rows.
    pub fn finish(mut self, usage: &mut Usage) -> Result<Self, Refusal> {
        self.sort();
        let own_cells = self.cells.len();
        for (at, last_row) in std::mem::take(&mut self.merges) {
            let own = &self.cells[..own_cells];
            let Ok(mut index) = own.binary_search_by_key(&at, PackedCell::position) else {
                continue;
            };
            let mut copy = own[index];
            loop {
                index += self.cells[index..own_cells].partition_point(|cell| cell.row <= copy.row);
                match self.cells[..own_cells].get(index) {
                    Some(next) if next.row <= last_row => copy.row = next.row,
                    _ => break,
                }
                usage.add(copy.text_length as usize)?;
                self.cells.push(copy);
            }
        }
        self.sort();
        if !self.hidden.is_empty() {
            self.drop_hidden_rows();
        }
        Ok(self)
    }

    fn drop_hidden_rows(&mut self) {
        self.hidden.sort_by_key(|rows| rows.start);
        let mut last_dropped: Option<u32> = None;
        self.cells.retain(|cell| {
            let begun = &self.hidden[..self.hidden.partition_point(|rows| rows.start <= cell.row)];
            let is_hidden = begun.last().is_some_and(|rows| rows.contains(&cell.row));
            if is_hidden && last_dropped.replace(cell.row) != Some(cell.row) {
                self.hidden_rows += 1;
            }
            !is_hidden
        });
    }

    /// Of two cells in one place, this keeps the one that came first.
    fn sort(&mut self) {
        self.cells.sort_by_key(PackedCell::position);
        self.cells.dedup_by_key(|cell| cell.position());
    }

    pub fn rows(&self) -> GridRows<'_> {
        GridRows { text: &self.text, rest: &self.cells }
    }
}

impl PackedCell {
    fn position(&self) -> Position {
        (self.row, self.column.into())
    }
}

#[derive(Clone, Copy)]
pub struct GridRows<'a> {
    text: &'a str,
    rest: &'a [PackedCell],
}

impl<'a> GridRows<'a> {
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        let Some(cells) = self.rest.chunk_by(|left, right| left.row == right.row).next() else {
            return false;
        };
        self.rest = &self.rest[cells.len()..];
        row.reset(cells[0].row.saturating_add(1));
        for cell in cells {
            let (text, after) =
                self.text[cell.start as usize..].split_at(cell.text_length as usize);
            let number = (cell.number_length > 0).then(|| &after[..cell.number_length.into()]);
            let shown = Cell { text: text.into(), number, mark: cell.mark, ..Cell::default() };
            row.push(cell.column.into(), shown);
        }
        row.width = usize::MAX;
        let has_suspect_byte = row.texts().any(|text| any_byte(text.as_bytes(), is_suspect));
        row.finish(has_suspect_byte);
        true
    }

    pub fn parts(mut self, count: usize) -> impl Iterator<Item = Self> {
        let size = self.rest.len() / count;
        std::iter::from_fn(move || {
            let last_row = self.rest.get(size).or(self.rest.last())?.row;
            let part;
            (part, self.rest) =
                self.rest.split_at(self.rest.partition_point(|cell| cell.row <= last_row));
            Some(Self { rest: part, ..self })
        })
    }

    pub fn most_rows(self) -> usize {
        self.rest.len()
    }
}
