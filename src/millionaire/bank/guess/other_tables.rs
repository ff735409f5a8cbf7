//! Sheets that hold another table than questions, such as the teams' scores. Their rows may well
//! pass for questions, so the header has to tell.

use std::collections::BTreeSet;

use super::sample::Sample;
use crate::millionaire::bank::read::{Heading, header};
use crate::millionaire::sheet::{Row, Sheet};

/// Takes the sheets of other tables out of a workbook's `sheets`, and gives them.
///
/// Such a sheet has a header of its own: most of its names are not those of a sheet that plainly
/// holds questions. If no sheet plainly does, none is taken out.
pub fn split_off(sheets: &mut Vec<Sheet>) -> Vec<Sheet> {
    if sheets.iter().filter(|sheet| !sheet.tables().is_empty()).count() < 2 {
        return Vec::new();
    }
    let glances: Vec<Glance> = sheets.iter().map(Glance::at).collect();
    let quizzes: Vec<&Glance> = glances.iter().filter(|glance| glance.is_quiz).collect();
    let is_other = |glance: &Glance| {
        let shares_header = |quiz: &&Glance| {
            2 * glance.names.intersection(&quiz.names).count() > glance.names.len()
        };
        !(glance.is_quiz
            || glance.names.is_empty()
            || quizzes.is_empty()
            || quizzes.iter().any(shares_header))
    };
    let mut are_other = glances.iter().map(is_other);
    sheets.extract_if(.., |_| are_other.next() == Some(true)).collect()
}

/// What the header and the first rows show of a sheet.
#[derive(Default)]
struct Glance {
    /// The names in its header, in lower case.
    names: BTreeSet<String>,
    /// Whether the header names the questions, the options or the key, or a good share of the rows
    /// ask something.
    is_quiz: bool,
}

impl Glance {
    fn at(sheet: &Sheet) -> Self {
        let Some(Sample { header, rows, .. }) = Sample::all(sheet).pop() else {
            return Self::default();
        };
        let is_telling = |name: &str| {
            header::names_question(name)
                || matches!(Heading::of(name), Some(Heading::Option | Heading::Key))
        };
        let asks = |row: &&Row| row.texts().any(header::has_question_mark);
        Self {
            names: header.texts().map(str::to_lowercase).collect(),
            is_quiz: header.texts().any(is_telling)
                || 4 * rows.iter().filter(asks).count() > rows.len(),
        }
    }
}
