//! The skills of reading the file of questions, and of choosing questions from it.

use std::collections::BTreeSet;

use super::bank::{Bank, TestQuestion};
use super::driver::GameDriver;
use super::played_run::PlayedRun;
use super::skills::{BY_LEVEL, FALLBACK, FAULTY_ROWS, ONE_QUESTION};
use super::words::Word;
use crate::judge::games::exam::{Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;
use crate::millionaire::question::LEVELS;

const NEVER_PUT_BACK: &str = "the questions that a game has asked stay removed in later games";

pub fn examine(driver: &mut GameDriver) {
    let tests = [check_levels, check_fallback, check_one_question, check_faulty_rows];
    for (skill, test) in [BY_LEVEL, FALLBACK, ONE_QUESTION, FAULTY_ROWS].into_iter().zip(tests) {
        let mark = test(driver);
        driver.exam.mark(skill, mark);
    }
}

fn check_levels(driver: &mut GameDriver) -> SkillResult {
    // The chance that a right program picks the same questions in two given games is below 1 in
    // 3^14.
    const GAMES: usize = 20;
    let every_level: Vec<usize> = (1..=driver.last_question).collect();
    // Level 1 has one question more than the others. So a program that never reuses a question in a
    // later game cannot run out of questions exactly at the end of a game.
    let bank = driver.uniform_bank(&[every_level.repeat(3), vec![1]].concat());
    let played = driver.play(
        "levels",
        &bank,
        &vec![driver.game_to(driver.last_question, &[], &bank); GAMES],
    );
    let rule = "The file had several questions of each level, so question 1 of a game should be of \
        level 1, question 2 of level 2, and so on.";
    let levels = expect_levels(&played, &every_level, rule);
    driver.never_puts_back = levels.as_ref().is_err_and(is_from_earlier_games);
    levels?;
    driver.picks_by_level = true;

    let texts = |game| {
        played.output(game).questions.iter().map(|question| question.text()).collect::<Vec<_>>()
    };
    if played.games().all(|game| texts(game) == texts(0)) {
        return Err(same_questions(&played));
    }
    Ok(())
}

/// The loss for a run whose games all had the same questions. It shows the start of two of them.
fn same_questions(played: &PlayedRun) -> Loss {
    const SHOWN: usize = 3;
    let (mut input, mut output) = (Excerpt::default(), Excerpt::default());
    for game in 0..2 {
        input = input.and(played.input_until_question(game, SHOWN));
        for (number, (line, _)) in (1..=SHOWN).zip(played.asked(game)) {
            output = output.and_remark(line, format!("game {}, question {number}", game + 1));
        }
    }
    let expected = "The file had several questions of each level. The program should pick one at \
        random each time, so that games differ.";
    let problem = format!("All {} games had the same questions.", played.names.len());
    let loss = played.run.loss(expected, problem).with_input(input).with_output(output);
    loss.likely(Some("nothing is picked at random, or the generator is seeded again for each game"))
}

fn check_fallback(driver: &mut GameDriver) -> SkillResult {
    const IN_FILE: [usize; 18] = [2, 2, 2, 2, 4, 6, 6, 8, 8, 8, 11, 11, 12, 12, 14, 14, 15, 15];
    const TO_ASK: [usize; LEVELS] = [2, 2, 2, 4, 6, 6, 8, 8, 8, 11, 11, 12, 12, 14, 15];
    let bank = driver.uniform_bank(&IN_FILE);
    let played =
        driver.play("fallback", &bank, &vec![driver.game_to(driver.last_question, &[], &bank); 4]);
    let rule = "The file lacked some levels. If level n has no question left for question n, the \
        program should try the levels n-1, n+1, n-2, n+2 and so on, in that order.";
    match expect_levels(&played, &TO_ASK[..driver.last_question], rule) {
        Err(loss) if driver.never_puts_back && is_from_earlier_games(&loss) => {
            driver
                .exam
                .excuse(FALLBACK, "The first game is right, but later games lack its questions.");
            Ok(())
        }
        mark => mark,
    }
}

fn is_from_earlier_games(loss: &Loss) -> bool {
    loss.likely.as_deref() == Some(NEVER_PUT_BACK)
}

/// Whether no question came twice, in all the games together, until the file had been used up.
fn never_puts_back(played: &PlayedRun) -> bool {
    let asked = played.games().flat_map(|game| played.asked(game));
    let texts: Vec<String> =
        asked.take(played.bank.questions.len()).map(|(_, question)| question.text()).collect();
    BTreeSet::from_iter(&texts).len() == played.bank.questions.len()
}

/// Passes if each game has different questions of the `expected` levels, in that order. Other
/// questions may be printed too, as in a summary of the game. `rule` is the sentence for the page.
fn expect_levels(played: &PlayedRun, expected: &[usize], rule: &str) -> SkillResult {
    played.games().try_for_each(|game| {
        let (questions, mut asked) = (played.output(game).questions, Vec::new());
        for question in &questions {
            if expected.get(asked.len()) == Some(&question.level)
                && !asked.contains(&question.text())
            {
                asked.push(question.text());
            }
        }
        if asked.len() == expected.len() {
            return Ok(());
        }
        let mistake = (game > 0 && never_puts_back(played)).then_some(NEVER_PUT_BACK);
        Err(wrong_level(played, game, expected, rule).likely(mistake))
    })
}

/// The loss for the first question of `game` that is of the wrong level, is a repeat, or is
/// missing.
fn wrong_level(played: &PlayedRun, game: usize, expected: &[usize], rule: &str) -> Loss {
    let mut unused: Vec<&TestQuestion> = played.bank.questions.iter().collect();
    let asked = played.asked(game);
    for (number, &level) in (1..).zip(expected) {
        let question = asked.get(number - 1).map(|&(_, question)| question);
        let place =
            unused.iter().position(|&other| question.is_some_and(|q| std::ptr::eq(q, other)));
        let instead = match (question, place) {
            (None, _) => "it never came".into(),
            (_, None) => "it was one that had been asked before in this game".into(),
            (Some(question), _) if question.level != level => {
                format!("it was of level {}", question.level)
            }
            (_, Some(place)) => {
                unused.remove(place);
                continue;
            }
        };
        let mut problem = format!(
            "Question {number} should have been an unused question of level {level}, but {instead}."
        );
        if level != number {
            let left: BTreeSet<usize> = unused.iter().map(|question| question.level).collect();
            let left: Vec<String> = left.iter().map(usize::to_string).collect();
            problem += &format!(" The levels that still had a question were {}.", left.join(", "));
        }
        if game > 0 {
            problem += " The first game was right.";
        }
        return match question {
            Some(_) => played.loss_at(game, number, rule, problem).output_missing(false),
            None => played.loss(game, rule, problem),
        };
    }
    played.loss(game, rule, "The grader could not follow the questions of this game.")
}

fn check_one_question(driver: &mut GameDriver) -> SkillResult {
    // The game ends here, so that a fault in the last questions does not cost this skill too.
    const LAST: usize = 12;
    let bank = driver.uniform_bank(&[9]);
    let played = driver.play("one-question", &bank, &[driver.game_to(LAST, &[], &bank)]);
    match played.output(0).times_printed(&bank.questions[0]) {
        LAST.. => played.prize(0).map(drop),
        _ => {
            let expected = format!(
                "The file had only one question. The program should ask it again and again, so the \
                player should see it {LAST} times in this game."
            );
            Err(played
                .loss(0, expected, "The question did not come that often.")
                .with_file(Excerpt::all()))
        }
    }
}

/// Whether a `game` of three questions got past the first. A program that does not remember what it
/// has asked may pick the same question all three times.
fn gets_past_first_question(played: &PlayedRun, game: usize) -> bool {
    played.output(game).questions.len() > 1 || played.asked(game).len() == 3
}

fn check_faulty_rows(driver: &mut GameDriver) -> SkillResult {
    const GOOD_LEVELS: [usize; 4] = [1, 2, 3, 4];
    // Each fault has a description, the index of a cell, and the text to put in that cell. If the
    // text is `None`, the row ends before that cell.
    const FAULTS: [(&str, usize, Option<&str>); 9] = [
        ("too few cells", 6, None),
        ("too few cells", 3, None),
        ("an empty cell", 1, Some("")),
        ("an empty cell", 4, Some("")),
        ("an empty cell", 6, Some("")),
        ("a bad letter", 6, Some("e")),
        ("a bad level", 0, Some("0")),
        ("a bad level", 0, Some("16")),
        ("a bad level", 0, Some("x")),
    ];
    let good = driver.uniform_bank(&GOOD_LEVELS);
    let other_case =
        Bank::new(&GOOD_LEVELS, good.keys, !driver.needs_upper_keys, &mut driver.generator);
    let mut games = vec![driver.game_to(3, &[], &good); 30];
    let played = driver.play("key-case", &other_case, &games[..1]);
    if !gets_past_first_question(&played, 0) {
        let expected = "The right letter at the end of a row may be in upper or lower case. The \
            program should accept the row, and the right answer, in both cases.";
        let (works, fails) =
            if driver.needs_upper_keys { ("upper", "lower") } else { ("lower", "upper") };
        let problem = format!(
            "With the letters in {fails} case, the game does not get to question 2. With {works} \
            case it does."
        );
        let loss = played.loss(0, expected, problem).with_file(Excerpt::all());
        return Err(loss.likely(Some("the right letter is known in one case only")));
    }

    let mut rows = String::new();
    let faulty = FAULTS.map(|(fault, index, text)| {
        let question = driver.generator.question(2, good.keys[0]);
        let mut cells = question.cells(driver.needs_upper_keys);
        match text {
            Some(text) => cells[index] = text.into(),
            None => cells.truncate(index),
        }
        rows += &(cells.join(";") + "\n");
        (question, fault)
    });
    let bank = Bank { text: format!("{rows}\n{}", good.text), ..good };
    // A row with a bad level is asked only when the good rows have run out. Such long games are
    // played only with a program that can cope with running out.
    if driver.exam.passed(FALLBACK) && driver.exam.passed(ONE_QUESTION) {
        games.extend(vec![driver.game_to(LEVELS - 1, &[], &bank); 5]);
    }
    let played = driver.play("faulty-rows", &bank, &games);
    let expected = "Some rows of the file were faulty. The program should skip those rows and any \
        blank line, and play with the good rows.";
    let remark = |rows: Excerpt, row: usize| rows.and_remark(row, faulty[row].1);
    played.games().try_for_each(|game| {
        // A program may quote the faulty rows in warnings. Those come before the first good
        // question, which is where the output of a game starts.
        let output = played.output(game);
        let is_faulty = |word: &Word| faulty.iter().position(|(question, _)| question.has(word));
        let asked = output.words.iter().find_map(|word| Some((word.line, is_faulty(word)?)));
        let loss = match asked.filter(|_| !output.questions.is_empty()) {
            Some((line, row)) => {
                let problem =
                    format!("The program asked a question from a row that has {}.", faulty[row].1);
                let lines = Excerpt::of(played.start_of_question(line)..line + 5)
                    .and_remark(line, "from the faulty row");
                let loss = played.run.loss(expected, problem).with_output(lines);
                loss.with_file(remark(Excerpt::default(), row))
            }
            None if !gets_past_first_question(&played, game)
                || played.announced_prize(game).is_none() =>
            {
                let end = played.end_line(game);
                let problem = match played.announced_prize(game) {
                    Some(_) => "With this file, the game ends before a second good question.",
                    None => "With this file, the program does not play a whole game.",
                };
                let loss = played.run.loss(expected, problem);
                let rows = (0..faulty.len()).fold(Excerpt::default(), remark);
                let loss =
                    loss.with_file(rows).with_output(Excerpt::of(end.saturating_sub(12)..end));
                loss.output_missing(true)
            }
            None => return Ok(()),
        };
        Err(loss.with_input(Excerpt::of(played.input_lines(game))))
    })
}
