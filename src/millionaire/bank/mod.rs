//! Question banks: from the rows of a file to its good questions, and what is wrong with the rest.
//!
//! A layout says which column holds what. The user gives one with `--columns`, or else `guess`
//! finds one. `read` then finds where the table lies on each sheet, and makes each row a question
//! or a fault. A layout together with its place on a sheet is called a frame.

mod guess;
mod read;
pub mod report;

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::path::PathBuf;

use guess::{Guess, other_tables, refusal};
pub use read::Layout;
use read::{Builder, Finding, Frame, locate};

use super::file;
use super::question::Questions;
pub use super::sheet::encoding::Encoding;
use super::sheet::{Document, Refusal, Sheet};
use crate::console::{self, Plural, Quoted, Result, Stop};

/// A bank with at least one good question.
pub struct Bank {
    pub questions: Questions,
    file: String,
    layout: Layout,
    /// What was assumed about the whole file. Both `check` and a game show these notes.
    assumptions: Vec<String>,
    /// Which sheets were not read, and why.
    skipped_sheets: Vec<String>,
    /// The faults and notes about single rows, in the order of the rows.
    findings: Vec<Finding>,
    has_key_past_3: bool,
}

/// A bank's file, and how to read it.
pub struct Source {
    pub path: PathBuf,
    /// If this is the default layout, a guess from the file's content may replace it.
    pub layout: Layout,
    pub encoding: Encoding,
}

impl Source {
    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    pub fn load(&self) -> Result<Bank> {
        let name = self.path.display().to_string();
        let bytes = if self.is_stdin() {
            file::read_stream(console::stdin(), 0)
        } else {
            file::read(&self.path)
        };
        let bytes = bytes.map_err(|error| Stop::at(&name, error))?;
        read(&name, bytes, &self.layout, &self.encoding).map_err(|cause| Stop::at(&name, cause))
    }
}

/// The model-written questions. Seeded transcripts depend on every one, and on their order.
pub fn built_in() -> Questions {
    let sheet = Sheet::text(include_str!("../questions.csv").into());
    let layout = Layout::default();
    let builder = Builder::read(&[(&sheet, Frame::at(sheet.tables()[0], 0, &layout))]);
    builder.expect("it is within the limit").questions
}

fn read(
    file: &str,
    bytes: Vec<u8>,
    given: &Layout,
    encoding: &Encoding,
) -> std::result::Result<Bank, Refusal> {
    let Document { mut sheets, note } = Document::open(bytes, encoding)?;
    let mut assumptions: Vec<String> = Vec::from_iter(note);
    for sheet in other_tables::split_off(&mut sheets) {
        let name = Quoted(sheet.name.unwrap_or_default());
        assumptions.push(format!(
            "sheet {name} is skipped, as its header is another table's; \
            to play it, name a column \"Question\""
        ));
    }
    // With `--columns`, a sheet's layout is guessed only to explain why the sheet has no good row.
    let guesses: Vec<LazyCell<Guess, _>> =
        sheets.iter().map(|sheet| LazyCell::new(|| guess::layout(sheet))).collect();
    // One layout serves all the sheets of a workbook.
    let best = || {
        let best = guesses.iter().min_by_key(|guess| Reverse(guess.weight()));
        best.map_or(&Guess::Nothing, LazyCell::force)
    };
    let layout: Layout = match given.is_default.then(best) {
        Some(Guess::Found(found)) if refusal::other_format(&sheets).is_none() => {
            assumptions.extend(found.notes.iter().cloned());
            found.layout.clone()
        }
        Some(Guess::Found(_) | Guess::Refused(_)) => {
            return Err(refusal::explain(&sheets, given, best()));
        }
        _ => given.clone(),
    };

    let (mut tables, mut skipped_sheets) = (Vec::new(), Vec::new());
    for (sheet, guess) in sheets.iter().zip(&guesses) {
        let name = Quoted(sheet.name.as_deref().unwrap_or_default());
        if let Some(frame) = place(&layout, sheet, given.is_default.then(|| &**guess))? {
            tables.push((sheet, frame));
        } else if let Some(own) = guess.layout() {
            assumptions.push(format!("sheet {name} is skipped, as it has another layout: {own}"));
        } else if let Guess::Refused(_) = **guess {
            assumptions.push(format!("sheet {name} is skipped, as it has another layout"));
        } else {
            let reason: String = refusal::of_sheet(sheet, &layout);
            skipped_sheets.push(format!("sheet {name} is skipped: {reason}"));
        }
    }
    let Builder { mut questions, findings, ranks, has_key_past_3, struck_questions, .. } =
        Builder::read(&tables)?;
    let left_out: Option<String> =
        note_left_out(struck_questions, sheets.iter().map(Sheet::hidden_rows).sum());
    if questions.len() == 0 {
        let cause: Refusal = refusal::explain(&sheets, &layout, best());
        return Err(cause + &left_out.map_or(String::new(), |note| format!("; {note}")));
    }
    assumptions.extend(left_out);
    assumptions.extend(ranks.spread(&mut questions));
    let file: String = file.into();
    Ok(Bank { questions, file, layout, assumptions, skipped_sheets, findings, has_key_past_3 })
}

/// Says how many rows the author has taken out of the game, if any.
fn note_left_out(struck_questions: u64, hidden_rows: u64) -> Option<String> {
    let counts =
        [Plural(struck_questions, "struck-out question"), Plural(hidden_rows, "hidden row")];
    let list = counts.iter().filter(|count| count.0 > 0).map(Plural::to_string);
    let verb = if struck_questions + hidden_rows == 1 { "is" } else { "are" };
    Some(format!("{} {verb} left out", list.reduce(|one, other| format!("{one} and {other}"))?))
}

/// Finds where `layout` lies on `sheet`, or gives `None` if the sheet has no good row in it.
///
/// It is an error if the sheet's own guess has the question and options in another order, or
/// counts its keys from another number. The sheet's rows would then look good, but be misread.
fn place<'a>(
    layout: &'a Layout,
    sheet: &'a Sheet,
    guess: Option<&Guess<'a>>,
) -> std::result::Result<Option<Frame<'a>>, Refusal> {
    let frame: Option<Frame> = match guess {
        Some(Guess::Found(own)) if own.layout == *layout => {
            locate(&[own.table], Some(own.origin), layout)
        }
        _ => locate(&sheet.tables(), None, layout),
    };
    match guess.and_then(Guess::layout) {
        Some(own) if frame.is_some() && !own.agrees_with(layout) => Err(format!(
            "sheet {} seems to be in the layout {own}, and another in {layout}; give all sheets \
            the same columns, or name one layout with --columns",
            Quoted(sheet.name.as_deref().unwrap_or_default())
        )),
        _ => Ok(frame),
    }
}

#[cfg(test)]
mod tests;
