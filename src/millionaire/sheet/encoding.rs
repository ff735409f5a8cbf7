//! From the bytes of a text file to its characters. Unicode is read, a code page that the user
//! names is converted, and anything else is refused.

use std::io::Read;

use super::csv::byte_lines;
use super::iconv::Page;
use super::refusal::Refusal;
use crate::console::{Decoded, Quoted};

/// What `--encoding` says of the files that are not plainly Unicode.
#[derive(Clone, Default)]
pub enum Encoding {
    #[default]
    Unnamed,
    Utf8,
    Page(Page),
}

impl Encoding {
    pub fn named(name: &str) -> Result<Self, String> {
        if name.replace('-', "").eq_ignore_ascii_case("utf8") {
            return Ok(Self::Utf8);
        }
        Page::named(name).map(Self::Page)
    }

    /// The text of a file, and what the user should know of how it was read. A refusal tells the
    /// user to `save_again`.
    ///
    /// A byte-order mark declares Unicode, so a bad byte after one only becomes U+FFFD.
    pub fn decode(
        &self,
        bytes: Vec<u8>,
        save_again: &str,
    ) -> Result<(String, Option<String>), Refusal> {
        let (bytes, is_marked) = unmark(bytes);
        let text: String = match (String::from_utf8(bytes), self) {
            // Some pages, such as ISO-2022-JP, write every letter with the bytes of ASCII.
            (Ok(text), Self::Page(page)) if !is_marked && text.is_ascii() => {
                return Ok((page.convert(text.as_bytes())?, None));
            }
            (Ok(text), _) => text,
            (Err(error), Self::Page(page)) if !is_marked => {
                return Ok((page.convert(error.as_bytes())?, None));
            }
            (Err(error), Self::Unnamed) if !is_marked => {
                return Err(refuse(error.as_bytes(), save_again));
            }
            (Err(error), _) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
        };
        let note = match self {
            Self::Page(page) if !text.is_ascii() => {
                Some(format!("the text is Unicode, so {} is not applied", page.name()))
            }
            _ => None,
        };
        Ok((text, note))
    }
}

/// The bytes without their byte-order mark, in UTF-8 if they were UTF-16, and whether they had one.
pub fn unmark(mut bytes: Vec<u8>) -> (Vec<u8>, bool) {
    match bytes[..] {
        [0xef, 0xbb, 0xbf, ..] => {
            bytes.drain(..3);
            (bytes, true)
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            let mut utf8 = Vec::new();
            // Reading from memory cannot fail.
            let _ = Decoded::new(&bytes[..]).read_to_end(&mut utf8);
            (utf8, true)
        }
        _ => (bytes, false),
    }
}

pub fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok()
}

pub fn is_utf8_beyond_ascii(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && is_utf8(bytes)
}

/// Says that a line is not UTF-8, and how to cure that.
pub fn not_utf8(number: usize, line: &[u8], save_again: &str) -> Refusal {
    format!(
        "line {number} is not UTF-8: {}; {save_again}, or name its code page, such as \
        --encoding cp1252 for Western Europe, cp1250 for Central Europe, or cp1251 for Eastern \
        Europe (Cyrillic)",
        Quoted(line)
    )
}

fn refuse(bytes: &[u8], save_again: &str) -> Refusal {
    let first_bad = (1..).zip(byte_lines(bytes)).find(|(_, line)| !is_utf8(line));
    let (number, line) = first_bad.unwrap_or_default();
    let mut refusal: Refusal = not_utf8(number, line, save_again);
    if byte_lines(bytes).any(is_utf8_beyond_ascii) {
        refusal += "; but other lines are UTF-8, and --encoding utf-8 reads those";
    }
    refusal
}
