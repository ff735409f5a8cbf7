//! Some rows of a table, and its header.

use std::collections::BTreeSet;

use super::column::{Column, is_nearly_all};
use crate::millionaire::bank::read::{FIRST_ROWS, Frame, Layout, header, number};
use crate::millionaire::sheet::{Row, Sheet, Table};

/// A bank is often sorted, so its first rows can mislead. The sample also takes a few rows from
/// each of this many parts of the rest.
const PARTS: usize = 40;
const ROWS_PER_PART: usize = 5;
const MOST_COLUMNS: usize = 32;

pub struct Sample<'a> {
    pub table: Table<'a>,
    /// The rows under the header that have enough cells for a question and three options.
    pub rows: Vec<Row<'a>>,
    /// It is blank if the table has no header.
    pub header: Row<'a>,
}

impl<'a> Sample<'a> {
    /// One sample for each separator. A separator is left out if it splits only a few rows, as `^`
    /// does in a bank with some powers in it.
    pub fn all(sheet: &'a Sheet) -> Vec<Self> {
        let mut samples: Vec<Self> = sheet.tables().into_iter().map(Self::of).collect();
        let most_rows: usize = samples.iter().map(|sample| sample.rows.len()).max().unwrap_or(0);
        samples.retain(|sample| 2 * sample.rows.len() > most_rows);
        samples
    }

    fn of(table: Table<'a>) -> Self {
        // A row that is good in the default layout is never taken for a header, and may take
        // several lines. Other lines are joined only if the later ones are too short to be rows.
        let default = Layout::default();
        let is_good = |row: &Row| Frame::at(table, row.start(), &default).question(row).is_ok();
        let may_join = |joined: &Row, lines: &mut dyn Iterator<Item = Row>| {
            is_good(joined) || lines.skip(1).all(|line| line.width < joined.width)
        };
        let mut rest: Table = table;
        let mut rows: Vec<Row> = rest.rows(&may_join).take(FIRST_ROWS).collect();
        for mut part in rest.parts(PARTS) {
            rows.extend(part.rows(&may_join).take(ROWS_PER_PART));
        }
        rows.retain(|row| {
            row.filled().iter().filter(|(_, cell)| !cell.is_struck_out()).nth(3).is_some()
        });
        let named =
            rows.iter().take(10).position(|row| !header::asks(row) && header::names_columns(row));
        let index = named.or_else(|| first_stands_out(&rows).then_some(0));
        let index = index.filter(|&index| !rows[..=index].iter().any(is_good));
        let header = index.and_then(|index| rows.drain(..=index).next_back());
        let header = header.filter(|row| !header::is_numbering(row)).unwrap_or_default();
        Self { table, rows, header }
    }

    /// The sample without the rows that have more cells than most rows have, and those rows.
    pub fn split_off_longer_rows(&self) -> (Self, Vec<Row<'a>>) {
        let mut ends: Vec<usize> = self.rows.iter().map(Row::end).collect();
        ends.sort_unstable();
        let (rows, longer) =
            self.rows.iter().cloned().partition(|row| row.end() <= ends[ends.len() / 2]);
        (Self { table: self.table, rows, header: self.header.clone() }, longer)
    }

    /// The columns that have anything in them, from left to right.
    pub fn columns(&self) -> Vec<Column<'_>> {
        let filled = self.rows.iter().flat_map(|row| row.filled().iter().take(MOST_COLUMNS));
        let places: BTreeSet<usize> = filled.map(|&(place, _)| place).collect();
        let column = |place| Column::new(place, &self.header, &self.rows);
        places.into_iter().take(MOST_COLUMNS).map(column).collect()
    }
}

/// Whether the first row looks like a header in an unknown language: it has a word in a column
/// where the other rows have a number or a single letter.
fn first_stands_out(rows: &[Row]) -> bool {
    let [first, others @ ..] = rows else { return false };
    let is_code = |text: &str| text.len() == 1 || number::whole_number(text).is_some();
    let stands_out = |column| {
        let codes = others.iter().filter(|row| is_code(&row.cell(column).text));
        !is_code(&first.cell(column).text) && is_nearly_all(codes.count(), others.len())
    };
    header::is_numbering(first)
        || !header::asks(first) && first.filled().iter().any(|&(column, _)| stands_out(column))
}
