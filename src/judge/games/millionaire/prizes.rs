//! The three ways for a game to end, and what each pays.

use super::bank::Bank;
use super::driver::{GameDriver, PlayOptions};
use super::played_run::{Moves, PlayedRun};
use super::skills::{MILLION, SAFE_POINTS, STOPPING};
use crate::console::Grouped;
use crate::judge::games::exam::{Skill, SkillResult};
use crate::judge::text::excerpt::Excerpt;
use crate::millionaire::classic_ladder;
use crate::millionaire::question::LEVELS;

/// Marks "the million". The million must be paid for 15 right answers, and not for 14. It counts as
/// paid for 14 only if both "stop" and a wrong answer at question 15 get it.
pub fn million(driver: &mut GameDriver) {
    let (bank, million) = (driver.varied_bank(), classic_ladder().held(LEVELS));
    let won = driver.play("million", &bank, &[bank.right_answers(LEVELS)]);
    let paid_early = ["stop", bank.wrong_answer(LEVELS)].into_iter().map(|ending| {
        let game = [bank.right_answers(LEVELS - 1), vec![ending]].concat();
        Some(driver.play("million", &bank, &[game]))
            .filter(|played| played.announced_prize(0) == Some(million))
    });
    let mark = match paid_early.collect::<Option<Vec<PlayedRun>>>() {
        Some(runs) => {
            let expected = "A game has 15 questions, so the million should take 15 right answers.";
            Err(runs[0].loss(0, expected, "The program paid the million for 14 right answers."))
        }
        None => expect_prize(&won, 0, &[million]),
    };
    driver.last_question -= usize::from(mark.is_err());
    let mark = mark.and_then(|()| check_game_after_million(driver, &bank));
    driver.exam.mark(MILLION, mark);
}

/// Passes unless a game goes wrong after the million is won, and only then.
fn check_game_after_million(driver: &mut GameDriver, bank: &Bank) -> SkillResult {
    let (short, nearly_won) = (driver.game_to(3, &[], bank), driver.game_to(LEVELS, &[], bank));
    let mut play =
        |games: &[Moves]| driver.play_with(PlayOptions::default(), "next-game", bank, games);
    let usual = play(std::slice::from_ref(&short)).announced_prize(0);
    let after_win = play(&[bank.right_answers(LEVELS), short.clone()]);
    let prize = after_win.announced_prize(1);
    let Some(usual) = usual.filter(|_| prize != usual) else { return Ok(()) };
    if play(&[nearly_won, short]).announced_prize(1) != Some(usual) {
        return Ok(());
    }
    let expected = "After the million is won, the menu should come again, and the next game should \
        go as any other does.";
    let instead =
        prize.map_or("no prize is announced".into(), |prize| format!("it pays {}", Grouped(prize)));
    let problem = format!("Played alone, the second game pays {}. Here {instead}.", Grouped(usual));
    let start = after_win.end_line(0).saturating_sub(2);
    let output = Excerpt::of(start..after_win.end_line(1).max(start + 8));
    Err(after_win.run.loss(expected, problem).with_output(output).output_missing(prize.is_none()))
}

/// Marks "stopping" and "safe points", by stopping at each question and by answering each question
/// wrongly.
pub fn examine(driver: &mut GameDriver) {
    let (bank, ladder) = (driver.varied_bank(), classic_ladder());
    // The count of right answers in each game. The shortest game comes again after the longest, to
    // show a prize that is kept from an earlier game.
    let rights: Vec<usize> = (0..driver.last_question).chain([0]).collect();
    let games = |ending: &dyn Fn(usize) -> &'static str| -> Vec<Moves> {
        let game = |&right: &usize| [bank.right_answers(right), vec![ending(right + 1)]].concat();
        rights.iter().map(game).collect()
    };
    let stops = driver.play("stopping", &bank, &games(&|_| "stop"));
    let pays_next = stops
        .games()
        .all(|game| stops.announced_prize(game) == Some(ladder.held(rights[game] + 1)));
    let mistake = pays_next.then_some("stop pays for the question that is not yet answered");
    let stopping = expect_prizes(driver, STOPPING, &stops, |game| vec![ladder.held(rights[game])]);
    driver.exam.mark(STOPPING, stopping.map_err(|loss| stops.blame_overrun(loss.likely(mistake))));

    let wrong_answers =
        driver.play("wrong-answers", &bank, &games(&|number| bank.wrong_answer(number)));
    // If the program pays a wrong prize for stopping at the safe point, that has already cost
    // "stopping". So the same wrong prize is accepted here.
    let safe_points = expect_prizes(driver, SAFE_POINTS, &wrong_answers, |game| {
        let (safe, safe_point) = (ladder.kept(rights[game]), rights[game] / 5 * 5);
        vec![safe, stops.announced_prize(safe_point).unwrap_or(safe)]
    });
    driver.exam.mark(SAFE_POINTS, safe_points.map_err(|loss| wrong_answers.blame_overrun(loss)));
}

/// Passes if the prize for each game is one of those that are `accepted`, of which the first is the
/// right one. A prize that is wrong only after other games costs just the first skill that shows
/// it.
fn expect_prizes(
    driver: &mut GameDriver,
    skill: Skill,
    played: &PlayedRun,
    accepted: impl Fn(usize) -> Vec<u64>,
) -> SkillResult {
    let mut leak = None;
    for game in played.games() {
        let (prize, accepted) = (played.prize(game)?, accepted(game));
        if let Err(loss) = expect_prize(played, game, &accepted) {
            let mut alone = || driver.play("alone", &played.bank, &played.moves[game..=game]);
            if game == 0 || expect_prize(&alone(), 0, &accepted).is_err() {
                return Err(loss);
            }
            let input = Excerpt::of(played.input_lines(game - 1)).and(played.input_lines(game));
            leak.get_or_insert(loss.with_input(input));
        }
        if prize != accepted[0] {
            let [prize, right] = [prize, accepted[0]].map(Grouped);
            let ending = played.describe_ending(game);
            let how = format!("The program pays {prize} in place of {right} after {ending}.");
            driver.exam.excuse(skill, how);
        }
    }
    let Some(mut loss) = leak.filter(|_| !driver.carries_prizes_over) else { return Ok(()) };
    driver.carries_prizes_over = true;
    loss.problem += " Played alone, this game ends with the right prize.";
    Err(loss.likely(Some("something of an earlier game, such as its prize, is not reset")))
}

/// Passes if the prize for `game` is one of those that are `accepted`. The first is the right one.
fn expect_prize(played: &PlayedRun, game: usize, accepted: &[u64]) -> SkillResult {
    let prize = played.prize(game)?;
    if accepted.contains(&prize) {
        return Ok(());
    }
    let expected = format!(
        "The player should win {} after {}.",
        Grouped(accepted[0]),
        played.describe_ending(game)
    );
    Err(played.loss(game, expected, format!("The program announced {}.", Grouped(prize))))
}
