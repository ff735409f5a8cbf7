//! The links of a chain in any wording: a number, and the number beside it.

use std::io::Read;

use super::token::Token;
use super::transcript::Transcript;
use crate::four::length::{LIMIT, length};

/// One way to read the number at some place in the output.
#[derive(Clone, Copy)]
pub struct Link {
    magnitude: i64,
    /// Whether a dash stands right before it, which may be no sign.
    pub has_minus: bool,
    /// Whether its digits are set off in groups, by any mark.
    pub is_grouped: bool,
    /// The number beside it, which is the length if this is a link at all.
    pub length: Option<i64>,
    /// The lines of the two.
    pub lines: [u64; 2],
    /// The places of the two among the tokens, the earlier first.
    pub places: [usize; 2],
}

pub struct Links(Vec<Link>);

impl Links {
    /// Reads each number with the next, or with the one before if more lengths are right that way,
    /// as in "There are 6 letters in 11".
    pub fn read(output: Box<dyn Read>) -> Self {
        let tokens: Vec<Token> = Transcript::new(output).into_tokens().collect();
        let [forward, backward] = [false, true].map(|is_backward| links(&tokens, is_backward));
        let count_right = |links: &[Link]| {
            let is_right = |link: &&Link| {
                let n = link.magnitude.min(LIMIT) * if link.has_minus { -1 } else { 1 };
                link.length == Some(length(n)) && link.lines[0] == link.lines[1]
            };
            links.iter().filter(is_right).count()
        };
        Self(if count_right(&backward) > count_right(&forward) { backward } else { forward })
    }

    /// Every place where `n` stands.
    pub fn of(&self, n: i64) -> impl Iterator<Item = Link> {
        let shows_n = move |link: &Link| link.magnitude == n.abs() && (n >= 0 || link.has_minus);
        self.0.iter().copied().filter(shows_n)
    }

    /// The first link from `n` to `length` that does not start before `place`.
    pub fn find(&self, n: i64, length: i64, place: usize) -> Option<Link> {
        self.of(n).find(|link| link.length == Some(length) && link.places[0] >= place)
    }

    /// Whether `n` is counted at all. A message may name it too, as an end of the range.
    pub fn has_chain(&self, n: i64, right: i64) -> bool {
        let goes_on = |length: i64| length == right || length < 1000 && self.of(length).count() > 1;
        self.of(n).any(|link| link.length.is_some_and(goes_on))
    }

    /// The length that is given for `n`, whose right length is `right`. An echo or a greeting may
    /// have `n` too, so a link on one line is the likeliest, and then a late one.
    pub fn length_of(&self, n: i64, right: i64) -> Option<i64> {
        let links =
            self.of(n).filter(|link| link.length == Some(right) || link.length != Some(n.abs()));
        links
            .max_by_key(|link| (link.length == Some(right), link.lines[0] == link.lines[1]))?
            .length
    }
}

fn links(tokens: &[Token], is_backward: bool) -> Vec<Link> {
    let numbers: Vec<usize> = (0..tokens.len()).filter(|&at| is_number(&tokens[at])).collect();
    let mut links = Vec::new();
    for (first, &start) in numbers.iter().enumerate() {
        let pairs = numbers[first..].windows(2).take(5);
        let groups = pairs.take_while(|pair| is_next_group(&tokens[pair[0]..=pair[1]])).count();
        // `1 000` may be one number or two, so both are tried.
        for last in [first].into_iter().chain((groups > 0).then_some(first + groups)) {
            let other = if is_backward { first.checked_sub(1) } else { Some(last + 1) };
            let other = other.and_then(|index| numbers.get(index).copied());
            let mut places = [start, other.unwrap_or(start)];
            places.sort_unstable();
            let token = &tokens[start];
            links.push(Link {
                magnitude: value(&tokens[start..=numbers[last]]),
                has_minus: start > 0 && tokens[start - 1].text() == b"-" && !token.spaced,
                is_grouped: last > first || token.text().windows(2).any(|pair| pair[0] == b','),
                length: other.map(|other| value(&tokens[other..=other])),
                lines: places.map(|at| tokens[at].line),
                places,
            });
        }
    }
    links
}

fn is_number(token: &Token) -> bool {
    token.text().first().is_some_and(u8::is_ascii_digit)
}

/// The number that the digits in `tokens` make. One that is too large is `i64::MAX`.
fn value(tokens: &[Token]) -> i64 {
    let digits = tokens.iter().flat_map(Token::text).filter(|byte| byte.is_ascii_digit());
    digits.fold(0, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}

/// Whether these tokens are two groups of one number, with a space, a point or the like between.
fn is_next_group(tokens: &[Token]) -> bool {
    let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
    let is_joined = match tokens {
        [_, _] => first.line == last.line,
        [_, mark, _] => matches!(mark.text(), b"." | b"'" | b"_") && !mark.spaced && !last.spaced,
        _ => false,
    };
    is_joined && first.text().len() <= 3 && last.text().len() == 3 && !last.text().contains(&b',')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::whole;

    #[test]
    fn a_length_is_found_in_any_wording() {
        for text in [
            "-1,234,567 is 80",
            "Zahl? -1234567\nSchritt 1: -1.234.567 hat 80 Buchstaben",
            "1 | \u{2212}1\u{a0}234\u{a0}567 | 80 |\n2 | 80 | 6",
            "\x1b[1m-1'234'567\x1b[0m -> 80 -> 6",
            "Number: -1234567\nLength: 80",
        ] {
            let links = Links::read(whole(text));
            assert_eq!(
                [80, 81].map(|right| links.length_of(-1_234_567, right)),
                [Some(80); 2],
                "{text}"
            );
        }
    }

    #[test]
    fn an_echo_or_a_lost_sign_is_no_link() {
        assert_eq!(Links::read(whole("18\n18")).length_of(18, 8), None);
        assert_eq!(Links::read(whole("--\n8 is 14")).length_of(-8, 14), None);
    }
}
