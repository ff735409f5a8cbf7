//! A run's output, cut into its games.

use std::ops::Range;

use super::bank::{Bank, TestQuestion};
use super::words::{self, Word};
use crate::judge::games::exam;
use crate::millionaire::question::Letter;

/// At most this many words may stand between the name and `wins`, and between either and the prize.
const MAX_WORDS_BETWEEN: usize = 6;

pub struct GameLog {
    pub words: Vec<Word>,
    /// For each game, its range in `words` and the prize that was announced. A game's result is a
    /// phrase such as "Ada wins $100". The range ends with the name in that phrase, and the next
    /// game's range starts there.
    pub games: Vec<(Range<usize>, Option<u64>)>,
    /// Whether the result of the last game has the word "wins". Only then is that game surely over.
    pub ends_with_wins: bool,
}

impl GameLog {
    pub fn read(output: &[u8], names: &[String], bank: &Bank) -> Self {
        let words = words::split(&exam::text(output));
        let (mut games, mut start, mut ends_with_wins) = (Vec::new(), 0, false);
        for (index, name) in names.iter().enumerate() {
            let is_next = |word: &Word| names.get(index + 1).is_some_and(|next| word.is(next));
            let end = (start..words.len()).find(|&at| is_next(&words[at])).unwrap_or(words.len());
            let named = || (start..end).filter(|&at| words[at].is(name));
            // A program may also say what the player wins if the next answer is right. So the last
            // "wins" after the name is the result.
            let with_wins =
                named().rev().find_map(|at| Some((at, amount_after_wins(&words[at..end])?)));
            // If the program uses another verb, the result is the first name after the last
            // question that is followed by an amount. Later names and amounts may belong to a
            // ranking.
            let result = with_wins.or_else(|| {
                let mut amounts =
                    named().filter_map(|at| Some((at, first_amount(&words[at..end])?)));
                let last = amounts.clone().next_back()?.0;
                let question =
                    (start..last).rfind(|&at| bank.question_with(&words[at]).is_some())?;
                amounts.find(|&(at, _)| at > question)
            });
            let end = result.map_or(end, |(at, _)| at + 1);
            games.push((start..end, result.map(|(_, prize)| prize)));
            (start, ends_with_wins) = (end, with_wins.is_some());
        }
        Self { words, games, ends_with_wins }
    }

    /// All that follows the last game.
    pub fn after_last_game(&self) -> &[Word] {
        &self.words[self.games.last().map_or(0, |(range, _)| range.end)..]
    }
}

fn amount_after_wins(words: &[Word]) -> Option<u64> {
    first_amount(
        &words[words.iter().take(2 + MAX_WORDS_BETWEEN).position(|word| word.is("wins"))?..],
    )
}

fn first_amount(words: &[Word]) -> Option<u64> {
    (1..words.len()).take(1 + MAX_WORDS_BETWEEN).find_map(|at| words::amount(&words[at..]))
}

/// What a program printed in one game.
pub struct GameOutput<'a> {
    pub words: &'a [Word],
    /// The questions in the order in which they came. One that comes twice in a row counts once.
    pub questions: Vec<&'a TestQuestion>,
}

impl<'a> GameOutput<'a> {
    pub fn new(words: &'a [Word], bank: &'a Bank) -> Self {
        let found: Vec<(usize, &TestQuestion)> =
            (0..words.len()).filter_map(|at| Some((at, bank.question_with(&words[at])?))).collect();
        let showings: Vec<&[(usize, &TestQuestion)]> =
            found.chunk_by(|a, b| std::ptr::eq(a.1, b.1)).collect();
        // A summary of the previous game may come first, and is skipped. A summary is recognised by
        // not having all four options of its questions.
        let is_full = |showing: &&[(usize, &TestQuestion)]| {
            let has = |option: &String| showing.iter().any(|&(at, _)| words[at].is(option));
            showing[0].1.options.iter().all(has)
        };
        let showings = &showings[showings.iter().position(is_full).unwrap_or(0)..];
        let start = showings.first().map_or(0, |showing| showing[0].0);
        Self {
            words: &words[start..],
            questions: showings.iter().map(|showing| showing[0].1).collect(),
        }
    }

    /// What was printed from the game's last question on.
    pub fn at_last_question(self) -> Self {
        let is_own = |word: &Word| self.questions.last().is_some_and(|question| question.has(word));
        Self { words: &self.words[self.words.iter().position(is_own).unwrap_or(0)..], ..self }
    }

    fn count(&self, text: &str) -> usize {
        self.words.iter().filter(|word| word.is(text)).count()
    }

    /// How often the most frequent word of `question` was printed.
    pub fn times_printed(&self, question: &TestQuestion) -> usize {
        question.words().map(|text| self.count(text)).max().unwrap_or(0)
    }

    pub fn has_options_in_order(&self, question: &TestQuestion) -> bool {
        let place = |text: &String| self.words.iter().position(|word| word.is(text));
        question.options.iter().filter_map(place).is_sorted()
    }

    /// How often each option of the last question was printed.
    pub fn option_counts(&self) -> [usize; 4] {
        self.questions
            .last()
            .map_or([0; 4], |question| question.options.each_ref().map(|text| self.count(text)))
    }

    /// How often each of the letters A to D comes straight after `verb`. If `verb` is `None`, a
    /// letter counts wherever it stands as a word.
    pub fn letter_counts(&self, verb: Option<&str>) -> [usize; 4] {
        let may_precede_letter =
            |word: &Word| verb.map_or(!word.joins_next(), |verb| word.is(verb));
        let pairs = self.words.windows(2).filter(|pair| may_precede_letter(&pair[0]));
        Letter::ALL.map(|letter| pairs.clone().filter(|p| p[1].letter() == Some(letter)).count())
    }
}
