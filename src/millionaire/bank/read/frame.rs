//! A layout in its place on a sheet, and the cells that it picks from a row.

use super::label;
use super::layout::{Key, KeyForm, Layout};
use super::number::level;
use crate::millionaire::question::Letter;
use crate::millionaire::sheet::{Cell, Row, Table};

/// A layout together with its place on a sheet: the separator, and the column that it starts in.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The sheet's rows, as one separator cuts them.
    pub table: Table<'a>,
    pub layout: &'a Layout,
    /// The column of the sheet that the table starts in.
    pub origin: usize,
    /// What most of the good rows are like, once that is known.
    pub usual: Option<UsualRow>,
    /// How many layers of labels, such as `A) `, are taken off the options.
    pub label_layers: usize,
}

/// What most of a table's good rows are like. A row that differs may be a header, or be shifted.
#[derive(Clone, Copy)]
pub struct UsualRow {
    /// The column of the sheet after the last filled cell.
    pub end: usize,
    /// Whether the cell after the key could pass for a key too.
    pub key_has_twin: bool,
    pub is_like_header: bool,
}

impl<'a> Frame<'a> {
    pub fn at(table: Table<'a>, origin: usize, layout: &'a Layout) -> Self {
        Self { table, layout, origin, usual: None, label_layers: 0 }
    }

    /// The cell in `column` of the table.
    pub fn cell<'r>(&self, row: &'r Row, column: usize) -> &'r Cell<'r> {
        row.cell(self.origin + column)
    }

    /// The options as they stand in the file.
    pub fn options<'r>(&self, row: &'r Row) -> [&'r str; 4] {
        self.layout.options.map(|column| &*self.cell(row, column).text)
    }

    pub fn level(&self, row: &Row) -> Option<usize> {
        let cell = self.cell(row, self.layout.level?);
        level(cell.value()).or_else(|| level(&cell.text))
    }

    pub fn key(&self, row: &Row) -> Option<Letter> {
        let Key::Column(column, form) = self.layout.key else { return None };
        let key = self.cell(row, column);
        if form != KeyForm::Text || key.text.is_empty() {
            return form.read(key.value());
        }
        let (options, values) =
            (self.options(row), self.layout.options.map(|at| self.cell(row, at).value()));
        let among = |options: [&str; 4], key| options.iter().position(|&option| option == key);
        let index = among(values, key.value())
            .or_else(|| label::peel(options).find_map(|options| among(options, &key.text)));
        index.map(|index| Letter::ALL[index])
    }
}
