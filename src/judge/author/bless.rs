//! `judge bless`: makes cases expect what a program does now. A case is left as it was if the run
//! looks like an accident.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::programs::{self, OwnProgram};
use super::{Options, load_cases, saving};
use crate::console::{Output, Plural, Quoted, Result, Stop};
use crate::judge::grade::{Capture, Files, LoadedCase};
use crate::judge::process::{self, Isolation, Workspace};
use crate::judge::run::{Runner, required};
use crate::judge::suite::{Batch, Case, Setup, Transcript, USUAL_TIME};

pub struct Blessing {
    pub cases: Vec<PathBuf>,
    pub time: Duration,
    /// `--force`: a run that looks like an accident is accepted too.
    pub is_forced: bool,
}

pub fn bless(blessing: &Blessing, options: &Options, out: &mut Output) -> Result<()> {
    let cases = load_cases(&blessing.cases, blessing.time, false, out)?;
    let builds = &mut Workspace::new(Isolation::None);
    let (programs, indices) = programs::for_cases(&cases, options.program.as_deref(), builds, out)?;
    let built = programs.into_iter().map(|OwnProgram { name, runner }| required(&name, runner));
    let runners: Vec<Runner> = built.collect::<Result<_>>()?;
    let work = |index: usize, workspace: &mut Workspace| {
        find_update(&runners[indices[index]], &cases[index], blessing.is_forced, workspace)
    };
    let mut failures = 0;
    process::in_order(cases.len(), &options.run_options(), out, work, |index, update, out| {
        let case = &cases[index].case;
        let result = match update {
            Ok(None) => return Ok(()),
            Ok(Some(update)) => update.save(case),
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
struct Update {
    transcript: Transcript,
    setup: Setup,
    message: String,
}

impl Update {
    /// Writes the files. Both the `Ok` and the `Err` hold a message for the user.
    fn save(self, case: &Case) -> std::result::Result<String, String> {
        let mut batch = Batch::in_folder(case.folder());
        case.expect(&self.transcript, &mut batch)
            .and_then(|()| case.save_setup(&self.setup, &mut batch))
            .map_err(|cause| format!("left as it was: {cause}"))?;
        batch.commit().map_err(|cause| format!("not all written; bless it again: {cause}"))?;
        Ok(match case.check_encoding() {
            Ok(()) => self.message,
            Err(fault) => format!("{}; {fault}", self.message),
        })
    }
}

/// Runs a case. Gives `None` if the case expects that run already.
fn find_update(
    runner: &Runner,
    loaded: &LoadedCase,
    is_forced: bool,
    workspace: &mut Workspace,
) -> io::Result<Option<Update>> {
    let (case, input, start) = (&loaded.case, &loaded.case.input()?, Instant::now());
    let before = case.has_answer().then(|| loaded.expected_texts()).transpose()?;
    // A case that names no program keeps the parts that it has. If it has none yet, it gets all.
    let mut capture = match before.as_ref().filter(|_| !loaded.is_whole) {
        None => saving::capture(runner, loaded, input, workspace)?,
        Some(before) => {
            let run = runner.run(&loaded.spec_to_save(input), workspace)?;
            Capture::of(run, loaded, Files::Of(before), workspace)?
        }
    };
    capture.check_complete()?;
    let mut setup = case.setup()?;
    let remembered = setup.time.unwrap_or(USUAL_TIME);
    let needs_more_time = loaded.time > remembered && 2 * start.elapsed() > remembered;
    setup.time = needs_more_time.then_some(loaded.time).or(setup.time);
    setup.is_script_in_place |=
        loaded.is_whole && !loaded.copies_script && runner.subject.is_script_in_place();
    if !loaded.is_whole {
        let errors = capture.transcript.errors.clone();
        let keeps_errors = case.has_errors_file()
            || before.is_none()
                && capture.transcript.has_error_text()
                && saving::capture(runner, loaded, input, workspace)?.transcript.errors == errors;
        capture.transcript.errors.take_if(|_| !keeps_errors);
        capture.transcript.narrow();
    }

    // Blessing also mends a `NAME.status` that is not a number.
    let old_status = case.expected_status().ok();
    let status = old_status.unwrap_or(capture.transcript.status);
    let before = before.map(|texts| Transcript { status, ..capture.with_stable_paths(texts) });
    if before.as_ref() == Some(&capture.transcript) && old_status.is_some() && !needs_more_time {
        return Ok(None);
    }
    if let Some(sign) =
        saving::sign_of_an_accident(before.as_ref(), &capture).filter(|_| !is_forced)
    {
        return Err(io::Error::other(format!("{sign}; --force would accept that")));
    }
    let Capture { mut transcript, outcome, masked_paths, .. } = capture;
    let mut message = String::from(if before.is_some() { "changed" } else { "new" });
    message += &saving::details(&transcript, &masked_paths);
    // The first line is where Parlour's games say that they were given no seed.
    let first_line = outcome.errors.trim_ascii().split(|&byte| byte == b'\n').next();
    if let Some(line @ [_, ..]) = first_line.map(<[u8]>::trim_ascii) {
        message += &format!("; it said {}", Quoted(line));
    }
    transcript.errors.take_if(|errors| loaded.is_whole && errors.is_empty());
    Ok(Some(Update { transcript, setup, message }))
}
