//! Who Wants to Be a Millionaire?, on question banks as people really save them.

mod aids;
mod bank;
mod cli;
mod commands;
pub(crate) mod date;
mod dealer;
mod deck;
mod edition;
mod event;
mod file;
mod game;
mod hash;
mod history;
pub(crate) mod ladder;
pub(crate) mod question;
mod ranking;
mod session;
mod sheet;
mod store;
mod view;

/// Runs `millionaire` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("millionaire", |out| commands::run(cli::parse()?, out))
}

/// The prizes and safe points of the default edition.
pub(crate) fn classic_ladder() -> ladder::Ladder {
    edition::Edition::english().ladder
}

/// Plays what `millionaire --seed` does with a bank of `questions`, and touches no file.
pub(crate) fn replay(
    questions: question::Questions,
    seed: u64,
    console: &mut crate::console::Console,
) -> crate::console::Result<()> {
    let edition = &edition::Edition::english();
    let keeper = ranking::Keeper::in_memory(date::Date::OF_REPLAYS);
    session::Session { edition, view: &view::Dialog::new(edition), keeper, console }
        .run(|| dealer::Dealer::new(questions, seed, false, None))
}
