//! Writing semicolon text, which is what `check` prints and the ranking is saved as.

use std::borrow::Cow;

use super::csv::is_digits;
use crate::console::{FORMULA_STARTS, find};

/// `text` as a cell of semicolon text, which no spreadsheet takes for a formula.
pub fn quote(text: &str) -> Cow<'_, str> {
    let like_a_formula = text.starts_with(FORMULA_STARTS) && !is_signed_number(text);
    if !like_a_formula && find(text.as_bytes(), *b";\"").is_none() {
        return text.into();
    }
    let guard = if like_a_formula { " " } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\"")).into()
}

fn is_signed_number(text: &str) -> bool {
    text.strip_prefix(['+', '-']).is_some_and(|rest| rest.split(['.', ',']).all(is_digits))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::millionaire::sheet::csv::Cells;
    use crate::testing::jumble;

    #[test]
    fn formulas_are_guarded_and_signed_numbers_are_not() {
        for text in ["-40", "+1,000.5", "a=b", "7.5%"] {
            assert_eq!(quote(text), text);
        }
        for text in ["=1", "@1", "-", "-5%", "-.5", "+5.", "-1,,2", "-1+1"] {
            assert_eq!(quote(text), format!("\" {text}\""));
        }
    }

    #[test]
    fn what_is_written_reads_back_the_same() {
        let mut chance = Chance::new(1);
        let mut cell = || {
            let bytes = jumble(&mut chance, &["\"", ";", " ", "=", "-", "1", "é"], 5);
            String::from_utf8_lossy(&bytes).replace(['\n', '\r'], "").trim().to_owned()
        };
        for _ in 0..10_000 {
            let row = [cell(), cell(), cell()];
            let line = row.each_ref().map(|text| quote(text)).join(";");
            assert_eq!(
                Cells::new(&line, b';', 0).map(|text| text.trim().to_owned()).collect::<Vec<_>>(),
                row
            );
        }
    }
}
