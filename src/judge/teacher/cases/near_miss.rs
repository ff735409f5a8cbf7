//! How near a failed run comes to being right.

use crate::judge::compare::{Comparison, Mode};
use crate::judge::grade::{Failure, Method};
use crate::judge::suite::Part;

#[derive(Default)]
pub struct NearMiss {
    /// Whether the run has all the expected answers in their order, whatever else it prints and
    /// however it ends. It is `None` if the case expects no answer, or if the method is final.
    pub holds_the_answers: Option<bool>,
    /// The strictest way to compare that would have passed the run.
    pub passes_by: Option<Mode>,
}

impl NearMiss {
    pub fn of(failure: &Failure, method: &Method) -> Self {
        let Failure { expected: Some(expected), got, outcome, has_chance_status, .. } = failure
        else {
            return Self::default();
        };
        let Method::Compare(comparison, _) = method else { return Self::default() };
        let parts = expected.results();
        let texts = |part: &Part| (expected.text(part).unwrap_or_default(), got.text(part));

        let has_right_status = outcome.ending.shell_status() == Some(expected.status);
        let would_pass = |&mode: &Mode| {
            let looser = Comparison { mode, ..comparison.clone() };
            (has_right_status || *has_chance_status && mode.reads_tokens())
                && parts.iter().map(texts).all(|(expected, got)| {
                    got.is_some_and(|got| looser.difference(b"", expected, got).is_none())
                })
        };
        let modes = [Mode::Lines, Mode::Words, Mode::Numbers].into_iter();
        let passes_by = modes.filter(|&mode| mode > comparison.mode).find(would_pass);

        let held = parts.iter().map(texts).filter_map(|(expected, got)| {
            comparison.holds_the_answers(expected, got.unwrap_or_default())
        });
        let holds_the_answers = held.reduce(|one, other| one && other);
        Self {
            holds_the_answers: holds_the_answers.filter(|_| comparison.mode != Mode::Exact),
            passes_by,
        }
    }
}

/// Whether a program that passes no case may still be right, and differ only in its wording. If so,
/// this gives the advice for the teacher.
pub fn reason_to_look(misses: &[&NearMiss]) -> Option<String> {
    let held = misses.iter().filter_map(|miss| miss.holds_the_answers);
    held.reduce(|one, other| one && other).filter(|&are_all_held| are_all_held)?;
    let modes: Option<Vec<Mode>> = misses.iter().map(|miss| miss.passes_by).collect();
    let advice = match modes.and_then(|modes| modes.into_iter().max()) {
        Some(mode) => format!("--compare {mode} would mark it"),
        None => "no --compare would pass them all".into(),
    };
    Some(format!("it passes no case, but each output has the expected answers, and {advice}"))
}
