//! Question banks: from the bytes of a file to its good questions, and what is wrong with the rest.
//!
//! Each kind of file is a [`table::Table`] of [`row::Row`]s, and one check serves them all.

mod builder;
mod check;
mod finding;
mod layout;
pub mod report;
mod row;
mod table;
mod text;
#[cfg(feature = "excel")]
mod workbook;

use std::io;
use std::path::PathBuf;

use builder::Builder;
use finding::{Finding, Names};
pub use layout::Layout;

use super::file;
use super::question::Questions;
pub use super::sheet::encoding::Encoding;
use crate::console::{Result, Stop};

/// The result of reading a bank. An error is a cause, to be put after the file's name.
type Reading<T> = std::result::Result<T, String>;

/// A bank with at least one good question.
#[derive(Default)]
pub struct Bank {
    pub questions: Questions,
    names: Names,
    /// What there is to say of single rows, in their order.
    findings: Vec<Finding>,
    /// What there is to say of the text's encoding.
    encoding_note: Option<String>,
    /// The sheets that were not read, each with the reason.
    skipped_sheets: Vec<(String, String)>,
}

/// A bank's file, and how to read it.
pub struct Source {
    pub path: PathBuf,
    pub layout: Layout,
    pub encoding: Option<Encoding>,
}

impl Source {
    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    pub fn load(&self) -> Result<Bank> {
        let name = self.path.display().to_string();
        let bytes = if self.is_stdin() {
            file::read_stream(io::stdin(), 0)
        } else {
            file::read(&self.path)
        };
        let bytes = bytes.map_err(|error| Stop::at(&name, error))?;
        let mut bank =
            read(bytes, &self.layout, self.encoding).map_err(|cause| Stop::at(&name, cause))?;
        bank.names.file = name;
        Ok(bank)
    }
}

/// The model-written questions. Seeded transcripts depend on every one, and on their order.
pub fn built_in() -> Questions {
    let bytes = include_bytes!("../questions.csv").into();
    read(bytes, &Layout::default(), None).expect("a test reads the built-in bank").questions
}

/// Tells the kind of file from its content, and reads it.
fn read(bytes: Vec<u8>, layout: &Layout, encoding: Option<Encoding>) -> Reading<Bank> {
    const ZIP: &[u8] = b"PK\x03\x04";
    const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
    // The standard has this entry first and uncompressed, after a header of 30 bytes.
    const OPEN_DOCUMENT_ENTRY: &[u8] = b"mimetypeapplication/vnd.oasis.opendocument";

    let mut builder = Builder::new(layout);
    if bytes.starts_with(ZIP)
        && bytes.get(30..).is_some_and(|rest| rest.starts_with(OPEN_DOCUMENT_ENTRY))
    {
        return Err(cannot_read(OPEN_DOCUMENT));
    } else if bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE) {
        workbook::read(&bytes, bytes.starts_with(ZIP), &mut builder)?;
    } else {
        text::read(bytes, encoding, &mut builder)?;
    }
    Ok(builder.bank)
}

const OPEN_DOCUMENT: &str = "an OpenDocument file";

fn cannot_read(kind: &str) -> String {
    format!("{kind} cannot be read; {SAVE_AGAIN}")
}

const SAVE_AGAIN: &str = if cfg!(feature = "excel") {
    "save it as .xlsx or as CSV UTF-8"
} else {
    "save it as CSV UTF-8"
};

#[cfg(not(feature = "excel"))]
mod workbook {
    pub fn read(_: &[u8], _is_zip: bool, _: &mut super::Builder) -> super::Reading<()> {
        Err("this build cannot open workbooks; save it as CSV UTF-8, \
            or install Parlour with `--features excel`"
            .into())
    }
}

#[cfg(test)]
mod tests;
