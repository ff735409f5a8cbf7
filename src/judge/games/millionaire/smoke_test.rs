//! The smoke test: two games that show whether the judge can follow a program, and which of the
//! program's faults the later games must avoid.

use super::bank::TestQuestion;
use super::driver::GameDriver;
use super::played_run::{PlayedRun, is_answer};
use super::skills::QUESTIONS;
use crate::console::Grouped;
use crate::judge::games::exam::smoke_test::{self, ExtraLinePlace};
use crate::judge::games::exam::{Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;

/// For each game, the question at which it ends, the prize for stopping there, and the prize for a
/// wrong answer there. The first game is too long for a program to get through by luck.
const GAMES: [(usize, [u64; 2]); 2] = [(7, [2000, 1000]), (2, [100, 0])];

const EXTRA_LINE_PLACES: [ExtraLinePlace; 4] = [
    ExtraLinePlace { place: "after the name", comes_after: |line| line.starts_with('Z') },
    ExtraLinePlace { place: "after an answer", comes_after: is_answer },
    ExtraLinePlace { place: "after a game", comes_after: |line| line == "stop" },
    ExtraLinePlace {
        place: "after each question",
        comes_after: |line| is_answer(line) || line == "stop",
    },
];

/// Whether the judge can follow the program. If so, this marks "questions".
///
/// A program may accept the file's answer keys only in upper case, or may not know `stop`. The
/// `driver` records either fault, and avoids it from then on.
pub fn passes(driver: &mut GameDriver) -> bool {
    let Some(first) = failed_attempt(driver, false, true) else { return true };
    let mut others = [(true, true), (false, false), (true, false)].into_iter();
    let works = |(keys, stop)| failed_attempt(driver, keys, stop).is_none();
    if !first.run.was_too_slow && others.any(works) {
        return true;
    }
    let (reason, loss) = diagnose(&first);
    smoke_test::give_up(driver.exam, loss, reason, "2\n3\n");
    false
}

/// Why the games of `played` cannot be followed, and the evidence.
fn diagnose(played: &PlayedRun) -> (&'static str, Loss) {
    let output = played.output(0);
    if output.questions.is_empty() {
        return ("it shows no question from questions.txt", no_questions(played));
    }
    let is_shuffled =
        |&(_, question): &(usize, &TestQuestion)| !output.has_options_in_order(question);
    if !output.questions.iter().all(|question| output.has_options_in_order(question)) {
        let number = 1 + played.asked(0).iter().position(is_shuffled).unwrap_or(0);
        let expected = "The four options should be printed in the order of the file.";
        let loss = played.loss_at(0, number, expected, "They are in another order.");
        return ("it seems to shuffle the options", loss.output_missing(false));
    }
    match [0, 1].map(|game| played.prize(game)) {
        [Err(loss), _] => ("no line has the player's name and then a prize", loss),
        [_, Err(loss)] => {
            ("it does not get through a second game", loss.with_input(Excerpt::all()))
        }
        [Ok(first), Ok(second)] => {
            let (game, prize) = if first == GAMES[0].1[0] { (1, second) } else { (0, first) };
            let (number, [right, _]) = GAMES[game];
            let expected = format!(
                "The player answers right until question {number}, and types \"stop\" there. The \
                program should get to that question, and then say that the player wins {}.",
                Grouped(right)
            );
            let problem = format!("The prize after the player's name is {}.", Grouped(prize));
            (
                "a game does not go on and end as its answers should make it",
                played.loss(game, expected, problem),
            )
        }
    }
}

fn no_questions(played: &PlayedRun) -> Loss {
    let expected = "The program should open the file \"questions.txt\" by exactly that name, with \
        no folder before it. After 1 and a name are typed, it should print a question from that \
        file.";
    let loss = played.run.loss(expected, "The output has no question from the file.");
    loss.with_input(Excerpt::of(played.input_lines(0)))
        .with_file(Excerpt::of(0..2))
        .output_missing(true)
}

/// Plays the two games with these settings of the driver. Returns the run if the judge could not
/// follow the program. Otherwise marks "questions" and returns `None`.
fn failed_attempt(
    driver: &mut GameDriver,
    needs_upper_keys: bool,
    can_stop: bool,
) -> Option<PlayedRun> {
    (driver.needs_upper_keys, driver.can_stop) = (needs_upper_keys, can_stop);
    let bank = driver.varied_bank();
    let played = driver.play("opening", &bank, &GAMES.map(|(n, _)| driver.game_to(n, &[], &bank)));
    if is_followed(&played, can_stop) {
        driver.exam.mark(QUESTIONS, check_questions(&played, 0));
        return None;
    }
    let is_right = |output: &[u8]| is_followed(&played.with_output(output), can_stop);
    if can_stop {
        smoke_test::finds_extra_line(driver.exam, &played.run, &EXTRA_LINE_PLACES, is_right);
    }
    Some(played)
}

/// Whether each game got to its last question. The right prize shows that it did. So does the right
/// count of questions, if the program says "wins" and the end of the game is therefore certain.
fn is_followed(played: &PlayedRun, can_stop: bool) -> bool {
    GAMES.iter().enumerate().all(|(game, &(number, prizes))| {
        let (output, prize) = (played.output(game), played.announced_prize(game));
        let asked = played
            .bank
            .questions
            .iter()
            .filter(|question| output.times_printed(question) > 0)
            .count();
        let says_wins = played.log.words.iter().any(|word| word.is("wins"));
        prize == Some(prizes[usize::from(!can_stop)]) && asked > 0
            || prize.is_some() && says_wins && asked == number
    })
}

/// Passes if each question of `game` is printed whole, with its four options.
pub fn check_questions(played: &PlayedRun, game: usize) -> SkillResult {
    let output = played.output(game);
    (1..).zip(&output.questions).try_for_each(|(number, question)| {
        let start = output.words.iter().position(|word| word.is(&question.text_words[0]));
        let words = &output.words[start.unwrap_or(output.words.len())..];
        let missing = question.words().find(|text| !words.iter().any(|word| word.is(text)));
        missing.map_or(Ok(()), |text| {
            let expected = "The program should print the whole question and then its four \
                options, as they are in the file.";
            let problem = format!("The word {text} is missing, or does not come in its place.");
            Err(played
                .loss_at(game, number, expected, problem)
                .with_file(played.bank.row_of(question)))
        })
    })
}
