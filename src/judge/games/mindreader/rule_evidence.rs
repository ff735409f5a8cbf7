//! Explaining to a student which guess broke the rule, and which guesses should have been tosses.

use super::coin::Unfairness;
use super::played_game::PlayedGame;
use super::rule_checker::RuleChecker;
use crate::console::Grouped;
use crate::judge::games::exam::{Loss, SkillResult};
use crate::mindreader::game::{Round, Strategy};
use crate::mindreader::komal::{Counts, Komal, Situation, SituationCounts};
use crate::mindreader::side::Side;

/// A mistake in the rule itself shows long before this round. A later violation suggests that a
/// count has overflowed or been reset.
const LONG_GAME: usize = 1000;

/// Checks every guess of `game`. If no guess broke the rule, returns `checker` as it is after the
/// last round.
pub fn check_rule(game: &PlayedGame, mut checker: RuleChecker) -> SkillResult<RuleChecker> {
    let mut rounds = game.guessed_sides().iter().zip(&game.moves);
    match rounds.position(|(&guess, &played)| checker.check_round(guess, played).is_err()) {
        None => Ok(checker),
        Some(round) => Err(broken_rule(game, round, checker.forgives_hits)),
    }
}

/// The situation and its counts before each round of `game`, for a program that starts as `komal`.
fn situations(game: &PlayedGame, mut komal: Komal) -> impl Iterator<Item = SituationCounts> {
    game.guessed_sides().iter().zip(&game.moves).map(move |(&guess, &played)| {
        let evidence = komal.evidence();
        komal.learn(Round { evidence, guess, played });
        evidence
    })
}

/// The loss for a game in which no start fits the guesses up to the round `last`.
///
/// The student may count from any of the allowed starts. So the page shows a guess that is wrong
/// from all of them, if there is one, and explains it with the counts of the plain start.
fn broken_rule(game: &PlayedGame, last: usize, forgives_hits: bool) -> Loss {
    let is_wrong = |round: usize, counts| {
        let guess = game.guessed_sides()[round];
        Komal::favoured(counts) == Some(guess.other())
            && !(forgives_hits && guess == game.moves[round])
    };
    let mut starts: Vec<_> =
        RuleChecker::new().fitting_starts().map(|start| situations(game, start)).collect();
    let wrong_from_every_start = (0..game.guessed_sides().len()).find(|&round| {
        let now: Vec<SituationCounts> = starts.iter_mut().flat_map(Iterator::next).collect();
        now.into_iter().all(|counts| is_wrong(round, counts))
    });
    let plain: Vec<SituationCounts> = situations(game, Komal::default()).collect();
    let wrong_from_plain_start = || (0..last).find(|&round| is_wrong(round, plain[round]));
    let round = wrong_from_every_start.or_else(wrong_from_plain_start).unwrap_or(last);

    let (situation, counts) = plain[round].0.unwrap_or_default();
    let mut problem = explain(round, situation, counts, game.guessed_sides()[round]);
    if wrong_from_every_start.is_none() {
        problem +=
            " Counting from round 1, as the handout allows, does not fit all the guesses either.";
    }
    if last >= LONG_GAME {
        problem += &format!(
            " The first {} guesses fit the rule, so a count may overflow, or be reset.",
            Grouped(last)
        );
    }
    let expected = "In each round, the program should guess the side that the player has chosen \
        more often in the same situation: after the same two moves and the same two guesses.";
    let is_same = |other: usize| plain[other].0.is_some_and(|(other, _)| other == situation);
    // The page shows the wrong guess and the two latest earlier rounds in the same situation.
    // Before each of these, it shows the two rounds that made the situation.
    let latest = (0..=round).rev().filter(|&other| is_same(other)).take(3);
    let shown = latest.flat_map(|other| other - 2..=other);
    let remark = |other| match other {
        _ if other == round => ": this guess is against the rule",
        _ if is_same(other) => ": the same situation as at the wrong guess",
        _ => "",
    };
    game.show_rounds(game.run.loss(expected, problem), shown, remark)
}

fn explain(
    round: usize,
    situation: Situation,
    Counts([heads, tails]): Counts,
    guess: Side,
) -> String {
    let (moves, guesses) = situation.letters();
    format!(
        "Before round {}, the last two moves were {moves} and the guesses for them were {guesses}. \
        The counts for that situation were {heads} for H and {tails} for T. So the guess should \
        have been {}, but it was {guess}.",
        round + 1,
        guess.other()
    )
}

/// The loss for tosses that are `unfair`. It shows the first rounds in which the counts were equal.
pub fn unfair_tosses(
    game: &PlayedGame,
    checker: &RuleChecker,
    expected: &str,
    unfair: &Unfairness,
) -> Loss {
    let problem = format!(
        "In a game of random moves, {} of {} such guesses {}. With a fair coin it would be about \
        half of them. The first ties are shown above. If the program counts from round 1, as the \
        handout allows, a few of those rounds may not be ties for it.",
        Grouped(unfair.count),
        Grouped(unfair.total),
        unfair.what
    );
    let start = checker.fitting_starts().next().unwrap_or_default();
    // Rounds 1 and 2 are left out, since many programs toss in another way there.
    let rounds = situations(game, start).enumerate().skip(2);
    let ties = rounds.filter(|&(_, counts)| Komal::favoured(counts).is_none());
    let loss = game.run.loss(expected, problem);
    game.show_rounds(loss, ties.map(|(round, _)| round).take(8), |_| ": a tie")
}
