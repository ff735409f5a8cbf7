//! Deciding whether one run is right: by the case's files, by a checker, or by a game's rules.

use std::io::{self, Cursor};

use super::checker::Checker;
use super::plan::{Plan, PlannedCase};
use super::rules;
use super::tested::TestedProgram;
use super::trial::{Capture, Scope};
use super::unified::{self, DiffLength};
use super::verdict::{Evidence, Verdict, VerdictCode, is_signal_status};
use crate::console::{Result, Stop};
use crate::judge::compare::{Comparison, Mode, enough_to_compare};
use crate::judge::games::check::{self, Check};
use crate::judge::games::mindreader;
use crate::judge::process::{Ending, Isolation, Workspace};
use crate::judge::suite::{Part, Transcript};

/// How an output is judged.
pub enum Method {
    Compare(Comparison),
    /// The checker judges standard output. Any other text of the case is compared by its lines.
    Checker(Checker),
    Rules(Check),
}

pub struct Grader<'a> {
    pub plan: &'a Plan,
    pub method: Method,
    /// If this is false, standard error counts only where it is all that a case expects.
    pub checks_stderr: bool,
    pub diff: Option<DiffLength>,
}

impl Grader<'_> {
    /// Fails if any case cannot be graded, so that nobody is marked by a faulty suite.
    pub fn check_cases(&self, workspace: &mut Workspace) -> Result<()> {
        if self.diff.is_some() {
            unified::check_installed()?;
        }
        for PlannedCase { case, .. } in &self.plan.cases {
            let input = case.input()?;
            if matches!(self.method, Method::Rules(_)) {
                continue;
            }
            let answer = case.expected()?.output;
            if let Method::Checker(checker) = &self.method {
                let refusal = match checker.check(&input, &answer, &answer, workspace) {
                    Ok(None) => continue,
                    Ok(Some(reason)) => {
                        format!("the checker rejects the case's own answer: {reason}")
                    }
                    Err(error) => error.to_string(),
                };
                return Err(Stop::at(case.stem().display(), refusal));
            }
        }
        Ok(())
    }

    /// An error means that the judge could not do the run, which is not the program's fault.
    pub fn grade(
        &self,
        tested: &TestedProgram,
        planned: &PlannedCase,
        workspace: &mut Workspace,
    ) -> io::Result<Verdict> {
        let Method::Rules(check) = self.method else {
            return self.by_expectation(tested, planned, workspace);
        };
        let run = |tested: &TestedProgram, workspace: &mut Workspace| {
            rules::grade(check, self.plan, tested, planned, workspace)
        };
        tested.with_second_try(workspace, run, |verdict| verdict.code == VerdictCode::TimeLimit)
    }

    fn by_expectation(
        &self,
        tested: &TestedProgram,
        planned: &PlannedCase,
        workspace: &mut Workspace,
    ) -> io::Result<Verdict> {
        let (input, expected) = (planned.case.input()?, planned.case.expected()?);
        let trial = self.plan.trial(tested, planned, Scope::Comparison(&expected));
        let Capture { transcript: got, outcome, scratch, .. } = trial.capture(&input, workspace)?;
        // A case that was written by hand may have the program's whole path in it.
        let expected = trial.with_stable_paths(expected.clone(), &scratch, &input);

        let has_right_status = outcome.ending.shell_status() == Some(expected.status);
        let has_chance_status = !has_right_status
            && !planned.case.has_status_file()
            && is_status_meaningless(tested, outcome.ending, workspace)?;
        // A status by chance is forgiven only where the output is read loosely too.
        let is_strict = matches!(&self.method, Method::Compare(how) if !how.mode.reads_tokens());
        let ends_well = has_right_status || has_chance_status && !is_strict;
        let mut parts = if self.checks_stderr { expected.parts() } else { expected.results() };
        // After a bad ending, the reason quotes standard error anyway.
        parts.retain(|part| ends_well || *part != Part::Errors);
        let mut wrong_parts = Vec::new();
        for part in &parts {
            let how = self.difference(part, &input, &expected, &got, workspace)?;
            wrong_parts.extend(how.map(|how| (part, how)));
        }

        let wrong = wrong_parts.first().map(|(part, how)| match part {
            Part::Output => how.clone(),
            _ => format!("{part}: {how}"),
        });
        let mut verdict = match ends_well {
            true => Verdict::of_output(wrong),
            false => Verdict::of_bad_ending(&outcome, wrong),
        };
        if verdict.is_accepted() {
            return Ok(verdict);
        }
        planned.rule_out_other_causes(&scratch)?;
        if !ends_well && expected.status != 0 {
            verdict.reason += &format!("; expected status {}", expected.status);
        }
        if !ends_well && has_chance_status {
            verdict.reason += "; main returns no value, so make it an int main that returns 0";
        }
        if matches!(self.method, Method::Compare(Comparison { mode: Mode::Exact, .. })) {
            let modes = [(Mode::Lines, ends_well), (Mode::Words, ends_well || has_chance_status)];
            let mut modes =
                modes.into_iter().filter_map(|(mode, may_pass)| may_pass.then_some(mode));
            verdict.passes_by = modes.find(|&mode| {
                wrong_parts.iter().all(|(part, _)| match (expected.text(part), got.text(part)) {
                    (Some(one), Some(other)) => {
                        Comparison::from(mode).difference(b"", one, other).is_none()
                    }
                    _ => false,
                })
            });
        }
        for (part, _) in &wrong_parts {
            let Some(mut length) = self.diff else { break };
            if outcome.ending.shell_status().is_none() {
                length = DiffLength::Short;
            }
            let [one, other] = [&expected, &got].map(|side| side.text(part).unwrap_or_default());
            verdict.diff += &unified::diff(part, one, other, length, &workspace.scratch_dir()?)?;
        }
        let part = wrong_parts.first().map_or(Part::Output, |&(part, _)| part.clone());
        let [wanted, actual] = [&expected, &got].map(|side| side.text(&part).unwrap_or_default());
        let (wanted, actual) = (Some(wanted.into()), enough_to_compare(wanted, actual).into());
        verdict.evidence = Some(Evidence { input, part, expected: wanted, got: actual, outcome });
        Ok(verdict)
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
        let (Some(expected), Some(got)) = (expected.text(part), got.text(part)) else {
            return Ok(Some("the program did not write this file".into()));
        };
        Ok(match (&self.method, part) {
            (Method::Checker(checker), Part::Output) => {
                checker.check(input, got, expected, workspace)?
            }
            (Method::Compare(comparison), Part::Output) => comparison
                .difference(input, expected, got)
                .map(|how| match differ_by_the_coin(input, expected, got) {
                    true => how + "; the output follows the rules, so try --rules mindreader",
                    false => how,
                }),
            (Method::Compare(comparison), _) => comparison.difference(b"", expected, got),
            _ => Comparison::from(Mode::Lines).difference(b"", expected, got),
        })
    }
}

/// Whether the status is one that a C program with `void main` happened to end with.
fn is_status_meaningless(
    tested: &TestedProgram,
    ending: Ending,
    workspace: &mut Workspace,
) -> io::Result<bool> {
    let Ending::Status(status) = ending else { return Ok(false) };
    // The sandbox reports a death by a signal as a shell does.
    let may_be_signal =
        matches!(workspace.isolation(), Isolation::Sandbox(_)) && is_signal_status(status);
    Ok(!may_be_signal && tested.has_no_status(workspace)?)
}

/// Whether both outputs are right games of heads or tails, and differ in more than their line ends.
fn differ_by_the_coin(input: &[u8], expected: &[u8], got: &[u8]) -> bool {
    let follows_rules = |output: &[u8]| {
        let [moves, replies] = [input, output].map(|bytes| Box::new(Cursor::new(bytes.to_vec())));
        matches!(check::run(mindreader::check, moves, replies), Ok(None))
    };
    !input.trim_ascii().is_empty()
        && follows_rules(expected)
        && follows_rules(got)
        && Comparison::from(Mode::Lines).difference(input, expected, got).is_some()
}
