//! A question in play, the moves that a player can make, and how a game can end.

use super::aids::Aid;
use super::question::{Letter, Question};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Answer(Letter),
    Use(Aid),
    Stop,
}

impl Move {
    /// In the order that a prompt lists them.
    fn all() -> impl Iterator<Item = Self> {
        let (answers, aids) = (Letter::ALL.map(Self::Answer), Aid::ALL.map(Self::Use));
        answers.into_iter().chain(aids).chain([Self::Stop])
    }

    /// The bit that stands for it in a [`MoveSet`].
    fn bit(self) -> u8 {
        match self {
            Self::Answer(letter) => 0b1 << letter as u8,
            Self::Use(aid) => 0b1_0000 << aid as u8,
            Self::Stop => 0b1000_0000,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveSet(u8);

impl MoveSet {
    pub const FULL: Self = Self(u8::MAX);
    /// How many different sets there are.
    pub const COUNT: usize = 1 << u8::BITS;

    /// A number below [`COUNT`](Self::COUNT) that no other set has.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn contains(self, choice: Move) -> bool {
        self.0 & choice.bit() != 0
    }

    pub fn without(self, choices: impl IntoIterator<Item = Move>) -> Self {
        Self(choices.into_iter().fold(self.0, |bits, choice| bits & !choice.bit()))
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::all().filter(move |&choice| self.contains(choice))
    }
}

/// One question, with what is at stake and what is still open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round<'a> {
    pub number: usize,
    pub question: Question<'a>,
    /// What the player has after a right answer, after stopping, and after a wrong answer.
    pub prize: u64,
    pub held: u64,
    pub kept: u64,
    /// Every move but the aids that have been used, and the options that 50:50 has removed.
    pub open: MoveSet,
}

impl Round<'_> {
    pub fn is_open(&self, choice: Move) -> bool {
        self.open.contains(choice)
    }

    pub fn open_letters(&self) -> impl Iterator<Item = Letter> {
        Letter::ALL.into_iter().filter(|&letter| self.is_open(Move::Answer(letter)))
    }
}

/// How a game went.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    pub prize: u64,
    pub answered: usize,
    /// In the order of their use.
    pub aids: Vec<Aid>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Stopped,
    Wrong,
    Won,
}
