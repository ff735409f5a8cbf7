//! Gathering a bank from its tables: titles are skipped, faults noted, and repeats found.

use std::collections::HashMap;

use super::finding::{Finding, FindingKind, Place, excerpt};
use super::frame::Frame;
use super::label::LabelCounts;
use super::layout::{Key, KeyForm, Role};
use super::number::whole_number;
use super::rank::Ranks;
use super::repeats::{Hashes, Repeat};
use crate::console::Quoted;
use crate::millionaire::question::{Question, Questions};
use crate::millionaire::sheet::{Mark, Refusal, Row, Sheet};

/// The most rows in a bank, not counting blank ones.
const ROW_LIMIT: usize = 2_000_000;
const _: () = assert!(ROW_LIMIT <= Hashes::MOST_QUESTIONS);

#[derive(Default)]
pub struct Builder<'a> {
    pub questions: Questions,
    pub findings: Vec<Finding>,
    pub ranks: Ranks,
    /// Whether a key that should be from 0 to 3 is 4.
    pub has_key_past_3: bool,
    pub struck_questions: u64,
    labels: LabelCounts,
    /// The index in `findings` of the one note for each cause that may come many times.
    notes_by_cause: HashMap<&'static str, usize>,
    /// The name of each sheet so far. A text file's one sheet has no name.
    sheets: Vec<Option<&'a str>>,
    hashes: Hashes,
    /// The place of each question.
    places: Vec<Place>,
}

impl<'a> Builder<'a> {
    /// Reads the table of each sheet.
    ///
    /// Only all the rows together show whether the options have labels. If they do, the tables are
    /// read again to take the labels off.
    pub fn read(tables: &[(&'a Sheet, Frame)]) -> Result<Self, Refusal> {
        check_size(tables)?;
        let source = tables.first().and_then(|(sheet, _)| sheet.source());
        let read = |label_layers: usize| {
            let mut builder = Self {
                questions: Questions::cut_from(source.cloned().unwrap_or_default()),
                ..Self::default()
            };
            for &(sheet, frame) in tables {
                builder.add(sheet.name.as_deref(), Frame { label_layers, ..frame });
            }
            builder.take_out_repeats();
            builder
        };
        let as_written: Self = read(0);
        let layers @ 1.. = as_written.labels.usual_layers() else { return Ok(as_written) };
        drop(as_written);
        Ok(read(layers))
    }

    fn add(&mut self, sheet: Option<&'a str>, frame: Frame) {
        self.sheets.push(sheet);
        let (mut table, mut row, may_join) = (frame.table, Row::default(), frame.may_join());
        let (mut last_title, mut is_past_titles) = (Row::default(), false);
        let mut origin = Some(frame.origin).filter(|&origin| origin > 0);
        while table.read(&mut row, &may_join) {
            if frame.cell(&row, frame.layout.question).is_struck_out() {
                // The rank may still hold for the rows below.
                if let Some(column) = frame.layout.rank {
                    self.ranks.pass(frame.cell(&row, column));
                }
                self.struck_questions += 1;
                continue;
            }
            let result = frame.question(&row);
            is_past_titles = is_past_titles || !frame.is_title(&row, &last_title);
            // A header may come again, where two files were put together.
            let is_title = !is_past_titles || result.is_ok() && row.texts().eq(last_title.texts());
            let used = frame.layout.used.iter();
            let mut filled = used.filter(|(column, _)| !frame.cell(&row, *column).is_blank());
            // A rank may stand over its questions, in a row of its own.
            let has_only_rank = filled.clone().map(|&(_, role)| role).eq([Role::Rank]);
            if let Some(column) = frame.layout.rank.filter(|_| has_only_rank || !is_title) {
                self.ranks.pass(frame.cell(&row, column));
            }
            match result {
                _ if is_title => {
                    let text = quoted_after(": ", row.texts().next().unwrap_or_default());
                    self.record(
                        self.place(&row),
                        FindingKind::Note,
                        &format!("skipped as a title or header{text}"),
                    );
                    last_title.clone_from(&row);
                }
                Ok(question) => {
                    if let Some(origin) = origin.take() {
                        let note = format!("the table is taken to start in column {}", origin + 1);
                        self.record(self.place(&row), FindingKind::Note, &note);
                    }
                    self.add_question(question, &row, frame);
                }
                Err(_) if filled.next().is_none() => {
                    let cause = "as it has text only in columns that are ignored";
                    self.note_once(&row, cause, || "skipped".into());
                }
                Err(_) if has_only_rank => {}
                Err(fault) => self.add_fault(&fault, &row, frame),
            }
        }
    }

    fn add_question(&mut self, question: Question, row: &Row, frame: Frame) {
        self.questions.push(question);
        self.hashes.add(&question);
        self.places.push(self.place(row));
        self.labels.add(frame.options(row));
        if frame.layout.rank.is_some() {
            self.ranks.add_question();
        }
        for &(column, role) in &frame.layout.used {
            let cell = frame.cell(row, column);
            if cell.mark == Some(Mark::Date) {
                let cause = "a date or time, which a spreadsheet may have made of typed text";
                self.note_once(row, cause, || format!("{role} is {}", excerpt(&cell.text)));
            }
        }
    }

    fn add_fault(&mut self, fault: &str, row: &Row, frame: Frame) {
        if let Key::Column(key, KeyForm::Number(0)) = frame.layout.key {
            self.has_key_past_3 |= whole_number(frame.cell(row, key).value()) == Some(4);
        }
        let question = quoted_after(", in ", &frame.cell(row, frame.layout.question).text);
        self.record(self.place(row), FindingKind::Fault, &format!("{fault}{question}"));
    }

    /// Makes a fault of each question that repeats an earlier one.
    fn take_out_repeats(&mut self) {
        let repeats: Vec<Repeat> = std::mem::take(&mut self.hashes).repeats(&self.questions);
        if repeats.is_empty() {
            return;
        }
        let mut is_kept: Vec<bool> = vec![true; self.questions.len()];
        for Repeat { index, first } in repeats {
            let Place { sheet, row } = self.places[first];
            let sheet: String = self.name_sheet(" of ", sheet, "");
            let question: String = excerpt(self.questions.get(index).text);
            let fault = format!("repeats row {row}{sheet}, in {question}");
            self.record(self.places[index], FindingKind::Fault, &fault);
            is_kept[index] = false;
        }
        self.findings.sort_by_key(|finding| finding.place);
        self.questions.retain(&is_kept);
        self.ranks.retain(&is_kept);
    }

    fn place(&self, row: &Row) -> Place {
        Place { sheet: self.sheets.len() as u32 - 1, row: row.number }
    }

    /// Records a note the first time that its cause is met, and after that only counts it.
    fn note_once(&mut self, row: &Row, cause: &'static str, subject: impl Fn() -> String) {
        if let Some(&index) = self.notes_by_cause.get(cause) {
            self.findings[index].repeats += 1;
        } else {
            self.notes_by_cause.insert(cause, self.findings.len());
            self.record(self.place(row), FindingKind::Note, &format!("{}, {cause}", subject()));
        }
    }

    fn record(&mut self, place: Place, kind: FindingKind, text: &str) {
        let sheet: String = self.name_sheet("", place.sheet, ": ");
        let note = if kind == FindingKind::Fault { "" } else { "note: " };
        self.findings.push(Finding {
            place,
            kind,
            text: format!("{sheet}{note}{text}"),
            repeats: 0,
        });
    }

    fn name_sheet(&self, before: &str, index: u32, after: &str) -> String {
        self.sheets[index as usize]
            .map_or(String::new(), |name| format!("{before}sheet {}{after}", Quoted(name)))
    }
}

/// Refuses a bank with too many rows, before they are kept and fill the memory.
fn check_size(tables: &[(&Sheet, Frame)]) -> Result<(), Refusal> {
    if tables.iter().map(|(_, frame)| frame.table.most_rows()).sum::<usize>() <= ROW_LIMIT {
        return Ok(());
    }
    let (mut count, mut row) = (0, Row::default());
    for (_, frame) in tables {
        let mut table = frame.table;
        while table.read(&mut row, &frame.may_join()) {
            count += 1;
            if count > ROW_LIMIT {
                return Err("more than the limit of two million rows".into());
            }
        }
    }
    Ok(())
}

fn quoted_after(words: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{words}{}", excerpt(text)) }
}
