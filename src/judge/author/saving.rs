//! What `record` and `bless` share: which runs they save, and how they describe one.

use std::io;
use std::path::PathBuf;

use crate::judge::grade::{Capture, LoadedCase};
use crate::judge::process::Workspace;
use crate::judge::run::Runner;
use crate::judge::suite::{MASK, Part, Transcript};
use crate::judge::text::cell::printable;

/// Runs a case as `judge grade` will, and takes down all that the run does.
pub fn capture(
    runner: &Runner,
    loaded: &LoadedCase,
    input: &[u8],
    workspace: &mut Workspace,
) -> io::Result<Capture> {
    let run = runner.run(&loaded.spec_to_save(input), workspace)?;
    Capture::to_save(run, loaded, workspace)
}

/// Says how a run newly fails, or where it newly prints nothing. Such a run is saved only with
/// `--force`. `before` is what the case has expected so far.
pub fn sign_of_an_accident(before: Option<&Transcript>, run: &Capture) -> Option<String> {
    let now = &run.transcript;
    if now.status != 0 && before.is_none_or(|before| before.status != now.status) {
        return Some(run.outcome.to_string());
    }
    let (before, is_blank) = (before?, |text: &[u8]| text.trim_ascii().is_empty());
    let is_masked =
        |part: &_| run.masked_paths.iter().any(|path| Part::File(path.clone()) == *part);
    let lost = before.results().into_iter().find(|part| match now.text(part) {
        None => !is_masked(part),
        Some(text) => is_blank(text) && before.text(part).is_some_and(|old| !is_blank(old)),
    });
    lost.map(|part| format!("the program now writes nothing to {part}"))
}

/// The end of a message, which says what a case expects that the user has not seen on the screen.
pub fn details(transcript: &Transcript, masked_paths: &[PathBuf]) -> String {
    let files = transcript.files.keys().map(|file| file.as_os_str().as_encoded_bytes());
    let changes = transcript.changes.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    let masked = masked_paths.iter().map(|path| path.as_os_str().as_encoded_bytes());
    let status = (transcript.status != 0).then(|| format!("status {}", transcript.status));
    let files = one_or_count(files, |file| format!("the file {file}"), "files");
    let changes =
        one_or_count(changes, |line| format!("the change \"{line}\""), "changes to files");
    let items: Vec<String> = [status, files, changes].into_iter().flatten().collect();
    let with = (!items.is_empty()).then(|| format!(", with {}", items.join(" and ")));
    let without = one_or_count(masked, |path| path, "paths");
    let without = without.map(|paths| format!("; {MASK} leaves out {paths}"));
    [with, without].into_iter().flatten().collect()
}

fn one_or_count<'a>(
    items: impl Iterator<Item = &'a [u8]>,
    describe: fn(String) -> String,
    plural: &str,
) -> Option<String> {
    match Vec::from_iter(items)[..] {
        [] => None,
        [item] => Some(describe(printable(item))),
        ref items => Some(format!("{} {plural}", items.len())),
    }
}
