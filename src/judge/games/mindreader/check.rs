//! Pairing each move with its reply, and checking the reply against the rules.

use std::io::Read;

use super::coin::{self, Tosses};
use super::reply::{Replies, Reply};
use super::rule_checker::{RuleChecker, Violation};
use crate::judge::games::check::error::{CheckResult, Failure, Mismatch};
use crate::judge::games::check::input::GameInput;
use crate::mindreader::side::Command;

pub fn check(input: &mut GameInput, output: Box<dyn Read>) -> CheckResult {
    let mut replies = Replies::new(output);
    let mut checker = RuleChecker::new();
    let mut counts = [0, 0];
    while let Some(item) = input.next_item()? {
        let played = match Command::parse(item) {
            Some(Command::Move(side)) => side,
            Some(Command::Quit) => break,
            None => {
                input.mark_beyond_handout();
                continue;
            }
        };
        let reply = replies.next()?;
        let before = counts;
        counts[usize::from(reply.guess != played)] += 1;
        if reply.counts != counts || reply.is_signed {
            let expected = format!("the counts {} {}", counts[0], counts[1]);
            return Err(replies.mismatch(
                reply,
                expected,
                explain_wrong_counts(reply, before, counts),
            ));
        }
        if let Err(Violation { expected, why }) = checker.check_round(reply.guess, played) {
            return Err(replies.mismatch(reply, expected, why));
        }
    }
    if counts == [0, 0] && input.is_beyond_handout() {
        // With no moves, any output at all would be accepted.
        return Err(Failure::BadInput("no moves; is it a case of another game?".into()).into());
    }
    let Some(unfair) = checker.unfairness(Tosses::unfairness) else {
        return Ok(());
    };
    let (line, expected) = (replies.line(), coin::FAIR.into());
    Err(Mismatch {
        line,
        expected,
        actual: unfair.finding(),
        why: unfair.advice.into(),
        is_missing: false,
    }
    .into())
}

/// Says what is wrong with the counts of `reply`, which should have gone from `before` to `after`.
pub fn explain_wrong_counts(reply: Reply, before: [u64; 2], after: [u64; 2]) -> String {
    let outcome = if after[0] > before[0] { "right" } else { "wrong" };
    let advice = match reply.counts {
        _ if reply.is_signed => "a count has no minus sign",
        counts if counts == before => "the counts must include this round",
        [first, second] if [second, first] == after => {
            "the counts are swapped: correct comes first"
        }
        _ => "the counts are of correct and then incorrect guesses so far",
    };
    format!("the guess {} was {outcome}, and {advice}", reply.guess)
}
