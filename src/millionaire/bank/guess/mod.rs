//! Guessing a sheet's layout from a sample of its rows, or saying why it cannot be guessed.
//!
//! The steps, for each separator that the sheet may have:
//!
//! 1. `sample` takes up to 400 rows, and finds the header.
//! 2. If most of those rows are good in the default layout, that layout is taken (`default`).
//! 3. Otherwise `options` lists the sets of three to five columns that could be the options, and
//!    `key` lists the columns that could say which option is right.
//! 4. Each set of options with each key is a `candidate`, and gets a score.
//! 5. The best candidate is taken, unless its key is not trusted, may count from 0 or from 1, or
//!    has a close rival that gives other right answers. Then the bank is refused, with an `offer`
//!    of the flags that are likely to read it.
//! 6. `scale` picks the column of levels or ranks from the columns that are left.

mod candidate;
mod column;
mod default;
mod key;
mod offer;
mod options;
pub mod other_tables;
mod outcome;
pub mod refusal;
mod sample;
mod scale;
mod two_keys;

use std::cmp::Reverse;

use candidate::Candidate;
use column::Column;
use outcome::FoundLayout;
pub use outcome::Guess;
use sample::Sample;

use super::read::{Frame, Heading, Key, KeyForm, Layout, excerpt};
use crate::console::Quoted;
use crate::millionaire::sheet::Sheet;

/// Guesses with each separator that the sheet may have, and gives the best guess. The default
/// layout is preferred to any other.
pub fn layout(sheet: &Sheet) -> Guess<'_> {
    let mut guesses: Vec<Guess> = Vec::new();
    for sample in Sample::all(sheet) {
        let columns: Vec<Column> = sample.columns();
        let default_rows: usize = default::good_rows(&sample, &columns);
        if 2 * default_rows > sample.rows.len() {
            return Guess::Default;
        }
        let candidates: Vec<Candidate> = Candidate::all(&columns);
        let beats_default = |best: &Candidate| {
            // A key that repeats an option's text, such as "A", can also be read as a letter. So
            // such a key needs only twice as many rows as the default layout, and others need more.
            let lead = usize::from(!matches!(best.key, Key::Column(_, KeyForm::Text)));
            best.options.len() > 3 && best.is_trusted() && best.rows() >= 2 * default_rows + lead
        };
        if default_rows > 0 && !candidates.first().is_some_and(beats_default) {
            return Guess::Default;
        }
        let guess: Guess = choose(&sample, &columns, candidates).unwrap_or(Guess::Nothing);
        guesses.push(guess_without_longer_rows(&sample, &guess).unwrap_or(guess));
    }
    guesses.into_iter().min_by_key(|guess| Reverse(guess.weight())).unwrap_or(Guess::Nothing)
}

/// A better guess than `first`, if a few longer rows have spoilt that one. In a small bank, one
/// question with six options is enough to hide the key column, or to pass for a table of its own.
fn guess_without_longer_rows<'a>(sample: &Sample<'a>, first: &Guess) -> Option<Guess<'a>> {
    let (usual, longer) = sample.split_off_longer_rows();
    let rows_explained = if let Guess::Found(found) = first { found.rows } else { 0 };
    if longer.is_empty() || rows_explained >= usual.rows.len() {
        return None;
    }
    let columns: Vec<Column> = usual.columns();
    let second: Guess = choose(&usual, &columns, Candidate::all(&columns))?;
    let is_better = match &second {
        // If the longer rows are good in this layout, they only have a remark at the end. Then they
        // were not the trouble, and the first guess stands.
        Guess::Found(found) => {
            let frame = Frame::at(found.table, found.origin, &found.layout);
            found.rows > rows_explained && longer.iter().any(|row| frame.question(row).is_err())
        }
        _ => rows_explained == 0,
    };
    is_better.then_some(second)
}

/// Takes the best of the candidates, or refuses if it is in doubt. Gives `None` if there is nothing
/// to suggest.
fn choose<'a>(
    sample: &Sample<'a>,
    columns: &[Column],
    mut all: Vec<Candidate>,
) -> Option<Guess<'a>> {
    let origin: usize = columns.first()?.place;
    if let Err(refusal) = two_keys::settle(sample, origin, &mut all) {
        return Some(Guess::Refused(refusal));
    }
    let best: &Candidate = all.first()?;
    let with_its_options = all.iter().filter(|one| one.options == best.options);
    if best.options.len() == 3 {
        let cause = "the questions seem to have three options each, but the game needs four; \
            if they have four, name the columns with --columns";
        return Some(Guess::Refused(cause.into()));
    }
    let is_key =
        |at: &usize| columns[*at].heading == Some(Heading::Key) && !best.options.contains(at);
    if let Some(key) = (0..columns.len()).find(is_key).filter(|_| !best.is_trusted()) {
        return Some(Guess::NoKey(format!(
            "the column {} does not say which option is right; it must have a letter in each row, \
            or a number in each, or the option's exact text",
            Quoted(columns[key].name)
        )));
    }
    let offer = |offered: &[&Candidate]| {
        offer::describe(&[sample.table], &candidate::layouts_to_offer(offered, &all))
    };
    if !best.is_trusted() {
        let untrusted = with_its_options.filter(|one| !one.key_is_level());
        return Some(Guess::NoKey(explain_missing_key(untrusted.collect(), offer)));
    }
    if let Some(rival) = all.iter().find(|other| best.is_rivalled_by(other)) {
        let (doubt, flags) = ("the content leaves doubt", offer(&[best, rival])?);
        return Some(Guess::Refused(match rival.options.len() {
            3 => format!("{doubt} whether the questions have four options; give {flags}"),
            _ => format!("{doubt} about which option is right; give {flags}"),
        }));
    }
    let keys = with_its_options.filter(|one| one.is_trusted() && best.agrees_with(one));
    if keys.clone().all(Candidate::may_count_from_0) {
        let flags: String = offer(&[best])?;
        return Some(Guess::Refused(format!("the keys may count from 0 or from 1; give {flags}")));
    }
    // Of two keys that agree, such as a letter and a text, take the one that works in more rows.
    let best: &Candidate = keys.min_by_key(|one| Reverse(one.rows()))?;
    let layout: Layout = best.layout()?;
    let mut notes: Vec<String> = vec![format!("--columns {layout} is assumed")];
    if !best.key_header().is_empty() {
        notes[0] += &format!(", with the right answers from {}", excerpt(best.key_header()));
    }
    if best.options.len() > 4 {
        notes.push("the questions have a fifth option, so option E is left out".into());
    }
    notes.extend(scale::note_on_unused_ranks(columns, &layout));
    let found = FoundLayout { table: sample.table, origin, layout, rows: best.rows(), notes };
    Some(Guess::Found(Box::new(found)))
}

/// The refusal of a bank whose keys are all `untrusted`. `offer` puts some of them into words.
fn explain_missing_key(
    untrusted: Vec<&Candidate>,
    offer: impl Fn(&[&Candidate]) -> Option<String>,
) -> String {
    let (misnamed, mut others): (Vec<&Candidate>, Vec<&Candidate>) =
        untrusted.into_iter().partition(|one| one.has_digits_under_another_name());
    others.truncate(2);
    let mut cause: String =
        "no column clearly says which option is right; add one with its letter".into();
    if let Some(flags) = offer(&others) {
        cause += &format!(", or give {flags}");
    }
    // The header may call the key by a word that we do not know.
    if let Some(&one) = misnamed.first()
        && let Some(flags) = offer(&[one])
    {
        cause += &format!("; only if {} is the key, give {flags}", excerpt(one.key_header()));
    }
    cause
}
