//! A fault or a note about one row.

use crate::console::Quoted;

pub struct Finding {
    pub place: Place,
    pub kind: FindingKind,
    /// The message. In a workbook it starts with the name of the sheet.
    pub text: String,
    /// The count of later cells or rows that the same note would fit.
    pub repeats: u64,
}

/// The index of a sheet among those that are read, and the number of a row in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub sheet: u32,
    pub row: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FindingKind {
    Fault,
    Note,
}

/// The start of a cell, in quotes.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => Quoted(format!("{}...", text[..end].trim_end())).to_string(),
        None => Quoted(text).to_string(),
    }
}
