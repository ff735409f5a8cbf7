//! `judge grade` and `judge bless`: programs on a folder of cases.

pub mod case;
mod difference;
mod setting;
mod verdict;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use case::Case;
use setting::Setting;
use verdict::{ACCEPTED, JUDGE_ERROR, Trial, Verdict};

use super::cell::cell;
use super::check::Check;
use super::run::{self, Pace, Workspace, program};
use crate::console::{Output, Plural, Result, Stop};

pub struct Suite {
    folder: PathBuf,
    cases: Vec<Case>,
    settings: Vec<Setting>,
    /// With none, output is compared with the cases' files.
    rules: Option<Check>,
    pace: Pace,
}

impl Suite {
    pub fn open(folder: &Path, rules: Option<Check>, pace: Pace, out: &mut Output) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Stop::at(folder.display(), "not a folder"));
        }
        let cases = Case::all_under(folder)?;
        if cases.is_empty() {
            return Err(Stop::at(folder.display(), "no NAME.in cases"));
        }
        let settings = match rules {
            Some(_) => cases.iter().map(|_| Setting::default()).collect(),
            None => Setting::of_each(&cases, out)?,
        };
        Ok(Self { folder: folder.into(), cases, settings, rules, pace })
    }

    /// Writes a row for each program on each case or, for `marks`, one for each program.
    pub fn grade(&self, names: &[PathBuf], marks: bool, out: &mut Output) -> Result<()> {
        for case in &self.cases {
            case.input()?;
            if self.rules.is_none() {
                case.expected()?;
            }
        }
        let programs = names.iter().map(|name| executable(name)).collect::<Result<Vec<_>>>()?;
        let loses_output: Vec<AtomicBool> = programs.iter().map(|_| false.into()).collect();
        let count = self.cases.len();
        let work = |task: usize, workspace: &mut Workspace| {
            let trial = self.trial(&programs[task / count], task % count);
            let verdict = self.verdict(trial, &loses_output[task / count], workspace);
            verdict.unwrap_or_else(|error| Verdict { code: JUDGE_ERROR, reason: error.to_string() })
        };
        let (mut verdicts, mut failures) = (Vec::new(), Vec::new());
        run::in_order(programs.len() * count, self.pace.jobs, out, work, |task, verdict, out| {
            let name = cell(names[task / count].as_os_str().as_encoded_bytes());
            if verdict.code == JUDGE_ERROR {
                failures.push(verdict.reason.clone());
            }
            if verdict.code != ACCEPTED {
                out.set_negative_status();
            }
            if !marks {
                let (case, reason) = (cell(self.name(task % count)), cell(&verdict.reason));
                writeln!(out, "{name}\t{case}\t{}\t{reason}", verdict.code);
                return Ok(());
            }
            verdicts.push(verdict);
            if verdicts.len() == count {
                writeln!(out, "{name}\t{}", self.marks(&std::mem::take(&mut verdicts)));
            }
            Ok(())
        })?;
        match failures.first() {
            Some(cause) => {
                let runs = Plural(failures.len() as u64, "run");
                Err(Stop::at(format_args!("{runs} could not be done"), cause))
            }
            None => Ok(()),
        }
    }

    /// Makes each case expect what the program gives.
    pub fn bless(&self, name: &Path, out: &mut Output) -> Result<()> {
        let program = executable(name)?;
        let work = |index, workspace: &mut Workspace| self.trial(&program, index).record(workspace);
        run::in_order(self.cases.len(), self.pace.jobs, out, work, |index, transcript, _| {
            let case = &self.cases[index];
            let transcript =
                transcript.map_err(|error| Stop::at(case.input_path().display(), error))?;
            Ok(case.expect(&transcript)?)
        })
    }

    fn trial<'a>(&'a self, program: &'a Path, index: usize) -> Trial<'a> {
        let (case, setting) = (&self.cases[index], &self.settings[index]);
        Trial { program, case, setting, time: self.pace.time }
    }

    fn verdict(
        &self,
        trial: Trial,
        loses_output: &AtomicBool,
        space: &mut Workspace,
    ) -> io::Result<Verdict> {
        let verdict = match self.rules {
            Some(check) => trial.by_rules(check, loses_output, space)?,
            None => trial.by_comparison(space)?,
        };
        if verdict.code != ACCEPTED {
            space.check_room()?;
        }
        Ok(verdict)
    }

    /// The path of a case from the suite's folder, with `/` on every system.
    fn name(&self, index: usize) -> Vec<u8> {
        let stem = self.cases[index].stem();
        let parts = stem.strip_prefix(&self.folder).unwrap_or(&stem).iter();
        parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/')
    }

    /// The cases passed, their total, and the first failure. A program that could not be run on
    /// them all has no count of passes.
    fn marks(&self, verdicts: &[Verdict]) -> String {
        let undone = verdicts.iter().position(|verdict| verdict.code == JUDGE_ERROR);
        let passed = verdicts.iter().filter(|verdict| verdict.code == ACCEPTED).count();
        let passed = if undone.is_some() { String::new() } else { passed.to_string() };
        let first = undone.or(verdicts.iter().position(|verdict| verdict.code != ACCEPTED));
        let failure = first.map(|index| {
            let Verdict { code, reason } = &verdicts[index];
            cell([self.name(index), format!(": {code}: {reason}").into()].concat())
        });
        format!("{passed}\t{}\t{}", verdicts.len(), failure.unwrap_or_default())
    }
}

fn executable(name: &Path) -> Result<PathBuf> {
    const ADVICE: &str = "not executable; compile it, or give it a #! line and chmod +x";
    let path = program::locate(name)?;
    if program::is_executable(&path) { Ok(path) } else { Err(Stop::at(name.display(), ADVICE)) }
}
