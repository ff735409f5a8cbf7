//! One use of an aid, and what the program printed for it.
//!
//! The output is compared with that of a control game, which is the same game without the aid. That
//! cancels out a question that is printed again, and a right answer that is revealed at the end.

use std::rc::Rc;

use super::log::GameOutput;
use super::played_run::PlayedRun;
use super::words::{self, Word};
use crate::judge::games::exam::{Loss, SkillResult};
use crate::millionaire::question::Letter;

/// The index of the control game in its run.
pub const CONTROL: usize = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Aid {
    FiftyFifty,
    Phone,
    Audience,
}

impl Aid {
    pub const ALL: [Self; 3] = [Self::FiftyFifty, Self::Phone, Self::Audience];

    /// What the player types.
    pub fn command(self) -> &'static str {
        match self {
            Self::FiftyFifty => "50",
            Self::Phone => "phone",
            Self::Audience => "audience",
        }
    }
}

/// A game that uses `aid` at question `number`, and ends there. `game` is its index in `played`.
pub struct AidUse {
    pub aid: Aid,
    pub number: usize,
    pub played: Rc<PlayedRun>,
    pub game: usize,
}

impl AidUse {
    fn key(&self) -> Letter {
        self.played.bank.keys[self.number - 1]
    }

    /// For each option, how many more times this game names it than the control game does. The
    /// fifty-fifty names an option by its text, and the friend names it by its letter.
    fn mentions(&self) -> [isize; 4] {
        let says_a_letter = |pair: &[Word]| pair[0].is("says") && pair[1].letter().is_some();
        let count = |output: GameOutput| match self.aid {
            Aid::FiftyFifty => output.option_counts(),
            _ => output.letter_counts(
                self.played.log.words.windows(2).any(says_a_letter).then_some("says"),
            ),
        };
        let [aided, control] =
            [self.game, CONTROL].map(|game| count(self.played.output(game).at_last_question()));
        std::array::from_fn(|letter| aided[letter] as isize - control[letter] as isize)
    }

    /// The options that are named more often than the least named one. A program may print all
    /// four options again, and that singles out none.
    fn singled_out(&self) -> Vec<Letter> {
        let mentions = self.mentions();
        let least = mentions.into_iter().min().unwrap_or(0);
        Letter::ALL.into_iter().filter(|&letter| mentions[letter as usize] > least).collect()
    }

    /// The audience's share for the right answer, if the audience has voted.
    pub fn right_share(&self) -> Option<f64> {
        let polls = |game| words::polls(self.played.output(game).at_last_question().words);
        Some(polls(self.game).get(polls(CONTROL).len()..)?.last()?[self.key() as usize])
    }

    /// Whether the aid has given any help, be it right or wrong.
    pub fn gives_any_help(&self) -> bool {
        match self.aid {
            Aid::Audience => self.right_share().is_some(),
            _ => !self.singled_out().is_empty(),
        }
    }

    /// Whether the aid has printed what it should.
    pub fn helps(&self) -> bool {
        match self.aid {
            Aid::FiftyFifty => {
                let left = self.singled_out();
                left.len() == 2 && left.contains(&self.key())
            }
            Aid::Phone => {
                // "A" is an English word too, so A may be named as often as the right letter.
                let (mentions, key) = (self.mentions(), self.key() as usize);
                (1..4).all(|letter| letter == key || mentions[letter] < mentions[key])
            }
            Aid::Audience => self.right_share().is_some(),
        }
    }

    pub fn mark(&self) -> SkillResult {
        if self.helps() {
            return Ok(());
        }
        if self.played.overrun(self.game).is_some() {
            let expected = format!(
                "After \"{}\", the program should stay at the same question and read the next \
                line.",
                self.aid.command()
            );
            return Err(self.loss(expected, "The program went on to the next question."));
        }
        let mut letters = self.singled_out();
        // Beside another letter, the friend's "A" may be the English word or a part of the prompt.
        if self.aid == Aid::Phone && letters.len() > 1 {
            letters.retain(|&letter| letter != Letter::A);
        }
        let letters: Vec<String> = letters.iter().map(Letter::to_string).collect();
        let (letters, key) = (letters.join(" and "), self.key());
        let expected = match self.aid {
            Aid::FiftyFifty => "print the texts of two options: the right option and one other",
            Aid::Phone => "print the word \"says\" and then the right letter",
            Aid::Audience => {
                "print each of the four letters with its share, and the shares should add up to 100"
            }
        };
        let problem = match self.aid {
            Aid::Audience => "The grader finds no such shares.".into(),
            Aid::FiftyFifty
                if self.mentions().iter().all(|&times| times > 0) && letters.is_empty() =>
            {
                "The program printed all four options again.".into()
            }
            Aid::FiftyFifty if letters.is_empty() => {
                "After \"50\", the program printed no options.".into()
            }
            Aid::FiftyFifty => {
                format!("The program printed only {letters}. The right option is {key}.")
            }
            Aid::Phone if letters.is_empty() => {
                format!("The friend names no letter. The right one is {key}.")
            }
            Aid::Phone => format!("The friend names {letters}, and the right letter is {key}."),
        };
        Err(self.loss(
            format!("After \"{}\", the program should {expected}.", self.aid.command()),
            problem,
        ))
    }

    pub fn loss(&self, expected: impl Into<String>, problem: impl Into<String>) -> Loss {
        self.played.loss(self.game, expected, problem)
    }
}
