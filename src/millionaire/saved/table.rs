//! The text of a saved table. It is written in one form, and read in every form that a spreadsheet
//! may save it in.

use super::code_page::{self, SAVE_AGAIN};
use crate::console::{Quoted, without_inner_formulas};
use crate::millionaire::sheet::csv;
use crate::millionaire::sheet::encoding::{Encoding, is_utf8, not_utf8};
use crate::millionaire::sheet::semicolon::{self, Shape};

/// Why a row cannot be read.
pub type Cause = &'static str;

/// What tells one kind of saved table from another.
pub trait TableFormat {
    type Record;

    /// What messages call such a file.
    const NAME: &str;
    /// The cells of its first line.
    const HEADING: &[&str];
    /// Whether a row that cannot be read is kept after the others. If not, the file is refused.
    const KEEPS_UNREADABLE: bool;

    fn row(&self, cells: Vec<String>) -> Result<Self::Record, Cause>;

    fn line(row: &Self::Record) -> String;
}

/// All that a saved file holds.
pub struct SavedTable<F: TableFormat> {
    pub rows: Vec<F::Record>,
    pub unreadable: Vec<Unreadable>,
    /// The name of the code page that rows were converted from.
    pub page: Option<String>,
    /// The headings of any columns that someone has added.
    added_headings: Vec<String>,
}

/// A row that is kept byte for byte.
pub struct Unreadable {
    pub line: usize,
    pub cause: Cause,
    pub bytes: Vec<u8>,
}

impl<F: TableFormat> SavedTable<F> {
    /// An empty file has no rows. Any other must start with the heading.
    pub fn parse(bytes: Vec<u8>, format: &F, encoding: &Encoding) -> Result<Self, String> {
        let (bytes, page) = code_page::convert(bytes, encoding)?;
        let page: Option<String> = page.map(|page| page.name().into());
        let mut table = Self { rows: vec![], unreadable: vec![], page, added_headings: vec![] };
        let mut shapes: Vec<Shape> = Vec::new();
        for (line, bytes) in (1..).zip(csv::byte_lines(&bytes)) {
            let text = String::from_utf8_lossy(bytes);
            if semicolon::is_blank(&text) || csv::named_separator(&text).is_some() {
                continue;
            }
            if shapes.is_empty() {
                shapes = table.read_heading(&text)?;
                if !is_utf8(bytes) {
                    return Err(not_utf8(line, bytes, SAVE_AGAIN));
                }
                continue;
            }
            match read_row(&text, &shapes, format) {
                Ok(row) => table.rows.push(row),
                Err(cause) if F::KEEPS_UNREADABLE => {
                    table.unreadable.push(Unreadable { line, cause, bytes: bytes.into() });
                }
                Err(_) if !is_utf8(bytes) => return Err(not_utf8(line, bytes, SAVE_AGAIN)),
                Err(cause) => return Err(format!("line {line}, {}: {cause}", Quoted(&*text))),
            }
        }
        Ok(table)
    }

    /// Gives the shapes that the rows under the heading may have.
    fn read_heading(&mut self, line: &str) -> Result<Vec<Shape>, String> {
        for shape in Shape::all() {
            let cells = shape.cells(line).unwrap_or_default();
            if let Some((names, added)) = cells.split_at_checked(F::HEADING.len())
                && names.iter().zip(F::HEADING).all(|(name, ours)| name.eq_ignore_ascii_case(ours))
            {
                self.added_headings = added.into();
                // A heading of one cell does not show the file's separator. And a heading with no
                // quote does not show whether the lines are `Shape::Wrapped`. So several shapes may
                // have to be tried.
                let is_title = names.len() == 1;
                return Ok(if is_title {
                    Shape::all().collect()
                } else {
                    vec![shape, Shape::Wrapped]
                });
            }
        }
        Err(format!("not a {}, whose first line is {}", F::NAME, Quoted(F::HEADING.join(";"))))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let heading = harmless_line(F::HEADING, &self.added_headings);
        let readable = [heading].into_iter().chain(self.rows.iter().map(F::line));
        let unreadable = self.unreadable.iter().map(|row| row.bytes.clone());
        semicolon::file(readable.map(String::into_bytes).chain(unreadable))
    }
}

/// A line in which a spreadsheet finds no formula, whichever separator it splits at.
pub fn harmless_line(cells: &[&str], added: &[String]) -> String {
    let cells = cells.iter().copied().chain(added.iter().map(String::as_str));
    semicolon::row(cells.map(without_inner_formulas))
}

/// Reads `line` in the first shape that fits. If none fits, the error is that of the first shape.
fn read_row<F: TableFormat>(line: &str, shapes: &[Shape], format: &F) -> Result<F::Record, Cause> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        // Writing such a row out again would lose the bytes that could not be read.
        return Err("it has a broken character");
    }
    let read = |shape: &Shape| format.row(shape.cells(line)?);
    shapes.iter().find_map(|shape| read(shape).ok()).map_or_else(|| read(&shapes[0]), Ok)
}
