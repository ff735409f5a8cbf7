//! Workbooks: each visible sheet is loaded into a [`Grid`] of the texts that it shows.

mod archive;
mod font;
mod format;
mod grid;
mod ods;
mod refusal;
mod style;
mod value;
mod xls;
mod xlsx;
mod xml;

use std::panic;

use archive::Archive;
use grid::NamedGrid;
pub use grid::{Grid, GridRows};
use refusal::{Refusal, SAVE_AGAIN, damaged, no_workbook};

/// Reads a workbook in a zip archive, or else in a compound file, which is what `.xls` uses.
pub fn read(bytes: &[u8], is_zip: bool) -> Result<Vec<NamedGrid>, Refusal> {
    let read = if is_zip { read_zip } else { xls::read };
    // The parsers are not ours, and a damaged file must give a message even if it trips one.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(|| read(bytes));
    panic::set_hook(hook);
    result.unwrap_or_else(|_| Err(damaged("its structure makes no sense")))
}

fn read_zip(bytes: &[u8]) -> Result<Vec<NamedGrid>, Refusal> {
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
