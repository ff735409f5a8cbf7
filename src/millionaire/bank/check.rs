//! The one check that makes a row a question or a fault.

use super::finding::{Fault, excerpt};
use super::layout::{Field, KeyForm};
use super::row::{Cell, Mark, Row, View};
use crate::millionaire::question::{LEVELS, Letter, Question};
use crate::millionaire::sheet::csv::is_digits;

impl Row<'_> {
    /// If the row is good, the column that its table starts in, and its question.
    pub fn good(&self) -> Option<(usize, Question<'_>)> {
        self.views().find_map(|view| Some((view.origin, view.question().ok()?)))
    }
}

impl<'a> View<'a> {
    /// Checks all that can be told from the row alone: not whether it repeats another.
    pub fn question(self) -> Result<Question<'a>, Fault> {
        let layout = self.row.frame.layout;
        let (found, needed) = (self.row.width.saturating_sub(self.origin), layout.span.end);
        if found < needed {
            return Err(Fault::TooFewCells { found, needed });
        }
        for (field, cell) in self.fields() {
            if let Some(problem) = problem(cell) {
                return Err(Fault::Cell(field, problem));
            }
        }
        let level = match layout.column(Field::Level) {
            Some(_) => {
                self.level().ok_or_else(|| Fault::Level(excerpt(self.text(Field::Level))))?
            }
            None => 1,
        };
        let bad_key = || Fault::Key(layout.key_form, excerpt(self.text(Field::Key)));
        let key = self.key().ok_or_else(bad_key)?;
        let options = self.options();
        for (second, option) in options.iter().enumerate() {
            if let Some(first) = options[..second].iter().position(|other| other == option) {
                return Err(Fault::SameOptions(Letter::ALL[first], Letter::ALL[second]));
            }
        }
        if layout.is_default && Letter::parse(self.cell(needed).text.as_bytes()).is_some() {
            return Err(Fault::Shifted);
        }
        Ok(Question { level, text: self.text(Field::Question), options, key })
    }

    /// Titles and headers end at the first row of which this is true.
    pub fn has_level_or_key(self) -> bool {
        self.level().is_some() || self.key().is_some()
    }

    fn options(self) -> [&'a str; 4] {
        Letter::ALL.map(|letter| self.text(Field::Option(letter)))
    }

    fn level(self) -> Option<usize> {
        whole_number(self.text(Field::Level)).filter(|level| (1..=LEVELS).contains(level))
    }

    fn key(self) -> Option<Letter> {
        let text = self.text(Field::Key);
        let index = match self.row.frame.layout.key_form {
            KeyForm::Letter => return Letter::parse(text.as_bytes()),
            KeyForm::Number(first) => whole_number(text)?.checked_sub(first)?,
            KeyForm::Text if text.is_empty() => return None,
            KeyForm::Text => self.options().iter().position(|&option| option == text)?,
        };
        Letter::ALL.get(index).copied()
    }
}

/// What is wrong with a cell, whichever field it is.
fn problem(cell: &Cell) -> Option<&'static str> {
    let text = &*cell.text;
    // Every control character, and U+FFFD, starts with one of these. Few cells have any.
    let is_suspect = |byte| matches!(byte, ..0x20 | 0x7f | 0xc2 | 0xef);
    let suspect = text.bytes().fold(false, |found, byte| found | is_suspect(byte));
    match cell.mark {
        Some(Mark::Fault(problem)) => Some(problem),
        _ if text.is_empty() => Some("is empty"),
        _ if suspect && text.contains(char::is_control) => Some("has a control character"),
        _ if suspect && text.contains(char::REPLACEMENT_CHARACTER) => {
            Some("has a broken character: U+FFFD, or bytes that are not in the file's encoding")
        }
        _ if text.len() > Question::LONGEST_TEXT
            && text.chars().count() > Question::LONGEST_TEXT =>
        {
            Some("is longer than 1,000 characters")
        }
        _ => None,
    }
}

/// Reads `3`, and what spreadsheets and typists make of it: `03`, `3.`, `3.0`, `3,00`.
fn whole_number(text: &str) -> Option<usize> {
    let (digits, ending) = text.split_at(text.find(['.', ',']).unwrap_or(text.len()));
    let is_whole = match ending.as_bytes() {
        [] | [b'.'] => true,
        [_, zeros @ ..] => !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0'),
    };
    (is_whole && is_digits(digits)).then(|| digits.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_be_dressed_but_not_changed() {
        for text in ["3", "03", "3.", "3.0", "3,00"] {
            assert_eq!(whole_number(text), Some(3), "{text}");
        }
        for text in ["", ".", ".0", "+3", "3,", "3.5", "3.0.", "3e0", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
