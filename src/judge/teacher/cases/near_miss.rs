//! How near a failed run comes to being right.

use crate::console::Plural;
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
    /// Whether the expected numbers are all in the input too, as in "7 is odd".
    only_repeats_numbers: bool,
}

impl NearMiss {
    pub fn of(failure: &Failure, method: &Method) -> Self {
        let Failure { input, expected: Some(expected), got, outcome, has_chance_status, .. } =
            failure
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

        // If the case expects files, those have the answers, and the output only says so.
        let answers =
            parts.iter().filter(|&part| expected.files.is_empty() || *part != Part::Output);
        let held = answers.map(texts).filter_map(|(expected, got)| {
            comparison.holds_the_answers(expected, got.unwrap_or_default())
        });
        let is_held = held.reduce(|one, other| one && other);
        Self {
            holds_the_answers: is_held.filter(|_| comparison.mode != Mode::Exact),
            passes_by,
            only_repeats_numbers: comparison.holds_the_answers(&expected.output, input)
                == Some(true),
        }
    }
}

/// Says why a program needs a look, if its wording may have cost it half of its `cases` or more.
/// `misses` are from those that it has failed.
///
/// Under `words` and `numbers` the teacher has said which wording counts, so there a program that
/// passes any case keeps its mark.
pub fn reason_to_look(misses: &[&NearMiss], cases: usize, method: &Method) -> Option<String> {
    let is_by_lines = matches!(method, Method::Compare(how, _) if how.mode == Mode::Lines);
    let near: Vec<&NearMiss> =
        misses.iter().copied().filter(|miss| miss.holds_the_answers == Some(true)).collect();
    let with_answers =
        cases - misses.iter().filter(|miss| miss.holds_the_answers.is_none()).count();
    // One case may have the answers by luck, unless it is the only one.
    let enough = with_answers.div_ceil(2).max(2).min(with_answers).max(1);
    if near.len() < enough || misses.len() < cases && !is_by_lines {
        return None;
    }
    let modes: Option<Vec<Mode>> = near.iter().map(|miss| miss.passes_by).collect();
    let is_blind =
        |&mode: &Mode| mode == Mode::Numbers && near.iter().all(|miss| miss.only_repeats_numbers);
    let advice =
        match modes.and_then(|modes| modes.into_iter().max()).filter(|mode| !is_blind(mode)) {
            Some(mode) => format!("--compare {mode} would mark it"),
            None => "no --compare can mark it".into(),
        };
    let count = Plural(near.len() as u64, "case");
    Some(format!("it fails {count} although the expected answers are in its output, and {advice}"))
}
