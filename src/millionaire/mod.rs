//! Who Wants to Be a Millionaire?, on question banks as people really save them.

mod bank;
mod cli;
mod commands;
pub(crate) mod date;
mod edition;
mod file;
mod hash;
mod rules;
mod saved;
mod session;
mod sheet;
mod view;

pub(crate) use rules::{ladder, question};

/// Runs `millionaire` on this process's arguments and standard streams.
pub fn main() -> std::process::ExitCode {
    crate::console::run("millionaire", commands::run)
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
    let ranking_store = saved::RankingStore::in_memory(date::Date::OF_REPLAYS);
    session::Session {
        edition,
        view: &view::dialog::Dialog::new(edition, None),
        ranking_store,
        history: None,
        console,
    }
    .run(|| rules::deck::Deck::new(questions, seed, false))
}

#[cfg(test)]
mod tests {
    use super::question::{Letter, Question, Questions};
    use super::replay;
    use crate::testing::assert_cuts_never_matter;

    #[test]
    fn how_the_input_is_cut_never_changes_the_run() {
        let pieces = ["1\n", "2\r\n", "b\n", "b\r", "a\n", "50\n", "audience\n", "É", "\n", "\""];
        assert_cuts_never_matter(&pieces, |console| {
            let mut questions = Questions::default();
            let options = ["w", "x", "y", "z"];
            questions.push(Question { level: 1, text: "?", options, key: Letter::B });
            replay(questions, 1, console)
        });
    }
}
