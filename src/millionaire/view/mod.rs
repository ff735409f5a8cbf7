//! The three ways to show a run: the fixed dialog, the layout for a terminal, and `--tsv` records.

pub mod dialog;
mod memo;
pub mod records;
pub mod terminal;

use super::rules::event::{Event, Rejection};
use super::rules::round::Round;
use crate::console::{Console, Output, Result};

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
    fn refuse(&self, rejection: Rejection, console: &mut Console) -> Result<()>;
}
