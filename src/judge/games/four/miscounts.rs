//! The parts of a number's name, and by how much a program miscounts each of them.
//!
//! A program that miscounts "eighteen" also gets 118 and -18,000 wrong. That is one fault, so a
//! length is held against a program only if its known mistakes do not explain it.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use crate::four::length::{PERFECT, groups, length};

/// A program that is off by this many characters has not miscounted, but has not counted at all.
const FAR_OFF: i64 = 10;

/// A part of a name that may be miscounted. `And` and the variants after it have no characters in
/// the right name, but a faulty program may count some for them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// A number that is one word.
    Word(usize),
    Hundred,
    /// A scale word, by the place of its group: 1 is "thousand", 2 is "million", and so on.
    Scale(usize),
    Negative,
    Space,
    /// The point where British English puts "and", as in "one hundred and one".
    And,
    /// The point where British English puts the "and" of "one thousand and one". Only some of the
    /// programs that count `And` count this too.
    LastAnd,
    /// A group 000, by its place. The right name skips such a group.
    ZeroGroup(usize),
    /// A group of three digits as a whole, by its value. An error here lies in how the program puts
    /// the group's words together.
    Group(usize),
}

/// The parts of the name of `n`, its words first.
pub fn parts(n: i64) -> Vec<Part> {
    let (mut words, mut wordless) = (Vec::from_iter((n < 0).then_some(Part::Negative)), Vec::new());
    let groups = groups(n);
    let count = groups.iter().rposition(|&group| group > 0).map_or(0, |highest| highest + 1);
    for (place, &group) in groups[..count].iter().enumerate() {
        let (hundreds, rest) = (group / 100, group % 100);
        let (ten, unit) = if rest < 20 { (0, rest) } else { (rest / 10 * 10, rest % 10) };
        words.extend([hundreds, ten, unit].into_iter().filter(|&word| word > 0).map(Part::Word));
        words.extend((hundreds > 0).then_some(Part::Hundred));
        words.extend((place > 0 && group > 0).then_some(Part::Scale(place)));
        wordless.extend((hundreds > 0 && rest > 0).then_some(Part::And));
        wordless.push(if group > 0 { Part::Group(group) } else { Part::ZeroGroup(place) });
    }
    wordless.extend((count > 1 && (1..100).contains(&groups[0])).then_some(Part::LastAnd));
    let spaces = vec![Part::Space; words.len().saturating_sub(1)];
    [words, spaces, wordless].concat()
}

/// The length that a program gives for `n`, if it counts `error(part)` characters too many for each
/// part.
pub fn miscounted(n: i64, error: impl Fn(Part) -> i64) -> i64 {
    length(n) + parts(n).into_iter().map(error).sum::<i64>()
}

#[derive(Default)]
pub struct KnownMiscounts {
    /// For each part that a program has been tested on, how many characters too many it counts.
    /// The error is negative if the program counts too few.
    errors: HashMap<Part, i64>,
    /// The parts of the numbers that got a length which was right, or nearly so.
    counted: HashSet<Part>,
    /// The parts of the numbers that got no length, or one that was far off.
    uncounted: HashSet<Part>,
}

impl KnownMiscounts {
    /// The length that the program's known mistakes give for `n`.
    pub fn length(&self, n: i64) -> i64 {
        miscounted(n, |part| self.error(part))
    }

    /// The numbers of the chain from `n`, by the program's own lengths. `None` if that chain does
    /// not reach 4 within 20 numbers.
    pub fn chain(&self, n: i64) -> Option<Vec<i64>> {
        let next = |&n: &i64| (n != PERFECT).then(|| self.length(n));
        let numbers: Vec<i64> = successors(Some(n), next).take(20).collect();
        numbers.ends_with(&[PERFECT]).then_some(numbers)
    }

    pub fn error(&self, part: Part) -> i64 {
        self.errors.get(&part).copied().unwrap_or(0)
    }

    /// The parts of the name of `n` that the program has not been tested on yet.
    fn new_parts(&self, n: i64) -> impl Iterator<Item = Part> {
        parts(n).into_iter().filter(|part| !self.errors.contains_key(part))
    }

    pub fn knows_every_part(&self, n: i64) -> bool {
        self.new_parts(n).next().is_none()
    }

    /// The right length of `n`, and the lengths that the program's known mistakes may give. An
    /// error in one part that is far off explains no length.
    pub fn accepted_lengths(&self, n: i64) -> Vec<i64> {
        if parts(n).into_iter().any(|part| self.error(part).abs() >= FAR_OFF) {
            return vec![length(n)];
        }
        let british = |part: Part| self.error(if part == Part::LastAnd { Part::And } else { part });
        vec![length(n), self.length(n), miscounted(n, british)]
    }

    pub fn explains(&self, n: i64, counted: i64) -> bool {
        self.accepted_lengths(n).contains(&counted)
    }

    /// Whether `n` has a part that the program has been given, and has never counted. If a program
    /// crashes on 100 but counts 101, this holds for 100,101.
    pub fn has_uncounted_part(&self, n: i64) -> bool {
        parts(n).iter().any(|part| self.uncounted.contains(part) && !self.counted.contains(part))
    }

    pub fn learn_that_no_length_came(&mut self, n: i64) {
        self.uncounted.extend(parts(n));
    }

    /// Learns from the length that the program gave for `n`. Any error that the known miscounts do
    /// not explain is blamed on the first part of `n` that has not been seen before.
    pub fn learn(&mut self, n: i64, counted: i64) {
        let is_near = |length: &i64| length.abs_diff(counted) < FAR_OFF.unsigned_abs();
        match self.accepted_lengths(n).iter().any(is_near) {
            true => self.counted.extend(parts(n)),
            false => self.uncounted.extend(parts(n)),
        }
        let mut unexplained = counted - self.length(n);
        for part in parts(n) {
            self.errors.entry(part).or_insert_with(|| std::mem::take(&mut unexplained));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_held_against_a_program_once() {
        let mut miscounts = KnownMiscounts::default();
        for (n, name, is_explained) in [
            (18, "eightteen", false),
            (1, "one", true),
            (20, "twenty", true),
            (21, "twentyone", false),
            (100, "onehundred", true),
            (118, "onehundredeightteen", true),
            (18_121, "eightteenthousandonehundredtwentyone", true),
            (-18, "minuseightteen", false),
            (-1_001, "minusonethousandone", true),
            (1_000, "onethousandzero", false),
        ] {
            assert_eq!(miscounts.explains(n, name.len() as i64), is_explained, "{name}");
            miscounts.learn(n, name.len() as i64);
        }
    }
}
