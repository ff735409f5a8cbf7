//! The English name of a number, so that a page can show which characters are counted.

use super::miscounts::Part;
use crate::four::length::groups;

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 10] =
    ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [&str; 6] = ["", "thousand", "million", "billion", "trillion", "quadrillion"];

/// The name of a number that is within the game's range.
pub fn name(n: i64) -> String {
    if n == 0 {
        return "zero".into();
    }
    let mut words = Vec::from_iter((n < 0).then_some("negative"));
    for (group, scale) in groups(n).into_iter().zip(SCALES).rev().filter(|(group, _)| *group > 0) {
        let (hundreds, rest) = (group / 100, group % 100);
        if hundreds > 0 {
            words.extend([SMALL[hundreds], "hundred"]);
        }
        words.extend([TENS[rest / 10], SMALL[if rest < 20 { rest } else { rest % 10 }], scale]);
    }
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// The word for `part`, if it is a word.
pub fn word(part: Part) -> Option<&'static str> {
    match part {
        Part::Word(n) => Some(if n < 20 { SMALL[n] } else { TENS[n / 10] }),
        Part::Hundred => Some("hundred"),
        Part::Scale(place) => Some(SCALES[place]),
        Part::Negative => Some("negative"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::four::length::{LIMIT, length};

    #[test]
    fn a_name_has_the_length_that_the_game_counts() {
        assert_eq!(name(-12_000_342), "negative twelve million three hundred forty two");
        for n in (0..1000).flat_map(|n| [n, n * -1_000_001_001_001]).chain([LIMIT, 7_000_000]) {
            assert_eq!(name(n).len() as i64, length(n), "{}", name(n));
        }
    }
}
