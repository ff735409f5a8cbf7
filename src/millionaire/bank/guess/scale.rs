//! Which column says how hard a question is, and whether as a level or as a rank.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::column::{Column, is_nearly_all};
use crate::millionaire::bank::read::{Heading, Layout, Role, excerpt, header, number, rank};
use crate::millionaire::question::LEVELS;

/// What a header calls the numbers of the rows, if it has a word for them.
const NUMBERING: &str = "no nr nro num number numero número nummer n sn sno sr sl serial \
    index idx item sorszám ssz lp stt номер";

/// Picks the column of difficulty from the `spare` ones, and gives its index and its role. A column
/// is preferred if the header names it, then if its values vary, and then if it does not just count
/// the rows.
pub fn choose(columns: &[Column], spare: impl Iterator<Item = usize>) -> Option<(usize, Role)> {
    spare.filter_map(|at| Some((at, role(&columns[at])?))).min_by_key(|&(at, _)| {
        let column = &columns[at];
        Reverse((column.heading == Some(Heading::Level), column.varies(), !counts_rows(column)))
    })
}

fn role(column: &Column) -> Option<Role> {
    let is_named = column.heading == Some(Heading::Level);
    let levels: usize = column.count(|text| number::level(text).is_some());
    // `1.000` is level 1 in a column of `2.000` and `3.000`, but a prize in a column with `500`.
    if is_nearly_all(levels, column.cells.len())
        && (levels == column.cells.len() || !has_prizes(column))
    {
        // In any language, a column of levels has a name of one word. A longer name means something
        // else.
        let has_other_name = column.heading.is_some() || header::words(column.name).len() > 1;
        (is_named || !has_other_name && !is_id(column)).then_some(Role::Level)
    } else {
        let has_ranks = is_named || has_words(column) || has_prizes(column);
        (has_ranks && has_an_order(column)).then_some(Role::Rank)
    }
}

/// Whether the column's ranks can be sorted from easy to hard.
///
/// Unknown words are put last, in the order in which they first appear. If there are several, the
/// rows must be grouped by them. And none may be a word for easy or medium: either those are both
/// known and the rows start with a known word, or the unknown words come last in the rows too.
fn has_an_order(column: &Column) -> bool {
    let is_known =
        |text: &str| rank::amount(text, rank::THOUSAND).is_some() || rank::meaning(text).is_some();
    let mut runs: Vec<String> = column.texts().map(str::to_lowercase).collect();
    runs.dedup();
    let unknown: Vec<&String> = runs.iter().filter(|text| !is_known(text)).collect();
    let words: usize = BTreeSet::from_iter(&unknown).len();
    let has_meaning = |hardness| runs.iter().any(|text| rank::meaning(text) == Some(hardness));
    let may_come_last = has_meaning(-1) && has_meaning(0) && is_known(&runs[0])
        || runs.is_sorted_by_key(|text| !is_known(text));
    is_nearly_all(column.count(is_known), column.texts().count())
        || may_come_last && (words == 1 || words == unknown.len())
}

/// A note on a column of difficulty that gives `layout` no levels, because it has no order.
pub fn note_on_unused_ranks(columns: &[Column], layout: &Layout) -> Option<String> {
    let is_unused = |column: &&Column| {
        layout.level.or(layout.rank).is_none()
            && (column.heading == Some(Heading::Level) || has_words(column))
            && !has_an_order(column)
    };
    let column: &Column = columns.iter().find(is_unused)?;
    let name: &str = if column.name.is_empty() { column.texts().next()? } else { column.name };
    Some(format!(
        "the column with {} gives no levels, as the order of its words is not known; \
        sort the rows from easy to hard, or use numbers",
        excerpt(name)
    ))
}

/// Whether the first column of a bank that has good rows in the default layout is plainly not its
/// level. If `most_fit` that layout, a number past the last level is only a faulty row, unless the
/// header says otherwise.
pub fn is_no_level(first: &Column, others: &[Column], most_fit: bool) -> bool {
    let header_says_so = first.heading == Some(Heading::Other)
        || first.heading.is_none()
            && others.iter().any(|other| other.heading == Some(Heading::Level));
    // A name such as `#` has no words, and a table library leaves the name of its index empty.
    let is_named_as_numbering = || {
        let words: Vec<String> = header::words(first.name);
        let is_known = |word: &String| NUMBERING.split(' ').any(|known| known == word);
        let has_header = others.iter().any(|other| !other.name.is_empty());
        match first.heading {
            Some(heading) => heading == Heading::Question,
            None => has_header && (words.is_empty() || words.iter().any(is_known)),
        }
    };
    has_prizes(first)
        || header_says_so && counts_rows(first)
        || is_id(first) && (!most_fit || header_says_so || is_named_as_numbering())
}

/// Whether the column is 1, 2, 3 and so on. In a short bank, that may be its levels.
fn counts_rows(column: &Column) -> bool {
    let numbers = column.whole_numbers();
    numbers.len() > 1 && steps(&numbers) == numbers.len() - 1
}

/// Whether the column holds ids: its numbers go well past the highest level, or count the rows from
/// 0.
fn is_id(column: &Column) -> bool {
    let numbers = column.whole_numbers();
    let distinct = BTreeSet::from_iter(&numbers);
    let too_high = distinct.iter().filter(|number| ***number > LEVELS).count();
    let never_repeats = distinct.len() == numbers.len();
    // The count may start again for each topic.
    let mostly_counts = 4 * steps(&numbers) > 3 * numbers.len();
    too_high > LEVELS
        || too_high >= 3 && (never_repeats || mostly_counts)
        || too_high > 0 && never_repeats && numbers.len() > LEVELS
        || numbers.starts_with(&[0, 1, 2]) && counts_rows(column)
}

/// How many of the numbers are one more than the one before.
fn steps(numbers: &[usize]) -> usize {
    numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count()
}

fn has_words(column: &Column) -> bool {
    column.is_mostly(|text| rank::meaning(text).is_some())
}

/// Whether the column holds prizes, which are multiples of 50 and not all the same.
fn has_prizes(column: &Column) -> bool {
    let is_prize = |text: &str| {
        text.len() <= 20
            && rank::amount(text, rank::THOUSAND)
                .is_some_and(|amount| amount >= 50.0 && amount % 50.0 == 0.0)
    };
    column.varies() && column.is_mostly(is_prize)
}
