//! The `judge` tool, which records golden transcripts and grades other people's programs.

mod author;
mod cli;
mod commands;
mod compare;
mod games;
mod grade;
mod help;
mod process;
mod program;
mod suite;
mod teacher;
mod text;

/// Runs `judge` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("judge", commands::run)
}
