//! Deciding whether one run is right: by the case's files, by a checker, or by a game's rules.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::capture::{Capture, Files, too_many_files};
use super::checker::Checker;
use super::difference;
use super::loaded_case::LoadedCase;
use super::verdict::{Failure, Graded, Verdict};
use crate::console::{Output, Result, Stop};
use crate::judge::compare::{Comparison, Mode};
use crate::judge::process::{Ending, Workspace};
use crate::judge::run::{Run, Runner};
use crate::judge::suite::{Part, Transcript};

/// Remarks that may end the reason for a failure.
const NO_STATUS: &str = "main returns no value, so make it an int main that returns 0";
const EMPTY_HOME: &str = "a run's home is empty, unless the case is recorded --with ~/FILE";
const RAN_AS_A_COPY: &str = "it ran as a copy, since NAME.setup lacks the line script: in place";
const BLESS_OR_MASK: &str = "if that is right, run judge bless, or leave it out in mask.sed";

/// How an output is judged. Until it is built, a checker is only the name that the user gave.
pub enum Method<C = Checker> {
    Compare(Comparison, Advice),
    /// The checker judges standard output. Any other text of the case is compared by its lines.
    Checker(C),
    Rules(Rules),
}

/// Is given an input, an expected output and a wrong one, and may know what the user should try.
pub type Advice = fn(&[u8], &[u8], &[u8]) -> Option<&'static str>;

/// Is given an input and an output, and says why the output is wrong, if it is.
pub type Rules = Box<dyn Fn(&[u8], &[u8]) -> io::Result<Option<String>> + Sync>;

impl Method<PathBuf> {
    /// The result can be used for as long as `builds` exists.
    pub fn build(self, time: Duration, builds: &mut Workspace, out: &mut Output) -> Result<Method> {
        Ok(match self {
            Self::Compare(comparison, advice) => Method::Compare(comparison, advice),
            Self::Checker(name) => Method::Checker(Checker::new(&name, time, builds, out)?),
            Self::Rules(rules) => Method::Rules(rules),
        })
    }
}

impl<C> Method<C> {
    pub fn uses_only_input(&self) -> bool {
        matches!(self, Self::Rules(_))
    }
}

pub struct Grader {
    pub method: Method,
    /// If this is false, standard error counts only where it is all that a case expects.
    pub checks_stderr: bool,
    /// Whether a run may pass with its output buffers, although it was recorded without them.
    pub tries_buffered: bool,
}

impl Grader {
    /// Fails if any case cannot be graded, so that nobody is marked by a faulty suite.
    pub fn check_cases(&self, cases: &[LoadedCase], workspace: &mut Workspace) -> Result<()> {
        for loaded in cases {
            let input = loaded.case.input()?;
            if self.method.uses_only_input() {
                continue;
            }
            let answer = loaded.expected()?.output;
            if let Method::Checker(checker) = &self.method {
                let refusal = match checker.check(&input, &answer, &answer, workspace) {
                    Ok(None) => continue,
                    Ok(Some(why)) => format!("the checker rejects the case's own answer: {why}"),
                    Err(error) => error.to_string(),
                };
                return Err(Stop::at(loaded.case.stem().display(), refusal));
            }
        }
        Ok(())
    }

    /// An error means that the judge could not do the run, which is not the program's fault.
    pub fn grade(
        &self,
        runner: &Runner,
        loaded: &LoadedCase,
        workspace: &mut Workspace,
    ) -> io::Result<Graded> {
        let input = loaded.case.input()?;
        // A run that is out of time is repeated in any case, since it gets its second tries then.
        let has_right_output = |graded: &Graded| {
            graded
                .failure
                .as_ref()
                .is_none_or(|run| run.wrong_parts.is_empty() && !run.outcome.is_time_out())
        };
        if let Method::Rules(rules) = &self.method {
            let judge = |run, _: &mut Workspace| by_rules(rules, loaded, &input, run);
            return runner.run_buffered_first(
                &loaded.spec_to_check(&input),
                workspace,
                judge,
                has_right_output,
            );
        }
        let expected = loaded.expected()?;
        let judge = |run, workspace: &mut Workspace| {
            self.by_expectation(runner, loaded, &input, &expected, run, workspace)
        };
        let spec = loaded.spec_to_compare(&input, &expected);
        match self.tries_buffered {
            true => runner.run_buffered_first(&spec, workspace, judge, has_right_output),
            false => judge(runner.run(&spec, workspace)?, workspace),
        }
    }

    fn by_expectation(
        &self,
        runner: &Runner,
        loaded: &LoadedCase,
        input: &[u8],
        expected: &Transcript,
        run: Run,
        workspace: &mut Workspace,
    ) -> io::Result<Graded> {
        let files =
            if loaded.is_whole { Files::AllAndThoseOf(expected) } else { Files::Of(expected) };
        let capture = Capture::of(run, loaded, files, workspace)?;
        let expected = capture.with_stable_paths(expected.clone());
        let Capture { transcript: got, outcome, folder, has_too_many_files, .. } = capture;

        let has_right_status = outcome.ending.shell_status() == Some(expected.status);
        let has_chance_status = !has_right_status
            && !loaded.case.has_status_file()
            && runner.is_chance_status(outcome.ending, workspace)?;
        // A status by chance is forgiven only where the output is read loosely too.
        let is_strict = matches!(&self.method, Method::Compare(how, _) if !how.mode.reads_tokens());
        let ends_well = has_right_status || has_chance_status && !is_strict;
        let mut parts =
            if self.checks_stderr { expected.parts_with(&got) } else { expected.results() };
        // After a bad ending, the reason quotes standard error anyway.
        parts.retain(|part| ends_well || *part != Part::Errors);

        let mut wrong = (loaded.is_whole && has_too_many_files).then(too_many_files);
        let mut wrong_parts = Vec::new();
        for part in parts {
            if let Some(how) = self.difference(&part, input, &expected, &got, workspace)? {
                wrong.get_or_insert(if part == Part::Output {
                    how
                } else {
                    format!("{part}: {how}")
                });
                wrong_parts.push(part);
            }
        }
        if ends_well && wrong.is_none() {
            return Ok(Graded::accepted(""));
        }
        folder.scratch.check_disk()?;
        let is_unforeseen =
            |part| loaded.is_whole && ends_well && difference::is_unforeseen(part, &expected, &got);
        let has_unforeseen = wrong_parts.iter().any(is_unforeseen);
        if !has_unforeseen || wrong_parts.contains(&Part::Output) {
            loaded.case.check_encoding()?;
        }
        let mut verdict = Verdict::of_failure(wrong, &outcome, ends_well);
        let is_own_failure = loaded.is_whole && !ends_well;
        let ran_as_copy = loaded.copies_script && runner.subject.is_script_in_place();
        let remarks = [
            (!ends_well && expected.status != 0, &*format!("expected status {}", expected.status)),
            (!ends_well && has_chance_status, NO_STATUS),
            (is_own_failure && folder.is_home_named_in(&outcome.errors), EMPTY_HOME),
            (is_own_failure && ran_as_copy, RAN_AS_A_COPY),
            (has_unforeseen, BLESS_OR_MASK),
        ];
        for (_, remark) in remarks.iter().filter(|(applies, _)| *applies) {
            verdict.reason += &format!("; {remark}");
        }
        let (input, expected) = (input.into(), Some(expected));
        let failure = Failure { input, expected, got, outcome, wrong_parts, has_chance_status };
        Ok(Graded { verdict, failure: Some(failure) })
    }

    /// How one part of a run differs from what the case expects.
    fn difference(
        &self,
        part: &Part,
        input: &[u8],
        expected: &Transcript,
        got: &Transcript,
        workspace: &mut Workspace,
    ) -> io::Result<Option<String>> {
        Ok(match (&self.method, part) {
            (Method::Checker(checker), Part::Output) => {
                checker.check(input, &got.output, &expected.output, workspace)?
            }
            (Method::Compare(comparison, advice), Part::Output) => {
                let (expected, got) = (&expected.output, &got.output);
                comparison.difference(input, expected, got).map(|how| {
                    advice(input, expected, got).map_or(how.clone(), |tip| format!("{how}; {tip}"))
                })
            }
            (Method::Compare(comparison, _), _) => {
                difference::in_part(part, comparison, expected, got)
            }
            _ => difference::in_part(part, &Mode::Lines.into(), expected, got),
        })
    }
}

/// Output that the rules accept is right, however the program ends.
fn by_rules(rules: &Rules, loaded: &LoadedCase, input: &[u8], run: Run) -> io::Result<Graded> {
    let Run { output, outcome, folder, .. } = run;
    let wrong = rules(input, &output).map_err(|failure| {
        let case = loaded.case.input_path().display();
        io::Error::other(format!("could not check {case}: {failure}"))
    })?;
    let ends_well = outcome.ending == Ending::Status(0);
    if wrong.is_none() {
        let remark = (!ends_well).then(|| format!("the output is right, but then {outcome}"));
        return Ok(Graded::accepted(remark.unwrap_or_default()));
    }
    folder.scratch.check_disk().and_then(|()| loaded.case.check_encoding())?;
    let verdict = Verdict::of_failure(wrong, &outcome, ends_well);
    let failure = Failure {
        input: input.into(),
        expected: None,
        got: Transcript { output, ..Transcript::default() },
        outcome,
        wrong_parts: vec![Part::Output],
        has_chance_status: false,
    };
    Ok(Graded { verdict, failure: Some(failure) })
}
