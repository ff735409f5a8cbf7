//! `judge grade` for an author: a row for each case.

use std::io::{self, IsTerminal};

use super::{Options, load_cases, programs};
use crate::console::{Output, Plural, Result, Stop};
use crate::judge::grade::unified::{self, DiffLength};
use crate::judge::grade::{Graded, Grader, Grading, Verdict, VerdictCode};
use crate::judge::process::{self, Isolation, Workspace};
use crate::judge::program::SubmissionError;
use crate::judge::text::cell::printable;

/// The summary names this many of the failed cases.
const MOST_NAMED: usize = 20;

pub fn grade(grading: Grading, options: &Options, out: &mut Output) -> Result<()> {
    let Grading { cases, method, shows_diffs, time } = grading;
    let cases = load_cases(&cases, time, method.uses_only_input(), out)?;
    let builds = &mut Workspace::new(Isolation::None);
    let method = method.build(time, builds, out)?;
    let grader = Grader { method, checks_stderr: true, tries_buffered: false };
    grader.check_cases(&cases, builds)?;
    let (programs, indices) = programs::for_cases(&cases, options.program.as_deref(), builds, out)?;

    let work = |index: usize, workspace: &mut Workspace| {
        let without_diff = |code, cause: String| (Verdict::new(code, cause), String::new());
        let runner = match &programs[indices[index]].runner {
            Ok(runner) => runner,
            Err(SubmissionError::Unbuilt(cause)) => {
                return without_diff(VerdictCode::CompileError, cause.to_string());
            }
            Err(SubmissionError::Failed(error)) => {
                return without_diff(VerdictCode::JudgeError, error.to_string());
            }
        };
        let attempt = || {
            let Graded { verdict, failure } = grader.grade(runner, &cases[index], workspace)?;
            let diff = failure.filter(|_| shows_diffs);
            let diff = diff.map(|failure| unified::of(&failure, DiffLength::Whole, workspace));
            Ok((verdict, diff.transpose()?.unwrap_or_default()))
        };
        // The error may be that another job's run has filled the disk, so it is retried alone.
        process::retry_alone(attempt, io::Result::is_err)
            .unwrap_or_else(|error| without_diff(VerdictCode::JudgeError, error.to_string()))
    };
    // On a terminal, the rows of the accepted runs would push a failure off the screen.
    let shows_all_rows = !io::stdout().is_terminal();
    let (mut judge_errors, mut failed) = (Vec::new(), Vec::new());
    process::in_order(
        cases.len(),
        &options.run_options(),
        out,
        work,
        |index, (verdict, diff), out| {
            let (program, case) = (programs[indices[index]].name.as_os_str(), &cases[index].name);
            if shows_all_rows || !verdict.is_accepted() {
                verdict.write_row(program.as_encoded_bytes(), case, out);
                out.text(&diff);
            }
            failed.extend((!verdict.is_accepted()).then(|| printable(case)));
            judge_errors
                .extend((verdict.code == VerdictCode::JudgeError).then_some(verdict.reason));
            Ok(())
        },
    )?;
    summarise(&failed, cases.len(), out)?;
    judge_errors.first().map_or(Ok(()), |cause| {
        let runs = Plural(judge_errors.len() as u64, "run");
        Err(Stop::at(format_args!("{runs} could not be done"), cause))
    })
}

fn summarise(failed: &[String], count: usize, out: &mut Output) -> Result<()> {
    let (named, others) = failed.split_at(failed.len().min(MOST_NAMED));
    if !failed.is_empty() {
        out.set_negative_status();
        let more = (!others.is_empty()).then(|| format!(", and {} more", others.len()));
        out.remark(format_args!("failed: {}{}", named.join(", "), more.unwrap_or_default()))?;
    }
    out.remark(format_args!("{} of {count} passed", count - failed.len()))
}
