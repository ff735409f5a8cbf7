//! A fault or a note about one row.

use crate::console::Quoted;

pub struct Finding {
    pub row: u32,
    pub kind: FindingKind,
    /// The message. In a workbook it starts with the name of the sheet.
    pub text: String,
    /// The count of later cells or rows that the same note would fit.
    pub repeats: u64,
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
