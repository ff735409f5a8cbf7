//! `judge grade` for a teacher: a folder of cases as the task of a class.

mod model;
mod near_miss;
mod page;
mod task;

use std::fs;
use std::path::PathBuf;

use task::CasesTask;

use super::marking::mark_all;
use super::roster::{Options, Roster};
use crate::console::{Output, Result};
use crate::judge::grade::{Grader, Grading, Loading, Method};
use crate::judge::process::{Isolation, Workspace};
use crate::judge::run::Subject;
use crate::judge::suite::{OffLimits, Suite};

/// With `shows_marks`, the table has one row for each submission, and not one for each run.
pub fn grade(
    grading: Grading,
    options: &Options,
    shows_marks: bool,
    out: &mut Output,
) -> Result<()> {
    let Grading { cases, method, shows_diffs, time } = grading;
    let folders: Vec<PathBuf> = cases.iter().map(|path| Suite::folder_of(path)).collect();
    let roster = Roster::new(options, &folders)?;
    let class = roster.paths_of_the_class();
    let suite = Suite::open(&cases, &class)?;

    let models = model::of_each(&suite.cases);
    let mut answers = model::answers(&models);
    if let Method::Checker(name) = &method {
        answers.paths.push(Subject::locate(name)?);
    }
    let paths = answers.paths.iter().flat_map(fs::canonicalize).chain(class).collect();
    let off_limits = &OffLimits { paths, includes_code: true };
    let uses_only_input = method.uses_only_input();
    let cases = &Loading { off_limits, time, uses_only_input, checks_whole_runs: false }
        .load(suite, out)?;

    let run_options = roster.run_options(options, answers, out)?;
    let builds = &mut Workspace::new(Isolation::None);
    let method = method.build(time, builds, out)?;
    let grader = Grader { method, checks_stderr: false, tries_buffered: true };
    grader.check_cases(cases, builds)?;
    if !uses_only_input {
        model::check(&models, cases, &grader, &roster, &run_options.isolation, out)?;
    }
    mark_all(&CasesTask { cases, grader, shows_marks, shows_diffs }, &roster, &run_options, out)
}
