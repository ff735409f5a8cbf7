//! Users' text made safe to show: it cannot break a line, steer a terminal or be a formula.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

/// Shows bytes in a message: quoted, escaped, and cut short if they are many.
pub struct Quoted<T>(pub T);

impl<T: AsRef<[u8]>> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_SHOWN: usize = 80;
        let mut characters =
            self.0.as_ref().utf8_chunks().flat_map(|chunk| {
                chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().map(Err))
            });
        f.write_char('"')?;
        for character in characters.by_ref().take(MOST_SHOWN) {
            match character {
                Ok('\'') => f.write_char('\'')?,
                Ok(c) => write!(f, "{}", c.escape_debug())?,
                Err(byte) => write!(f, "\\x{byte:02x}")?,
            }
        }
        f.write_str(if characters.next().is_some() { "\"..." } else { "\"" })
    }
}

/// `bytes` as they are echoed: control characters and invalid bytes become U+FFFD.
pub fn as_echoed(bytes: &[u8]) -> Cow<'_, str> {
    match String::from_utf8_lossy(bytes) {
        text if text.contains(char::is_control) => {
            text.replace(char::is_control, "\u{fffd}").into()
        }
        text => text,
    }
}

/// Whether `text` has no control character, and no U+FFFD from a broken one.
pub fn is_showable(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER)
}

/// What a spreadsheet takes for the start of a formula.
pub const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// `text` with a space after each `,`, `;` or tab that is followed by the start of a formula.
///
/// A spreadsheet may split a row at any of these, whichever separator the row was written with. It
/// also drops the quotes round a cell, so a formula's start counts even after a quote.
pub fn without_inner_formulas(text: &str) -> Cow<'_, str> {
    let (mut spaced, mut copied) = (String::new(), 0);
    for (place, _) in text.match_indices([',', ';', '\t']) {
        if text[place + 1..].trim_start_matches('"').starts_with(FORMULA_STARTS) {
            spaced.extend([&text[copied..=place], " "]);
            copied = place + 1;
        }
    }
    if copied == 0 { text.into() } else { (spaced + &text[copied..]).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_shows_what_is_invisible() {
        let quoted = Quoted(b"it's \"\xc3\xa9\"\t\x1b\xff\xc2\xa0").to_string();
        assert_eq!(quoted, r#""it's \"é\"\t\u{1b}\xff\u{a0}""#);
    }

    #[test]
    fn long_text_is_cut_short() {
        let most = "é".repeat(80);
        assert_eq!(Quoted(&most).to_string(), format!("\"{most}\""));
        assert_eq!(Quoted(format!("{most}x")).to_string(), format!("\"{most}\"..."));
    }

    #[test]
    fn no_piece_between_separators_starts_a_formula() {
        assert_eq!(without_inner_formulas(r#"x,=1+1,;"@a",b=1,"#), r#"x, =1+1,; "@a",b=1,"#);
        assert_eq!(without_inner_formulas("1,000; a, -1"), "1,000; a, -1");
    }

    #[test]
    fn an_echo_has_no_control_characters() {
        assert_eq!(as_echoed(b"a\t\x7f\xc2\x9b\xff\xc3\xa9"), "a\u{fffd}\u{fffd}\u{fffd}\u{fffd}é");
    }
}
