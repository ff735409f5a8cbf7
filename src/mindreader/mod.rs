//! Heads or tails against a program that learns your habits (KöMaL problem I. 109).

mod adaptive;
mod cli;
pub(crate) mod dialog;
mod fast;
pub(crate) mod game;
pub(crate) mod komal;
mod luck;
mod report;
mod score;
pub(crate) mod side;
#[cfg(test)]
mod tests;

/// Runs `mindreader` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("mindreader", cli::run)
}
