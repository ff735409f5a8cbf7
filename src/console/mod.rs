//! What every tool shares: reading lines, writing output, prompts, messages and the exit status.

pub mod args;
mod blocking;
mod capture;
mod decode;
mod dialog;
mod digits;
mod escape;
mod item;
mod lines;
mod output;
mod scan;
mod stop;
pub mod terminal;

pub use blocking::{retry, stdin};
#[cfg(test)]
pub use capture::Captured;
pub use capture::capture;
pub use decode::Decoded;
pub use dialog::{Console, Taken};
pub use digits::{Grouped, Plural};
pub use escape::{FORMULA_STARTS, Quoted, as_echoed, is_showable, without_inner_formulas};
pub use item::{Items, is_padding, lookup, trim};
pub use lines::{LineError, Lines};
pub use output::{BATCH_OUTPUT, Colour, Output, run};
pub use scan::find;
pub use stop::{Result, Stop};
