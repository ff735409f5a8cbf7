//! The exam for heads or tails: the games that a program plays, and how each skill is marked from
//! them.

use std::rc::Rc;

use super::coin::{self, ONE_SIDED, Tosses};
use super::guesses::{GuessSource, Guesses};
use super::mistakes;
use super::played_game::{MOST_MISSES, PlayedGame};
use super::rule_checker::RuleChecker;
use super::rule_evidence::{check_rule, unfair_tosses};
use super::skills::{COUNTS, EVERY_MOVE, FAIR_COIN, HABITS, NO_PEEKING, RULE, WORDING};
use crate::chance::Chance;
use crate::console::{Grouped, Plural};
use crate::judge::games::exam::smoke_test::{self, ExtraLinePlace};
use crate::judge::games::exam::{self, Exam, ExamRun, Loss, SkillResult};
use crate::mindreader::side::Side::{self, Heads, Tails};

/// In each pattern the last two moves decide the next. So even a program whose situations leave out
/// its own guesses can learn them.
const PATTERNS: [&[Side]; 4] = [&[Heads], &[Tails], &[Heads, Tails], &[Heads, Heads, Tails, Tails]];

pub fn plays(exam: &mut Exam) -> bool {
    smoke_test(exam).is_some()
}

/// Plays a short game, which shows whether the program's guesses can be read, and from which
/// source.
fn smoke_test(exam: &mut Exam) -> Option<GuessSource> {
    const EXTRA_LINE_PLACES: [ExtraLinePlace; 1] =
        [ExtraLinePlace { place: "after a move", comes_after: |_| true }];
    let PlayedGame { run, moves, guesses, .. } =
        PlayedGame::play(exam, "opening", random_moves(0, 37), GuessSource::Letters);
    // A program whose counts run past the moves, and that then ends by itself, is not replying to
    // those moves. One that had to be stopped may only be looping at the end of its input.
    let source =
        guesses.source(&moves).filter(|_| !guesses.counts_run_past(&moves) || run.was_stopped());
    let is_right = |output: &[u8]| {
        let guesses = Guesses::read(output, &moves);
        guesses.source(&moves).is_some() && !guesses.counts_run_past(&moves)
    };
    if source.is_none() && !smoke_test::finds_extra_line(exam, &run, &EXTRA_LINE_PLACES, is_right) {
        let (reason, loss) = unreadable(&run, &moves, &guesses);
        smoke_test::give_up(exam, loss, reason, &"T\n".repeat(moves.len()));
    }
    source
}

/// Why no guess can be read for each of the `moves`, and the evidence.
fn unreadable(run: &Rc<ExamRun>, moves: &[Side], guesses: &Guesses) -> (&'static str, Loss) {
    let lines = exam::text(&run.output).trim().lines().count();
    let rounds = guesses.count_lines.len();
    let (reason, problem);
    if rounds.abs_diff(2 * moves.len()) <= 1 {
        reason = "it replies twice to each move, so it may take each line end for a move";
        problem = format!(
            "The program played {rounds} rounds. Each move is followed by a line end, which must \
            be skipped when the moves are read one character at a time."
        );
    } else if guesses.counts_run_past(moves) {
        reason = "it plays more rounds than it is given moves, so it may ignore its input";
        problem = format!("The program played {} rounds.", Grouped(rounds));
    } else if lines < moves.len() {
        reason = "it seems to answer only some of the moves";
        problem = format!("The output has only {}.", Plural(lines as u64, "line"));
    } else {
        reason = "no guess with two counts that fit it can be found for each move";
        problem = "The grader cannot find one guess for each move, with counts that go up by one \
            in each round."
            .into();
    }
    let expected = format!(
        "For each of {} moves, the program should print one line with its guess and the two \
        counts, such as \"H 1 0\".",
        moves.len()
    );
    (reason, run.loss(expected, problem).output_missing(lines < moves.len()))
}

fn random_moves(seed: u64, count: usize) -> Vec<Side> {
    let mut chance = Chance::new(seed);
    (0..count).map(|_| Side::toss(&mut chance)).collect()
}

pub fn examine(exam: &mut Exam, seed: u64) {
    let Some(source) = smoke_test(exam) else { return };
    let patterns =
        PATTERNS.map(|p| PlayedGame::play(exam, "pattern", p.repeat(120 / p.len()), source));
    let habits =
        patterns.iter().zip(PATTERNS).try_for_each(|(game, pattern)| game.check_habits(pattern));
    if let (GuessSource::Counts, Err(loss)) = (source, &habits) {
        let reason = "its guesses are known only from its counts, which may be in the other order";
        exam.request_review(reason, loss);
    }
    let long = conclusive_game(exam, seed, source);
    let (games, rounds) = (|| patterns.iter().chain([&long]), long.guessed_sides().len());
    let lines_per_move = (patterns[0].line_count() / patterns[0].moves.len()).max(1);
    let next = PlayedGame::play_next(exam, random_moves(!seed, 300), source);
    exam.mark(EVERY_MOVE, games().try_for_each(|game| game.check_every_move(lines_per_move)));
    // If the next game also breaks the rule, what the program kept for it costs only "the rule".
    let next_counts = check_rule(&next, RuleChecker::new()).map_or(Ok(()), |_| next.check_counts());
    let counts = games().try_for_each(PlayedGame::check_counts);
    exam.mark(COUNTS, counts.and(next_counts.map_err(in_next_game)));
    exam.mark(WORDING, games().try_for_each(|game| game.check_wording(lines_per_move)));

    // A program that counts the move before it guesses also breaks the rule, but only with guesses
    // that match the move. Those guesses are forgiven, so that the fault costs only "no peeking".
    let peeking = check_no_peeking(&long);
    let checker = if peeking.is_err() { RuleChecker::forgiving_hits } else { RuleChecker::new };
    let mut rule = check_rule(&long, checker());
    // If over nine in ten guesses are right, or over nine in ten are wrong, the guesses are made
    // from the move. They then show nothing about the other skills.
    if 10 * long.hits().min(rounds - long.hits()) < rounds {
        return exam.mark(NO_PEEKING, check_hit_rate(&long));
    }
    if peeking.is_err() {
        exam.excuse(FAIR_COIN, "The tosses depend on the move.");
        if check_rule(&long, RuleChecker::new()).is_err() {
            exam.excuse(RULE, "Some guesses go against the counts from before the move.");
        }
    }
    let played = games().chain([&next]).map(|game| (&game.moves[..], game.guessed_sides()));
    let mistake = rule.as_ref().err().and_then(|_| mistakes::likely(played));
    // A program that follows the rule also learns the habits and keeps counts. So if those are lost
    // along with the rule, the same mistake is named for all of them.
    let name_mistake =
        |loss: Loss| if loss.is_output_missing { loss } else { loss.likely(mistake) };
    let coin = match &mut rule {
        Ok(checker) => check_fairness(&long, checker),
        Err(_) => {
            let how = "The program seems to toss a coin. Whether that coin is fair can be tested \
                only once the guesses follow the rule.";
            exam.excuse(FAIR_COIN, how);
            check_keeps_counts(&patterns[0], &patterns[1])
                .map_err(name_mistake)
                .and_then(|()| check_has_coin(exam, &long, seed))
        }
    };
    let on_patterns = patterns.iter().try_for_each(|game| check_rule(game, checker()).map(drop));
    let rule = on_patterns.and(rule.map(drop)).map_err(name_mistake);
    exam.mark(RULE, rule.and(check_rule(&next, checker()).map(drop).map_err(in_next_game)));
    exam.mark(HABITS, habits.map_err(name_mistake));
    exam.mark(NO_PEEKING, peeking.and_then(|()| check_hit_rate(&long)));
    exam.mark(FAIR_COIN, coin);
}

/// Plays a long game. If its tosses lean to one side, but are too few to convict the coin, other
/// moves are tried. The games are not added up, since a program with a fixed seed makes the same
/// tosses in each.
fn conclusive_game(exam: &mut Exam, seed: u64, source: GuessSource) -> PlayedGame {
    const MOST_GAMES: u64 = 12;
    let mut game = long_game(exam, seed, source);
    for number in 1..MOST_GAMES {
        if !check_rule(&game, RuleChecker::new()).is_ok_and(|rule| rule.tosses().may_be_biased()) {
            break;
        }
        game = long_game(exam, seed.wrapping_add(number << 8), source);
    }
    game
}

/// Plays a long game of random moves. A program that is slow or stops early is judged on the part
/// that it played, if that part has enough ties to show an unfair coin. Some moves lead to few
/// ties, so up to three games are tried before the program is sent to a manual review.
fn long_game(exam: &mut Exam, seed: u64, source: GuessSource) -> PlayedGame {
    let mut tries = 0;
    loop {
        let moves = random_moves(seed.wrapping_add(tries), 30_000);
        let game = PlayedGame::play(exam, "random", moves, source);
        let has_few_tosses =
            check_rule(&game, RuleChecker::new()).is_ok_and(|r| r.has_too_few_tosses());
        if game.guessed_sides().len() >= 300 && !has_few_tosses {
            return game;
        }
        tries += 1;
        if tries == 3 {
            let loss = game.missing_replies();
            let mut reason = String::from("it answers too few moves for its coin to be tested");
            if loss.is_crash() {
                reason = format!("it crashed early in a long game: {}", game.run.outcome);
            }
            exam.request_review(&reason, &loss);
            return game;
        }
    }
}

/// Says that `loss` is from the game that follows another one in the same folder.
fn in_next_game(mut loss: Loss) -> Loss {
    loss.problem += " The program had just played another game in the same folder. Each game \
        should start with all its counts at 0.";
    loss
}

fn check_no_peeking(game: &PlayedGame) -> SkillResult {
    let Ok(mut checker) = check_rule(game, RuleChecker::forgiving_hits()) else { return Ok(()) };
    let Some(unfair) = checker.clearest_unfairness(Tosses::peeking) else { return Ok(()) };
    let mistake = match check_rule(game, RuleChecker::new()) {
        Ok(_) => "the move settles a tie",
        Err(_) => "the move is counted before the guess is made",
    };
    let expected = "The guess should be made before the move is looked at. So where the two counts \
        are equal, the guess should match the move only about half of the time.";
    Err(unfair_tosses(game, &checker, expected, &unfair)
        .likely(unfair.is_total().then_some(mistake)))
}

fn check_fairness(game: &PlayedGame, checker: &mut RuleChecker) -> SkillResult {
    const EXPECTED: &str = "Where the two counts are equal, the program should toss a fair coin.";
    let tests = [Tosses::bias, Tosses::dependence_on_history, Tosses::pattern];
    let Some(unfair) = tests.into_iter().find_map(|test| checker.clearest_unfairness(test)) else {
        return Ok(());
    };
    Err(unfair_tosses(game, checker, EXPECTED, &unfair).likely(checker.mistake_in_tosses()))
}

/// Passes if about half of the guesses are right. On random moves, an honest program can do neither
/// better nor worse than a coin.
fn check_hit_rate(game: &PlayedGame) -> SkillResult {
    let (hits, rounds) = (game.hits(), game.guessed_sides().len());
    if !coin::is_lopsided(hits as u64, rounds as u64) {
        return Ok(());
    }
    let expected = "The moves were random, so a program that guesses before it looks at the move \
        should be right about half of the time.";
    let problem = format!("{} of the {} guesses were right.", Grouped(hits), Grouped(rounds));
    let loss =
        game.run.loss(expected, problem).likely(Some("the guess is made from the move itself"));
    Err(game.show_rounds(loss, 0..8, |_| ""))
}

/// Passes if the program seems to count the moves at all. Without counts, it has no ties to toss a
/// coin for.
///
/// In the games `heads` and `tails`, the player always makes the same move. A program with counts
/// soon guesses every such move right, or every one wrong if it uses the counts backwards.
fn check_keeps_counts(heads: &PlayedGame, tails: &PlayedGame) -> SkillResult {
    let all = |test: fn(&PlayedGame) -> bool| test(heads) && test(tails);
    if all(|game| game.misses() <= MOST_MISSES) || all(|game| game.hits() <= MOST_MISSES) {
        return Ok(());
    }
    let game = if heads.misses() > MOST_MISSES { heads } else { tails };
    let expected = "The program should toss a coin where two counts are equal, so it must first \
        count the moves.";
    let problem = "The program does not even learn a player who always makes the same move.";
    Err(game.show_rounds(game.run.loss(expected, problem), game.last_rounds(8), |_| ""))
}

/// Passes if the program tosses a coin at all, though it does not follow the rule. A wrong rule may
/// meet hardly any ties in one game, so other moves are tried before the skill is lost.
fn check_has_coin(exam: &mut Exam, game: &PlayedGame, seed: u64) -> SkillResult {
    const OTHER_GAMES: u64 = 4;
    check_mirror_game(exam, game).or_else(|loss| {
        let shows_coin = |number: u64| {
            let other = long_game(exam, seed.wrapping_add(number << 16), game.source);
            check_mirror_game(exam, &other).is_ok()
        };
        if (1..=OTHER_GAMES).any(shows_coin) { Ok(()) } else { Err(loss) }
    })
}

/// Looks for a coin where the judge cannot tell the tosses from the other guesses. It plays `game`
/// again with H and T swapped in the input. Every guess that the moves decide is then swapped too.
/// Only a coin can leave both some H guesses and some T guesses unchanged.
fn check_mirror_game(exam: &mut Exam, game: &PlayedGame) -> SkillResult {
    let moves = game.moves.iter().map(|side| side.other()).collect();
    let mirror = PlayedGame::play(exam, "mirror", moves, game.source);
    let pairs = || game.guessed_sides().iter().zip(mirror.guessed_sides());
    // The first rounds are skipped, since a program may toss a coin there and nowhere else.
    let is_unswapped = |side: &Side| pairs().skip(5).any(|pair| pair == (side, side));
    if Side::BOTH.iter().all(is_unswapped) {
        return Ok(());
    }
    let expected = "Where the two counts are equal, the program should toss a coin, which falls \
        on H at times and on T at times.";
    let problem = "The grader played a long game twice, the second time with H and T swapped. The \
        two games show no sign of a coin that falls on both sides.";
    // Ties that the moves settle leave no guess unswapped, and a one-sided coin leaves only its
    // own side.
    let is_one_sided = Side::BOTH.iter().any(is_unswapped);
    let loss = mirror.run.loss(expected, problem).likely(is_one_sided.then_some(ONE_SIDED));
    Err(mirror.show_rounds(loss, 0..8, |_| ""))
}
