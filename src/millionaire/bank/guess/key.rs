//! Which option a key names in each row, and whether those numbers look like right answers.

use std::collections::BTreeSet;

use super::column::{Column, ENOUGH_ROWS, is_nearly_all};
use crate::millionaire::bank::read::{Heading, Key, KeyForm, header, label, number};

/// A column "Correct" with no more values than this is likely to hold marks, such as 0 and 1.
pub const MOST_MARKS: usize = 2;

/// Every column that could be the key to this many options, once for each form that it could have.
pub fn in_columns(columns: &[Column], options: usize) -> Vec<Key> {
    let keys =
        |at: usize| forms(columns, at, options).into_iter().map(move |form| Key::Column(at, form));
    (0..columns.len()).flat_map(keys).collect()
}

/// The keys for a table in which one column is always right. That is the column that the header
/// calls the answer, or else the first or the last option.
pub fn fixed(columns: &[Column], options: &[usize]) -> Vec<Key> {
    let rights =
        named_right(columns, options).map_or(vec![0, options.len() - 1], |right| vec![right]);
    rights.into_iter().map(Key::Fixed).collect()
}

/// The number of the option that the header calls the answer, if there is just one.
pub fn named_right(columns: &[Column], options: &[usize]) -> Option<usize> {
    let is_named = |&number: &usize| columns[options[number]].heading == Some(Heading::Key);
    let mut named = (0..options.len()).filter(is_named);
    named.next().filter(|_| named.next().is_none())
}

/// The number that the header gives the first option, if it numbers them as in `Option 1` to
/// `Option 4`. That does not tell where a programmer's index starts, so the `key` must not be one.
pub fn first_number(columns: &[Column], options: &[usize], key: usize) -> Option<usize> {
    let is_index = |word: &String| word == "index" || word == "idx";
    let number = |&at: &usize| {
        columns[at].name.trim_matches(|c: char| !c.is_ascii_digit()).parse::<usize>().ok()
    };
    let numbers: Vec<usize> = options.iter().map(number).collect::<Option<_>>()?;
    (!header::words(columns[key].name).iter().any(is_index)).then_some(numbers[0])
}

/// Makes a key count from 0 if the header numbers the options so, and no row rules that out.
pub fn as_numbered(columns: &[Column], options: &[usize], key: Key) -> Key {
    match key {
        Key::Column(at, KeyForm::Number(1))
            if first_number(columns, options, at) == Some(0)
                && !columns[at].whole_numbers().contains(&options.len()) =>
        {
            Key::Column(at, KeyForm::Number(0))
        }
        _ => key,
    }
}

fn forms(columns: &[Column], at: usize, options: usize) -> Vec<KeyForm> {
    use KeyForm::{Label, Letter, Number, Text};
    let column: &Column = &columns[at];
    let others: Vec<usize> = (0..columns.len()).filter(|&other| other != at).collect();
    let repeats = |row: usize| named(columns, &others, Key::Column(at, Text), row).is_some();
    let numbers: Vec<usize> = column.whole_numbers();
    let from =
        |first: usize| numbers.iter().filter(|&n| (first..first + options).contains(n)).count();
    let fits = |&form: &KeyForm| match form {
        Text => (0..column.cells.len()).any(repeats),
        _ if matches!(column.heading, Some(Heading::Level | Heading::Other)) => false,
        Letter | Label => column.count(|text| form.read(text).is_some()) > 0,
        Number(0) if !numbers.contains(&0) => false,
        // A single 0 among many numbers from 1 to 4 is a typing mistake, and so is a 4 among
        // numbers from 0 to 3. So take the start that fits more rows.
        Number(first) => {
            is_nearly_all(from(first), numbers.len()) && from(first) >= from(1 - first)
        }
    };
    [Letter, Label, Number(1), Number(0), Text].into_iter().filter(fits).collect()
}

/// The rows in which a key names an option, and the number of that option in each, from 0.
pub struct Answers {
    pub rows: Vec<usize>,
    pub numbers: Vec<usize>,
    /// The count of rows in which the key should name an option, but does not.
    pub failures: usize,
}

impl Answers {
    /// Gives `None` unless the key names an option in most rows.
    ///
    /// A question of another kind counts neither for the key nor against it. Such a row has fewer
    /// options, no key, or several right answers, such as `BD`.
    pub fn of(columns: &[Column], options: &[usize], key: Key) -> Option<Self> {
        let (mut rows, mut numbers, mut failures) = (Vec::new(), Vec::new(), 0);
        let is_whole =
            |&row: &usize| options.iter().take(4).all(|&at| !columns[at].cells[row].is_blank());
        for row in (0..columns[0].cells.len()).filter(is_whole) {
            match (named(columns, options, key, row), key) {
                (Some(number), _) if number < options.len() => {
                    rows.push(row);
                    numbers.push(number);
                }
                (_, Key::Column(at, _)) if columns[at].cells[row].is_blank() => {}
                (_, Key::Column(at, form)) if is_list(&columns[at].cells[row].text, form) => {}
                _ => failures += 1,
            }
        }
        // With three options, a key such as `D` or `4` shows that there is a fourth. So hardly any
        // such failures are allowed.
        let is_strict = options.len() == 3 && !matches!(key, Key::Column(_, KeyForm::Text));
        (rows.len() > failures * if is_strict { 20 } else { 1 }).then_some(Self {
            rows,
            numbers,
            failures,
        })
    }

    /// The count of options that are ever right.
    pub fn spread(&self) -> usize {
        BTreeSet::from_iter(&self.numbers).len()
    }

    /// Whether there is a row in which both name an option, but not the same one.
    pub fn contradict(&self, other: &Self) -> bool {
        self.rows.iter().zip(&self.numbers).any(|(row, &number)| {
            other.rows.binary_search(row).is_ok_and(|index| other.numbers[index] != number)
        })
    }

    pub fn are_many(&self) -> bool {
        self.numbers.len() >= ENOUGH_ROWS
    }

    /// Whether one option is right in over three quarters of the rows. That is common where an
    /// author has typed the right answer first.
    pub fn have_a_favourite(&self) -> bool {
        let count = |&one: &usize| self.numbers.iter().filter(|&&other| other == one).count();
        [0, 1, 2, 3].iter().any(|one| 4 * count(one) > 3 * self.numbers.len())
    }

    /// Whether the numbers are in order or in long runs, as levels are.
    pub fn are_grouped(&self) -> bool {
        let changes: usize = self.numbers.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let have_runs = !self.have_a_favourite() && 4 * changes <= self.numbers.len();
        changes > 0 && (self.numbers.is_sorted() || have_runs)
    }

    /// Whether the numbers are grouped, or repeat in a short cycle such as A, B, C, A, B, C. Real
    /// answers seldom do either.
    pub fn are_regular(&self) -> bool {
        let numbers: &[usize] = &self.numbers;
        let has_period =
            |period: usize| numbers.len() > period + 2 && numbers.starts_with(&numbers[period..]);
        numbers.len() > 4 && self.are_grouped() || (2..=4).any(has_period)
    }
}

/// The number of the option that `key` names in `row`, counted from 0.
fn named(columns: &[Column], options: &[usize], key: Key, row: usize) -> Option<usize> {
    let (cell, form) = match key {
        Key::Column(at, form) => (columns[at].cells[row], form),
        Key::Fixed(number) => return Some(number),
    };
    let is_repeated = |&at: &usize| {
        let option = columns[at].cells[row];
        option.value() == cell.value()
            || option.text == cell.text
            || label::split(&option.text).is_some_and(|(_, rest)| rest == cell.text)
    };
    match form {
        _ if cell.is_blank() => None,
        KeyForm::Text => options.iter().position(is_repeated),
        KeyForm::Number(first) => number::whole_number(cell.value())?.checked_sub(first),
        _ if cell.text.eq_ignore_ascii_case("e") => Some(4),
        _ => form.read(cell.value()).map(|letter| letter as usize),
    }
}

/// Whether `key` names several options, as `BD` and `1,3` do.
fn is_list(key: &str, form: KeyForm) -> bool {
    form != KeyForm::Text
        && key.len() > 1
        && key.chars().all(|c| "ABCDEabcde012345,;| ".contains(c))
}
