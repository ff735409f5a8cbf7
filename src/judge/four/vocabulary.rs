//! The lengths that a program gives the parts of a name, as far as it has shown them.
//!
//! A program that miscounts "eighteen" also gets 118 and -18,000 wrong. That is one fault, so a
//! length is held against a program only if its known mistakes do not explain it.

use std::collections::HashMap;

use crate::four::length::{groups, length};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// A number that is one word.
    Word(usize),
    Space,
    Hundred,
    /// Where others say "and". It has no length in a right name.
    And,
    Scale(usize),
    Negative,
}

/// How much too long the program counts each part that it has been asked for.
#[derive(Default)]
pub struct Vocabulary(HashMap<Part, i64>);

impl Vocabulary {
    /// The length that the program's known mistakes give for `n`.
    pub fn length(&self, n: i64) -> i64 {
        length(n) + parts(n).iter().filter_map(|part| self.0.get(part)).sum::<i64>()
    }

    pub fn knows_every_part(&self, n: i64) -> bool {
        parts(n).iter().all(|part| self.0.contains_key(part))
    }

    /// Takes in that the program `counted` so many for `n`, and says whether that is no new mistake.
    /// What is not explained is put down to the part that is new.
    pub fn excuses(&mut self, n: i64, counted: i64) -> bool {
        let unexplained = counted - self.length(n);
        if let Some(&new) = parts(n).iter().find(|part| !self.0.contains_key(part)) {
            self.0.insert(new, unexplained);
        }
        // Those who count "and" may count it in "one thousand and one" too.
        let last_and = self.0.get(&Part::And).filter(|_| n.abs() > 1000 && n.abs() % 1000 < 100);
        counted == length(n) || unexplained == 0 || Some(&unexplained) == last_and
    }
}

fn parts(n: i64) -> Vec<Part> {
    let mut parts = Vec::from_iter((n < 0).then_some(Part::Negative));
    let mut ands = 0;
    for (place, group) in groups(n).into_iter().enumerate().filter(|&(_, group)| group > 0) {
        let (hundreds, rest) = (group / 100, group % 100);
        let words =
            if rest < 20 { [hundreds, 0, rest] } else { [hundreds, rest / 10 * 10, rest % 10] };
        parts.extend(words.into_iter().filter(|&word| word > 0).map(Part::Word));
        parts.extend((hundreds > 0).then_some(Part::Hundred));
        parts.extend((place > 0).then_some(Part::Scale(place)));
        ands += usize::from(hundreds > 0 && rest > 0);
    }
    parts.extend(vec![Part::Space; parts.len().saturating_sub(1)]);
    parts.extend(vec![Part::And; ands]);
    parts
}

/// The count of spaces in the name of `n`.
pub fn spaces(n: i64) -> i64 {
    parts(n).iter().filter(|&&part| part == Part::Space).count() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_held_against_a_program_once() {
        let mut vocabulary = Vocabulary::default();
        for (n, name, is_excused) in [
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
            assert_eq!(vocabulary.excuses(n, name.len() as i64), is_excused, "{name}");
        }
    }
}
