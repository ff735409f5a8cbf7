//! Telling the user what was found in a bank.

use std::io::{self, IsTerminal};

use super::Bank;
use super::read::{FindingKind, Key, KeyForm, rank};
use crate::console::{Grouped, Output, Plural, Result};
use crate::millionaire::question::Letter;

/// With fewer questions than this, an odd spread of keys may be chance, and gets no advice.
const MANY: usize = 20;

/// What `check` prints: the good rows, and then on standard error all else.
pub fn in_full(bank: &Bank, out: &mut Output) -> Result<()> {
    const MOST_ROWS_ON_A_TERMINAL: usize = 5;
    let most_rows = if io::stdout().is_terminal() { MOST_ROWS_ON_A_TERMINAL } else { usize::MAX };
    with_rows(bank, most_rows, out)
}

pub(super) fn with_rows(bank: &Bank, most_rows: usize, out: &mut Output) -> Result<()> {
    let (file, faults, good) = (&bank.file, count_faults(bank), bank.questions.len());
    if faults > 0 {
        out.set_negative_status();
    }
    let mut row = String::new();
    for question in bank.questions.iter().take(most_rows) {
        row.clear();
        question.write_row(&mut row);
        out.text(&row);
        out.spill()?;
    }
    if good > most_rows {
        let more = Plural((good - most_rows) as u64, "more good row");
        out.remark(format_args!("... and {more}; a file or a pipe gets them all"))?;
    }

    for finding in &bank.findings {
        let more: String = match finding.repeats {
            0 => String::new(),
            count => format!(" (and {} more like it)", Grouped(count)),
        };
        out.remark(format_args!("{file}:{}: {}{more}", finding.place.row, finding.text))?;
    }
    let (levels, keys) = bank.questions.count_levels_and_keys();
    let advice = [advise_rank(bank, &levels), advise_shuffle(keys)];
    for note in bank.skipped_sheets.iter().chain(&bank.assumptions).chain(advice.iter().flatten()) {
        out.remark(format_args!("{file}: note: {note}"))?;
    }
    if let Some(warning) = warn_of_key0(bank) {
        out.remark(format_args!("{file}: {warning}"))?;
    }
    out.remark(format_args!("{file}: good rows by level: {}", describe_counts(&levels)))?;
    let good = Plural(good as u64, "good row");
    out.remark(format_args!("{file}: {good}, {}", Plural(faults, "faulty row")))
}

/// What a game says at its start: the assumptions, and how many rows are faulty.
pub fn in_brief(bank: &Bank, out: &mut Output) -> Result<()> {
    let file = &bank.file;
    for note in bank.assumptions.iter().chain(&warn_of_key0(bank)) {
        out.note(format_args!("{file}: {note}"))?;
    }
    let faults @ 1.. = count_faults(bank) else { return Ok(()) };
    let faults = Plural(faults, "faulty row");
    out.note(format_args!("{file}: {faults} skipped; 'millionaire check' has the details"))
}

fn count_faults(bank: &Bank) -> u64 {
    bank.findings.iter().filter(|finding| finding.kind == FindingKind::Fault).count() as u64
}

/// Lists the count of questions at each level, such as `1: 20, 2: 5; none at 3 to 15`.
fn describe_counts(counts: &[usize]) -> String {
    let levels: Vec<(usize, &usize)> = (1..).zip(counts).collect();
    let filled = levels.iter().filter(|(_, count)| **count > 0);
    let filled: Vec<String> = filled.map(|(level, count)| format!("{level}: {count}")).collect();
    let gaps = levels.split(|(_, count)| **count > 0);
    let gaps: Vec<String> = gaps
        .filter_map(|gap| Some(rank::describe_levels(gap.first()?.0..=gap.last()?.0)))
        .collect();
    [filled.join(", "), gaps.join(", ")].join(if gaps.is_empty() { "" } else { "; none at " })
}

/// Warns if keys that are read as counting from 0 seem to count from 1. That mistake makes every
/// answer wrong, although it makes few rows faulty.
fn warn_of_key0(bank: &Bank) -> Option<String> {
    let Key::Column(_, KeyForm::Number(0)) = bank.layout.key else { return None };
    let sign = if bank.has_key_past_3 {
        "a key is 4"
    } else if bank.questions.len() >= MANY
        && bank.questions.iter().all(|question| question.key != Letter::A)
    {
        "no key is 0"
    } else {
        return None;
    };
    Some(format!(
        "warning: {sign}, so the keys may count from 1; then --columns needs key1 for key0"
    ))
}

fn advise_rank(bank: &Bank, levels: &[usize]) -> Option<String> {
    let highest = 1 + levels.iter().rposition(|&count| count > 0)?;
    (bank.layout.level.is_some() && (2..=5).contains(&highest)).then(|| {
        let list = bank.layout.to_string().replace("level", "rank");
        format!("the levels reach only {highest}; --columns {list} spreads them over the game")
    })
}

fn advise_shuffle(keys: [usize; 4]) -> Option<String> {
    let total: usize = keys.iter().sum();
    let (letter, count) =
        Letter::ALL.into_iter().zip(keys).find(|&(_, count)| 2 * count > total)?;
    (total >= MANY).then(|| {
        format!("{letter} is right in {count} of {total} questions; --shuffle mixes the options")
    })
}
