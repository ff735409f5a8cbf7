//! Who Wants to Be a Millionaire?, on question banks as people really save them.

mod aids;
mod bank;
mod cli;
mod commands;
mod date;
mod deck;
mod dialog;
mod file;
mod game;
mod prizes;
mod question;
mod ranking;
mod screen;
mod sheet;
mod store;

/// Runs `millionaire` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("millionaire", |out| commands::run(cli::parse()?, out))
}
