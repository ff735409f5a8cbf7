//! How well the default layout fits a sample.

use super::column::{Column, ENOUGH_ROWS};
use super::key::{self, Answers, MOST_MARKS};
use super::options::{self, MOST_ODDNESS};
use super::sample::Sample;
use super::scale;
use super::two_keys::is_clearer_name;
use crate::millionaire::bank::read::{Frame, Heading, Key, KeyForm, Layout, commonest};
use crate::millionaire::sheet::Row;

/// The columns of the options and of the key in the default layout.
const OPTIONS: [usize; 4] = [2, 3, 4, 5];
const KEY: usize = 6;

/// The count of rows that are good in the default layout. It is 0 if the columns clearly hold
/// something else, and only happen to pass.
pub fn good_rows(sample: &Sample, columns: &[Column]) -> usize {
    let layout = Layout::default();
    let is_good = |row: &&Row| Frame::at(sample.table, row.start(), &layout).question(row).is_ok();
    let origins: Vec<usize> = sample.rows.iter().filter(is_good).map(Row::start).collect();
    let (origin, most_fit) = (commonest(&origins), 2 * origins.len() > sample.rows.len());
    match columns.iter().position(|column| Some(&column.place) == origin) {
        Some(first) if !is_another_layout(&columns[first..], most_fit) => origins.len(),
        _ => 0,
    }
}

/// Whether the columns clearly have another layout, although rows are good in the default one.
///
/// Seeded games depend on the default layout, so only these signs count:
///
/// - The first column holds prizes or ids, and not levels. If `most_fit`, only the header can show
///   that they are ids.
/// - The real question stands in one of the options' columns.
/// - The options are labelled in another order than A to D.
/// - The header calls an option or the key something else, such as a topic.
/// - A later column is more clearly named as the key, and gives other right answers.
fn is_another_layout(columns: &[Column], most_fit: bool) -> bool {
    let Some(own @ [level, question, options @ .., key]) = columns.get(..=KEY) else {
        return false;
    };
    let rows: Vec<usize> = (0..question.cells.len()).collect();
    let is_real_question = |option: &Column| {
        option.question_score > 1.5 * question.question_score
            && (option.asks() || rows.len() >= ENOUGH_ROWS)
    };
    let are_odd = || options::oddness(own, &OPTIONS, &rows) > MOST_ODDNESS;
    // Labels outside the default's options may come from a header that lacks its first cell. They
    // count only if the header also names a later column as the question.
    let has_later_question =
        columns[KEY + 1..].iter().any(|later| later.heading == Some(Heading::Question));
    let labelled = options::labelled(own)
        .filter(|set| has_later_question || set.iter().all(|at| OPTIONS.contains(at)));
    scale::is_no_level(level, &columns[1..], most_fit)
        || options.iter().any(is_real_question) && are_odd()
        || labelled.is_some_and(|set| !OPTIONS.starts_with(&set))
        || options.iter().chain([key]).any(|column| column.heading == Some(Heading::Other))
        || key.heading == Some(Heading::Key) && has_better_key(columns)
}

/// Whether a later column, such as "Correct answer" after "Your answer", contradicts the key.
fn has_better_key(columns: &[Column]) -> bool {
    let answers = |key: Key| Answers::of(columns, &OPTIONS, key);
    let Some(own) = answers(Key::Column(KEY, KeyForm::Letter)) else { return false };
    let is_clearer = |at: usize| at > KEY && is_clearer_name(columns[at].name, columns[KEY].name);
    let later = key::in_columns(columns, OPTIONS.len()).into_iter();
    let mut later = later.filter(|key| key.column().is_some_and(is_clearer)).filter_map(answers);
    later.any(|other| other.spread() > MOST_MARKS && other.contradict(&own))
}
