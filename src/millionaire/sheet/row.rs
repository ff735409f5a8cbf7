//! A row of any kind of file: its filled cells, made tidy.

use std::borrow::Cow;

use crate::console::{find, is_padding};

/// A row keeps only this many filled cells, so that an endless one cannot fill the memory.
const MOST_CELLS: usize = 1024;

/// What a workbook knows of a cell, besides its text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "excel"), expect(dead_code, reason = "text has no such cells"))]
pub enum Mark {
    Error,
    UnsavedFormula,
    /// A formula whose saved result is 0, in a file that saves some texts as 0 too.
    DoubtfulZero,
    StruckOut,
    /// The text is the plain number, and the sheet shows another.
    UnknownFormat,
    /// The text is the plain value, and the sheet may show another.
    UnseenStyle,
    /// The text is as the sheet shows it, but may not be what was typed.
    Date,
}

impl Mark {
    /// Why the cell's text cannot be played, as the rest of a sentence that starts with the cell.
    pub fn fault(self) -> Option<&'static str> {
        Some(match self {
            Self::Error => "is an error, such as #N/A or #DIV/0!",
            Self::UnsavedFormula => {
                "is a formula that was never calculated; recalculate the workbook and save it again"
            }
            Self::DoubtfulZero => {
                "is a formula saved as 0, which in this file may stand for a text; \
                save the workbook as .xlsx"
            }
            Self::StruckOut => "is struck out",
            Self::UnknownFormat => {
                "has a number format that cannot be shown; choose another, or type the cell as text"
            }
            Self::UnseenStyle => {
                "has a style that cannot be read in this file; save the workbook as .xlsx"
            }
            Self::Date => return None,
        })
    }

    /// Whether the cell's value is known, even if the way that it is shown is not.
    pub fn keeps_value(self) -> bool {
        matches!(self, Self::UnknownFormat | Self::UnseenStyle | Self::Date)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// The plain number, if a number format has made another text of it.
    pub number: Option<&'a str>,
    pub mark: Option<Mark>,
    /// Whether the text began with a space before it was trimmed.
    pub began_with_space: bool,
}

impl Cell<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && self.mark.is_none()
    }

    pub fn is_struck_out(&self) -> bool {
        self.mark == Some(Mark::StruckOut)
    }

    /// The text, without what a number format has done to it.
    pub fn value(&self) -> &str {
        self.number.unwrap_or(&self.text)
    }

    #[inline(always)]
    fn trim(&mut self) {
        self.began_with_space = self.text.starts_with(' ');
        let ends = [self.text.as_bytes().first(), self.text.as_bytes().last()];
        if !ends.iter().flatten().all(|end| end.is_ascii_graphic()) {
            match &mut self.text {
                Cow::Borrowed(text) => *text = text.trim_matches(is_padding),
                Cow::Owned(text) => *text = text.trim_matches(is_padding).into(),
            }
        }
    }

    /// Makes a space of each run of tabs and line breaks.
    fn join_lines(&mut self) {
        if find(self.text.as_bytes(), *b"\t\n\r").is_some() {
            let parts = self.text.split(['\t', '\n', '\r']).filter(|part| !part.is_empty());
            self.text = parts.flat_map(|part| [" ", part]).skip(1).collect::<String>().into();
        }
    }
}

/// In UTF-8, every control character and U+FFFD starts with one of these bytes.
pub(super) fn is_suspect(byte: u8) -> bool {
    (byte < 0x20) | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xef)
}

/// Says whether a row of text, whose quotes run over several lines, is really one row. It is given
/// that row, and then each of the lines as a row by itself.
pub type MayJoin<'j> = &'j dyn Fn(&Row, &mut dyn Iterator<Item = Row>) -> bool;

#[derive(Clone, Default)]
pub struct Row<'a> {
    /// The row's number, as an editor or a spreadsheet shows it.
    pub number: u32,
    /// The count of cells, blank ones too. In a workbook a row has no end, so this is the maximum.
    pub width: usize,
    /// Whether a cell may have a control character or U+FFFD. Few rows have one, and one look at
    /// the whole row is far quicker than a look at each cell.
    pub is_suspect: bool,
    /// The filled cells from left to right, each with its column, counted from 0.
    filled: Vec<(usize, Cell<'a>)>,
}

impl<'a> Row<'a> {
    /// Empties the row, to be used again as row `number`.
    pub(super) fn reset(&mut self, number: u32) {
        (self.number, self.width) = (number, 0);
        self.filled.clear();
    }

    /// Adds a cell to the right of all that the row has.
    #[inline(always)]
    pub(super) fn push(&mut self, column: usize, mut cell: Cell<'a>) {
        self.width = column + 1;
        if self.filled.len() < MOST_CELLS {
            cell.trim();
            if !cell.is_blank() {
                self.filled.push((column, cell));
            }
        }
    }

    /// Ends the row. It `is_suspect` if any of its cells may have [such a byte](is_suspect).
    pub(super) fn finish(&mut self, is_suspect: bool) {
        self.is_suspect = is_suspect;
        if is_suspect {
            self.filled.iter_mut().for_each(|(_, cell)| cell.join_lines());
        }
    }

    pub fn cell(&self, column: usize) -> &Cell<'a> {
        const BLANK: &Cell =
            &Cell { text: Cow::Borrowed(""), number: None, mark: None, began_with_space: false };
        // Most rows have no gaps, and need no search.
        let has_no_gap = self.filled.get(column).is_some_and(|&(found, _)| found == column);
        let search = || self.filled.binary_search_by_key(&column, |&(found, _)| found).ok();
        has_no_gap.then_some(column).or_else(search).map_or(BLANK, |index| &self.filled[index].1)
    }

    /// The cells that are not blank, each with its column.
    pub fn filled(&self) -> &[(usize, Cell<'a>)] {
        &self.filled
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.filled.iter().map(|(_, cell)| &*cell.text)
    }

    /// The column of the first cell that is known to be filled.
    pub fn start(&self) -> usize {
        let is_known =
            |cell: &Cell| !matches!(cell.mark, Some(Mark::UnsavedFormula | Mark::StruckOut));
        let mut known = self.filled.iter().filter(|(_, cell)| is_known(cell));
        known.next().map_or(0, |&(column, _)| column)
    }

    /// The column after the last filled cell.
    pub fn end(&self) -> usize {
        self.filled.last().map_or(0, |&(column, _)| column + 1)
    }
}
