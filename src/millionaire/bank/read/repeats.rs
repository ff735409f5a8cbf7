//! Finding the questions that repeat an earlier one.
//!
//! Their hashes are sorted at the end. For a million questions, that is several times as fast as
//! looking each one up in a hash table, which does not fit in the processor's cache.

use std::hash::{BuildHasher, RandomState};

use crate::millionaire::question::{Question, Questions};
use crate::millionaire::sheet::scan::blocks;

const INDEX_MASK: u64 = (1 << 21) - 1;

pub struct Hashes {
    /// The hash of each question, with the question's index in place of its low bits.
    entries: Vec<u64>,
    /// They are random, so that no bank can be made of questions whose hashes collide.
    keys: [u64; 2],
}

/// The indexes of a question, and of the first one with the same texts.
#[derive(Debug, PartialEq)]
pub struct Repeat {
    pub index: usize,
    pub first: usize,
}

impl Default for Hashes {
    fn default() -> Self {
        let random = RandomState::new();
        Self { entries: Vec::new(), keys: [0, 1].map(|number: u8| random.hash_one(number)) }
    }
}

impl Hashes {
    pub const MOST_QUESTIONS: usize = INDEX_MASK as usize;

    pub fn add(&mut self, question: &Question) {
        let ([low_key, high_key], mut hash) = (self.keys, 0_u64);
        for text in question.texts() {
            hash ^= low_key.wrapping_mul(text.len() as u64);
            let (whole, last) = blocks(text.as_bytes());
            for &block in whole.iter().chain(&last) {
                let block = u128::from_le_bytes(block);
                let (low, high) = (block as u64 ^ low_key, (block >> 64) as u64 ^ high_key);
                let product = u128::from(low) * u128::from(high ^ hash);
                hash = product as u64 ^ (product >> 64) as u64;
            }
        }
        self.entries.push(hash & !INDEX_MASK | self.entries.len() as u64);
    }

    /// The repeats among `questions`, which are the ones that were added, in their order.
    pub fn repeats(mut self, questions: &Questions) -> Vec<Repeat> {
        self.entries.sort_unstable();
        let groups = self.entries.chunk_by(|one, other| one ^ other <= INDEX_MASK);
        let mut repeats: Vec<Repeat> = Vec::new();
        for group in groups.filter(|group| group.len() > 1) {
            let indexes = group.iter().map(|entry| (entry & INDEX_MASK) as usize);
            let mut distinct: Vec<usize> = Vec::new();
            for index in indexes {
                let texts: [&str; 5] = questions.get(index).texts();
                match distinct.iter().find(|&&first| questions.get(first).texts() == texts) {
                    Some(&first) => repeats.push(Repeat { index, first }),
                    None => distinct.push(index),
                }
            }
        }
        repeats.sort_unstable_by_key(|repeat| repeat.index);
        repeats
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::millionaire::question::Letter;

    #[test]
    fn every_repeat_is_found_even_if_all_hashes_collide() {
        let (mut chance, mut questions) = (Chance::new(1), Questions::default());
        for _ in 0..500 {
            let [text, last] =
                [40, 3].map(|most| "x".repeat(chance.below(most)) + ["a", "é"][chance.below(2)]);
            questions.push(Question {
                level: 1,
                text: &text,
                options: ["w", "x", "y", &last],
                key: Letter::A,
            });
        }
        let repeat = |(index, question): (usize, Question)| {
            let first = questions.iter().take(index).position(|earlier| earlier == question)?;
            Some(Repeat { index, first })
        };
        let expected: Vec<Repeat> = questions.iter().enumerate().filter_map(repeat).collect();
        let mut hashes = Hashes::default();
        questions.iter().for_each(|question| hashes.add(&question));
        let colliding = Hashes { entries: (0..500).collect(), ..Hashes::default() };
        assert!(expected.len() > 100);
        assert_eq!(hashes.repeats(&questions), expected);
        assert_eq!(colliding.repeats(&questions), expected);
    }
}
