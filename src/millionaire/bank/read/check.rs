//! The one check that makes a row a question or a fault.

use super::finding::excerpt;
use super::frame::Frame;
use super::label;
use super::layout::{Key, Role};
use crate::millionaire::hash::fnv_1a;
use crate::millionaire::question::{LEVELS, Letter, Question, must_be_last};
use crate::millionaire::sheet::{Cell, Mark, Row};

impl Frame<'_> {
    /// Reads `row` as a question, or gives its fault. Whether it repeats an earlier row is checked
    /// by the builder.
    pub fn question<'r>(&self, row: &'r Row) -> Result<Question<'r>, String> {
        let layout = self.layout;
        let (found, needed) = (row.width.saturating_sub(self.origin), layout.used_width());
        // An empty rank at the end of a row is often left out, with its separator.
        if found < needed - usize::from(layout.rank == Some(needed - 1)) {
            return Err(format!("too few cells: {found} of {needed}"));
        }
        for &(column, role) in &layout.used {
            match self.cell(row, column) {
                cell if role == Role::Rank && cell.is_blank() => {}
                cell => check_cell(cell, role, row.is_suspect)
                    .map_err(|problem| format!("{role} {problem}"))?,
            }
        }
        let shown = |column| excerpt(&self.cell(row, column).text);
        let level = match (layout.level, self.level(row)) {
            (Some(at), None) => {
                return Err(format!("the level {} is not from 1 to {LEVELS}", shown(at)));
            }
            (_, level) => level.unwrap_or(1),
        };
        let key = match layout.key {
            Key::Column(at, form) => {
                self.key(row).ok_or_else(|| format!("the key {} is not {form}", shown(at)))?
            }
            Key::Fixed(index) => Letter::ALL[index],
        };
        let options = label::peel(self.options(row)).take(1 + self.label_layers).last();
        let options: [&str; 4] = options.expect("the options as they are come first");
        for (second, option) in options.iter().enumerate() {
            if let Some(first) = options[..second].iter().position(|other| other == option) {
                let [first, second] = [first, second].map(|index| Letter::ALL[index]);
                return Err(match layout.key {
                    Key::Column(..) => format!("options {first} and {second} are the same"),
                    Key::Fixed(_) => "two options are the same".into(),
                });
            }
        }
        if self.is_shifted(row) {
            return Err("a stray separator seems to have shifted the cells \
                (if not, end --columns with a - for each further cell)"
                .into());
        }
        let question =
            Question { level, text: &self.cell(row, layout.question).text, options, key };
        Ok(if matches!(layout.key, Key::Fixed(_)) { with_key_moved(question) } else { question })
    }

    /// Decides whether lines that one quoted cell runs over are really one row.
    pub fn may_join(&self) -> impl Fn(&Row, &mut dyn Iterator<Item = Row>) -> bool {
        |joined, lines| swallows_nothing(joined, lines, |row| self.question(row).ok())
    }
}

/// Whether `lines` may be read as the one row `joined`. They may if `joined` is a good question and
/// no line is a different good question by itself. So a stray quote cannot swallow good rows.
pub fn swallows_nothing(
    joined: &Row,
    lines: &mut dyn Iterator<Item = Row>,
    question: impl for<'r> Fn(&'r Row) -> Option<Question<'r>>,
) -> bool {
    let Some(whole) = question(joined) else { return false };
    lines
        .enumerate()
        .all(|(index, line)| question(&line).is_none_or(|own| index == 0 && own == whole))
}

/// Moves the right option to a letter that depends on the texts, so that the keys are spread
/// evenly.
///
/// The question, the right option and the wrong options are joined and hashed with 32-bit FNV-1a.
/// The top two bits give the letter. The wrong options keep their order. But an option such as
/// "None of the above" goes last, and if it has that letter, the whole hash picks among the others.
fn with_key_moved(mut question: Question) -> Question {
    question.options[..=question.key as usize].rotate_right(1);
    let hash: u32 = fnv_1a(question.texts().into_iter().flat_map(str::bytes));
    let mut question = Question { key: Letter::A, ..question }.in_order(Letter::ALL);
    if !must_be_last(question.option(question.key)) {
        let free = question.options.iter().filter(|option| !must_be_last(option)).count() as u32;
        let index = (if hash >> 30 < free { hash >> 30 } else { hash % free }) as usize;
        question.options[..=index].rotate_left(1);
        question.key = Letter::ALL[index];
    }
    question
}

/// Checks the rules that hold for every used cell. An error is the rest of a sentence that starts
/// with the cell's role, such as "is empty".
fn check_cell(cell: &Cell, role: Role, is_suspect: bool) -> Result<(), &'static str> {
    const LONGEST: usize = Question::LONGEST_TEXT;
    let text = &*cell.text;
    let is_long = text.len() > LONGEST && text.chars().count() > LONGEST;
    // A level or a key is never shown, so its format does not matter.
    let matters = |mark: &Mark| {
        !(mark.keeps_value() && matches!(role, Role::Level | Role::Rank | Role::Key(_)))
    };
    match cell.mark.filter(matters).and_then(Mark::fault) {
        Some(fault) => Err(fault),
        _ if text.is_empty() => Err("is empty"),
        _ if is_suspect && text.contains(char::is_control) => Err("has a control character"),
        _ if is_suspect && text.contains(char::REPLACEMENT_CHARACTER) => {
            Err("has a broken character: U+FFFD, or bytes that are not in the file's encoding")
        }
        _ if is_long => Err("is longer than 1,000 characters"),
        _ => Ok(()),
    }
}
