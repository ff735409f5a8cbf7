//! Finding the expected answers in an output that is worded in its own way.

use super::tokens::{Token, TokenKind, Tokens};
use super::{Comparison, Mode, readable};

impl Comparison {
    /// Whether `got` has the numbers of `expected` in their order, or its words if it has no numbers,
    /// with any other text between them. Gives `None` if `expected` has neither.
    ///
    /// The expected prompts may be missing too, since a student may have written others.
    pub fn holds_the_answers(&self, expected: &[u8], got: &[u8]) -> Option<bool> {
        let (expected, got) = (readable(expected), readable(got));
        let by_value = Self { mode: Mode::Numbers, ..self.clone() };
        let held = |expected: &[u8]| match Tokens::new(expected).next_number() {
            Some(_) => Some(by_value.is_subsequence(expected, &got, Tokens::next_number)),
            None => next_word(&mut Tokens::new(expected))
                .map(|_| by_value.is_subsequence(expected, &got, next_word)),
        };
        held(&expected).max(held(&without_prompts(&expected)))
    }

    fn is_subsequence<'a>(
        &self,
        expected: &'a [u8],
        got: &'a [u8],
        next: fn(&mut Tokens<'a>) -> Option<Token<'a>>,
    ) -> bool {
        let (mut expected, mut got) = (Tokens::new(expected), Tokens::new(got));
        while let Some(wanted) = next(&mut expected) {
            // A number that rounds to the expected one has only been printed with more decimals.
            let rounding = wanted.value().and_then(|value| value.half_of_last_decimal());
            let near_enough =
                Self { tolerance: self.tolerance.clone().or(rounding), ..self.clone() };
            loop {
                let Some(actual) = next(&mut got) else { return false };
                if near_enough.take_equal((wanted, &mut expected), (actual, &mut got)) {
                    break;
                }
            }
        }
        true
    }
}

fn next_word<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    tokens.find(|token| token.kind == TokenKind::Word)
}

/// Each line of `text` from its last prompt or label on. Those end in `: `, `? ` or `> `.
fn without_prompts(text: &[u8]) -> Vec<u8> {
    let is_end_of_prompt = |pair: &[u8]| b":?>".contains(&pair[0]) && pair[1].is_ascii_whitespace();
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let rests = lines
        .map(|line| &line[line.windows(2).rposition(is_end_of_prompt).map_or(0, |end| end + 1)..]);
    rests.collect::<Vec<_>>().concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(expected: &str, got: &str) -> Option<bool> {
        Comparison::from(Mode::Lines).holds_the_answers(expected.as_bytes(), got.as_bytes())
    }

    #[test]
    fn the_answers_must_all_come_in_order_among_any_other_text() {
        let expected = "Enter 2 prices: Tip: $4.00\nTotal: $1475.00\n";
        for (got, is_held) in [
            ("Price (e.g. 15)? 4 and 1,475. Press Enter", true),
            ("2 4 1475", true),
            ("1475 4", false),
            ("Enter 2 prices: Tip: $4.00\n", false),
            ("4.01 1475", false),
            ("3.9999 1475.004", true),
        ] {
            assert_eq!(holds(expected, got), Some(is_held), "{got}");
        }
    }

    #[test]
    fn words_are_the_answers_where_there_are_no_numbers() {
        assert_eq!(holds("Word: Again? not prime\n", "Type 1 word> It is NOT prime."), Some(true));
        assert_eq!(holds("Word: not prime\n", "Word: prime"), Some(false));
        assert_eq!(holds("*\n**\n", "*"), None);
    }
}
