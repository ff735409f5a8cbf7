//! The one check that makes a row a question or a fault.

use super::finding::{Fault, excerpt};
use super::frame::Frame;
use super::label;
use super::layout::{Key, KeyForm, Role};
use crate::millionaire::hash::fnv_1a;
use crate::millionaire::question::{LEVELS, Letter, Question};
use crate::millionaire::sheet::csv::is_digits;
use crate::millionaire::sheet::{Cell, Row};

impl Frame<'_> {
    /// Checks all that can be told from the row alone: not whether it repeats another.
    pub fn question<'r>(&self, row: &'r Row) -> Result<Question<'r>, Fault> {
        let layout = self.layout;
        let (found, needed) = (row.width.saturating_sub(self.origin), layout.used_width());
        // An empty rank at the end of a row is often left out, with its separator.
        if found < needed - usize::from(layout.rank == Some(needed - 1)) {
            return Err(Fault::TooFewCells { found, needed });
        }
        for &(column, role) in &layout.used {
            match self.cell(row, column) {
                cell if role == Role::Rank && cell.is_blank() => {}
                cell => check_cell(cell).map_err(|problem| Fault::Cell(role, problem))?,
            }
        }
        let shown = |column| excerpt(&self.cell(row, column).text);
        let level = match layout.level {
            Some(column) => self.level(row).ok_or_else(|| Fault::Level(shown(column)))?,
            None => 1,
        };
        let key = match layout.key {
            Key::Column(column, form) => {
                self.key_in(row, column, form).ok_or_else(|| Fault::Key(form, shown(column)))?
            }
            Key::Fixed(index) => Letter::ALL[index],
        };
        let options = label::strip(self.options(row));
        for (second, option) in options.iter().enumerate() {
            if let Some(first) = options[..second].iter().position(|other| other == option) {
                let roles = [first, second].map(|index| layout.role(layout.options[index]));
                return Err(Fault::SameOptions(roles));
            }
        }
        if self.is_shifted(row) {
            return Err(Fault::Shifted);
        }
        let question =
            Question { level, text: &self.cell(row, layout.question).text, options, key };
        Ok(if matches!(layout.key, Key::Fixed(_)) { with_key_moved(question) } else { question })
    }

    /// The options as they stand in the file.
    pub fn options<'r>(&self, row: &'r Row) -> [&'r str; 4] {
        self.layout.options.map(|column| &*self.cell(row, column).text)
    }

    pub fn level(&self, row: &Row) -> Option<usize> {
        let cell = self.cell(row, self.layout.level?);
        level(cell.value()).or_else(|| level(&cell.text))
    }

    pub fn key(&self, row: &Row) -> Option<Letter> {
        let Key::Column(column, form) = self.layout.key else { return None };
        self.key_in(row, column, form)
    }

    fn key_in(&self, row: &Row, column: usize, form: KeyForm) -> Option<Letter> {
        let key = self.cell(row, column);
        if form != KeyForm::Text || key.text.is_empty() {
            return form.read(key.value());
        }
        let (options, values) =
            (self.options(row), self.layout.options.map(|at| self.cell(row, at).value()));
        let among = |options: [&str; 4], key| options.iter().position(|&option| option == key);
        let index = among(values, key.value())
            .or_else(|| among(options, &key.text))
            .or_else(|| among(label::strip(options), &key.text));
        index.map(|index| Letter::ALL[index])
    }
}

impl KeyForm {
    /// The letter that `text` names. A key that is an option's text cannot be read by itself.
    pub fn read(self, text: &str) -> Option<Letter> {
        match self {
            Self::Letter => Letter::parse(text.as_bytes()),
            Self::Number(first) => {
                Letter::ALL.get(whole_number(text)?.checked_sub(first)?).copied()
            }
            Self::Label => label::key(text),
            Self::Text => None,
        }
    }
}

/// Moves the right option to a letter that the texts decide. Seeded games depend on this rule.
fn with_key_moved(question: Question) -> Question {
    let mut options = question.options;
    options[..=question.key as usize].rotate_right(1);
    let bytes = [question.text].into_iter().chain(options).flat_map(str::bytes);
    let index = (fnv_1a(bytes) >> 30) as usize;
    options[..=index].rotate_left(1);
    Question { options, key: Letter::ALL[index], ..question }
}

/// Checks what any used cell must be. An error is the rest of a sentence that starts with the cell.
#[inline]
fn check_cell(cell: &Cell) -> Result<(), &'static str> {
    let text = &*cell.text;
    // Every control character, and U+FFFD, starts with one of these. Few cells have any.
    let is_suspect = |byte| matches!(byte, ..0x20 | 0x7f | 0xc2 | 0xef);
    let suspect = text.bytes().fold(false, |found, byte| found | is_suspect(byte));
    match cell.mark {
        Some(mark) if mark.is_fault() => Err(mark.describe()),
        _ if text.is_empty() => Err("is empty"),
        _ if suspect && text.contains(char::is_control) => Err("has a control character"),
        _ if suspect && text.contains(char::REPLACEMENT_CHARACTER) => {
            Err("has a broken character: U+FFFD, or bytes that are not in the file's encoding")
        }
        _ if text.len() > Question::LONGEST_TEXT
            && text.chars().count() > Question::LONGEST_TEXT =>
        {
            Err("is longer than 1,000 characters")
        }
        _ => Ok(()),
    }
}

pub fn level(text: &str) -> Option<usize> {
    whole_number(text).filter(|level| (1..=LEVELS).contains(level))
}

/// Reads `3`, and what spreadsheets and typists make of it: `03`, `3.`, `3.0`, `3,00`.
pub fn whole_number(text: &str) -> Option<usize> {
    let (digits, ending) = text.split_at(text.find(['.', ',']).unwrap_or(text.len()));
    let is_whole = match ending.as_bytes() {
        [] | [b'.'] => true,
        [_, zeros @ ..] => !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0'),
    };
    (is_whole && is_digits(digits)).then(|| digits.parse().ok())?
}

/// Whether the text has digits but no letters, as any number, price or date has.
pub fn is_number(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && text.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_have_zeros_round_it() {
        for text in ["3", "03", "3.", "3.0", "3,00"] {
            assert_eq!(whole_number(text), Some(3), "{text}");
        }
        for text in ["", ".", ".0", "+3", "3,", "3.5", "3.0.", "3e0", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
