//! Reading a number as people type it and spreadsheets save it.

use std::fmt::{self, Display};

use super::length::LIMIT;
use crate::console::Grouped;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: i64,
    misplaced_commas: bool,
}

impl Number {
    /// What to tell someone whose commas made no groups of three: `1,5` may have meant 1.5.
    pub fn caution(self) -> Option<String> {
        let value = Grouped(self.value);
        self.misplaced_commas.then(move || format!("has misplaced commas, and was read as {value}"))
    }
}

/// Why an item is not one of the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    OutOfRange,
    Fraction,
    Points,
    Exponent,
    Spaces,
    Grouping,
    NotANumber,
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfRange => "is out of range: the limit is 10^15 either side of zero",
            Self::Fraction => "is not a whole number",
            Self::Points => "is ambiguous: a point may mark decimals or thousands; leave it out",
            Self::Exponent => "has an exponent, which may hide lost digits; write it in full",
            Self::Spaces => "has a space inside, so it may be two numbers",
            Self::Grouping => "has no-break spaces that do not set off groups of three digits",
            Self::NotANumber => "is not a number",
        })
    }
}

/// Reads an optional sign, digits that may be grouped, and optionally `.0` or `.00`.
pub fn parse(item: &[u8]) -> Result<Number, Flaw> {
    let (sign, body) = match item {
        [b'-', body @ ..] | [0xe2, 0x88, 0x92, body @ ..] => (-1, body),
        [b'+', body @ ..] | body => (1, body),
    };
    let (magnitude, misplaced_commas) = read_magnitude(body)?;
    if magnitude > LIMIT {
        return Err(Flaw::OutOfRange);
    }
    Ok(Number { value: sign * magnitude, misplaced_commas })
}

/// Reads digits, with any commas, no-break spaces or `.0`. Gives the magnitude, which stops
/// growing past the limit, and whether the commas are misplaced.
fn read_magnitude(body: &[u8]) -> Result<(i64, bool), Flaw> {
    let mut rest = body.strip_suffix(b".0").or(body.strip_suffix(b".00")).unwrap_or(body);
    if !rest.iter().any(u8::is_ascii_digit) {
        return Err(Flaw::NotANumber);
    }
    let (mut commas, mut spaces, mut in_threes) = (false, false, true);
    let (mut magnitude, mut group) = (0, 0);
    while let [byte, after @ ..] = rest {
        if byte.is_ascii_digit() {
            magnitude = (magnitude * 10 + i64::from(byte - b'0')).min(LIMIT + 1);
            (group, rest) = (group + 1, after);
            continue;
        }
        let first_group = !(commas || spaces);
        in_threes &= if first_group { (1..=3).contains(&group) } else { group == 3 };
        group = 0;
        match rest {
            [b',', after @ ..] => (commas, rest) = (true, after),
            // U+00A0 and U+202F.
            [0xc2, 0xa0, after @ ..] | [0xe2, 0x80, 0xaf, after @ ..] => {
                (spaces, rest) = (true, after);
            }
            _ => return Err(diagnose(body)),
        }
    }
    in_threes &= group == 3;
    if spaces && (commas || !in_threes) {
        Err(Flaw::Grouping)
    } else {
        Ok((magnitude, commas && !in_threes))
    }
}

/// Says what kind of thing `body` is, given that it is not a number of ours.
fn diagnose(body: &[u8]) -> Flaw {
    let text = String::from_utf8_lossy(body);
    let numeric = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| matches!(c, '0'..='9' | ',' | '.') || c.is_whitespace())
    };
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E'])
        && numeric(mantissa)
        && exponent.parse::<i32>().is_ok()
    {
        return Flaw::Exponent;
    }
    match text.split_once('.') {
        _ if !numeric(&text) => Flaw::NotANumber,
        None => Flaw::Spaces,
        Some((_, after)) if after.split('.').all(|group| group.len() == 3) => Flaw::Points,
        Some((_, after)) if after.contains(|c| matches!(c, '1'..='9')) => Flaw::Fraction,
        Some(_) if text.contains([' ', '\t']) => Flaw::Spaces,
        Some(_) => Flaw::Points,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::jumble;

    fn read(text: &str) -> Result<(i64, bool), Flaw> {
        parse(text.as_bytes()).map(|number| (number.value, number.caution().is_some()))
    }

    #[test]
    fn numbers_are_read_in_every_allowed_form() {
        for (text, value) in [
            ("-0", 0),
            ("+7", 7),
            ("\u{2212}7", -7),
            ("0000000000000000000000007", 7),
            ("7.0", 7),
            ("-1,234.00", -1234),
            ("12\u{a0}345\u{202f}678", 12_345_678),
            ("1000000000000000", LIMIT),
            ("-1,000,000,000,000,000", -LIMIT),
        ] {
            assert_eq!(read(text), Ok((value, false)), "{text}");
        }
    }

    #[test]
    fn misplaced_commas_are_stripped_with_a_caution() {
        for (text, value) in
            [("1,5", 15), ("1234,567", 1234567), ("1,00,000", 100000), (",500", 500), ("5,", 5)]
        {
            assert_eq!(read(text), Ok((value, true)), "{text}");
        }
    }

    #[test]
    fn each_refusal_has_its_cause() {
        for (flaw, texts) in [
            (Flaw::OutOfRange, &["1000000000000001", "-1,000,000,000,000,001"][..]),
            (Flaw::OutOfRange, &["18446744073709551620", "9999999999999999999"]),
            (Flaw::Fraction, &["2.5", ".5", "1,000.25"]),
            (Flaw::Points, &["1.000", "1.234.567", "5.", "5.0000"]),
            (Flaw::Exponent, &["1.2E+10", "1e3"]),
            (Flaw::Spaces, &["100 200", "1\t2", "- 5", "1 000.00"]),
            (Flaw::Grouping, &["1\u{a0}5", "1\u{a0}234,00", "1\u{a0}234,567", "1234\u{a0}567"]),
            (Flaw::NotANumber, &["", "-", ",", ".0", "--5", "five", "e5", "1e", "0x10", "٣"]),
        ] {
            for text in texts {
                assert_eq!(read(text), Err(flaw), "{text}");
            }
        }
    }

    #[test]
    fn what_is_written_reads_back_the_same() {
        let mut chance = Chance::new(1);
        for _ in 0..10_000 {
            let digits = (0..=chance.below(15)).fold(0, |n, _| n * 10 + chance.below(10) as i64);
            let n = if chance.below(2) == 0 { digits } else { -digits };
            let grouped = Grouped(n).to_string();
            for text in [n.to_string(), grouped.replace(',', "\u{a0}"), grouped] {
                assert_eq!(read(&text), Ok((n, false)), "{text}");
            }
        }
    }

    #[test]
    fn whatever_is_accepted_has_the_value_of_its_digits() {
        let pieces = ["0", "7", "123", "999999", ",", ".", ".0", "-", "\u{a0}", " ", "e"];
        let mut chance = Chance::new(2);
        for _ in 0..50_000 {
            let item = jumble(&mut chance, &pieces, 6);
            if let Ok(number) = parse(&item) {
                let whole = item.iter().take_while(|&&byte| byte != b'.').map(|&b| char::from(b));
                let digits: String = whole.filter(|c| matches!(c, '-' | '0'..='9')).collect();
                assert_eq!(digits.parse(), Ok(number.value), "{item:?}");
            }
        }
    }
}
