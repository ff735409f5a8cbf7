//! Running a new case again, to learn what it needs and whether it will pass.

use std::io;

use super::live;
use crate::console::{Output, Result};
use crate::judge::author::saving;
use crate::judge::compare::Comparison;
use crate::judge::grade::{Capture, LoadedCase, difference};
use crate::judge::process::Workspace;
use crate::judge::run::Runner;
use crate::judge::suite::{Case, MASK, Transcript};

/// Runs the case as `judge grade` will. Says how that run fails the case that `expected` makes, and
/// what cures that.
pub fn check(
    runner: &Runner,
    loaded: &LoadedCase,
    input: &[u8],
    expected: &mut Transcript,
    workspace: &mut Workspace,
    out: &mut Output,
) -> Result<Option<String>> {
    let second = saving::capture(runner, loaded, input, workspace)?;
    // The live run reads a pipe and has no buffers, but `judge grade` gives the input as a file.
    // That changes the output of some programs, such as `wc`. If the live run can be repeated
    // exactly, and so can the second, the kind of input must be the cause of the difference.
    if second.transcript != *expected
        && second.transcript.status == expected.status
        && second.check_complete().is_ok()
        && repeats(expected, || live::repeat(runner, loaded, input, workspace))?
        && repeats(&second.transcript, || saving::capture(runner, loaded, input, workspace))?
    {
        let case = loaded.case.stem().display();
        out.note(format_args!(
            "{case}: grading gives the input as a file, which changes the output; the case expects \
            that output"
        ))?;
        *expected = second.transcript;
        return Ok(None);
    }
    Ok(failure(&loaded.case, expected, &second))
}

/// A program that tosses a coin would often repeat itself once or twice by luck.
fn repeats(
    transcript: &Transcript,
    mut run: impl FnMut() -> io::Result<Capture>,
) -> io::Result<bool> {
    const TIMES: usize = 4;
    for _ in 0..TIMES {
        if run()?.transcript != *transcript {
            return Ok(false);
        }
    }
    Ok(true)
}

fn failure(case: &Case, first: &Transcript, second: &Capture) -> Option<String> {
    if second.outcome.ending.shell_status() != Some(first.status) {
        let cure = ". To give the case more time, run judge bless with -t";
        let cure = if second.outcome.is_time_out() { cure } else { "" };
        return Some(format!("in a second run {}{cure}", second.outcome));
    }
    let (part, how) = first.parts_with(&second.transcript).into_iter().find_map(|part| {
        let how = difference::in_part(&part, &Comparison::default(), first, &second.transcript)?;
        Some((part, how))
    })?;
    Some(format!(
        "a second run differs in {part}: {how}. Remove the case and record it with a seed, or hide \
        what varies in {} and run judge bless",
        case.stem().with_file_name(MASK).display()
    ))
}
