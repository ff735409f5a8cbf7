//! Checking that nothing of one round leaks into the next, such as a minus sign that is never
//! cleared. Each round of a game must get the lines that its number gets in a game of its own.

use super::cases::game_input;
use super::links::{self, Link};
use super::miscounts::KnownMiscounts;
use super::rounds::PlayedRounds;
use crate::console::Grouped;
use crate::four::length::PERFECT;
use crate::judge::games::exam::{Exam, SkillResult};
use crate::judge::text::excerpt::Excerpt;

/// The rounds: each kind of number comes both before and after a number of another kind.
const NUMBERS: [i64; 7] = [-8, 13, 123_456_789_012, 17, 0, -25, 1_001];

/// A number, and the links of its chain as the program prints them in a game of one round.
struct Round {
    number: i64,
    links: Vec<Link>,
}

pub fn check(exam: &mut Exam, miscounts: &KnownMiscounts) -> SkillResult {
    let rounds: Vec<Round> =
        NUMBERS.iter().filter_map(|&n| play_alone(exam, n, miscounts)).collect();
    check_game(exam, &rounds).or_else(|loss| {
        // In the shortest game that fails, the last round is the one that goes wrong.
        (2..rounds.len()).try_for_each(|count| check_game(exam, &rounds[..count]))?;
        Err(loss)
    })
}

/// `None` if the round goes wrong even when it is played alone, since that costs another skill.
fn play_alone(exam: &mut Exam, number: i64, miscounts: &KnownMiscounts) -> Option<Round> {
    let alone = PlayedRounds::ask(exam, number, &Grouped(number).to_string());
    let first = links::answer(&alone.links, number).filter(|link| link.shows(number))?;
    let length = first.length.filter(|&length| miscounts.explains(number, length))?;
    let mut links = vec![first];
    let chain = miscounts.chain(length)?;
    let found = chain.windows(2).map_while(|pair| links::find(&alone.links, pair[0], pair[1]));
    links.extend(found.map(|place| alone.links[place]));
    let ends_well =
        !alone.run.crashed() && (links.len() == chain.len() || !alone.run.was_stopped());
    // The link from 4 to 4 is taken only from the next line, since a farewell may have it too.
    let next_line = links[links.len() - 1].line + 1;
    let is_last = |link: &&Link| link.shows(PERFECT) && link.length == Some(PERFECT);
    links.extend(alone.links.iter().filter(|link| link.line == next_line).find(is_last));
    ends_well.then_some(Round { number, links })
}

/// Plays the `rounds` in one game. A loss is worded for the last of them.
fn check_game(exam: &mut Exam, rounds: &[Round]) -> SkillResult {
    let [.., before, last] = rounds else { return Ok(()) };
    let typed: Vec<String> = rounds.iter().map(|round| Grouped(round.number).to_string()).collect();
    let wanted = || rounds.iter().flat_map(|round| &round.links);
    let is_complete = |links: &[Link]| follow(links, wanted()).1.is_none();
    let game = PlayedRounds::play(exam, "later-rounds", game_input(&typed.join(" ")), is_complete);
    let (last_line, Some(missing)) = follow(&game.links, wanted()) else { return Ok(()) };
    // A slow program is judged on the rounds that came in time.
    if game.run.was_too_slow {
        return Ok(());
    }
    let [before, last] = [before, last].map(|round| Grouped(round.number));
    let expected = format!(
        "No round should change the rounds after it. So {last} should get the same chain after \
        {before} as it gets in the first round of a game."
    );
    let problem = format!(
        "In a first round the program prints \"{} is {}\". In this game that line does not come \
        in its place.",
        Grouped(missing.number),
        missing.length.unwrap_or_default()
    );
    let has_gone_on = game.links.iter().any(|link| link.line > last_line + 1);
    let output = Excerpt::of(last_line.saturating_sub(4)..last_line + 10);
    Err(game.run.loss(expected, problem).with_output(output).output_missing(!has_gone_on))
}

/// Looks for the `wanted` links, in order. Returns the line of the last one that is found, and the
/// first one that is not.
fn follow<'a>(links: &[Link], wanted: impl Iterator<Item = &'a Link>) -> (usize, Option<&'a Link>) {
    let (mut links, mut line) = (links.iter(), 0);
    let form = |link: &Link| (link.number, link.has_minus, link.is_grouped, link.length);
    for wanted in wanted {
        match links.find(|link| form(link) == form(wanted)) {
            Some(link) => line = link.line,
            None => return (line, Some(wanted)),
        }
    }
    (line, None)
}
