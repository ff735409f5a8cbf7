//! From the bytes of a text file to its characters.

mod detect;
mod pages;

use std::io::Read;

pub use pages::Page;

use crate::console::Decoded;

#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Page(&'static Page),
}

impl Encoding {
    pub const NAMES: &str = "cp1250, cp1251, cp1252, cp1253, cp1254, cp1257, cp850, cp852, \
        iso-8859-2, iso-8859-7, mac-roman or utf-8";

    /// Takes `cp1250`, `windows-1250`, `IBM852`, `latin2`, `utf8` and the like.
    pub fn named(name: &str) -> Option<Self> {
        const PREFIXES: [&str; 6] = ["cp", "windows", "win", "ibm", "dos", ""];
        let name = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let is_named = |page: &&Page| {
            let mut aliases = PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix));
            aliases.any(|alias| page.aliases.contains(&alias))
        };
        (name == "utf8").then_some(Self::Utf8).or(pages::ALL.iter().find(is_named).map(Self::Page))
    }
}

/// The text of a file, and what the user should know of how it was read.
///
/// Valid UTF-8 and marked UTF-16 are read as they are, whatever is `named`.
pub fn decode(bytes: Vec<u8>, named: Option<Encoding>) -> Result<(String, Option<String>), String> {
    let (bytes, marked) = unmark(bytes);
    let bytes = match (String::from_utf8(bytes), named) {
        (Ok(text), Some(Encoding::Page(page))) if !text.is_ascii() => {
            let note = format!("the text is Unicode, so {} is not applied", page.name);
            return Ok((text, Some(note)));
        }
        (Ok(text), _) => return Ok((text, None)),
        (Err(error), _) => error.into_bytes(),
    };
    match named.or_else(|| guess(&bytes, marked)) {
        Some(Encoding::Utf8) => Ok((String::from_utf8_lossy(&bytes).into_owned(), None)),
        Some(Encoding::Page(page)) => {
            let note = format!("not UTF-8, so {} is assumed; --encoding names another", page.name);
            Ok((page.decode(&bytes), named.is_none().then_some(note)))
        }
        None => Err("save it as CSV UTF-8, since no known code page fits its text; \
            if you know its page, --encoding may have it"
            .into()),
    }
}

/// The bytes with no byte-order mark and not in UTF-16, and the encoding that they seem to be in.
pub fn unmark_and_guess(bytes: Vec<u8>) -> (Vec<u8>, Option<Encoding>) {
    let (bytes, marked) = unmark(bytes);
    let encoding = guess(&bytes, marked);
    (bytes, encoding)
}

/// The bytes without their byte-order mark, in UTF-8 if they were UTF-16, and whether they had one.
fn unmark(mut bytes: Vec<u8>) -> (Vec<u8>, bool) {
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

fn guess(bytes: &[u8], marked: bool) -> Option<Encoding> {
    if marked || detect::is_mostly_utf8(bytes) {
        return Some(Encoding::Utf8);
    }
    detect::page(bytes).map(Encoding::Page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_several_names() {
        let page = |name| match Encoding::named(name)? {
            Encoding::Utf8 => Some("utf-8"),
            Encoding::Page(page) => Some(page.name),
        };
        assert_eq!(["CP1250", "windows-1250", "1250"].map(page), [Some("cp1250"); 3]);
        assert_eq!(["UTF-8", "ibm852"].map(page), [Some("utf-8"), Some("cp852")]);
        assert_eq!(["ISO-8859-2", "latin2"].map(page), [Some("iso-8859-2"); 2]);
        assert_eq!(["mac-roman", "Macintosh"].map(page), [Some("mac-roman"); 2]);
        assert_eq!(["", "cp", "cp1255", "x850"].map(page), [None; 4]);
    }
}
