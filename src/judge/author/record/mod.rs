//! The commands that write cases. `judge record` runs a program on the user's input, and saves the
//! run as a new case.

mod attachments;
mod live;
mod second_run;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use attachments::Attachments;
use second_run::{Settled, settle};

use crate::console::{Output, Result, Stop};
use crate::disk::paths::folder_of;
use crate::disk::{self, tree};
use crate::judge::grade::{Mask, Scope, TestedProgram, Trial, required};
use crate::judge::process::{Ending, Isolation, Workspace};
use crate::judge::program::Program;
use crate::judge::suite::{Batch, Case, Fixtures, Transcript, Withheld, named_program};

pub struct Recording<'a> {
    pub case: &'a Path,
    pub program: &'a Path,
    pub arguments: Vec<OsString>,
    /// `--stderr`: the case expects standard error even if it is empty, or varies.
    pub keeps_stderr: bool,
    /// The time limit for each run that checks the case.
    pub time: Duration,
}

pub fn record(recording: Recording, out: &mut Output) -> Result<()> {
    let Recording { case: path, program: name, mut arguments, keeps_stderr, time } = recording;
    let (case, workspace) = (&Case::named(path), &mut Workspace::new(Isolation::None));
    check_names(path, &arguments)?;
    lock_unused_case(case)?;
    let program = TestedProgram::locate(name)?;
    let probe = |program: &Program, workspace: &mut Workspace| {
        let (tested, fixtures) = (&program.clone().into(), &Fixtures::default());
        let scope = Scope::Comparison(&Transcript::default());
        Trial { tested, fixtures, mask: None, scope, time }.probe(b"", workspace)
    };
    let tested = &required(name, TestedProgram::own(name, &program, &probe, workspace, out)?)?;

    // A game may take long to type, so the judge first checks all that it can.
    fs::create_dir_all(case.folder()).map_err(tree::with_path(case.folder()))?;
    let batch = lock_unused_case(case)?;
    disk::try_writing(case.input_path(), b"").map_err(tree::with_path(case.input_path()))?;
    let mask = Mask::of(case)?;
    mask.iter().try_for_each(|mask| mask.apply(b"", workspace).map(drop))?;
    let program_line = named_program::line_for(name, &program, case.folder())?;
    let is_own = !tested.is_in_place() || attachments::is_of_the_project(&program_line, &program);
    let mut attachments = Attachments::collect(case, is_own, &mut arguments, out)?;
    let cases = [(case, arguments.clone())];
    let mut fixtures =
        Fixtures::of_each(&cases, &Withheld::default(), |text| out.warn(text))?.remove(0);
    fixtures.unsaved = attachments.unsaved();
    drop(batch);

    let not_recorded =
        |cause| Stop::at(case.stem().display(), format_args!("not recorded: {cause}"));
    let trial =
        Trial { tested, fixtures: &fixtures, mask: mask.as_ref(), scope: Scope::Everything, time };
    let (input, live) = live::play(&trial, workspace, out).map_err(not_recorded)?;
    live.check_complete()
        .and_then(|()| attachments.check_nothing_escaped())
        .map_err(not_recorded)?;
    if matches!(live.outcome.ending, Ending::Signal(_)) {
        return Err(not_recorded(std::io::Error::other(live.outcome.to_string())));
    }
    attachments.drop_old_results(&trial, &input, &live.transcript, workspace)?;
    let mut fixtures = fixtures.clone();
    fixtures.unsaved = attachments.unsaved();
    let trial = Trial { fixtures: &fixtures, ..trial };
    let Settled { transcript, notes, failure } =
        settle(case, &trial, &input, live.transcript, keeps_stderr, workspace)?;

    let mut batch = lock_unused_case(case)?;
    let copies = attachments.save(case, &mut batch)?;
    if named_program::of(case).ok().flatten().is_none_or(|default| default.path != program) {
        batch.write(case.program_path(), &[program_line.as_encoded_bytes(), b"\n"].concat())?;
    }
    case.create(&input, &arguments, &transcript, &mut batch)?;
    batch.commit()?;

    for copy in copies {
        out.note(format_args!("{}: copied for the case", copy.display()))?;
    }
    let place = case.stem().display();
    notes.iter().try_for_each(|note| out.note(format_args!("{place}: {note}")))?;
    match failure {
        Some(failure) => out.reject(format_args!("{place}: recorded, but {failure}")),
        None => out.note(format_args!("{place}: recorded{}", summary(&transcript))),
    }
}

/// What the case expects that the user has not seen on the screen.
fn summary(transcript: &Transcript) -> String {
    let mut items =
        Vec::from_iter((transcript.status != 0).then(|| format!("status {}", transcript.status)));
    items.extend(match Vec::from_iter(transcript.files.keys())[..] {
        [] => None,
        [file] => Some(format!("the file {}", file.display())),
        ref files => Some(format!("{} files", files.len())),
    });
    if items.is_empty() { String::new() } else { format!(", with {}", items.join(" and ")) }
}

fn check_names(case: &Path, arguments: &[OsString]) -> Result<()> {
    let has_line_end = |word: &[u8]| word.contains(&b'\n') || word.ends_with(b"\r");
    let cause = if case.is_dir() || case.as_os_str().as_encoded_bytes().ends_with(b"/") {
        "a folder; name the case too, as in cases/first"
    } else if would_be_skipped(case) {
        "judge grade would not find this case, since it skips hidden names and NAME.files"
    } else if arguments.iter().any(|argument| has_line_end(argument.as_encoded_bytes())) {
        "a case cannot hold an argument with a line end in it"
    } else {
        return Ok(());
    };
    Err(Stop::at(case.display(), cause))
}

/// A hidden folder is fine as the root of a suite, since the user then names it.
fn would_be_skipped(case: &Path) -> bool {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| tree::is_hidden(&name.to_string_lossy()));
    is_hidden(case)
        || case.ancestors().skip(1).any(|folder| {
            Case::is_folder_of_expected_files(folder)
                || is_hidden(folder) && Case::any_in(folder_of(folder))
        })
}

/// Locks the case's folder, and fails if the case's name is taken. No other recording can take the
/// name until the batch is committed or dropped.
fn lock_unused_case(case: &Case) -> Result<Batch> {
    let batch = Batch::in_folder(case.folder());
    case.clear_unfinished()?;
    let advice = match case.input_path().exists() {
        true => "it exists; choose another name, or use judge bless",
        false => "it exists, and would become a part of the case; move it, or choose another name",
    };
    case.present_parts().next().map_or(Ok(batch), |file| Err(Stop::at(file.display(), advice)))
}
