//! What happens in a run. An event carries everything that a view needs to show it.

use super::aids::Aid;
use super::question::{Letter, Question};
use super::ranking::{Entry, Ranking};
use super::round::{Outcome, Round};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    Opened,
    Menu,
    /// `own` is the last game of this run.
    Ranking {
        ranking: &'a Ranking,
        own: Option<&'a Entry>,
    },
    Started {
        name: &'a str,
    },
    /// The history has seen every question, and starts over.
    StartingOver,
    Asked(&'a Round<'a>),
    /// A person has asked what the commands do, at this question or in the menu.
    Help(Option<&'a Round<'a>>),
    /// A person has typed only `letter` for the command `word`, which would end the game.
    Unconfirmed {
        letter: char,
        word: &'a str,
    },
    Halved(&'a Round<'a>),
    Voted {
        round: &'a Round<'a>,
        votes: [usize; 4],
    },
    FriendSays(Letter),
    Correct {
        key: Letter,
        answered: usize,
        prize: u64,
        is_safe: bool,
    },
    Wrong(&'a Question<'a>),
    Stopped(&'a Question<'a>),
    Ranked {
        name: &'a str,
        outcome: &'a Outcome,
        place: usize,
    },
}

/// Why a line of input is turned down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    NotInMenu,
    NameTooLong,
    NameBroken,
    NotAMove,
    OptionRemoved(Letter),
    AidUsed(Aid),
}

impl Rejection {
    /// The cause for standard error. It is the rest of a sentence that starts with the rejected
    /// line.
    pub fn cause(self) -> &'static str {
        match self {
            Self::NotInMenu => "is not 1, 2, 3, new, ranking or exit",
            Self::NameTooLong => "is longer than 40 characters",
            Self::NameBroken => "has a control character or a broken one",
            Self::NotAMove => "is not a letter, an aid or stop",
            Self::OptionRemoved(_) => "was removed by 50:50",
            Self::AidUsed(_) => "has been used already",
        }
    }
}
