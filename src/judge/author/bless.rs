//! `judge bless`: makes cases expect what a program does now. A case is left as it was if the run
//! looks like an accident.

use std::io;
use std::path::Path;

use super::grade::{OwnProgram, own_programs};
use crate::console::{Output, Plural, Quoted, Result, Stop};
use crate::judge::grade::{
    Capture, Plan, PlannedCase, Scope, TestedProgram, is_signal_status, required,
};
use crate::judge::process::{self, Isolation, RunOptions, Workspace};
use crate::judge::suite::{Batch, Case, Transcript};

/// Each case is run with the `given` program, or else with the one that it names. With `force`, a
/// run that looks like an accident is accepted too.
pub fn bless(
    plan: &Plan,
    given: Option<&Path>,
    force: bool,
    jobs: usize,
    out: &mut Output,
) -> Result<()> {
    let mut builds = Workspace::new(Isolation::None);
    let (programs, indices) = own_programs(plan, given, &mut builds, out)?;
    let built = programs.into_iter().map(|OwnProgram { name, tested }| required(&name, tested));
    let programs: Vec<TestedProgram> = built.collect::<Result<_>>()?;
    let work = |index: usize, workspace: &mut Workspace| {
        find_change(plan, &programs[indices[index]], &plan.cases[index], force, workspace)
    };
    let (run_options, mut failures) = (RunOptions { jobs, isolation: Isolation::None }, 0);
    process::in_order(plan.cases.len(), &run_options, out, work, |index, change, out| {
        let case = &plan.cases[index].case;
        let result = match change {
            Ok(None) => return Ok(()),
            Ok(Some(change)) => change.save(case),
            Err(cause) => Err(format!("left as it was: {cause}")),
        };
        failures += u64::from(result.is_err());
        let (Ok(message) | Err(message)) = result;
        out.note(format_args!("{}: {message}", case.stem().display()))
    })?;
    match failures {
        0 => Ok(()),
        _ => Err(Stop::Failure(format!("{} could not be blessed", Plural(failures, "case")))),
    }
}

/// What a case should expect from now on, and the message that tells the user of it.
struct Change {
    transcript: Transcript,
    message: String,
}

impl Change {
    /// Writes the files. Both the `Ok` and the `Err` hold a message for the user.
    fn save(self, case: &Case) -> std::result::Result<String, String> {
        let mut batch = Batch::in_folder(case.folder());
        case.expect(&self.transcript, &mut batch)
            .map_err(|cause| format!("left as it was: {cause}"))?;
        batch.commit().map_err(|cause| format!("not all written; bless it again: {cause}"))?;
        Ok(match case.check_encoding() {
            Ok(()) => self.message,
            Err(fault) => format!("{}; {fault}", self.message),
        })
    }
}

/// Runs a case. Gives `None` if the case expects that run already.
///
/// A case keeps the parts that it has, so one that the user has deleted stays unchecked. A case
/// with no expected output yet gets all the parts that a recording would.
fn find_change(
    plan: &Plan,
    tested: &TestedProgram,
    planned: &PlannedCase,
    force: bool,
    workspace: &mut Workspace,
) -> io::Result<Option<Change>> {
    let (case, input) = (&planned.case, &planned.case.input()?);
    let before = case.has_answer().then(|| case.expected_texts()).transpose()?;
    let trial =
        plan.trial(tested, planned, before.as_ref().map_or(Scope::Everything, Scope::Update));
    let capture = trial.capture(input, workspace)?;
    capture.check_complete()?;
    let mut now = capture.transcript.clone();
    let keeps_errors = case.has_errors_file()
        || before.is_none()
            && now.has_error_text()
            && trial.capture(input, workspace)?.transcript.errors == now.errors;
    now.errors.take_if(|_| !keeps_errors);

    // Blessing also mends a `NAME.status` that is not a number.
    let old_status = case.expected_status().ok();
    let before = before.clone().map(|texts| Transcript {
        status: old_status.unwrap_or(now.status),
        ..trial.with_stable_paths(texts, &capture.scratch, input)
    });
    if before.as_ref() == Some(&now) && old_status.is_some() {
        return Ok(None);
    }
    if let Some(sign) = sign_of_an_accident(before.as_ref(), &now, &capture).filter(|_| !force) {
        return Err(io::Error::other(format!("{sign}; --force would accept that")));
    }
    let news = if before.is_some() { "changed" } else { "new" };
    Ok(Some(Change { message: format!("{news}{}", details(case, &capture)), transcript: now }))
}

/// Says how the run newly fails, or where it newly prints nothing. A new case may well be meant to
/// fail, so there only a signal counts.
fn sign_of_an_accident(
    before: Option<&Transcript>,
    now: &Transcript,
    run: &Capture,
) -> Option<String> {
    let newly_fails = now.status != 0
        && before.map_or(is_signal_status(now.status), |before| before.status != now.status);
    if newly_fails {
        return Some(run.outcome.to_string());
    }
    let (before, is_blank) =
        (before?, |text: Option<&[u8]>| text.map(|text| text.trim_ascii().is_empty()));
    // A missing file is `None`, and an empty one is `Some(true)`.
    let lost = before.results().into_iter().find(|part| match is_blank(now.text(part)) {
        None => true,
        Some(is_blank_now) => is_blank_now && is_blank(before.text(part)) == Some(false),
    });
    lost.map(|part| format!("the program now writes nothing to {part}"))
}

/// The end of the message for a case that has changed.
fn details(case: &Case, Capture { transcript, outcome, other_files, .. }: &Capture) -> String {
    let mut details = String::new();
    if transcript.status != 0 {
        details += &format!(", with status {}", transcript.status);
    }
    // The first line is where Parlour's games say that they were given no seed.
    let first_line = outcome.errors.trim_ascii().split(|&byte| byte == b'\n').next();
    if let Some(line @ [_, ..]) = first_line.map(<[u8]>::trim_ascii) {
        details += &format!("; it said {}", Quoted(line));
    }
    if let Some(file) = other_files.first() {
        let (file, place) = (file.display(), case.files_folder().join(file));
        details += &format!(
            "; to check its {file} too, make an empty {} and bless again",
            place.display()
        );
    }
    details
}
