//! The `judge` tool, which records golden transcripts and grades other people's programs.

mod build;
mod bytes;
mod cases;
mod cell;
mod check;
mod class;
mod cli;
mod commands;
mod compare;
mod exam;
mod four;
mod game;
mod grade;
mod gradebook;
mod help;
mod input;
mod millionaire;
mod mindreader;
mod record;
mod report;
mod run;
mod score;
mod suite;
#[cfg(test)]
mod testing;
mod unstyled;
mod utf16;
mod verdict;

/// A check rejects the output as soon as this many bytes go by with no answer in them.
const MOST_BYTES_WITHOUT_ANSWER: usize = 1 << 20;

/// Runs `judge` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("judge", commands::run)
}
