//! The dialog: the menu, the player's name, and the questions of a game.

use super::bank;
use super::deck::Deck;
use super::game::{Closed, Event, Game, Move};
use super::question::Questions;
use super::ranking::{Keeper, is_showable};
use super::screen;
use crate::chance::Chance;
use crate::console::{Console, Result, lookup};

const CHOOSE_AGAIN: &str = "Please enter one of the choices shown.";

#[derive(Clone, Copy)]
enum Choice {
    NewGame,
    Ranking,
    Exit,
}

/// Runs the menu until the player leaves. With no `questions`, the built-in ones are used.
pub fn play(
    mut questions: Option<Questions>,
    mut chance: Chance,
    mut keeper: Keeper,
    console: &mut Console,
) -> Result<()> {
    // The deck is made when it is first needed, to keep starting up quick. Nothing else draws
    // before then, so its shuffle is still the start of the stream.
    let mut deck = None;
    screen::title(console.out);
    loop {
        screen::menu(console.out);
        match ask_choice(console)? {
            Choice::Exit => return Ok(()),
            Choice::Ranking => screen::ranking(keeper.current(console.out)?, console.out)?,
            Choice::NewGame => {
                keeper.check_writable(console.out)?;
                let Some(name) = ask_name(console)? else { return Ok(()) };
                let deck = deck.get_or_insert_with(|| {
                    Deck::new(questions.take().unwrap_or_else(bank::built_in), &mut chance)
                });
                let prize = play_game(Game::new(deck, &mut chance), console)?;
                let place = keeper.record(&name, prize, console.out)?;
                screen::result(&name, prize, place, console.out);
                if console.has_ended() {
                    return Ok(());
                }
            }
        }
    }
}

fn ask_choice(console: &mut Console) -> Result<Choice> {
    use Choice::{Exit, NewGame, Ranking};
    const WORDS: [(&str, Choice); 6] = [
        ("1", NewGame),
        ("new", NewGame),
        ("2", Ranking),
        ("ranking", Ranking),
        ("3", Exit),
        ("exit", Exit),
    ];
    while let Some(item) = console.ask("Choice: ")? {
        match lookup(item, &WORDS) {
            Some(choice) => return Ok(choice),
            None => console.refuse(CHOOSE_AGAIN, "is not 1, 2, 3, new, ranking or exit")?,
        }
    }
    Ok(Exit)
}

fn ask_name(console: &mut Console) -> Result<Option<String>> {
    while let Some(item) = console.ask("Name: ")? {
        let cause = match String::from_utf8_lossy(item) {
            name if !is_showable(&name) => "has a control character or a broken one",
            name if name.chars().count() > 40 => "is longer than 40 characters",
            name => return Ok(Some(name.into_owned())),
        };
        console.refuse("Please enter a name of 1 to 40 characters.", cause)?;
    }
    Ok(None)
}

/// Plays to the end, and gives the prize. The end of input is `stop`.
fn play_game(mut game: Game, console: &mut Console) -> Result<u64> {
    let mut prompt = String::new();
    screen::question(&game, console.out);
    loop {
        screen::answer_prompt(&game, &mut prompt);
        let choice = console.ask(&prompt)?.map_or(Some(Move::Stop), Move::parse);
        match choice.map(|choice| game.play(choice)) {
            Some(Ok(event)) => {
                screen::event(event, &game, console.out);
                if let Event::Over(ending) = event {
                    return Ok(game.prize(ending));
                }
            }
            Some(Err(Closed::RemovedOption)) => {
                console.refuse(CHOOSE_AGAIN, "was removed by 50:50")?
            }
            Some(Err(Closed::UsedAid)) => console.refuse(CHOOSE_AGAIN, "has been used already")?,
            None => console.refuse(CHOOSE_AGAIN, "is not a letter, an aid or stop")?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::millionaire::date::Date;
    use crate::millionaire::question::{Letter, Question};
    use crate::testing::assert_cuts_never_matter;

    #[test]
    fn how_the_input_is_cut_never_changes_the_run() {
        let pieces = ["1\n", "2\r\n", "b\n", "b\r", "a\n", "50\n", "audience\n", "É", "\n", "\""];
        assert_cuts_never_matter(&pieces, |console| {
            let mut questions = Questions::default();
            let options = ["w", "x", "y", "z"];
            questions.push(Question { level: 1, text: "?", options, key: Letter::B });
            let keeper = Keeper::in_memory(Date::OF_REPLAYS);
            play(Some(questions), Chance::new(1), keeper, console)
        });
    }
}
