//! Gathering a bank from its tables: titles are skipped, faults noted, and repeats found.

use std::collections::HashMap;
use std::hash::BuildHasher;

use super::finding::{Finding, FindingKind, excerpt};
use super::frame::Frame;
use super::label::LabelCounts;
use super::layout::{Key, KeyForm, Role};
use super::number::whole_number;
use super::rank::Ranks;
use crate::console::Quoted;
use crate::millionaire::question::{Question, Questions};
use crate::millionaire::sheet::{Mark, Refusal, Row};

/// The most rows in a bank, not counting blank ones.
const ROW_LIMIT: usize = 2_000_000;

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
    rows: usize,
    /// The name of each sheet so far.
    sheets: Vec<Option<&'a str>>,
    /// The index of each question, by the hash of its texts. If two hashes collide, the later
    /// question takes the next free number.
    indexes: HashMap<u64, u32>,
    /// The index of the sheet and the number of the row that each question is in.
    places: Vec<(u32, u32)>,
}

impl<'a> Builder<'a> {
    /// Reads the table of each sheet. A text file's one sheet has no name.
    ///
    /// Only all the rows together show whether the options have labels. If they do, the tables are
    /// read again to take the labels off.
    pub fn read(tables: &[(Option<&'a str>, Frame)]) -> Result<Self, Refusal> {
        let read = |label_layers: usize| -> Result<Self, Refusal> {
            let mut builder = Self::default();
            for &(sheet, frame) in tables {
                builder.add(sheet, Frame { label_layers, ..frame })?;
            }
            Ok(builder)
        };
        let as_written: Self = read(0)?;
        let layers @ 1.. = as_written.labels.usual_layers() else { return Ok(as_written) };
        drop(as_written);
        read(layers)
    }

    fn add(&mut self, sheet: Option<&'a str>, frame: Frame) -> Result<(), Refusal> {
        self.check_size(frame)?;
        self.sheets.push(sheet);
        let (mut table, mut row, may_join) = (frame.table, Row::default(), frame.may_join());
        let (mut last_title, mut is_past_titles) = (Row::default(), false);
        let mut origin = Some(frame.origin).filter(|&origin| origin > 0);
        while table.read(&mut row, &may_join) {
            self.rows += 1;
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
                        &row,
                        FindingKind::Note,
                        &format!("skipped as a title or header{text}"),
                    );
                    last_title.clone_from(&row);
                }
                Ok(question) => {
                    if let Some(origin) = origin.take() {
                        let note = format!("the table is taken to start in column {}", origin + 1);
                        self.record(&row, FindingKind::Note, &note);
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
        Ok(())
    }

    /// Refuses a bank with too many rows, before they are kept and fill the memory.
    fn check_size(&self, frame: Frame) -> Result<(), Refusal> {
        let (mut table, room, mut row) = (frame.table, ROW_LIMIT - self.rows, Row::default());
        if table.most_rows() > room && (0..=room).all(|_| table.read(&mut row, &frame.may_join())) {
            return Err("more than the limit of two million rows".into());
        }
        Ok(())
    }

    fn add_question(&mut self, question: Question, row: &Row, frame: Frame) {
        if let Err((sheet, first)) = self.insert(question, row) {
            let sheet: String = self.name_sheet(" of ", sheet as usize, "");
            return self.add_fault(&format!("repeats row {first}{sheet}"), row, frame);
        }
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
        self.record(row, FindingKind::Fault, &format!("{fault}{question}"));
    }

    /// Keeps `question`, or gives the place of the one that it repeats.
    fn insert(&mut self, question: Question, row: &Row) -> Result<(), (u32, u32)> {
        let mut hash: u64 = self.indexes.hasher().hash_one(question.texts());
        while let Some(&index) = self.indexes.get(&hash) {
            if self.questions.get(index as usize).texts() == question.texts() {
                return Err(self.places[index as usize]);
            }
            hash = hash.wrapping_add(1);
        }
        self.indexes.insert(hash, self.questions.len() as u32);
        self.questions.push(question);
        self.places.push((self.sheets.len() as u32 - 1, row.number));
        Ok(())
    }

    /// Records a note the first time that its cause is met, and after that only counts it.
    fn note_once(&mut self, row: &Row, cause: &'static str, subject: impl Fn() -> String) {
        if let Some(&index) = self.notes_by_cause.get(cause) {
            self.findings[index].repeats += 1;
        } else {
            self.notes_by_cause.insert(cause, self.findings.len());
            self.record(row, FindingKind::Note, &format!("{}, {cause}", subject()));
        }
    }

    fn record(&mut self, row: &Row, kind: FindingKind, text: &str) {
        let sheet: String = self.name_sheet("", self.sheets.len() - 1, ": ");
        let note = if kind == FindingKind::Fault { "" } else { "note: " };
        self.findings.push(Finding {
            row: row.number,
            kind,
            text: format!("{sheet}{note}{text}"),
            repeats: 0,
        });
    }

    fn name_sheet(&self, before: &str, index: usize, after: &str) -> String {
        self.sheets[index]
            .map_or(String::new(), |name| format!("{before}sheet {}{after}", Quoted(name)))
    }
}

fn quoted_after(words: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{words}{}", excerpt(text)) }
}
