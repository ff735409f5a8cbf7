//! From the bytes of a file to rows of cells, and back. Nothing here knows of questions.

pub mod csv;
pub mod encoding;
mod iconv;
mod refusal;
mod row;
pub mod scan;
pub mod semicolon;
mod table;
mod text;
#[cfg(feature = "excel")]
mod workbook;

use std::sync::Arc;

use encoding::Encoding;
pub use iconv::Page;
pub use refusal::{Refusal, SAVE_AGAIN};
pub use row::{Cell, Mark, Row};
pub use table::Table;

/// A text file, which is one sheet, or a workbook.
pub struct Document {
    pub sheets: Vec<Sheet>,
    /// What the user should know of how the text was decoded.
    pub note: Option<String>,
}

pub struct Sheet {
    /// The sheet of a text file has no name.
    pub name: Option<String>,
    pub content: Content,
}

pub enum Content {
    Text(Arc<String>),
    #[cfg(feature = "excel")]
    Grid(workbook::Grid),
    /// The sheet is not read, for this reason.
    #[cfg_attr(not(feature = "excel"), expect(dead_code, reason = "text is always read"))]
    Skipped(&'static str),
}

impl Document {
    /// Tells the kind of file from its content, and opens it.
    pub fn open(bytes: Vec<u8>, encoding: &Encoding) -> Result<Self, Refusal> {
        const ZIP: &[u8] = b"PK\x03\x04";
        const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
        if bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE) {
            let sheets = open_workbook(&bytes, bytes.starts_with(ZIP))?;
            return Ok(Self { sheets, note: None });
        }
        let (text, note) =
            encoding.decode(bytes, "save it as CSV UTF-8, give the workbook itself")?;
        Ok(Self { sheets: vec![Sheet::text(text)], note })
    }
}

impl Sheet {
    pub fn text(text: String) -> Self {
        Self { name: None, content: Content::Text(text.into()) }
    }

    /// The whole of a text file, which most of its cells are parts of.
    pub fn source(&self) -> Option<&Arc<String>> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// The count of filled rows that are left out, because they are hidden.
    pub fn hidden_rows(&self) -> u64 {
        match &self.content {
            #[cfg(feature = "excel")]
            Content::Grid(grid) => grid.hidden_rows,
            _ => 0,
        }
    }

    /// The tables that the sheet may be, the likeliest first. Text gives one for each separator.
    pub fn tables(&self) -> Vec<Table<'_>> {
        match &self.content {
            Content::Text(text) => text::Text::splits(text).into_iter().map(Table::Text).collect(),
            #[cfg(feature = "excel")]
            Content::Grid(grid) => vec![Table::Grid(grid.rows())],
            Content::Skipped(_) => Vec::new(),
        }
    }
}

#[cfg(feature = "excel")]
fn open_workbook(bytes: &[u8], is_zip: bool) -> Result<Vec<Sheet>, Refusal> {
    let sheets = workbook::read(bytes, is_zip)?.into_iter().map(|(name, grid)| Sheet {
        name: Some(name),
        content: grid.map_or_else(Content::Skipped, Content::Grid),
    });
    Ok(sheets.collect())
}

#[cfg(not(feature = "excel"))]
fn open_workbook(_: &[u8], _is_zip: bool) -> Result<Vec<Sheet>, Refusal> {
    Err("this build cannot open workbooks; save it as CSV UTF-8, \
        or install Parlour with `--features excel`"
        .into())
}
