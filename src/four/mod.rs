//! Four is the perfect number: count the letters of a number's name until you reach four.

mod chain;
mod cli;
pub(crate) mod dialog;
mod fast;
mod filter;
pub(crate) mod length;
pub(crate) mod number;
mod plain;
pub(crate) mod prompt;

/// Runs `four` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("four", cli::run)
}
