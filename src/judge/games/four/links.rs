//! Reading the links of a chain in any wording. A link is a step such as "11 is 6", and is found
//! as a number and the next number on the same line.

use crate::four::length::length;
use crate::judge::games::exam;

/// What may stand between the groups of a number's digits.
const GROUP_SEPARATORS: [char; 6] = [',', '.', '\'', '_', '\u{a0}', '\u{202f}'];

/// A number in the output, together with the next number on its line. Every number gets a `Link`,
/// even one that turns out not to be part of a chain.
#[derive(Clone, Copy)]
pub struct Link {
    /// The number is negative if a dash stands before it. Digits that overflow are read as
    /// `i64::MAX`.
    pub number: i64,
    pub has_minus: bool,
    /// Whether the digits are in groups of three, with any separator. A number of up to three
    /// digits counts as grouped.
    pub is_grouped: bool,
    /// The next number on the line, which is the length if this is a link at all.
    pub length: Option<i64>,
    /// The line of the output, counted from 0.
    pub line: usize,
}

impl Link {
    /// Whether this link starts with `n`. A dash before a number may be an arrow or a bullet, so a
    /// positive `n` matches with a dash too.
    pub fn shows(&self, n: i64) -> bool {
        self.number == n || self.number.abs() == n
    }
}

/// Every number in `output`.
pub fn read(output: &[u8]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for (line, mut rest) in exam::text(output).lines().enumerate() {
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let has_minus = rest[..start].ends_with(['-', '\u{2212}']);
            let groups;
            (groups, rest) = split_number(&rest[start..]);
            let magnitude = groups.concat().parse().unwrap_or(i64::MAX);
            if let Some(before) = links.last_mut().filter(|link| link.line == line) {
                before.length = Some(magnitude);
            }
            let number = if has_minus { -magnitude } else { magnitude };
            let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|g| g.len() == 3);
            links.push(Link { number, has_minus, is_grouped, length: None, line });
        }
    }
    links
}

/// The groups of digits of the number that `text` starts with, and what follows it.
fn split_number(mut text: &str) -> (Vec<&str>, &str) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first_separator = text[digits(text)..].chars().next().filter(|_| digits(text) <= 3);
    let mut groups = Vec::new();
    loop {
        let (group, rest) = text.split_at(digits(text));
        groups.push(group);
        let after_separator = rest.strip_prefix(GROUP_SEPARATORS).filter(|next| digits(next) > 0);
        let after_space = rest.strip_prefix(' ').filter(|next| digits(next) == 3);
        match after_separator.or(after_space.filter(|_| first_separator == Some(' '))) {
            Some(next) => text = next,
            None => return (groups, rest),
        }
    }
}

/// The index of the first link from `n` to `length`.
pub fn find(links: &[Link], n: i64, length: i64) -> Option<usize> {
    links.iter().position(|link| link.shows(n) && link.length == Some(length))
}

/// The link that answers `n`, in a run that asks for `n` alone.
///
/// An echo or a greeting may have `n` too. So a link with the right length is preferred, and
/// otherwise the last link is taken.
///
/// If no link starts with `n`, and `n` has three or more digits, the program may have misprinted
/// it. The answer is then the first link whose length starts the next line.
pub fn answer(links: &[Link], n: i64) -> Option<Link> {
    let links_from_n =
        links.iter().filter(|link| link.shows(n) && link.length.is_some_and(|l| l < 1000));
    let misprinted = links.windows(3).find(|three| {
        three[2].line > three[0].line && three[0].length == Some(three[2].number) && n.abs() >= 100
    });
    let likeliest = links_from_n.max_by_key(|link| link.length == Some(length(n)));
    likeliest.or(misprinted.map(|three| &three[0])).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_found_in_any_wording_and_however_the_number_is_printed() {
        for (text, is_printed_well) in [
            ("-1,034,567 is 80", true),
            ("Zahl? -1034567\nSchritt 1: -1.034.567 hat 80 Buchstaben", true),
            ("1 | \u{2212}1 034 567 | 80 |\n2 | 80 | 6", true),
            ("\x1b[1m-1'034'567\x1b[0m -> 80 -> 6", true),
            ("-103,456,7 is 80", false),
            ("-1,34,567 is 80\n80 is 6", false),
            ("-,1, 34,567 is 80\n80 is 6", false),
        ] {
            let link = answer(&read(text.as_bytes()), -1_034_567).unwrap();
            let printed_well = link.shows(-1_034_567) && link.is_grouped;
            assert_eq!((link.length, printed_well), (Some(80), is_printed_well), "{text}");
        }
    }

    #[test]
    fn an_echo_or_a_lost_sign_is_no_answer() {
        assert!(answer(&read(b"18\n18"), 18).is_none());
        assert!(answer(&read(b"--\n8 is 14\n14 is 8"), -8).is_none());
    }
}
