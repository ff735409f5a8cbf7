//! The two prompts, and what each answer means at each of them.

use super::number::{self, Flaw, Number};
use crate::console::lookup;

#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    Number,
    Again,
}

/// What an answer leads to.
#[derive(Clone, Copy)]
pub enum Step {
    Count(Number),
    Refuse(BadAnswer),
    Again,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BadAnswer {
    Number(Flaw),
    NeitherYesNorNo,
}

impl Prompt {
    pub const fn text(self) -> &'static str {
        match self {
            Self::Number => "Enter a number: ",
            Self::Again => "Play again? (y/n)\n",
        }
    }

    /// What `item` means at this prompt. A number will do at either, so `seq 9 | four` works.
    pub fn step(self, item: &[u8]) -> Step {
        const ANSWERS: [(&str, bool); 4] =
            [("y", true), ("yes", true), ("n", false), ("no", false)];
        if self == Self::Again
            && let Some(again) = lookup(item, &ANSWERS)
        {
            return if again { Step::Again } else { Step::End };
        }
        match (number::parse(item), self) {
            (Ok(number), _) => Step::Count(number),
            (Err(flaw @ Flaw::OutOfRange), _) | (Err(flaw), Self::Number) => {
                Step::Refuse(BadAnswer::Number(flaw))
            }
            (Err(_), Self::Again) => Step::Refuse(BadAnswer::NeitherYesNorNo),
        }
    }
}

impl Step {
    /// The prompt that follows, unless the game is over.
    pub fn next_prompt(self) -> Option<Prompt> {
        match self {
            Self::Count(_) | Self::Refuse(BadAnswer::NeitherYesNorNo) => Some(Prompt::Again),
            Self::Again | Self::Refuse(BadAnswer::Number(_)) => Some(Prompt::Number),
            Self::End => None,
        }
    }
}

impl BadAnswer {
    pub fn reply(self) -> &'static str {
        match self {
            Self::Number(Flaw::OutOfRange) => {
                "Please enter a number between -1,000,000,000,000,000 and 1,000,000,000,000,000."
            }
            Self::Number(_) => "Please enter a whole number.",
            Self::NeitherYesNorNo => "Please answer y or n.",
        }
    }
}
