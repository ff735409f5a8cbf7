//! Decimal numbers of any size, compared exactly.
//!
//! With floating point, 2^53 + 1 would equal 2^53, and 1.05 would be more than 0.05 away from 1.

/// The value is the whole number `digits`, times ten to the power `exponent`.
#[derive(Clone, Default)]
pub struct Decimal {
    is_negative: bool,
    /// The least significant digit comes first.
    digits: Vec<u8>,
    exponent: isize,
}

impl Decimal {
    /// The length of the unsigned number that `text` starts with, such as `12`, `.5` or `1.2e-3`.
    /// It is 0 if there is none. A full stop is a part of the number only if a digit or an
    /// exponent follows it, as in NumPy's `1.e-05`.
    pub fn length_at_start(text: &[u8]) -> usize {
        let digits_at =
            |place: usize| text[place..].iter().take_while(|b| b.is_ascii_digit()).count();
        let mut length = digits_at(0);
        if let [b'.', b'0'..=b'9', ..] = text[length..] {
            length += 1 + digits_at(length + 1);
        }
        let marker = match text[length..] {
            [b'.', b'e' | b'E', b'+' | b'-', ..] if length == digits_at(0) => 3,
            [b'e' | b'E', b'+' | b'-', ..] => 2,
            [b'e' | b'E', ..] => 1,
            _ => return length,
        };
        // An exponent has at most four digits. No floating-point type needs more, and a comparison
        // has to write out all the zeros.
        match digits_at(length + marker) {
            count @ 1..=4 if length > 0 => length + marker + count,
            _ => length,
        }
    }

    /// `None` unless all of `text` is a number, which may have a minus sign.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        if unsigned.is_empty() || Self::length_at_start(unsigned) < unsigned.len() {
            return None;
        }
        let text_of_number = str::from_utf8(unsigned).ok()?;
        let (mantissa, power) =
            text_of_number.split_once(['e', 'E']).unwrap_or((text_of_number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        Some(Self {
            is_negative: unsigned.len() < text.len(),
            digits: whole.bytes().chain(fraction.bytes()).rev().map(|digit| digit - b'0').collect(),
            exponent: power.parse::<isize>().ok()? - fraction.len() as isize,
        })
    }

    /// How far off a number may be and still round to this one, if this one has decimals.
    pub fn half_of_last_decimal(&self) -> Option<Self> {
        (self.exponent < 0).then(|| Self {
            is_negative: false,
            digits: vec![5],
            exponent: self.exponent - 1,
        })
    }

    pub fn is_within(&self, tolerance: &Self, other: &Self) -> bool {
        // The two sums are `tolerance + self - other` and `tolerance - self + other`.
        [1, -1]
            .into_iter()
            .all(|sign| !is_negative_sum([(1, tolerance), (sign, self), (-sign, other)]))
    }
}

/// Whether the sum of the numbers, each times its sign, is below zero. They are added column by
/// column, as on paper.
fn is_negative_sum(terms: [(i32, &Decimal); 3]) -> bool {
    let lowest = terms.iter().map(|(_, number)| number.exponent).min().unwrap_or(0);
    let mut columns: Vec<i32> = Vec::new();
    for (sign, Decimal { is_negative, digits, exponent }) in terms {
        let (sign, start) = (if *is_negative { -sign } else { sign }, exponent.abs_diff(lowest));
        columns.resize(columns.len().max(start + digits.len()), 0);
        for (column, &digit) in columns[start..].iter_mut().zip(digits) {
            *column += sign * i32::from(digit);
        }
    }
    // Each column keeps a digit from 0 to 9, so only the last carry can make the sum negative.
    columns.iter().fold(0, |carry, column| (carry + column).div_euclid(10)) < 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    fn is_within(one: &str, tolerance: &str, other: &str) -> bool {
        let [one, tolerance, other] =
            [one, tolerance, other].map(|text| Decimal::parse(text.as_bytes()).unwrap());
        one.is_within(&tolerance, &other)
    }

    #[test]
    fn a_number_ends_where_a_reader_would_end_it() {
        let texts =
            ["3.", "3.5.1", ".5", "2eggs", "1e+06,", "1E-5", "1e12345", "e5", ".", "1.e-05"];
        let lengths = texts.map(|text| Decimal::length_at_start(text.as_bytes()));
        assert_eq!(lengths, [1, 3, 2, 1, 5, 4, 1, 0, 0, 6]);
    }

    #[test]
    fn values_are_exact_in_any_notation_and_at_any_size() {
        assert!(is_within("2.1200000000000000E+002", "0", "0212") && is_within("-0.0", "0", "0"));
        assert!(is_within("1.05", ".05", "1") && !is_within("1.0500000000000000001", ".05", "1"));
        let huge = "9".repeat(400);
        assert!(!is_within(&format!("{huge}1"), "0.5", &format!("{huge}2")));
    }

    #[test]
    fn thousandths_compare_as_whole_numbers_do() {
        let mut chance = Chance::new(1);
        for _ in 0..5000 {
            let [one, other] = [(); 2].map(|()| chance.below(400) as i32 - 200);
            let tolerance = chance.below(300) as i32;
            let texts = [format!("{one}e-3"), format!("0.{tolerance:03}"), format!("{other}0e-4")];
            let expected = (one - other).abs() <= tolerance;
            assert_eq!(is_within(&texts[0], &texts[1], &texts[2]), expected, "{texts:?}");
        }
    }
}
