//! A saved table that a spreadsheet has written in a code page.

use crate::millionaire::sheet::csv::byte_lines;
use crate::millionaire::sheet::encoding::{self, Encoding, is_utf8};
use crate::millionaire::sheet::{Page, Refusal};

pub const SAVE_AGAIN: &str = "save it as CSV UTF-8";

/// The bytes of a saved file, and the code page that they were converted from. Unless the user has
/// named a page, bytes that are not UTF-8 stay as they are.
pub fn convert(bytes: Vec<u8>, named: &Encoding) -> Result<(Vec<u8>, Option<&Page>), Refusal> {
    let (bytes, is_marked) = encoding::unmark(bytes);
    match named {
        Encoding::Page(page) if !is_utf8(&bytes) => {
            // A game never writes CR, so it has added no row in UTF-8 to such a file.
            let is_all_in_page = !is_marked && bytes.contains(&b'\r');
            let text =
                if is_all_in_page { page.convert(&bytes) } else { convert_mixed(&bytes, page) };
            Ok((text?.into_bytes(), Some(page)))
        }
        _ => Ok((bytes, None)),
    }
}

/// Converts only the lines that are not UTF-8.
fn convert_mixed(bytes: &[u8], page: &Page) -> Result<String, Refusal> {
    // The other lines are left empty, so that each line keeps its number.
    let in_page = byte_lines(bytes).map(|line| if is_utf8(line) { &[] } else { line });
    let in_page: Vec<&[u8]> = in_page.collect();
    let converted: String = page.convert(&in_page.join(&b'\n'))?;
    if converted.split('\n').count() != in_page.len() {
        return Err(format!("its lines are not in {}", page.name()));
    }
    let lines = byte_lines(bytes).zip(converted.split('\n'));
    let lines = lines.map(|(line, converted)| str::from_utf8(line).unwrap_or(converted));
    Ok(lines.collect::<Vec<&str>>().join("\n"))
}
