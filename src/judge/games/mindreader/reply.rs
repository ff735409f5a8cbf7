//! Finding the replies in a program's output, however it words them.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;

use crate::console::{LineError, Lines, Quoted};
use crate::judge::games::check::MOST_BYTES_WITHOUT_ANSWER;
use crate::judge::games::check::error::{CheckError, CheckResult, Failure, Mismatch};
use crate::judge::text::unstyled::Unstyled;
use crate::mindreader::side::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply {
    pub guess: Side,
    /// The count of correct guesses, and then the count of incorrect guesses.
    pub counts: [u64; 2],
    /// Whether either count has a minus sign.
    pub is_signed: bool,
}

impl Reply {
    /// Reads the last two numbers of `line`, and the last word before them that is a move.
    #[inline(always)]
    fn parse(line: &[u8]) -> Option<Self> {
        let (rest, incorrect) = last_number(line)?;
        let second_is_signed = ends_with_sign(rest);
        let (rest, correct) = last_number(rest)?;
        let is_signed = second_is_signed || ends_with_sign(rest);
        let guess = match rest {
            [letter, b' '] => Side::parse(&[*letter]),
            _ => last_move(rest),
        };
        Some(Self { guess: guess?, counts: [correct, incorrect], is_signed })
    }
}

/// The reply in its plainest form, such as `H 2 1`.
impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.guess, self.counts[0], self.counts[1])
    }
}

/// The text before the last number, and that number. A number that is too large is `u64::MAX`.
#[inline(always)]
fn last_number(text: &[u8]) -> Option<(&[u8], u64)> {
    let end = text.iter().rposition(u8::is_ascii_digit)? + 1;
    let start =
        text[..end].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |place| place + 1);
    let push =
        |value: u64, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    Some((&text[..start], text[start..end].iter().fold(0, push)))
}

/// Whether `text` ends with a minus sign. A dash straight after a word or a number, as in `H-1-0`,
/// is only a separator.
#[inline(always)]
fn ends_with_sign(text: &[u8]) -> bool {
    match text {
        [before @ .., b'-'] | [before @ .., 0xe2, 0x88, 0x92] => {
            !before.last().is_some_and(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
        }
        _ => false,
    }
}

fn last_move(text: &[u8]) -> Option<Side> {
    const APOSTROPHES: [char; 2] = ['\'', '’'];
    // Apostrophes around a word are quotes. One inside a word is part of it, so "didn't" is no T.
    let text = String::from_utf8_lossy(text);
    let mut words = text.rsplit(|c: char| !c.is_alphabetic() && !APOSTROPHES.contains(&c));
    words.find_map(|word| Side::parse(word.trim_matches(APOSTROPHES).as_bytes()))
}

/// A cursor over the replies. Other lines are passed over.
pub struct Replies {
    lines: Lines,
    current: Range<usize>,
}

impl Replies {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self {
            lines: Lines::new(Box::new(Unstyled::new(source)), MOST_BYTES_WITHOUT_ANSWER - 1),
            current: 0..0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> CheckResult<Reply> {
        let mut bytes_without_reply = 0;
        while bytes_without_reply < MOST_BYTES_WITHOUT_ANSWER {
            if let Some(place) = self.lines.take() {
                bytes_without_reply += place.len() + 1;
                self.current = place.clone();
                if let Some(reply) = Reply::parse(self.lines.get(place)) {
                    return Ok(reply);
                }
                continue;
            }
            match self.lines.fill() {
                Ok(true) => {}
                Ok(false) => return Err(self.missing(false)),
                Err(LineError::TooLong) => break,
                Err(LineError::Read(error)) => return Err(Failure::UnreadableOutput(error).into()),
            }
        }
        Err(self.missing(true))
    }

    pub fn line(&self) -> u64 {
        self.lines.number()
    }

    /// The error for the current line, which was read as `reply`.
    #[cold]
    pub fn mismatch(&self, reply: Reply, expected: String, why: String) -> CheckError {
        let line = self.lines.get(self.current.clone());
        let plain = reply.to_string();
        let mut actual = Quoted(line).to_string();
        if line != plain.as_bytes() && !reply.is_signed {
            actual +=
                &format!(", read as {plain} (its last two numbers, and the last move before them)");
        }
        Mismatch { line: self.line(), expected, actual, why, is_missing: false }.into()
    }

    #[cold]
    fn missing(&self, floods: bool) -> CheckError {
        let expected = "a line with the guess, H or T, and then two counts";
        Mismatch::missing(self.line() + 1, expected.into(), floods).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_may_be_worded_in_many_ways() {
        for line in [
            "H 1 20",
            "h,1,20",
            "H-1-20",
            "H - 1 - 20",
            "H1\t020",
            "\u{feff}heads\u{a0}1\u{a0}20",
            "My guess: H, correct: 1, incorrect: 20.",
            "Your move (H/T): Round 21: I guess 'Head' (1 right, 20 wrong) T",
            "“H”, and I didn't or didn’t know. Találat: 1 tét: 20",
        ] {
            let reply = Reply { guess: Side::Heads, counts: [1, 20], is_signed: false };
            assert_eq!(Reply::parse(line.as_bytes()), Some(reply), "{line}");
        }
    }

    #[test]
    fn other_lines_are_no_replies() {
        for line in ["", "H 1", "1 2", "1 H 2", "1 2 H", "X 1 2", "Hits 1, total 2"] {
            assert_eq!(Reply::parse(line.as_bytes()), None, "{line}");
        }
    }

    #[test]
    fn a_huge_number_does_not_wrap_round_to_a_right_one() {
        let reply = Reply::parse(b"T 18446744073709551617 0").unwrap();
        assert_eq!(reply.counts, [u64::MAX, 0]);
    }
}
