//! The skills of the ranking. The ranking is compared with the prizes that the program itself
//! announced, so that a wrong prize is not charged again here.

use std::time::SystemTime;

use super::driver::{GameDriver, PlayOptions};
use super::played_run::{Moves, PlayedRun};
use super::skills::{LINES, ORDER, STORED};
use super::words::{self, Word};
use crate::console::Grouped;
use crate::judge::games::exam::{Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;
use crate::millionaire::date::Date;

/// The questions at which the games end. There are more games than a top ten holds, and their
/// prizes are not in order, either as numbers or as text.
const LAST_QUESTIONS: [usize; 12] = [3, 6, 1, 11, 5, 13, 8, 14, 4, 12, 7, 2];

/// A game that should be in the ranking: the player's name and the prize.
type RankedGame<'a> = (&'a str, u64);

pub fn examine(driver: &mut GameDriver) {
    let bank = driver.varied_bank();
    let mut play = |label, options, numbers: &[usize]| {
        let games: Vec<Moves> = numbers.iter().map(|&n| driver.game_to(n, &[], &bank)).collect();
        driver.play_with(options, label, &bank, &games)
    };
    let fresh = PlayOptions { shows_ranking: true, ..PlayOptions::default() };
    let later = PlayOptions { continues: true, ..fresh };
    let many = play("ranking", fresh, &LAST_QUESTIONS);
    let twice =
        play("one-player", PlayOptions { has_one_player: true, ..fresh }, &LAST_QUESTIONS[..2]);
    let earlier = [play("first-run", fresh, &[3, 11, 1]), play("second-run", later, &[6])];
    let last = play("third-run", later, &[]);

    let saved =
        earlier.iter().map(ranked_games).collect::<SkillResult<Vec<_>>>().map(|runs| runs.concat());
    let stored = saved.and_then(|games| check_stored(&last, &earlier, &games).map(|()| games));
    let lines = ranked_games(&many).and_then(|games| {
        check_lines(&many, &games)?;
        check_one_player(&twice, [games[0].1, games[1].1])
    });
    let order_after_loading =
        |()| stored.as_ref().map_or(Ok(()), |games| check_order(&last, games));
    let order = ranked_games(&many)
        .and_then(|games| check_order(&many, &games))
        .and_then(order_after_loading);
    let lists_none = listed(&many, &many.names).next().is_none();
    let mistake = lists_none.then_some(match stored {
        Ok(_) => "the ranking shows only the games of earlier runs",
        Err(_) => "the ranking lists no games at all",
    });
    for (skill, mark) in [(LINES, lines), (ORDER, order), (STORED, stored.map(drop))] {
        driver.exam.mark(skill, mark.map_err(|loss| loss.likely(mistake)));
    }
}

fn ranked_games(played: &PlayedRun) -> SkillResult<Vec<RankedGame<'_>>> {
    played.games().map(|game| Ok((&*played.names[game], played.prize(game)?))).collect()
}

/// The lines after the last game. Besides the ranking that was asked for, they may hold a ranking
/// that is printed after every game, or a menu that names a player.
fn last_lines(played: &PlayedRun) -> impl Iterator<Item = &[Word]> {
    played.log.after_last_game().split_inclusive(Word::ends_line)
}

fn has_name(line: &[Word], name: &str) -> bool {
    line.iter().any(|word| word.is(name))
}

/// The lines after the last game that name one of the `players`.
fn listed<'a>(
    played: &'a PlayedRun,
    players: &'a [impl AsRef<str>],
) -> impl Iterator<Item = &'a [Word]> {
    last_lines(played).filter(|line| players.iter().any(|name| has_name(line, name.as_ref())))
}

fn excerpt_of(lines: &[&[Word]]) -> Excerpt {
    let numbers = lines.iter().map(|line| line[0].line);
    numbers.fold(Excerpt::default(), |excerpt, line| excerpt.and(line..line + 1))
}

/// A loss in the ranking that ends the run. It shows the lines that name a player of the `entries`
/// or, if there are none, all that follows the last game.
fn ranking_loss(
    played: &PlayedRun,
    entries: &[RankedGame],
    expected: String,
    problem: String,
) -> Loss {
    let players: Vec<&str> = entries.iter().map(|&(name, _)| name).collect();
    let lines: Vec<&[Word]> = listed(played, &players).collect();
    let after_games = played.games().last().map_or(0, |game| played.end_line(game));
    let output =
        if lines.is_empty() { Excerpt::of(after_games..usize::MAX) } else { excerpt_of(&lines) };
    let input = Excerpt::of(played.input_lines(played.moves.len()).start..usize::MAX);
    played
        .run
        .loss(expected, problem)
        .with_input(input)
        .with_output(output)
        .output_missing(lines.is_empty())
}

fn check_lines(played: &PlayedRun, entries: &[RankedGame]) -> SkillResult {
    let days = possible_days();
    entries.iter().enumerate().try_for_each(|(game, &(name, prize))| {
        let has_prize = |line: &[Word]| {
            // The zeros at the end of an amount or a time, as in 1,000 or 12:00, are not a prize of
            // 0.
            let is_prize = |at: usize| {
                words::amount(&line[at..]) == Some(prize) && !line[at].text.starts_with("00")
            };
            (0..line.len()).any(is_prize)
        };
        let has_date = |line: &[Word]| days.iter().any(|&day| words::has_date(line, day));
        let own: Vec<&[Word]> = last_lines(played).filter(|line| has_name(line, name)).collect();
        if own.iter().any(|line| has_prize(line) && has_date(line)) {
            return Ok(());
        }
        let expected = format!(
            "After {} games the player types 2. The ranking should have a line for each game, with \
            the name, the prize and the day's date.",
            entries.len()
        );
        let (prize, [year, month, day]) = (Grouped(prize), days[1]);
        let problem = if own.is_empty() {
            let is_listed =
                |&&(name, _): &&RankedGame| last_lines(played).any(|line| has_name(line, name));
            let count = entries.iter().filter(is_listed).count();
            format!(
                "There is no line for {name}, who won {prize}. The ranking lists {count} of \
                the games."
            )
        } else if own.iter().any(|line| has_prize(line)) {
            format!(
                "The line for {name} lacks the date, {year}-{month:02}-{day:02}. Any form of \
                it will do, if it has the year, the month and the day."
            )
        } else {
            format!("No line has both {name} and the prize of {prize} that was announced.")
        };
        let mut loss = ranking_loss(played, entries, expected, problem);
        if !own.is_empty() {
            loss = loss.with_output(excerpt_of(&own));
        }
        let input = loss.excerpts.input.clone().and(played.input_lines(game));
        Err(loss.with_input(input))
    })
}

/// Passes if the ranking has a line for both `prizes`, which one player has won.
fn check_one_player(played: &PlayedRun, prizes: [u64; 2]) -> SkillResult {
    let entries = prizes.map(|prize| (&*played.names[0], prize));
    check_lines(played, &entries).map_err(|loss| {
        let has_one = entries.iter().any(|&entry| check_lines(played, &[entry]).is_ok());
        let mistake = has_one.then_some("only one game is kept for each name");
        loss.with_input(Excerpt::all()).likely(mistake)
    })
}

fn check_order(played: &PlayedRun, entries: &[RankedGame]) -> SkillResult {
    let named = |line| entries.iter().copied().find(|(name, _)| has_name(line, name));
    let listed: Vec<RankedGame> = last_lines(played).filter_map(named).collect();
    let distinct =
        |some: &[RankedGame]| entries.iter().filter(|entry| some.contains(entry)).count();
    // A ranking that lacks games has cost "ranking lines". Its order is still judged, if it has at
    // least three games.
    let length = distinct(&listed).max(3);
    let is_ranking =
        |lines: &[RankedGame]| distinct(lines) == length && lines.is_sorted_by(|a, b| a.1 >= b.1);
    if listed.windows(length).any(is_ranking) {
        return Ok(());
    }
    let ranking = &listed[listed.len().saturating_sub(length)..];
    let expected = format!(
        "After {} games{} the player types 2. The ranking should list the games from the highest \
        prize down.",
        entries.len(),
        if played.run.given.continues { " in earlier runs of the program," } else { "" }
    );
    let problem = match ranking.windows(2).find(|pair| pair[0].1 < pair[1].1) {
        Some(&[(above, less), (below, more)]) => {
            format!(
                "{above}, who won {}, is listed above {below}, who won {}.",
                Grouped(less),
                Grouped(more)
            )
        }
        _ => "The ranking has fewer than three different games, so its order cannot be judged."
            .into(),
    };
    let is_by_text =
        ranking.len() > 2 && ranking.iter().rev().map(|game| game.1.to_string()).is_sorted();
    let loss = ranking_loss(played, entries, expected, problem);
    Err(loss.likely(is_by_text.then_some("the prizes are compared as text")))
}

/// Passes if the ranking of the `last` run has the `entries`, which are the games of the `earlier`
/// runs.
fn check_stored(last: &PlayedRun, earlier: &[PlayedRun], entries: &[RankedGame]) -> SkillResult {
    let is_lost = |&&(name, _): &&RankedGame| !last_lines(last).any(|line| has_name(line, name));
    let lost: Vec<&str> = entries.iter().filter(is_lost).map(|&(name, _)| name).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let expected = "The program is run three times in one folder. The first run plays three games, \
        the second plays one more, and the third only shows the ranking. That ranking should list \
        all four games.";
    let problem = format!("The ranking of the third run lacks {}.", lost.join(", "));
    // An earlier run may have crashed before it saved its games.
    let crashed = earlier.iter().find(|played| played.run.crashed());
    let crashed = crashed.filter(|_| !last.run.crashed() && !last.run.was_too_slow);
    if let Some(played) = crashed {
        let problem = format!("{problem} An earlier run crashed, and is the one shown here.");
        return Err(ranking_loss(played, &[], expected.into(), problem).with_input(Excerpt::all()));
    }
    let mistake = if lost.len() == entries.len() {
        Some("the ranking is not saved to a file, or that file is emptied or not read at the start")
    } else {
        (lost == earlier[0].names).then_some("each run overwrites the games of the runs before")
    };
    Err(ranking_loss(last, entries, expected.into(), problem).likely(mistake))
}

/// Yesterday, today and tomorrow, each as year, month and day. All three are accepted, since a run
/// may cross midnight, and a program may use another time zone.
fn possible_days() -> [[u64; 3]; 3] {
    const DAY: u64 = 86_400;
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(DAY, |time| time.as_secs().max(DAY));
    [now - DAY, now, now + DAY].map(|time| Date::from_unix_time(time).parts().map(u64::from))
}
