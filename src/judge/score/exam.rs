//! One program's exam: the runs that a game's marker asks for, and the skills that they show.

use std::fs;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::submission::Program;
use crate::judge::run::{Ending, Limits, Outcome, Workspace, tree};
use crate::judge::unstyled::Unstyled;

/// How often the output of a program that has not ended is read, to see if it is complete.
const LOOK_INTERVAL: Duration = Duration::from_millis(120);

/// A part of a task, which is passed or failed whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Skill {
    pub name: &'static str,
    pub points: u32,
}

/// `Ok` if a skill is passed.
pub type Mark<T = ()> = Result<T, Loss>;

/// What cost a skill.
#[derive(Clone)]
pub struct Loss {
    pub run: Rc<Run>,
    pub expected: String,
    pub came: String,
    /// The likely mistake. It goes into the table, so it must not depend on the program's coin.
    pub why: String,
}

/// What a program is given in one run.
#[derive(Default)]
pub struct Script {
    /// A word or two for the names of the run's files.
    pub label: &'static str,
    pub input: String,
    pub arguments: Vec<String>,
    /// A file for the program's folder, with its name.
    pub file: Option<(&'static str, String)>,
    /// Whether the program finds its folder as the last run left it.
    pub continues: bool,
    /// The program is stopped after so many bytes.
    pub output_limit: u64,
}

pub struct Run {
    /// From 1, in the order of the exam.
    pub number: usize,
    pub script: Script,
    pub output: Vec<u8>,
    pub outcome: Outcome,
}

impl Run {
    pub fn loss(
        self: &Rc<Self>,
        expected: impl Into<String>,
        came: impl Into<String>,
        why: impl Into<String>,
    ) -> Loss {
        Loss { run: self.clone(), expected: expected.into(), came: came.into(), why: why.into() }
    }

    /// Whether the judge ended the run, so that its output may be cut short.
    pub fn was_stopped(&self) -> bool {
        self.outcome.ending.shell_status().is_none()
    }

    pub fn was_too_slow(&self) -> bool {
        matches!(self.outcome.ending, Ending::OutOfTime(_))
    }
}

/// A program's output, for a game's reader.
pub fn stream(output: &[u8]) -> Box<dyn Read> {
    Box::new(Cursor::new(output.to_vec()))
}

/// A program's output as a terminal shows it.
pub fn text(output: &[u8]) -> String {
    let mut bytes = Vec::new();
    // Reading from memory cannot fail.
    let _ = Unstyled::new(stream(output)).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n")
}

pub struct Exam<'a> {
    program: &'a Program,
    workspace: &'a mut Workspace,
    time: Duration,
    /// Where the last run was.
    folder: Option<PathBuf>,
    /// Why a run could not be done. After that none is tried, and the marks mean nothing.
    failure: Option<io::Error>,
    record: Record,
}

/// All that an exam has shown.
#[derive(Default)]
pub struct Record {
    pub runs: Vec<Rc<Run>>,
    marks: Vec<(Skill, Mark)>,
}

impl Record {
    /// `None` if the exam ended before it came to `skill`.
    pub fn mark(&self, skill: Skill) -> Option<&Mark> {
        self.marks.iter().find(|(marked, _)| *marked == skill).map(|(_, mark)| mark)
    }

    pub fn passed(&self, skill: Skill) -> bool {
        self.mark(skill).is_some_and(Result::is_ok)
    }
}

impl<'a> Exam<'a> {
    pub fn new(program: &'a Program, workspace: &'a mut Workspace, time: Duration) -> Self {
        Self { program, workspace, time, folder: None, failure: None, record: Record::default() }
    }

    /// Runs the program. Once its output `is_complete`, it has only a moment to end by itself.
    pub fn run(&mut self, script: Script, is_complete: impl Fn(&[u8]) -> bool) -> Rc<Run> {
        let mut output = Vec::new();
        let outcome = match self.failure.take() {
            Some(failure) => Err(failure),
            None => self.watch(&script, &is_complete, &mut output),
        };
        let outcome = outcome.unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Outcome { ending: Ending::Dismissed, errors: Vec::new() }
        });
        let run = Rc::new(Run { number: self.record.runs.len() + 1, script, output, outcome });
        self.record.runs.push(run.clone());
        run
    }

    /// A skill that is never marked earns nothing.
    pub fn mark(&mut self, skill: Skill, mark: Mark) {
        self.record.marks.push((skill, mark));
    }

    pub fn passed(&self, skill: Skill) -> bool {
        self.record.passed(skill)
    }

    pub fn finish(self) -> io::Result<Record> {
        self.workspace.check_room()?;
        self.failure.map_or(Ok(self.record), Err)
    }

    fn watch(
        &mut self,
        script: &Script,
        is_complete: &dyn Fn(&[u8]) -> bool,
        output: &mut Vec<u8>,
    ) -> io::Result<Outcome> {
        let folder = match self.folder.take().filter(|_| script.continues) {
            Some(folder) => folder,
            None => self.furnish(script)?,
        };
        let mut command = self.program.command(self.folder.insert(folder));
        let limits = Limits { time: self.time, output: script.output_limit, errors_needed: 0 };
        let mut running = self.workspace.start(
            command.args(&script.arguments),
            script.input.as_bytes(),
            limits,
        )?;

        let (mut last_look, mut was_complete) = (Instant::now(), false);
        while let Some(chunk) = running.next_chunk()? {
            output.extend(chunk);
            if last_look.elapsed() >= LOOK_INTERVAL {
                if was_complete {
                    running.stop(Ending::Dismissed)?;
                }
                (was_complete, last_look) = (is_complete(output), Instant::now());
            }
        }
        running.finish()
    }

    /// Makes a new folder with all that the program needs for `script`.
    fn furnish(&mut self, script: &Script) -> io::Result<PathBuf> {
        let folder = self.workspace.clear()?;
        let start = self.program.install(&folder)?;
        if let Some((name, contents)) = &script.file {
            let path = start.join(name);
            fs::write(&path, contents).map_err(tree::at(&path))?;
        }
        Ok(folder)
    }
}
