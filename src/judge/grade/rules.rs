//! `--rules`: judging a run by a game's rules. Output that the rules accept is right, however the
//! program ends.

use std::io::{self, Cursor, Read};
use std::sync::atomic::Ordering::Relaxed;

use super::plan::{Plan, PlannedCase};
use super::tested::TestedProgram;
use super::trial::{BASE_OUTPUT_LIMIT, Scope};
use super::verdict::{Evidence, Verdict, VerdictCode};
use crate::judge::games::check::{self, Check};
use crate::judge::process::{Ending, Limits, StdinSource, Workspace, command};
use crate::judge::suite::{Part, Transcript};

/// The output may be far too long to keep, so the check reads it as it comes. Only this much of its
/// start is kept, for the student's page.
const BYTES_KEPT: u64 = 64 << 10;

/// An executable that runs in place keeps its buffers, for speed. If it ends badly, it may have lost
/// output that it had not flushed. So it is then run again without them, as are its later cases.
pub fn grade(
    check: Check,
    plan: &Plan,
    tested: &TestedProgram,
    planned: &PlannedCase,
    workspace: &mut Workspace,
) -> io::Result<Verdict> {
    let (input, nothing) = (planned.case.input()?, Transcript::default());
    let trial = plan.trial(tested, planned, Scope::Comparison(&nothing));
    let (stage, mut command) = trial.set_up(workspace)?;
    let loses_output = tested.loses_output.load(Relaxed);
    if loses_output {
        command::unbuffer(&mut command);
    }
    let limits = Limits { output: BASE_OUTPUT_LIMIT + 256 * input.len() as u64, ..trial.limits() };
    let running = workspace.start(&stage.scratch, command, StdinSource::Bytes(&input), limits)?;
    let mut got = Vec::new();
    let (checked, mut outcome) = running.read_with(|mut output| {
        output.by_ref().take(BYTES_KEPT).read_to_end(&mut got)?;
        let output = Box::new(Cursor::new(got.clone()).chain(output));
        check::run(check, Box::new(Cursor::new(input.clone())), output).map_err(|failure| {
            let case = planned.case.input_path().display();
            io::Error::other(format!("could not check {case}: {failure}"))
        })
    })?;
    outcome.errors = stage.scratch.with_stable_paths(outcome.errors);
    let verdict = match (checked?, outcome.ending) {
        (None, Ending::Status(0)) => return Ok(Verdict::of_output(None)),
        (None, _) => {
            let remark = format!("the output is right, but then {outcome}");
            return Ok(Verdict::new(VerdictCode::Accepted, remark));
        }
        (wrong, Ending::Status(0)) => Verdict::of_output(wrong),
        _ if tested.is_in_place() && !loses_output => {
            tested.loses_output.store(true, Relaxed);
            return grade(check, plan, tested, planned, workspace);
        }
        (wrong, _) => Verdict::of_bad_ending(&outcome, wrong),
    };
    planned.rule_out_other_causes(&stage.scratch)?;
    let evidence = Evidence { input, part: Part::Output, expected: None, got, outcome };
    Ok(Verdict { evidence: Some(evidence), ..verdict })
}
