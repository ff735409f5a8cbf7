//! Marking one program on the cases. The mark is the count of cases that it passes.

use std::io;
use std::path::Path;

use super::near_miss::{self, NearMiss};
use super::page::Page;
use crate::console::{Output, Plural, Result};
use crate::judge::compare::Mode;
use crate::judge::grade::unified::{self, DiffLength};
use crate::judge::grade::{self, Graded, Grader, LoadedCase, Method, Verdict, VerdictCode};
use crate::judge::process::Workspace;
use crate::judge::program::{self, ProbeResult, Program, SubmissionError, SubmissionResult};
use crate::judge::run::{Runner, Subject};
use crate::judge::teacher::task::{Assessment, Row, Task};
use crate::judge::text::cell::cell;

pub struct CasesTask<'a> {
    pub cases: &'a [LoadedCase],
    pub grader: Grader,
    /// `--marks`: the table has one row for each submission, and not one for each run.
    pub shows_marks: bool,
    pub shows_diffs: bool,
}

/// How a program has done on one case.
pub struct CaseResult {
    verdict: Verdict,
    /// It is empty if no diff was asked for.
    diff: String,
    miss: NearMiss,
}

impl Task for CasesTask<'_> {
    type Details = Vec<CaseResult>;

    fn game(&self) -> Option<&str> {
        None
    }

    fn full_marks(&self) -> u32 {
        self.cases.len() as u32
    }

    fn probe(&self, program: &Program, workspace: &mut Workspace) -> io::Result<ProbeResult> {
        grade::probe(self.cases.iter(), program, workspace)
    }

    fn examine(
        &self,
        program: &Program,
        runs_folder: Option<&str>,
        workspace: &mut Workspace,
    ) -> SubmissionResult<Assessment<Vec<CaseResult>>> {
        let runner = Runner::new(Subject::Submission(program.clone()));
        let has_one_answer = !matches!(self.grader.method, Method::Checker(_));
        let mut page = runs_folder.map(|folder| Page::new(folder, has_one_answer));
        let (mut results, mut start) = (Vec::new(), Ok(()));
        for loaded in self.cases {
            let name = String::from_utf8_lossy(&loaded.name);
            let graded = self.grader.grade(&runner, loaded, workspace);
            let graded = graded.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            page.iter_mut().for_each(|page| page.add(loaded, &graded));
            let Graded { verdict, failure } = graded;
            let mut result = CaseResult { verdict, diff: String::new(), miss: NearMiss::default() };
            if let Some(failure) = failure {
                if results.is_empty() && failure.got.output.is_empty() {
                    start = program::check_start(&failure.outcome);
                }
                if self.shows_diffs {
                    result.diff = unified::of(&failure, DiffLength::Short, workspace)?;
                }
                result.miss = NearMiss::of(&failure, &self.grader.method);
            }
            results.push(result);
        }

        let passed = results.iter().filter(|result| result.verdict.is_accepted()).count() as u32;
        if passed == 0 {
            start?;
        }
        let failed = results.iter().filter(|result| !result.verdict.is_accepted());
        let misses: Vec<&NearMiss> = failed.map(|result| &result.miss).collect();
        let look = near_miss::reason_to_look(&misses, results.len(), &self.grader.method);
        let mut failures =
            self.cases.iter().zip(&results).filter(|(_, result)| !result.verdict.is_accepted());
        let first_failure = failures.next().map(|(loaded, CaseResult { verdict, .. })| {
            format!(
                "{}: {}: {}",
                String::from_utf8_lossy(&loaded.name),
                verdict.code,
                verdict.reason
            )
        });
        let look = look.map(|reason| format!("needs a look: {reason}. "));
        let (findings, kept_files) =
            page.map(|page| page.finish(look.is_some())).unwrap_or_default();
        let mark = look.is_none().then_some(passed);
        let note = [look, first_failure].into_iter().flatten().collect();
        Ok(Assessment { mark, note, findings, kept_files, details: results })
    }

    fn write_row(&self, name: &Path, row: &Row<Vec<CaseResult>>, out: &mut Output) {
        let name = name.as_os_str().as_encoded_bytes();
        if self.shows_marks {
            let passed = row.mark.map(|passed| passed.to_string()).unwrap_or_default();
            writeln!(out, "{}\t{passed}\t{}\t{}", cell(name), self.cases.len(), cell(&row.note));
            let first_failure =
                row.details.iter().flatten().find(|result| !result.verdict.is_accepted());
            return out.text(first_failure.map_or("", |result| &result.diff));
        }
        let code = match row.error {
            Some(SubmissionError::Failed(_)) => VerdictCode::JudgeError,
            _ => VerdictCode::CompileError,
        };
        let unmarked = Verdict::new(code, &row.note);
        for (index, loaded) in self.cases.iter().enumerate() {
            let result = row.details.as_ref().map(|results| &results[index]);
            result.map_or(&unmarked, |result| &result.verdict).write_row(name, &loaded.name, out);
            out.text(result.map_or("", |result| &result.diff));
        }
    }

    fn summarise(&self, rows: &[Row<Vec<CaseResult>>], out: &mut Output) -> Result<()> {
        let results = || rows.iter().flat_map(|row| row.details.iter().flatten());
        let passed = results().filter(|result| result.verdict.is_accepted()).count();
        out.remark(format_args!("{passed} of {} passed", rows.len() * self.cases.len()))?;
        if let count @ 1.. = rows.iter().filter(|row| row.needs_a_look()).count() {
            out.note(format_args!("in need of a look, and so without a mark: {count}"))?;
        }
        let [by_lines, only_by_words] = [Mode::Lines, Mode::Words].map(|mode| {
            results().filter(|result| result.miss.passes_by == Some(mode)).count() as u64
        });
        let runs = Plural(by_lines + only_by_words, "failed run");
        match (by_lines, only_by_words) {
            (0, 0) => Ok(()),
            (_, 0) => out.note(format_args!("--compare lines would pass {runs}")),
            (0, _) => out.note(format_args!("--compare words would pass {runs}")),
            _ => out.note(format_args!(
                "--compare words would pass {runs}, and --compare lines {by_lines} of those"
            )),
        }
    }
}
