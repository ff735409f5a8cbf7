//! Questions, and a compact store for millions of them.

use std::fmt::{self, Display};
use std::sync::Arc;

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

    pub fn upper(self) -> &'static str {
        ["A", "B", "C", "D"][self as usize]
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.upper())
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
            semicolon::add_cell(line, text);
        }
        line.extend([';', char::from(b'a' + self.key as u8), '\n']);
    }
}

/// Questions in file order. Their texts are kept as places in a string, and mostly not copied.
#[derive(Default)]
pub struct Questions {
    /// The text of the bank's file.
    source: Arc<String>,
    /// The texts that do not stand in `source` as they are. Their places follow on from its end.
    copies: String,
    records: Vec<PackedQuestion>,
}

/// The limits on the size of a bank and [of a text](Question::LONGEST_TEXT) keep these in range.
struct PackedQuestion {
    starts: [u32; 5],
    lengths: [u16; 5],
    level: u8,
    key: Letter,
}

impl Questions {
    /// An empty store, for questions whose texts are mostly slices of `source`.
    pub fn cut_from(source: Arc<String>) -> Self {
        Self { source, ..Self::default() }
    }

    pub fn push(&mut self, question: Question) {
        let (level, key) = (question.level as u8, question.key);
        let mut record = PackedQuestion { starts: [0; 5], lengths: [0; 5], level, key };
        for (at, text) in question.texts().into_iter().enumerate() {
            (record.starts[at], record.lengths[at]) = (self.keep(text) as u32, text.len() as u16);
        }
        self.records.push(record);
    }

    /// Gives the place at which `text` can be found again.
    fn keep(&mut self, text: &str) -> usize {
        let offset: usize = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        if offset < self.source.len() {
            return offset;
        }
        self.copies += text;
        self.source.len() + self.copies.len() - text.len()
    }

    pub fn retain(&mut self, is_kept: &[bool]) {
        let mut is_kept = is_kept.iter();
        self.records.retain(|_| is_kept.next() == Some(&true));
    }

    pub fn set_level(&mut self, index: usize, level: usize) {
        self.records[index].level = level as u8;
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Question<'_> {
        let record = &self.records[index];
        let text = |at: usize| {
            let (start, length) = (record.starts[at] as usize, usize::from(record.lengths[at]));
            match start.checked_sub(self.source.len()) {
                Some(start) => &self.copies[start..start + length],
                None => &self.source[start..start + length],
            }
        };
        let options = [text(1), text(2), text(3), text(4)];
        Question { level: record.level.into(), text: text(0), options, key: record.key }
    }

    pub fn iter(&self) -> impl Iterator<Item = Question<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The count of questions at each level, and the count with each key.
    pub fn count_levels_and_keys(&self) -> ([usize; LEVELS], [usize; 4]) {
        let (mut levels, mut keys) = ([0; LEVELS], [0; 4]);
        for record in &self.records {
            levels[usize::from(record.level) - 1] += 1;
            keys[record.key as usize] += 1;
        }
        (levels, keys)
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
