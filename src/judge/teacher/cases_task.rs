//! A folder of cases as the task of a class. The mark is the count of cases that are passed.

use std::io;
use std::path::Path;

use super::{Marking, Row, Task, cases_page};
use crate::console::{Output, Plural, Result};
use crate::judge::compare::Mode;
use crate::judge::grade::grader::{Grader, Method};
use crate::judge::grade::verdict::{Verdict, VerdictCode};
use crate::judge::process::Workspace;
use crate::judge::program::{self, ProbeResult, Program, SubmissionError, SubmissionResult};
use crate::judge::text::cell::cell;

pub struct CasesTask<'a> {
    pub grader: Grader<'a>,
    /// `--marks`: the table has one row for each submission, and not one for each run.
    pub shows_marks: bool,
}

impl Task for CasesTask<'_> {
    /// The verdict for each case.
    type Details = Vec<Verdict>;

    fn game(&self) -> Option<&str> {
        None
    }

    fn full_marks(&self) -> u32 {
        self.grader.plan.cases.len() as u32
    }

    fn probe(&self, program: &Program, workspace: &mut Workspace) -> io::Result<ProbeResult> {
        self.grader.plan.probe(self.grader.plan.cases.iter(), program, workspace)
    }

    fn examine(
        &self,
        program: &Program,
        runs_folder: Option<&str>,
        workspace: &mut Workspace,
    ) -> SubmissionResult<Marking<Vec<Verdict>>> {
        let (tested, cases) = (&program.clone().into(), &self.grader.plan.cases);
        let mut verdicts = Vec::new();
        for planned in cases {
            let verdict = self.grader.grade(tested, planned, workspace);
            verdicts.push(verdict.map_err(|error| {
                io::Error::other(format!("{}: {error}", String::from_utf8_lossy(&planned.name)))
            })?);
        }
        let passed = verdicts.iter().filter(|verdict| verdict.is_accepted()).count() as u32;
        if let (0, Some(first)) = (passed, &verdicts[0].evidence)
            && first.got.is_empty()
        {
            program::check_start(&first.outcome)?;
        }
        let first_failure = cases.iter().zip(&verdicts).find(|(_, verdict)| !verdict.is_accepted());
        let note = first_failure.map(|(planned, Verdict { code, reason, .. })| {
            format!("{}: {code}: {reason}", String::from_utf8_lossy(&planned.name))
        });
        let has_one_answer = !matches!(self.grader.method, Method::Checker(_));
        let findings = cases_page::body(cases, &verdicts, has_one_answer, runs_folder);
        let kept_files = cases_page::take_kept_files(cases, &mut verdicts);
        let note = note.unwrap_or_default();
        Ok(Marking { mark: Some(passed), note, findings, kept_files, details: verdicts })
    }

    fn write_row(&self, name: &Path, row: &Row<Vec<Verdict>>, out: &mut Output) {
        let (name, cases) = (name.as_os_str().as_encoded_bytes(), &self.grader.plan.cases);
        if self.shows_marks {
            let passed = row.mark.map(|passed| passed.to_string()).unwrap_or_default();
            writeln!(out, "{}\t{passed}\t{}\t{}", cell(name), cases.len(), cell(&row.note));
            let first_failure = row.details.iter().flatten().find(|verdict| !verdict.is_accepted());
            return out.text(first_failure.map_or("", |verdict| &verdict.diff));
        }
        let unmarked = Verdict::new(
            match row.error {
                Some(SubmissionError::Failed(_)) => VerdictCode::JudgeError,
                _ => VerdictCode::CompileError,
            },
            &row.note,
        );
        for (index, planned) in cases.iter().enumerate() {
            let verdict = row.details.as_ref().map_or(&unmarked, |verdicts| &verdicts[index]);
            verdict.write_row(name, &planned.name, out);
        }
    }

    fn summarise(&self, rows: &[Row<Vec<Verdict>>], out: &mut Output) -> Result<()> {
        let verdicts = || rows.iter().flat_map(|row| row.details.iter().flatten());
        let passed = verdicts().filter(|verdict| verdict.is_accepted()).count();
        out.remark(format_args!(
            "{passed} of {} passed",
            rows.len() * self.grader.plan.cases.len()
        ))?;
        let [by_lines, only_by_words] = [Mode::Lines, Mode::Words].map(|mode| {
            verdicts().filter(|verdict| verdict.passes_by == Some(mode)).count() as u64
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
