//! How a sum of money is written.

use crate::console::Grouped;

#[derive(Debug, Default, PartialEq)]
pub struct Money {
    before: String,
    between_thousands: String,
    after: String,
    /// How the sum of 1 is written, where that differs: `1 point`.
    one: Option<String>,
}

impl Money {
    /// Learns the form from a thousand: `$1,000`, `1 000 Ft`, or `1000 points | 1 point`.
    pub fn from_example(example: &str) -> Option<Self> {
        let (thousand, one) = match example.split_once('|') {
            Some((thousand, one)) => (thousand.trim_end(), Some(one.trim_start())),
            None => (example, None),
        };
        let (before, rest) = thousand.split_once('1')?;
        let (between, after) = rest.split_once("000")?;
        let is_clear = between.chars().count() <= 1
            && !between.contains(char::is_alphabetic)
            && ![before, between, after]
                .iter()
                .any(|part| part.contains(|c: char| c.is_ascii_digit()))
            && one != Some("");
        is_clear.then(|| Self {
            before: before.into(),
            between_thousands: between.into(),
            after: after.into(),
            one: one.map(String::from),
        })
    }

    /// Changes to no-break spaces, so that a sum is never split between two lines.
    pub fn make_unbreakable(&mut self) {
        let parts = [&mut self.before, &mut self.between_thousands, &mut self.after];
        parts.into_iter().chain(&mut self.one).for_each(|part| *part = part.replace(' ', "\u{a0}"));
    }

    pub fn show(&self, amount: u64) -> String {
        if let (Some(one), 1) = (&self.one, amount) {
            return one.clone();
        }
        let mut text = String::with_capacity(24) + &self.before;
        Grouped(amount).write_with(|piece| {
            text += if piece == "," { &self.between_thousands } else { piece };
        });
        text + &self.after
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sum_follows_the_example() {
        for (example, expected) in [
            ("$1,000", ["$0", "$1", "$999", "$40,000,000"]),
            ("1 000 Ft", ["0 Ft", "1 Ft", "999 Ft", "40 000 000 Ft"]),
            ("1.000 m²", ["0 m²", "1 m²", "999 m²", "40.000.000 m²"]),
            ("1000 pts | 1 pt", ["0 pts", "1 pt", "999 pts", "40000000 pts"]),
        ] {
            let money = Money::from_example(example).unwrap();
            assert_eq!([0, 1, 999, 40_000_000].map(|sum| money.show(sum)), expected);
        }
    }

    #[test]
    fn an_example_must_be_a_plain_thousand() {
        for example in ["points", "100", "10000", "1,000.00", "1,000,000", "1 x 000", "1000 |"] {
            assert_eq!(Money::from_example(example), None, "{example}");
        }
    }
}
