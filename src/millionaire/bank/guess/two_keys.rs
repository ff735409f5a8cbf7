//! Tables in which several columns could each be the key, such as "Your answer" and "Correct
//! answer" in a pupil's marked quiz.
//!
//! If the columns name the same option in every row, either will do. Otherwise only the header can
//! tell which one is right, however many rows they agree in.

use std::collections::BTreeSet;

use super::candidate::{Candidate, layouts_to_offer};
use super::key::MOST_MARKS;
use super::offer;
use super::sample::Sample;
use crate::millionaire::bank::read::{Frame, Heading, Layout, excerpt, header, locate};
use crate::millionaire::sheet::{Refusal, Row};

/// Removes the candidates whose key column the header rules out. `origin` is the column of the
/// sheet that the table starts in.
pub fn settle(
    sample: &Sample,
    origin: usize,
    candidates: &mut Vec<Candidate>,
) -> Result<(), Refusal> {
    let keys: Vec<&Candidate> = possible_keys(candidates);
    if keys.len() < 2 {
        return Ok(());
    }
    let clearest = keys.iter().find(|one| {
        let others = keys.iter().filter(|other| other.key != one.key);
        others.map(|other| other.key_header()).all(|other| is_clearer_name(one.key_header(), other))
    });
    match (first_difference(sample, origin, &keys), clearest) {
        (None, _) => Ok(()),
        (Some(_), Some(clearest)) => {
            let others = keys.iter().filter(|other| other.key != clearest.key);
            let ruled_out: Vec<Option<usize>> = others.map(|other| other.key.column()).collect();
            candidates.retain(|one| !ruled_out.contains(&one.key.column()));
            Ok(())
        }
        (Some((row, pair)), None) => {
            let columns = match pair.map(Candidate::key_header) {
                ["", _] | [_, ""] => "two columns".into(),
                [one, other] => format!("the columns {} and {}", excerpt(one), excerpt(other)),
            };
            let layouts: Vec<Layout> = layouts_to_offer(&pair, candidates);
            let flags: String = offer::describe(&[sample.table], &layouts).unwrap_or_default();
            Err(format!("{columns} give different right answers, first in row {row}; give {flags}"))
        }
    }
}

/// The best candidate, and one for each further column that could be the key to its options.
fn possible_keys<'c, 'a>(candidates: &'c [Candidate<'a>]) -> Vec<&'c Candidate<'a>> {
    let mut keys: Vec<&Candidate> = Vec::new();
    let Some(best) = candidates.first().filter(|best| best.options.len() > 3 && best.is_trusted())
    else {
        return keys;
    };
    for one in candidates.iter().filter(|one| one.options == best.options && one.is_trusted()) {
        let are_both_named =
            best.has_named_key() && one.has_named_key() && one.spread() > MOST_MARKS;
        let is_new = keys.iter().all(|other| other.key.column() != one.key.column());
        if is_new && (are_both_named || best.agrees_with(one)) {
            keys.push(one);
        }
    }
    keys
}

/// Whether `name` says more clearly than `other` that its column is the key. It does if it has all
/// the other's words for a key, and more. "Correct answer" has two, and "Your answer" only one.
pub fn is_clearer_name(name: &str, other: &str) -> bool {
    let [words, other_words]: [BTreeSet<String>; 2] = [name, other].map(|name| {
        let words = header::words(name).into_iter();
        words.filter(|word| Heading::of(word) == Some(Heading::Key)).collect()
    });
    words.len() > other_words.len() && words.is_superset(&other_words)
}

/// The number of the first row in which two of `keys` name different options, and those two. The
/// whole table is searched, since the sample may have missed that row.
fn first_difference<'c, 'a>(
    sample: &Sample,
    origin: usize,
    keys: &[&'c Candidate<'a>],
) -> Option<(u32, [&'c Candidate<'a>; 2])> {
    let layouts: Vec<(&Candidate, Layout)> =
        keys.iter().filter_map(|&key| Some((key, key.layout()?))).collect();
    let frames: Vec<(&Candidate, Frame)> = layouts
        .iter()
        .filter_map(|(key, layout)| Some((*key, locate(&[sample.table], Some(origin), layout)?)))
        .collect();
    let (mut table, mut row, may_join) =
        (sample.table, Row::default(), frames.first()?.1.may_join());
    while table.read(&mut row, &may_join) {
        let mut answers = frames.iter().filter_map(|(key, frame)| {
            frame.question(&row).ok().map(|question| (*key, question.option(question.key)))
        });
        if let Some((one, answer)) = answers.next()
            && let Some((other, _)) = answers.find(|&(_, other_answer)| other_answer != answer)
        {
            return Some((row.number, [one, other]));
        }
    }
    None
}
