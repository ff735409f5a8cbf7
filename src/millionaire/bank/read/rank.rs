//! Ranks: words, prizes or any other scale, put in order and spread over the levels.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use super::finding::excerpt;
use crate::millionaire::question::{LEVELS, Questions};
use crate::millionaire::sheet::Cell;

/// The words for easy, medium and hard. Seeded games depend on these lists.
const WORDS: [&str; 3] = [
    "easy beginner basic low leicht einfach facile fácil facil könnyű łatwy łatwe kolay легкий лёгкий",
    "medium normal moderate intermediate average mittel moyen medio médio media média intermedio \
    közepes średni średnie orta средний",
    "hard difficult advanced high schwer schwierig difficile difícil dificil nehéz trudny trudne zor \
    сложный",
];
const VERY: &str = "very super extra sehr très muy muito molto nagyon bardzo çok очень";

/// How hard a word such as `Easy` or `very hard` is, from -2 to 2.
pub fn meaning(text: &str) -> Option<i64> {
    const LONGEST: usize = 40;
    let text = Some(text.trim_end_matches(['.', ':', '!']))
        .filter(|text| text.len() <= LONGEST)?
        .to_lowercase();
    // Most texts are no rank, and the first test finds that out far sooner.
    let has =
        |list: &str, word: &str| list.contains(word) && list.split(' ').any(|known| known == word);
    let (factor, word) = match text.split_once([' ', '_', '-']) {
        Some((first, word)) if has(VERY, first) => (2, word),
        _ => (1, &*text),
    };
    (-1..).zip(WORDS).find(|(_, list)| has(list, word)).map(|(hardness, _)| factor * hardness)
}

pub const THOUSAND: f64 = 1e3;
const MILLION: f64 = 1e6;

/// The one number in a text such as `-0.5`, `Round 2`, `$32,000`, `1 000 Ft` or `1 million`.
///
/// `mil` is the value to give the word "mil". It is a thousand in Portuguese and Spanish, but short
/// for a million in English and Czech.
pub fn amount(text: &str, mil: f64) -> Option<f64> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (start, end) = (text.find(is_digit)?, text.rfind(is_digit)? + 1);
    let mut number = String::from(if &text[..start] == "-" { "-" } else { "" });
    for (index, group) in text[start..end].split(|c| ".,' \u{a0}\u{202f}".contains(c)).enumerate() {
        // Exactly three digits after a mark are a group of thousands, except in a number like
        // `0.125`.
        if index > 0 && (group.len() != 3 || number.trim_start_matches('-') == "0") {
            number.push('.');
        }
        number += group;
    }
    let unit: String = text[end..].trim().to_lowercase();
    let factor = match unit.split(|c: char| !c.is_alphabetic()).next()? {
        "mil" => mil,
        "mila" | "mille" => THOUSAND,
        _ if unit == "k" => THOUSAND,
        _ if unit == "m" || unit.starts_with("mil") || unit.starts_with("mio") => MILLION,
        _ => 1.0,
    };
    number.parse().ok().map(|number: f64| number * factor)
}

/// Puts ranks in order. Two texts with equal keys, such as `1000` and `$1,000`, are one rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    /// Questions that come before any rank are taken for the easiest.
    Missing,
    Thousandths(i64),
    Meaning(i64),
    /// Any other word, by the order of its first appearance.
    Word(usize),
}

/// The ranks of a bank's questions, as they are read.
#[derive(Default)]
pub struct Ranks {
    /// The rank of the current row or the nearest above it. It is empty before the first rank.
    current: String,
    /// The different texts of the ranks, as they were first written and in that order.
    texts: Vec<String>,
    /// The index in `texts` of each text, by its lower case.
    indexes: HashMap<String, usize>,
    /// The index in `texts` of each question's rank.
    of_questions: Vec<usize>,
}

impl Ranks {
    /// Takes note of a row's rank. An empty cell leaves the rank above it in force.
    pub fn pass(&mut self, cell: &Cell) {
        if !cell.text.is_empty() {
            cell.value().clone_into(&mut self.current);
        }
    }

    /// Gives the next question the rank that is in force.
    pub fn add_question(&mut self) {
        let index = self.indexes.entry(self.current.to_lowercase()).or_insert_with(|| {
            self.texts.push(self.current.clone());
            self.texts.len() - 1
        });
        self.of_questions.push(*index);
    }

    /// Forgets each question that is not kept, and any rank that only such questions have.
    pub fn retain(&mut self, is_kept: &[bool]) {
        let all: Self = std::mem::take(self);
        for (&text, _) in all.of_questions.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept) {
            self.current.clone_from(&all.texts[text]);
            self.add_question();
        }
    }

    /// If there are ranks, gives the questions their levels, and returns notes on what it did.
    ///
    /// Of `n` ranks, number `i` from 0 starts at level `1 + 15i/n`, and ends before the next rank
    /// starts. The questions of a rank take its levels in turn.
    pub fn spread(&self, questions: &mut Questions) -> Vec<String> {
        const MOST_NAMED: usize = 20;
        let (places, note_on_mil) = self.order();
        let Some(count) = places.iter().max().map(|last| last + 1) else { return Vec::new() };
        let band = |place: usize| {
            let [start, end] = [place, place + 1].map(|place| 1 + place * LEVELS / count);
            start..=start.max(end - 1)
        };
        let mut turns: Vec<_> = (0..count).map(|place| band(place).cycle()).collect();
        for (index, &text) in self.of_questions.iter().enumerate() {
            questions.set_level(index, turns[places[text]].next().expect("a band is never empty"));
        }

        let describe = |place: usize| {
            let first_text = places.iter().position(|&other| other == place).unwrap_or_default();
            format!("{} {}", excerpt(&self.texts[first_text]), describe_levels(band(place)))
        };
        let mut list: Vec<String> = (0..count.min(MOST_NAMED)).map(describe).collect();
        if count > MOST_NAMED {
            list[MOST_NAMED - 1] = format!("and so on to {}", describe(count - 1));
        }
        let levels = format!("the ranks take these levels: {}", list.join(", "));
        note_on_mil.map(String::from).into_iter().chain([levels]).collect()
    }

    /// The place of each text among the ranks, and a note if the value of "mil" affects the places.
    ///
    /// A bank seldom writes one prize in two ways. So beside `1 milhão`, `1 mil` is a thousand, and
    /// beside `1,000` it is a million. Without such a clue, the amounts are not compared at all.
    fn order(&self) -> (Vec<usize>, Option<&'static str>) {
        let [as_thousand, as_million] =
            [THOUSAND, MILLION].map(|mil| self.places(|text| amount(text, mil)));
        match as_thousand.iter().max().cmp(&as_million.iter().max()) {
            _ if as_thousand == as_million => (as_thousand, None),
            Ordering::Greater => (as_thousand, Some("\"mil\" is read as a thousand")),
            Ordering::Less => (as_million, Some("\"mil\" is read as a million")),
            Ordering::Equal => {
                let note = "\"mil\" may be a thousand or a million, so the ranks keep the order of \
                    the rows; to sort them, write the amounts in digits";
                (self.places(|_| None), Some(note))
            }
        }
    }

    /// The place of each text among the ranks, from 0 for the easiest, if `amount` reads amounts.
    fn places(&self, amount: impl Fn(&str) -> Option<f64>) -> Vec<usize> {
        let sort_key = |(index, text): (usize, &String)| match (amount(text), meaning(text)) {
            (Some(amount), _) => SortKey::Thousandths((amount * 1000.0).round() as i64),
            (_, Some(meaning)) => SortKey::Meaning(meaning),
            _ if text.is_empty() => SortKey::Missing,
            _ => SortKey::Word(index),
        };
        let keys: Vec<SortKey> = self.texts.iter().enumerate().map(sort_key).collect();
        let sorted: Vec<&SortKey> = BTreeSet::from_iter(&keys).into_iter().collect();
        keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect()
    }
}

/// `3`, or `3 to 7`.
pub fn describe_levels(levels: RangeInclusive<usize>) -> String {
    let (first, last) = levels.into_inner();
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_may_be_written_in_many_ways() {
        for text in
            ["32000", "$32,000", "32.000,00 €", "32 000 Ft", "32K", "32 mila", "0.032 million"]
        {
            assert_eq!(amount(text, THOUSAND), Some(32_000.0), "{text}");
        }
        assert_eq!(
            ["-0,5", "Round-2", "1 to 5", "x"].map(|text| amount(text, THOUSAND)),
            [Some(-0.5), Some(2.0), None, None]
        );
    }
}
