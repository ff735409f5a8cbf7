//! The question banks that programs are tested on. Every text is made of made-up words that no
//! program would print by itself. So a transcript shows which questions and options were printed,
//! whatever wording surrounds them.

use super::words::Word;
use crate::chance::Chance;
use crate::judge::text::excerpt::Excerpt;
use crate::millionaire::question::{LEVELS, Letter};

/// Makes words that are all different.
pub struct WordGenerator {
    pub chance: Chance,
    count: usize,
}

impl WordGenerator {
    pub fn new(seed: u64) -> Self {
        Self { chance: Chance::new(seed), count: 0 }
    }

    /// A word such as `Zubakeda`. Its last three syllables encode a counter, which makes the word
    /// unique.
    pub fn word(&mut self) -> String {
        const CONSONANTS: &[u8] = b"bdfgkmnprtvx";
        const VOWELS: &[u8] = b"aeiou";
        const SYLLABLES: usize = CONSONANTS.len() * VOWELS.len();
        self.count += 1;
        let first = [b'Z', VOWELS[self.chance.below(VOWELS.len())]];
        let syllables = (0..3).map(|place| self.count / SYLLABLES.pow(place) % SYLLABLES);
        let rest = syllables.flat_map(|n| [CONSONANTS[n / VOWELS.len()], VOWELS[n % VOWELS.len()]]);
        first.into_iter().chain(rest).map(char::from).collect()
    }

    pub fn question(&mut self, level: usize, key: Letter) -> TestQuestion {
        let (text_words, options) = ([(); 2].map(|()| self.word()), [(); 4].map(|()| self.word()));
        TestQuestion { level, text_words, options, key }
    }
}

#[derive(Clone)]
pub struct TestQuestion {
    pub level: usize,
    /// The question's text has two words, to catch a program that reads only up to a space.
    pub text_words: [String; 2],
    pub options: [String; 4],
    pub key: Letter,
}

impl TestQuestion {
    pub fn text(&self) -> String {
        self.text_words.join(" ") + "?"
    }

    pub fn cells(&self, is_key_upper: bool) -> Vec<String> {
        let key = if is_key_upper { self.key.to_string() } else { self.key.lower().into() };
        [&[self.level.to_string(), self.text()], &self.options[..], &[key]].concat()
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.text_words.iter().chain(&self.options)
    }

    pub fn has(&self, word: &Word) -> bool {
        self.words().any(|text| word.is(text))
    }
}

#[derive(Clone)]
pub struct Bank {
    pub questions: Vec<TestQuestion>,
    /// The right letter for each question of a game, whichever row the program picks for it.
    pub keys: [Letter; LEVELS],
    /// The contents of the bank's file.
    pub text: String,
}

impl Bank {
    /// A bank with one question for each entry of `levels`. A question of level `n` has the right
    /// letter `keys[n - 1]`.
    pub fn new(
        levels: &[usize],
        keys: [Letter; LEVELS],
        is_key_upper: bool,
        generator: &mut WordGenerator,
    ) -> Self {
        let mut questions: Vec<TestQuestion> =
            levels.iter().map(|&level| generator.question(level, keys[level - 1])).collect();
        generator.chance.shuffle(&mut questions);
        let text = questions
            .iter()
            .map(|question| question.cells(is_key_upper).join(";") + "\n")
            .collect();
        Self { questions, keys, text }
    }

    pub fn question_with(&self, word: &Word) -> Option<&TestQuestion> {
        // Most words are passed over at once, since they do not start as a made-up one does.
        let questions = if word.text.starts_with('z') { &self.questions[..] } else { &[] };
        questions.iter().find(|question| question.has(word))
    }

    /// The row of the file that has `question`, with a remark on its level and its right answer.
    pub fn row_of(&self, question: &TestQuestion) -> Excerpt {
        let remark = format!("level {}, and {} is right", question.level, question.key);
        let row = self.text.lines().position(|row| row.contains(&question.options[0]));
        row.map_or_else(Excerpt::default, |row| Excerpt::default().and_remark(row, remark))
    }

    /// The right answers to the first `count` questions.
    pub fn right_answers(&self, count: usize) -> Vec<&'static str> {
        self.keys[..count].iter().map(|key| key.lower()).collect()
    }

    /// A wrong answer to question `number`.
    pub fn wrong_answer(&self, number: usize) -> &'static str {
        let key = self.keys[number - 1] as usize;
        Letter::ALL[(key + 1 + number % 3) % 4].lower()
    }
}
