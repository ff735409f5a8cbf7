//! The ways to tell of a run: the fixed dialog, its fuller form on a terminal, and records.

mod dialog;
mod records;
mod stage;

use std::fmt::{self, Display};

pub use dialog::Dialog;
pub use records::Records;
pub use stage::Stage;

use super::event::{Event, Refusal};
use super::game::Round;
use crate::console::{Colour, Console, Output, Result};

/// What a run is waiting for.
#[derive(Clone, Copy)]
pub enum Prompt<'a> {
    Choice,
    Name,
    Move(&'a Round<'a>),
}

pub trait View {
    fn show(&self, event: Event, out: &mut Output) -> Result<()>;

    /// Prompts, and waits until `console` has an answer or has ended.
    fn ask(&self, prompt: Prompt, console: &mut Console) -> Result<()>;

    /// Turns down the last answer.
    fn refuse(&self, refusal: Refusal, console: &mut Console) -> Result<()>;
}

/// Displays the words that a function gives, with a separator between them.
struct Joined<F>(F, &'static str);

impl<'a, F: Fn() -> I, I: IntoIterator<Item = &'a str>> Display for Joined<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(words, separator) = self;
        for (index, word) in words().into_iter().enumerate() {
            if index > 0 {
                f.write_str(separator)?;
            }
            f.write_str(word)?;
        }
        Ok(())
    }
}

fn painted(colour: Option<Colour>, text: impl Display, out: &mut Output) {
    match colour {
        Some(colour) => out.paint(colour, |out| write!(out, "{text}")),
        None => write!(out, "{text}"),
    }
}
