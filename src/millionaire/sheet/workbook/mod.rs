//! Workbooks: each visible sheet is loaded into a [`Grid`] of the texts that it shows.

mod archive;
mod format;
mod grid;
mod ods;
mod value;
mod xls;
mod xlsx;
mod xml;

use std::fmt::Display;
use std::panic;

use archive::Archive;
pub use grid::{Grid, GridRows};

use super::{Content, Refusal, SAVE_AGAIN, Sheet};

const PROTECTED: &str =
    "a workbook with a password cannot be read; save a copy without one, or as CSV UTF-8";

const HIDDEN: Content = Content::Skipped("it is hidden");
const NO_WORKSHEET: Content = Content::Skipped("it is not a worksheet");

/// Reads a workbook in a zip archive, or else in a compound file, which is what `.xls` uses.
pub fn read(bytes: &[u8], is_zip: bool) -> Result<Vec<Sheet>, Refusal> {
    let read = if is_zip { read_zip } else { xls::read };
    // The parsers are not ours, and a damaged file must give a message even if it trips one.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(|| read(bytes));
    panic::set_hook(hook);
    result.unwrap_or_else(|_| Err(damaged("its structure makes no sense")))
}

fn read_zip(bytes: &[u8]) -> Result<Vec<Sheet>, Refusal> {
    let mut archive = Archive::open(bytes)?;
    if archive.has("xl/workbook.bin") {
        Err(format!("a binary workbook (.xlsb) cannot be read; {SAVE_AGAIN}"))
    } else if archive.has("META-INF/manifest.xml") && archive.has("mimetype") {
        ods::read(&mut archive)
    } else if archive.has("[Content_Types].xml") && !archive.has("word/document.xml") {
        xlsx::read(&mut archive)
    } else {
        Err(no_workbook())
    }
}

fn no_workbook() -> Refusal {
    format!("a zip archive, but not a workbook; put the questions in a sheet and {SAVE_AGAIN}")
}

fn damaged(cause: impl Display) -> Refusal {
    format!(
        "the workbook is damaged or cut short ({cause}); if a spreadsheet opens it, {SAVE_AGAIN}"
    )
}
