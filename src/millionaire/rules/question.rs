//! Questions, and a compact store for millions of them.

use std::fmt::{self, Display};

use crate::chance::Chance;
use crate::millionaire::sheet::semicolon;

/// Levels run from 1 to this, and so do the questions of a game.
pub const LEVELS: usize = 15;

/// The levels that question `number` of a game may come from, the nearest first. Of two levels
/// that are equally near, the easier comes first.
pub fn levels_nearest_first(number: usize) -> impl Iterator<Item = usize> {
    let levels = (0..LEVELS).flat_map(move |step| [number.saturating_sub(step), number + step]);
    levels.filter(|level| (1..=LEVELS).contains(level))
}

/// The letter of an option. It shows in upper case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Letter {
    A,
    B,
    C,
    D,
}

impl Letter {
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|letter| text.eq_ignore_ascii_case(letter.lower().as_bytes()))
    }

    pub fn lower(self) -> &'static str {
        ["a", "b", "c", "d"][self as usize]
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["A", "B", "C", "D"][*self as usize])
    }
}

/// Whether an option speaks of those before it, as "None of the above" does.
pub fn must_be_last(option: &str) -> bool {
    const ENDING: &[u8; 12] = b"of the above";
    let words: &[u8] = option.trim_end_matches(['.', '!']).as_bytes();
    words.last_chunk::<{ ENDING.len() }>().is_some_and(|end| end.eq_ignore_ascii_case(ENDING))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question<'a> {
    pub level: usize,
    pub text: &'a str,
    pub options: [&'a str; 4],
    pub key: Letter,
}

impl<'a> Question<'a> {
    /// The most code points in the text or an option.
    pub const LONGEST_TEXT: usize = 1000;

    pub fn option(&self, letter: Letter) -> &'a str {
        self.options[letter as usize]
    }

    /// The text, then the options: what makes one question a repeat of another.
    pub fn texts(&self) -> [&'a str; 5] {
        let [a, b, c, d] = self.options;
        [self.text, a, b, c, d]
    }

    /// The same question with its options in another order.
    pub fn shuffled(self, chance: &mut Chance) -> Self {
        let mut order = Letter::ALL;
        chance.shuffle(&mut order);
        self.in_order(order)
    }

    /// The same question with its options in `order`, except for those that [must be
    /// last](must_be_last). They follow in the order of the alphabet, so "All" comes before "None".
    pub fn in_order(self, mut order: [Letter; 4]) -> Self {
        order.sort_by_key(|&letter| {
            Some(self.option(letter)).filter(|option| must_be_last(option)).map(str::to_lowercase)
        });
        let key = order.iter().position(|&letter| letter == self.key).expect("every letter");
        Self { options: order.map(|letter| self.option(letter)), key: Letter::ALL[key], ..self }
    }

    /// Adds the question to `line` as a row of a bank in the default layout, with its line end.
    pub fn write_row(&self, line: &mut String) {
        line.push_str(itoa::Buffer::new().format(self.level));
        for text in self.texts() {
            line.push(';');
            line.push_str(&semicolon::quote(text));
        }
        line.extend([";", self.key.lower(), "\n"]);
    }
}

/// Questions in file order, with all their text in one string.
#[derive(Default)]
pub struct Questions {
    text: String,
    records: Vec<PackedQuestion>,
}

struct PackedQuestion {
    start: usize,
    /// [`Question::LONGEST_TEXT`] keeps these in range.
    lengths: [u16; 5],
    level: u8,
    key: Letter,
}

impl Questions {
    pub fn push(&mut self, question: Question) {
        let texts = question.texts();
        self.records.push(PackedQuestion {
            start: self.text.len(),
            lengths: texts.map(|text| text.len() as u16),
            level: question.level as u8,
            key: question.key,
        });
        self.text.extend(texts);
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn get(&self, index: usize) -> Question<'_> {
        let record = &self.records[index];
        let mut end = record.start;
        let [text, options @ ..] = record.lengths.map(usize::from).map(|length| {
            end += length;
            &self.text[end - length..end]
        });
        Question { level: record.level.into(), text, options, key: record.key }
    }

    pub fn iter(&self) -> impl Iterator<Item = Question<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The indexes of each level's questions, in file order, level 1 first.
    pub fn by_level(&self) -> [Vec<usize>; LEVELS] {
        let mut levels: [Vec<usize>; LEVELS] = Default::default();
        for (index, record) in self.records.iter().enumerate() {
            levels[usize::from(record.level) - 1].push(index);
        }
        levels
    }
}
