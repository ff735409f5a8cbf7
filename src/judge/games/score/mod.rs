//! `judge score`: a game as the task of a class, with points for each of its skills.

mod kept_runs;
mod page;
mod scorecard;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use super::exam::{Exam, Skill};
use super::list::Game;
use crate::chance::fresh_seed;
use crate::console::{Output, Result};
use crate::judge::process::Workspace;
use crate::judge::program::{self, ProbeResult, Program, SubmissionResult};
use crate::judge::teacher::{self, Assessment, ModelAnswers, Roster, Row, Task};
use crate::judge::text::cell::cell;

pub struct Scoring {
    pub game: &'static Game,
    /// If there is none, a fresh one is picked.
    pub seed: Option<u64>,
    /// The time limit for each run.
    pub time: Duration,
}

pub fn score(scoring: &Scoring, options: &teacher::Options, out: &mut Output) -> Result<()> {
    let Scoring { game, seed: given_seed, time } = *scoring;
    let roster = Roster::new(options, &[])?;
    let run_options = roster.run_options(options, ModelAnswers::default(), out)?;
    let seed = given_seed.unwrap_or_else(fresh_seed);
    if given_seed.is_none() {
        out.note(format_args!("to repeat these scores, use --seed {seed}"))?;
    }
    teacher::mark_all(&GameTask { game, seed, time }, &roster, &run_options, out)
}

struct GameTask {
    game: &'static Game,
    seed: u64,
    time: Duration,
}

impl Task for GameTask {
    /// The points for each skill.
    type Details = Vec<u32>;

    fn game(&self) -> Option<&str> {
        Some(self.game.name)
    }

    fn full_marks(&self) -> u32 {
        self.game.skills.iter().map(|skill| skill.points).sum()
    }

    fn probe(&self, program: &Program, workspace: &mut Workspace) -> io::Result<ProbeResult> {
        let mut exam = Exam::new(program, workspace, self.time);
        let plays = (self.game.plays)(&mut exam);
        let result = exam.finish()?;
        let last = result.runs.last();
        Ok(last.map_or(ProbeResult::DoesNothing, |run| {
            ProbeResult::of(plays, &run.output, &run.outcome)
        }))
    }

    fn examine(
        &self,
        program: &Program,
        runs_folder: Option<&str>,
        workspace: &mut Workspace,
    ) -> SubmissionResult<Assessment<Vec<u32>>> {
        let mut exam = Exam::new(program, workspace, self.time);
        (self.game.examine)(&mut exam, self.seed);
        let (result, skills) = (exam.finish()?, self.game.skills);
        if let Some(run) = result.runs.first().filter(|run| run.output.is_empty()) {
            program::check_start(&run.outcome)?;
        }
        let earned = |&skill: &Skill| if result.passed(skill) { skill.points } else { 0 };
        Ok(Assessment {
            mark: result.score(skills),
            note: scorecard::note(skills, &result),
            findings: page::body(skills, &result, runs_folder),
            kept_files: runs_folder.map(|_| kept_runs::files(&result.runs)).unwrap_or_default(),
            details: skills.iter().map(earned).collect(),
        })
    }

    fn write_header(&self, out: &mut Output) {
        let skills: Vec<&str> = self.game.skills.iter().map(|skill| skill.name).collect();
        writeln!(out, "submission\tscore\t{}\tnote", skills.join("\t"));
    }

    fn write_row(&self, name: &Path, row: &Row<Vec<u32>>, out: &mut Output) {
        out.text(&cell(name.as_os_str().as_encoded_bytes()));
        let points = (0..self.game.skills.len()).map(|index| Some(scorecard::points(row)?[index]));
        for number in [row.mark].into_iter().chain(points) {
            write!(out, "\t{}", number.map(|number| number.to_string()).unwrap_or_default());
        }
        writeln!(out, "\t{}", cell(&row.note));
    }

    fn summarise(&self, rows: &[Row<Vec<u32>>], out: &mut Output) -> Result<()> {
        match rows {
            [row] => row.page.lines().try_for_each(|line| out.remark(line)),
            _ if io::stderr().is_terminal() => scorecard::chart(self.game.skills, rows, out),
            _ => Ok(()),
        }
    }
}
