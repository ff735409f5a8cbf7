//! Finding and building the programs in what a student handed in.
//!
//! The judge does not search source text for a program. The compilers say what builds and what has
//! a `main`. Then a probe, which is a run on the simplest input, says which program plays the game.
//!
//! A program has one main file. The other sources that it may use are called helpers.

mod archive;
mod build_dir;
mod built;
mod cache;
mod candidates;
mod choice;
mod compiler_output;
mod contents;
mod error;
mod language;
mod names;
pub mod rebuild;
mod submission;

pub use built::{Program, with_short_paths};
pub use choice::{Choice, Probe, ProbeResult};
pub use error::{SubmissionError, SubmissionResult, check_start};
pub use language::{compilers, is_source};
pub use names::has_ending;
pub use submission::{Search, may_build, prepare};
