//! The dialog: what each answer means at each prompt, and the loop that asks.

use super::chain::{ChainWriter, Layout};
use super::fast;
use super::number::{self, Flaw, Number};
use crate::console::{Console, Result, lookup};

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

pub fn play(console: &mut Console) -> Result<()> {
    let mut chains = ChainWriter::new(Layout::Sentences);
    let mut next = Some(Prompt::Number);
    while let Some(prompt) = next
        && let Some(item) = console.ask(prompt.text())?
    {
        let step = prompt.step(item);
        match step {
            Step::Count(number) => chains.write(number, &console.items, console.out)?,
            Step::Refuse(_) if console.wants_to_leave() => break,
            Step::Refuse(refusal @ BadAnswer::Number(flaw)) => {
                console.refuse(refusal.reply(), flaw)?
            }
            Step::Refuse(refusal) => console.refuse(refusal.reply(), "is not y, n or a number")?,
            Step::Again | Step::End => {}
        }
        next = step.next_prompt();
        if next == Some(Prompt::Again) {
            fast::play(&mut chains, console)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::assert_cuts_never_matter;

    #[test]
    fn how_the_input_is_cut_never_changes_the_run() {
        let pieces = ["\n", "\r\n", "\r", "y\n", "7", "1,5", "-", "\u{2212}", "\u{feff}", "\""];
        assert_cuts_never_matter(&pieces, super::play);
    }
}
