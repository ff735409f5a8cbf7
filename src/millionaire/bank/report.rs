//! Telling the user what was found in a bank.

use super::Bank;
use super::finding::Kind;
use crate::console::{Output, Plural, Quoted, Result};

/// What `check` prints: the good rows, and then on standard error all else.
pub fn in_full(bank: &Bank, out: &mut Output) -> Result<()> {
    let (file, faults) = (&bank.names.file, count_faults(bank));
    if faults > 0 {
        out.set_negative_status();
    }
    let mut row = String::new();
    for question in bank.questions.iter() {
        row.clear();
        question.write_row(&mut row);
        out.text(&row);
        out.spill()?;
    }

    if let Some(note) = &bank.encoding_note {
        out.remark(format_args!("{file}: note: {note}"))?;
    }
    for (sheet, reason) in &bank.skipped_sheets {
        out.remark(format_args!("{file}: note: sheet {} is skipped: {reason}", Quoted(sheet)))?;
    }
    for finding in &bank.findings {
        out.remark(finding.describe(&bank.names))?;
    }
    let levels = (1..).zip(bank.questions.by_level());
    let counts: Vec<String> =
        levels.map(|(level, rows)| format!("{level}: {}", rows.len())).collect();
    out.remark(format_args!("{file}: good rows by level: {}", counts.join(", ")))?;
    let good = Plural(bank.questions.len() as u64, "good row");
    out.remark(format_args!("{file}: {good}, {}", Plural(faults, "faulty row")))
}

/// What a player needs to know.
pub fn in_brief(bank: &Bank, out: &mut Output) -> Result<()> {
    let file = &bank.names.file;
    if let Some(note) = &bank.encoding_note {
        out.note(format_args!("{file}: {note}"))?;
    }
    let notes = bank.findings.iter().filter(|finding| matches!(finding.kind, Kind::Note(..)));
    let news: Vec<String> = [
        (Plural(count_faults(bank), "faulty row"), "skipped"),
        (Plural(notes.count() as u64, "cell"), "may not read as the sheet shows"),
    ]
    .iter()
    .filter(|(count, _)| count.0 > 0)
    .map(|(count, what)| format!("{count} {what}"))
    .collect();
    if news.is_empty() {
        return Ok(());
    }
    out.note(format_args!("{file}: {}; 'millionaire check' has the details", news.join(", and ")))
}

fn count_faults(bank: &Bank) -> u64 {
    bank.findings.iter().filter(|finding| finding.is_fault()).count() as u64
}
