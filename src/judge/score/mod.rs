//! `judge score`: from students' files to points for each skill of a task.

mod build;
pub mod exam;
mod language;
mod report;
mod source;
mod submission;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use build::{Built, NoScore};
use exam::{Exam, Loss, Record};
use submission::Program;

use super::cell::{cell, harmless};
use super::game::Game;
use super::run::{self, Ending, Pace, Workspace, tree};
use crate::console::{Output, Plural, Quoted, Result, Stop};

pub struct Scoring<'a> {
    pub game: &'static Game,
    pub seed: u64,
    pub pace: Pace,
    /// The folder for the students' pages.
    pub reports: Option<&'a Path>,
}

/// How one submission has done.
struct Card {
    /// The points for each skill, unless there is no score.
    points: Option<Vec<u32>>,
    note: String,
    page: String,
    /// Why the judge could not do all of its part.
    failure: Option<io::Error>,
}

impl Scoring<'_> {
    /// Writes the table, with a row for each submission.
    pub fn run(&self, names: &[PathBuf], out: &mut Output) -> Result<()> {
        let paths =
            names.iter().map(|name| submission::locate(name)).collect::<Result<Vec<_>>>()?;
        if let Some(folder) = self.reports {
            fs::create_dir_all(folder).map_err(tree::at(folder))?;
        }
        let skills: Vec<&str> = self.game.skills.iter().map(|skill| skill.name).collect();
        writeln!(out, "submission\tscore\t{}\tnote", skills.join("\t"));

        let mut cards = Vec::new();
        let work =
            |row: usize, space: &mut Workspace| self.card(row, &names[row], &paths[row], space);
        run::in_order(names.len(), self.pace.jobs, out, work, |row, card, out| {
            self.write_row(&names[row], &card, out);
            cards.push(card);
            Ok(())
        })?;
        match &cards[..] {
            [card] => card.page.lines().try_for_each(|line| out.remark(line))?,
            _ if io::stderr().is_terminal() => self.chart(&cards, out)?,
            _ => {}
        }
        let failures: Vec<&io::Error> = cards.iter().flat_map(|card| &card.failure).collect();
        failures.first().map_or(Ok(()), |cause| {
            let count = Plural(failures.len() as u64, "submission");
            Err(Stop::at(format_args!("the work on {count} could not be finished"), cause))
        })
    }

    fn card(&self, row: usize, name: &Path, path: &Path, workspace: &mut Workspace) -> Card {
        let (mut card, record) = match self.examine(path, workspace) {
            Ok((start, record)) => (self.scored(&start, &record), record),
            Err(no_score) => (unscored(no_score), Record::default()),
        };
        card.page = format!("{}: {}", harmless(name.as_os_str().as_encoded_bytes()), card.page);
        if let Some(folder) = self.reports {
            let name = report::file_name(row + 1, path);
            let page = folder.join(format!("{name}.txt"));
            let kept = fs::write(&page, &card.page).map_err(tree::at(&page));
            let kept = kept.and_then(|()| report::keep_runs(&record.runs, &folder.join(name)));
            card.failure = card.failure.or(kept.err());
        }
        card
    }

    /// Builds and tests a submission. Gives the file that starts it too.
    fn examine(&self, path: &Path, workspace: &mut Workspace) -> Built<(PathBuf, Record)> {
        let program = Program::of(path, self.game.name)?;
        let mut exam = Exam::new(&program, workspace, self.pace.time);
        (self.game.examine)(&mut exam, self.seed);
        let record = exam.finish()?;
        match failure_to_start(&record) {
            Some(words) => Err(NoScore::Unbuilt(format!("it cannot start here: {words}"))),
            None => Ok((program.start.clone(), record)),
        }
    }

    fn scored(&self, start: &Path, record: &Record) -> Card {
        let (skills, game) = (self.game.skills, self.game.name);
        let points =
            skills.iter().map(|&skill| if record.passed(skill) { skill.points } else { 0 });
        let points: Vec<u32> = points.collect();
        let first_loss = skills.iter().find_map(|&skill| {
            let Loss { run, why, .. } = record.mark(skill)?.as_ref().err()?;
            // Where a program has printed nothing, how it ended says more.
            let has_failed = run.output.is_empty() && run.outcome.ending != Ending::Status(0);
            let why = if has_failed { &run.outcome.to_string() } else { why };
            Some(format!("{}: {why}", skill.name))
        });
        let page = format!(
            "{} of 100 for {game}\nStarted from {}, with --seed {}.\n{}",
            points.iter().sum::<u32>(),
            harmless(start.as_os_str().as_encoded_bytes()),
            self.seed,
            report::page(skills, record, self.reports.is_some())
        );
        Card { points: Some(points), note: first_loss.unwrap_or_default(), page, failure: None }
    }

    fn write_row(&self, name: &Path, card: &Card, out: &mut Output) {
        let score = card.points.as_ref().map(|points| points.iter().sum::<u32>());
        if score != Some(100) {
            out.set_negative_status();
        }
        out.text(&cell(name.as_os_str().as_encoded_bytes()));
        let points = (0..self.game.skills.len()).map(|index| Some(card.points.as_ref()?[index]));
        for number in [score].into_iter().chain(points) {
            write!(out, "\t{}", number.map(|number| number.to_string()).unwrap_or_default());
        }
        writeln!(out, "\t{}", cell(&card.note));
    }

    /// Shows how many of the submissions that have a score passed each skill.
    fn chart(&self, cards: &[Card], out: &mut Output) -> Result<()> {
        const WIDTH: usize = 40;
        let scored: Vec<&Vec<u32>> = cards.iter().flat_map(|card| &card.points).collect();
        out.remark(format_args!("Passed, of {} with a score:", scored.len()))?;
        for (index, skill) in self.game.skills.iter().enumerate() {
            let count = scored.iter().filter(|points| points[index] > 0).count();
            let bar = "#".repeat((WIDTH * count).div_ceil(scored.len().max(1)));
            out.remark(format_args!("{:>16} |{bar:WIDTH$} {count}", skill.name))?;
        }
        Ok(())
    }
}

fn unscored(no_score: NoScore) -> Card {
    let (note, failure) = match no_score {
        NoScore::Unbuilt(cause) => (cause, None),
        NoScore::Failed(error) => (format!("the judge failed: {error}"), Some(error)),
    };
    let page = format!("no score, since {}\n", harmless(note.as_bytes()));
    Card { points: None, note, page, failure }
}

/// What kept the program from starting at all: a command that its script calls and this machine
/// lacks, or a Python file that cannot be loaded.
fn failure_to_start(record: &Record) -> Option<String> {
    let run = record.runs.first().filter(|run| run.output.is_empty())?;
    let words = run.outcome.last_words()?;
    let cannot_execute = matches!(run.outcome.ending, Ending::Status(126 | 127));
    // The scratch path differs from run to run. A shell starts with it, and Python ends with it.
    let mut parts = words.split(|&byte| byte == b'/');
    let cause = if cannot_execute { parts.next_back() } else { parts.next() }?;
    let cannot_load = ["ImportError", "ModuleNotFoundError", "SyntaxError"];
    (cannot_execute || cannot_load.iter().any(|error| words.starts_with(error.as_bytes())))
        .then(|| Quoted(cause).to_string())
}
