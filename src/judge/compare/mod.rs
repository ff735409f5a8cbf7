//! `--compare`: the ways to decide whether an output is the expected one.

mod answers;
mod decimal;
mod difference;
mod hint;
mod tokens;

use std::fmt::{self, Display};

pub use decimal::Decimal;
pub use difference::{first_difference_at, has_crlf};
use tokens::{Token, TokenKind, Tokens};

use super::text::{bytes, unstyled};
use crate::console::Quoted;

/// What must be the same in both outputs. The strictest comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Every byte.
    #[default]
    Exact,
    /// Every line, apart from the spacing at its end.
    Lines,
    /// The words, numbers and punctuation, in any spacing and letter case, and the shape of any
    /// drawing.
    Words,
    /// The values of the numbers.
    Numbers,
}

impl Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Exact => "exact",
            Self::Lines => "lines",
            Self::Words => "words",
            Self::Numbers => "numbers",
        })
    }
}

impl Mode {
    pub fn parse(name: &str) -> Option<Self> {
        let modes = [Self::Exact, Self::Lines, Self::Words, Self::Numbers];
        modes.into_iter().find(|mode| mode.to_string() == name)
    }

    /// Whether it compares words or numbers, and not bytes.
    pub fn reads_tokens(self) -> bool {
        matches!(self, Self::Words | Self::Numbers)
    }
}

#[derive(Clone, Default)]
pub struct Comparison {
    pub mode: Mode,
    /// How far off a number may be. With a tolerance, numbers are compared by value even in
    /// [`Mode::Words`].
    pub tolerance: Option<Decimal>,
}

impl From<Mode> for Comparison {
    fn from(mode: Mode) -> Self {
        Self { mode, tolerance: None }
    }
}

impl Comparison {
    /// The first difference, if there is one. The `input` is used to recognise an echo.
    pub fn difference(&self, input: &[u8], expected: &[u8], got: &[u8]) -> Option<String> {
        match self.mode {
            _ if expected == got => None,
            Mode::Exact => hint::explain(input, expected, enough_to_compare(expected, got)),
            Mode::Lines => difference::difference_in_lines(expected, got),
            Mode::Words | Mode::Numbers => {
                let [expected, got] = [expected, got].map(readable);
                self.difference_in_tokens(Tokens::new(&expected), Tokens::new(&got))
            }
        }
    }

    fn difference_in_tokens<'a>(&self, expected: Tokens<'a>, got: Tokens<'a>) -> Option<String> {
        if self.mode == Mode::Words {
            return self.first_difference(expected, got, Tokens::next);
        }
        let has_numbers = expected.clone().next_number().is_some();
        match self.first_difference(expected.clone(), got.clone(), Tokens::next_number) {
            None if !has_numbers => {
                let (expected, got) = without_prompts(expected, got);
                Self::from(Mode::Words).first_difference(expected, got, Tokens::next)
            }
            difference => difference,
        }
    }

    fn first_difference<'a>(
        &self,
        mut expected: Tokens<'a>,
        mut got: Tokens<'a>,
        next: fn(&mut Tokens<'a>) -> Option<Token<'a>>,
    ) -> Option<String> {
        let mut previous = None;
        loop {
            let (wanted, actual) = match (next(&mut expected), next(&mut got)) {
                (None, None) => return None,
                // If only one side has a sign, it is joined to its number. That number may still be
                // near enough, as -0.01 is to 0.01.
                (Some(wanted), Some(actual)) if !have_same_role(&wanted, &actual) => {
                    (Some(expected.with_sign(wanted)), Some(got.with_sign(actual)))
                }
                pair => pair,
            };
            match (wanted, actual) {
                (Some(wanted), Some(actual))
                    if self.take_equal((wanted, &mut expected), (actual, &mut got)) =>
                {
                    if self.mode == Mode::Words && !keeps_shape(&wanted, &actual, previous) {
                        let (line, row) = (actual.line(), actual.quoted_line());
                        return Some(format!("line {line}: the drawing loses its shape at {row}"));
                    }
                    previous = Some(wanted);
                }
                _ => return Some(self.describe(wanted, actual)),
            }
        }
    }

    /// Whether the tokens that were just read from two outputs are equal. Under [`Mode::Numbers`],
    /// either may instead be the start of a number such as `1,475.00`, whose rest is then read too.
    fn take_equal<'a>(
        &self,
        (wanted, expected): (Token<'a>, &mut Tokens<'a>),
        (actual, got): (Token<'a>, &mut Tokens<'a>),
    ) -> bool {
        if self.mode != Mode::Numbers {
            return self.are_equal(&wanted, &actual);
        }
        let mut pairs =
            wanted.readings().flat_map(|one| actual.readings().map(move |other| (one, other)));
        let Some((wanted, actual)) = pairs.find(|(one, other)| self.are_equal(one, other)) else {
            return false;
        };
        expected.skip_past(&wanted);
        got.skip_past(&actual);
        true
    }

    fn are_equal(&self, wanted: &Token, actual: &Token) -> bool {
        let goes_by_value = self.mode == Mode::Numbers || self.tolerance.is_some();
        let has_near_value = || match (wanted.value(), actual.value()) {
            (Some(wanted), Some(actual)) => {
                actual.is_within(self.tolerance.as_ref().unwrap_or(&Decimal::default()), &wanted)
            }
            _ => wanted.special_value().is_some_and(|value| actual.special_value() == Some(value)),
        };
        wanted.has_text_of(actual) || goes_by_value && has_near_value()
    }

    fn describe(&self, wanted: Option<Token>, actual: Option<Token>) -> String {
        let place = actual.map(|token| format!("line {}: ", token.line())).unwrap_or_default();
        let [wanted, actual] = [wanted, actual].map(|token| match token {
            Some(token) => format!("{} in {}", Quoted(token.text), token.quoted_line()),
            None if self.mode == Mode::Numbers => "no more numbers".into(),
            None => "the end".into(),
        });
        format!("{place}expected {wanted}, got {actual}")
    }
}

/// An output without its colours, and with one kind of minus sign.
fn readable(text: &[u8]) -> Vec<u8> {
    bytes::replace(unstyled::without_styles(text), "\u{2212}".as_bytes(), b"-")
}

/// The start of `got`, cut well after the place where it must differ from `expected`.
pub fn enough_to_compare<'a>(expected: &[u8], got: &'a [u8]) -> &'a [u8] {
    &got[..got.len().min(2 * expected.len() + 4096)]
}

/// The tokens must be of one kind. And a minus that is a sign, as in `1 -1`, is not the same as a
/// minus between two digits, as in `1-1`.
fn have_same_role(wanted: &Token, actual: &Token) -> bool {
    let signs = wanted.is_sign().zip(actual.is_sign());
    wanted.kind == actual.kind && signs.is_none_or(|(one, other)| one == other)
}

/// In a drawing, the spacing before a token counts. The exception is the drawing's first token,
/// which may share a line with a prompt, because the user's Enter is not a part of the output.
fn keeps_shape(wanted: &Token, actual: &Token, previous: Option<Token>) -> bool {
    let ends_a_sentence = |token: Token| {
        !token.is_drawn && (token.kind != TokenKind::Punctuation || token.is_one_of(b":?.!>)]="))
    };
    let (one, other) = (wanted.gap, actual.gap);
    if !wanted.is_drawn && !actual.is_drawn {
        true
    } else if previous.is_none_or(ends_a_sentence) {
        one.line_ends == 0 || other.line_ends == 0 || one.spaces == other.spaces
    } else {
        one == other
    }
}

/// Skips a prompt at the start of both outputs. `--compare numbers` allows any prompt, and that
/// should also hold for a case with no number, which is compared by its words.
///
/// The expected output starts with a prompt if its first sentence ends with a colon or a question
/// mark, and more text follows. Both outputs are then read up to their first such mark.
fn without_prompts<'a>(expected: Tokens<'a>, got: Tokens<'a>) -> (Tokens<'a>, Tokens<'a>) {
    const MARKS: &[u8] = b":?";
    let mut rest = expected.clone();
    let first_stop = rest
        .by_ref()
        .enumerate()
        .find(|(index, token)| token.is_one_of(b":?.!") || *index > 0 && token.gap.line_ends > 0);
    if !first_stop.is_some_and(|(_, stop)| stop.is_one_of(MARKS)) || rest.clone().next().is_none() {
        return (expected, got);
    }
    let mut after_prompt = got.clone();
    let has_prompt = after_prompt.any(|token| token.is_one_of(MARKS));
    (rest, if has_prompt { after_prompt } else { got })
}

#[cfg(test)]
mod tests {
    use super::Mode::{Lines, Numbers, Words};
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    fn reason(mode: Mode, tolerance: &str, expected: &[u8], got: &[u8]) -> Option<String> {
        let comparison = Comparison { mode, tolerance: Decimal::parse(tolerance.as_bytes()) };
        comparison.difference(b"", expected, got)
    }

    #[track_caller]
    fn check(mode: Mode, tolerance: &str, expected: &str, right: &[&str], wrong: &[&str]) {
        for got in right.iter().chain(wrong) {
            let reason = reason(mode, tolerance, expected.as_bytes(), got.as_bytes());
            assert_eq!(reason.is_none(), right.contains(got), "{got:?}: {reason:?}");
        }
    }

    #[test]
    fn words_ignore_spacing_case_and_colour() {
        let right = ["ÉTÉ:1\r\n23.", "\u{feff}\x1b[1mé\x1b[0mté : 1\x1b[2;1H2\x1b(B3 ."];
        let wrong = ["été: 12 3.", "été 1 23.", "ét é: 1 23.", "été: 1.0 23.", "été: 1 23", ""];
        check(Words, "", "Été: 1 23.\n", &right, &wrong);
        check(Words, "", "5 - 3 = -2", &["5-3=\u{2212}2", "5 -3 = - 2"], &["5 - 3 = 2"]);
        assert!(reason(Words, "", b"caf\xe9", b"caf\xe8").is_some());
    }

    #[test]
    fn lines_forgive_only_the_spacing_at_their_ends() {
        let right = [" a b  \r\n\nc", " a b\n\nc\n\n\n"];
        let wrong = ["a b\n\nc\n", " a  b\n\nc\n", " a b\nc\n", " A b\n\nc\n", " a b\n\nc\n\nd"];
        check(Lines, "", " a b\n\nc\n", &right, &wrong);
    }

    #[test]
    fn a_drawing_keeps_its_shape() {
        let wrong = ["***\n**\n*\n", "******", "  *\n **\n***", "*\n\n**\n***", "*\n* *\n***"];
        check(Words, "", "*\n**\n***\n", &["\n*  \r\n**\r\n***"], &wrong);
        check(Words, "", ".#.\n#.#\n", &[], &[".#.#\n.#\n", " .#.\n#.#"]);
        check(Words, "", "x\nx x\n", &["X\nX X"], &["x x\nx\n"]);
        for expected in ["Rows: *\n**\n***\nBye\n", "Rows:\n*\n**\n***\nBye\n"] {
            let right = ["rows:*\n**\n***\n\nbye", "Rows:\n\n*\n**\n***\nBye"];
            check(Words, "", expected, &right, &["Rows: ***\n**\n*\nBye", "Rows: ***\n***\nBye"]);
        }
    }

    #[test]
    fn a_sign_is_not_a_dash_between_digits() {
        check(Words, "", "-1 -1\n", &["-1\n-1"], &["-1-1"]);
        check(Words, "", "1-2", &["1 - 2"], &["1 -2"]);
    }

    #[test]
    fn infinity_and_nan_are_numbers() {
        check(Numbers, "", "2 inf", &["2.0 Infinity"], &["2 nan", "2 -inf", "2", "2 info"]);
        check(Numbers, "", "nan", &["x = -NaN"], &["0"]);
        check(Numbers, "", "0.00001", &["[1.e-05]"], &["1. e-05"]);
    }

    #[test]
    fn numbers_count_by_value_and_in_order() {
        let right = ["3.0, -7.", "x = +3\nResult:-\x1b[31m7e0", "Answer - 03 and...-7.000"];
        check(Numbers, "", "3 is -7", &right, &["3 7", "-7 3", "3 -7 0", "3", "3-7", "3 -7.01"]);
        check(Numbers, "", "-$5.00", &["-5", "$-5", "-€5"], &["$5.00", "-$ and 5"]);
        check(Numbers, "", "0.5 1 10", &[".5 (1-10)"], &["No.5 1 10", "0,5 1 10"]);
        check(Numbers, "", "9007199254740993", &["9007199254740993.0"], &["9007199254740992"]);
    }

    #[test]
    fn a_comma_groups_thousands_only_where_the_other_side_has_that_number() {
        let right = ["$1,475.00 and -2,000,000", "1475, -2000000"];
        check(Numbers, "", "1475.00 -2000000", &right, &["1,475.01 -2,000,000", "14,75 -2000000"]);
        check(Numbers, "", "1 475", &["1,475"], &["1475"]);
        check(Numbers, "", "1,475", &["1475", "1 475"], &["1", "147,5"]);
        check(Numbers, "", "1475 100", &["1,475,100"], &["1,4751,00"]);
        check(Numbers, "", "475 12345", &[], &["0,475 12345", "475 1,2345"]);
        check(Numbers, "0.05", "2,000.00", &["1,999.99"], &["1,999.90"]);
    }

    #[test]
    fn a_tolerance_holds_in_both_modes() {
        for mode in [Words, Numbers] {
            let right = ["a -0.04 b -2.95", "a 0.06 b -3.05"];
            check(mode, "0.05", "a 0.01 b -3", &right, &["a -0.05 b -3", "a 0 b 3"]);
        }
        check(Words, "0", "a 3", &["a 3.0"], &["b 3"]);
    }

    #[test]
    fn a_case_with_no_number_goes_by_its_words_after_the_prompt() {
        check(Numbers, "", "prime\n", &["Prime"], &["not prime", "", "prime 7"]);
        let right = ["Welcome!\nYour number? prime", "prime"];
        check(Numbers, "", "Number: prime", &right, &["Number: not prime", "Number:"]);
        check(Numbers, "", "Too cold! Again? (y/n)", &[], &["Too hot! Again? (y/n)"]);
        check(Numbers, "", "Error: no solution", &[], &["x = 3.5\nError: no solution"]);
        check(Numbers, "", "Are you sure? ", &["are you sure?"], &["Hello?"]);
    }

    #[test]
    fn a_reason_quotes_the_difference_in_its_line() {
        let quoted =
            |mode, got: &str| reason(mode, "", b"Sum:\n1 and -2\n", got.as_bytes()).unwrap();
        let wanted = r#"expected "-2" in "1 and -2""#;
        assert_eq!(
            quoted(Numbers, "1\n\nor 2.\r\n"),
            format!(r#"line 3: {wanted}, got "2" in "or 2.""#)
        );
        assert_eq!(quoted(Numbers, "1 and"), format!("{wanted}, got no more numbers"));
        assert_eq!(
            quoted(Words, "sum:1 and-2 ok"),
            r#"line 1: expected the end, got "ok" in "sum:1 and-2 ok""#
        );
        let far = format!("1 {} 5", "é ".repeat(30_000));
        assert!(quoted(Numbers, &far).ends_with(&format!(r#"in ..."{} 5""#, "é ".repeat(13))));
    }

    #[test]
    fn any_text_equals_itself_and_outside_a_drawing_may_have_more_spacing() {
        let pieces = ["1", "-", ".", "e", "é", " ", "\n", ":", "\u{2212}", "0000"];
        let mut chance = Chance::new(1);
        for _ in 0..1000 {
            let text = jumble(&mut chance, &pieces, 12);
            let spaced = text.split(|&byte| byte == b' ').collect::<Vec<_>>().join(&b"\t "[..]);
            let is_drawn =
                Tokens::new(&unstyled::without_styles(&text)).any(|token| token.is_drawn);
            let spaced = if is_drawn { text.clone() } else { spaced };
            for mode in [Words, Numbers] {
                assert_eq!(reason(mode, "", &text, &spaced), None, "{text:?}");
            }
        }
    }
}
