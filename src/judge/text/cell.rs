//! Students' names and output, made safe for a tab-separated table or a page.

use crate::console::{FORMULA_STARTS, without_inner_formulas};

/// A longer text is cut in the middle. The longest reasons that the games' checkers give still fit.
const MOST_CHARACTERS: usize = 400;

/// Makes `text` safe for a cell. The result is short, has no tab or line end, and cannot be taken
/// for a formula by a spreadsheet.
pub fn cell(text: impl AsRef<[u8]>) -> String {
    let mut characters: Vec<char> = printable(text.as_ref()).chars().collect();
    if characters.len() > MOST_CHARACTERS {
        // The end is kept, because paths often differ only there, and a reason ends with its cause.
        characters
            .splice(MOST_CHARACTERS / 2..characters.len() - MOST_CHARACTERS / 2, "...".chars());
    }
    let text: String = characters.into_iter().collect();
    let needs_apostrophe = text.starts_with(FORMULA_STARTS) || text.starts_with(['"', ' ']);
    format!("{}{}", if needs_apostrophe { "'" } else { "" }, without_inner_formulas(&text))
}

/// Replaces each character that could break or reorder a line with `?`. A byte that is not UTF-8 is
/// shown as an escape such as `\xf5`, so that different names in a code page still look different.
pub fn printable(text: &[u8]) -> String {
    let breaks_or_reorders = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let pieces = text.utf8_chunks().map(|chunk| {
        chunk.valid().replace(breaks_or_reorders, "?") + &chunk.invalid().escape_ascii().to_string()
    });
    pieces.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    #[test]
    fn names_in_a_code_page_stay_apart() {
        assert_eq!([cell(b"Gy\xf5z\xf5"), cell(b"Gy\xf6z\xf6")], [r"Gy\xf5z\xf5", r"Gy\xf6z\xf6"]);
    }

    #[test]
    fn a_long_cell_keeps_both_ends() {
        let short = cell(format!("start{}end", "é".repeat(5000)));
        assert!(short.starts_with("starté") && short.ends_with("éend") && short.contains("é...é"));
        assert_eq!(short.chars().count(), MOST_CHARACTERS + 3);
    }

    #[test]
    fn no_cell_has_a_formula_or_a_control_character_however_its_row_is_split() {
        let pieces = ["=", "+", "-", "@", ",", ";", "\"", "\t", "\n", "\u{202e}", "\u{85}", "x"];
        let mut chance = Chance::new(1);
        for _ in 0..5000 {
            let cell = cell(jumble(&mut chance, &pieces, 8));
            assert!(!cell.contains(|c: char| c.is_control() || c == '\u{202e}'), "{cell:?}");
            let mut parts = cell.split([',', ';']).map(|part| part.trim_start_matches('"'));
            assert!(!parts.any(|part| part.starts_with(FORMULA_STARTS)), "{cell:?}");
        }
    }
}
