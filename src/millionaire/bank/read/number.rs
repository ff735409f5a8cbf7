//! Numbers, as they stand in cells.

use crate::millionaire::question::LEVELS;

pub fn level(text: &str) -> Option<usize> {
    whole_number(text).filter(|level| (1..=LEVELS).contains(level))
}

/// Reads `3`, and what spreadsheets and typists make of it: `03`, `3.`, `3.0`, `3,00`.
pub fn whole_number(text: &str) -> Option<usize> {
    let (digits, ending) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_whole = match ending.as_bytes() {
        [] | [b'.'] => true,
        [b'.' | b',', zeros @ ..] => !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0'),
        _ => false,
    };
    is_whole.then(|| digits.parse().ok())?
}

/// Whether the text has digits but no letters, as any number, price or date has.
pub fn is_number(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && text.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_have_zeros_round_it() {
        for text in ["3", "03", "3.", "3.0", "3,00"] {
            assert_eq!(whole_number(text), Some(3), "{text}");
        }
        for text in ["", ".", ".0", "+3", "3,", "3.5", "3.0.", "3e0", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
