//! The submissions of a class, and how their programs are kept from the teacher's files.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};

use super::report;
use crate::console::{Output, Result, Stop};
use crate::disk::paths::folder_of;
use crate::disk::tree;
use crate::judge::process::{Isolation, RunOptions, Sandbox, command};
use crate::judge::program;
use crate::judge::suite::Case;

/// Whose programs are marked, and how they are run.
pub struct Options {
    pub submissions: Vec<PathBuf>,
    pub report: Option<PathBuf>,
    pub sandbox: SandboxChoice,
    pub jobs: usize,
    /// Parlour's own commands, which no program may find.
    pub hidden_commands: Vec<OsString>,
}

pub struct Roster {
    pub submissions: Vec<Submission>,
    /// The canonical paths of the report and of the cases.
    pub(super) own_folders: Vec<PathBuf>,
    report: Option<PathBuf>,
}

pub struct Submission {
    /// What the user typed for it.
    pub name: PathBuf,
    pub path: PathBuf,
    pub report_entry: Option<report::Entry>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SandboxChoice {
    /// One submission may do without, so that students can check their own work on any system.
    WhereItWorks,
    /// Several submissions are refused if there is no sandbox.
    NeededForAClass,
    /// `--sandbox`
    Required,
    /// `--no-sandbox`
    Off,
}

/// What gives the answers away, apart from the classmates' work, the cases and the report.
#[derive(Default)]
pub struct ModelAnswers {
    pub commands: Vec<OsString>,
    pub paths: Vec<PathBuf>,
}

impl Roster {
    /// Finds the submissions, and makes the folder of the `report`. `cases` are the folders with
    /// the task's cases, if it has any.
    pub fn new(options: &Options, cases: &[PathBuf]) -> Result<Self> {
        let (names, report) = (&options.submissions, options.report.as_deref());
        let cases: Vec<PathBuf> = cases.iter().flat_map(fs::canonicalize).collect();
        let (mut submissions, mut owners) = (Vec::new(), HashMap::new());
        for name in names {
            let report_entry = report.map(|folder| report::Entry::new(folder, name));
            if let Some(report::Entry { page, .. }) = &report_entry
                && let Some(other) = owners.insert(page.clone(), name)
            {
                let cause = format!(
                    "it would be the page of both {} and {}",
                    other.display(),
                    name.display()
                );
                return Err(Stop::at(page.display(), cause));
            }
            report_entry.iter().try_for_each(report::Entry::check_replaceable)?;
            let path = locate(name, &cases)?;
            submissions.push(Submission { name: name.clone(), path, report_entry });
        }
        // The sandbox can hide only a folder that exists.
        let report = report.map(|folder| {
            fs::create_dir_all(folder)
                .and_then(|()| folder.canonicalize())
                .map_err(tree::with_path(folder))
        });
        let report = report.transpose()?;
        Ok(Self {
            submissions,
            own_folders: cases.into_iter().chain(report.clone()).collect(),
            report,
        })
    }

    /// The canonical paths of the submissions, of the classmates' folder around each, and of the
    /// report. None of these belongs to the cases, even if it lies among them.
    pub fn paths_of_the_class(&self) -> Vec<PathBuf> {
        let submissions = self.submissions.iter().map(|submission| submission.path.as_path());
        let mut folders: BTreeSet<&Path> = submissions.clone().map(folder_of).collect();
        folders.retain(|folder| !Case::any_in(folder));
        let mut paths: Vec<PathBuf> =
            submissions.chain(folders).flat_map(fs::canonicalize).collect();
        paths.extend(self.report.clone());
        paths
    }

    /// How to run the programs: in the sandbox, if the user wants it and it works here.
    pub fn run_options(
        &self,
        options: &Options,
        mut answers: ModelAnswers,
        out: &mut Output,
    ) -> Result<RunOptions> {
        answers.commands.extend(options.hidden_commands.clone());
        Ok(RunOptions {
            jobs: options.jobs,
            isolation: self.isolation(options.sandbox, answers, out)?,
        })
    }

    fn isolation(
        &self,
        choice: SandboxChoice,
        ModelAnswers { commands, mut paths }: ModelAnswers,
        out: &mut Output,
    ) -> Result<Isolation> {
        paths.extend(self.submissions.iter().map(|submission| submission.path.clone()));
        paths.extend(self.own_folders.clone());
        let sandbox = (choice != SandboxChoice::Off)
            .then(|| Sandbox::new(&program::compilers(), &commands, &paths));
        match sandbox {
            Some(Ok(sandbox)) => return Ok(Isolation::Sandbox(sandbox)),
            Some(Err(cause)) if choice == SandboxChoice::Required => {
                return Err(Stop::at("--sandbox", cause));
            }
            Some(Err(cause)) if choice == SandboxChoice::NeededForAClass => {
                let choice = "or add --no-sandbox to let the programs do whatever you can";
                return Err(Stop::at(
                    "there is no sandbox",
                    format_args!("{cause}. Mend that, {choice}"),
                ));
            }
            Some(Err(_)) if io::stderr().is_terminal() => {
                out.note("there is no sandbox here, so the program can do whatever you can")?;
            }
            _ => {}
        }
        Ok(Isolation::CleanEnvironment { hidden_commands: commands })
    }
}

/// The absolute path of a submission. A name stands for a command on `PATH` only if nothing else
/// has that name, apart from the folder of the `cases`.
fn locate(name: &Path, cases: &[PathBuf]) -> Result<PathBuf> {
    let is_cases = name.canonicalize().is_ok_and(|real| cases.contains(&real));
    let command = command::locate(name).ok().filter(|_| is_cases || !name.is_dir());
    let own = || name.symlink_metadata().and_then(|_| path::absolute(name)).ok();
    command.or_else(own).ok_or_else(|| Stop::at(name.display(), "no such submission"))
}
