//! Running a new case once more, as `judge grade` will, to learn what of it can be expected.

use std::io;

use super::live;
use crate::judge::compare::Comparison;
use crate::judge::grade::{Capture, Trial};
use crate::judge::process::Workspace;
use crate::judge::suite::{Case, MASK, Part, Transcript};

pub struct Settled {
    /// What the case will expect.
    pub transcript: Transcript,
    pub notes: Vec<&'static str>,
    /// How the second run fails the case, and what cures that.
    pub failure: Option<String>,
}

pub fn settle(
    case: &Case,
    trial: &Trial,
    input: &[u8],
    mut first: Transcript,
    keeps_stderr: bool,
    workspace: &mut Workspace,
) -> io::Result<Settled> {
    let (mut second, mut notes) = (trial.capture(input, workspace)?, Vec::new());
    // The live run reads a pipe and has no buffers, but `judge grade` gives the input as a file.
    // That changes the output of some programs, such as `wc`. If the live run can be repeated
    // exactly, the kind of input must be the cause of the difference.
    if !second.transcript.has_result_of(&first)
        && second.transcript.status == first.status
        && second.check_complete().is_ok()
        && live::repeat(trial, input, workspace)?.transcript.has_result_of(&first)
    {
        notes.push("grading gives the input as a file, which changes the output; the case expects that output");
        first = second.transcript;
        second = trial.capture(input, workspace)?;
    }
    if !keeps_stderr {
        let errors_vary = first.errors != second.transcript.errors;
        if errors_vary && second.transcript.has_result_of(&first) {
            // A short game with no seed can repeat its output by luck. But Parlour's games print
            // the seed that they chose on standard error.
            notes.push("standard error varies, so it is not checked; to check it, record anew with a seed or a mask.sed");
        }
        first.errors.take_if(|errors| errors_vary || errors.is_empty());
    }
    Ok(Settled { failure: failure(case, &first, &second), transcript: first, notes })
}

fn failure(case: &Case, first: &Transcript, second: &Capture) -> Option<String> {
    if second.outcome.ending.shell_status() != Some(first.status) {
        return Some(format!("in a second run {}", second.outcome));
    }
    let (part, how) = first.parts().into_iter().find_map(|part| {
        let how = match second.transcript.text(&part) {
            Some(got) => Comparison::default().difference(b"", first.text(&part)?, got)?,
            None => "it was not written".into(),
        };
        Some((part, how))
    })?;
    let mask = case.stem().with_file_name(MASK);
    let mut cures = format!(
        "Give the program a seed and record it anew, or hide what varies in {} and run judge bless",
        mask.display()
    );
    if let Part::File(file) = &part {
        cures += &format!(
            ". To stop checking the file, delete {}",
            case.files_folder().join(file).display()
        );
    }
    Some(format!("a second run differs in {part}: {how}. {cures}"))
}
