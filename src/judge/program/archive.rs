//! Unpacking a zip file with one of the system's tools. None of these tools writes outside the
//! target folder, even for a name such as `../a`.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::build_dir::BuildDir;
use super::compiler_output::CompilerOutput;
use super::error::{BuildError, BuildResult, SubmissionError, SubmissionResult};
use crate::disk::tree;
use crate::judge::process::{Ending, ScratchDir, Workspace, command};
use crate::judge::text::bytes;

/// The commands that can unpack, in the order in which they are tried. `bsdtar` is first because
/// `unzip` fails on macOS for names that are not UTF-8. The `tar` of Windows is `bsdtar` too.
pub const UNPACKERS: &[&str] = if cfg!(windows) { &["tar"] } else { &["bsdtar", "unzip"] };

/// Videos are not unpacked. They could take the folder past its size limit, and no program needs
/// them.
const VIDEOS: [&str; 5] = ["*.mp4", "*.mov", "*.mkv", "*.avi", "*.webm"];

/// Unpacks `archive` into a new scratch folder, at the place where a submission's copy would be.
pub fn unpack(archive: &Path, workspace: &mut Workspace) -> SubmissionResult<Arc<ScratchDir>> {
    let mut failure = None;
    // One tool reads some archives that the other refuses, such as those with `../` in a name.
    for unpacker in UNPACKERS.iter().filter_map(|name| command::on_path(name.as_ref())) {
        let mut build_dir = BuildDir::new(workspace, archive, Vec::new())?;
        match run_unpacker(&mut build_dir, &unpacker, archive) {
            Ok(()) => return Ok(make_usable(&build_dir.copy).map(|()| build_dir.scratch)?),
            Err(BuildError::Fatal(error)) => return Err(error),
            Err(BuildError::Rejected(output)) => failure = failure.or(Some(output)),
        }
    }
    let Some(CompilerOutput { tool, text, ending }) = failure else {
        return Err(SubmissionError::unbuilt(format!(
            "{} is not installed",
            UNPACKERS.join(" or ")
        )));
    };
    // `unzip` prints a caution for each kind of video that the archive does not have.
    let cause =
        text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("caution:"));
    let name = archive.file_name().unwrap_or_default().display();
    Err(SubmissionError::unbuilt(format!(
        "{tool} cannot unpack {name}: {}",
        cause.unwrap_or(&ending)
    )))
}

/// The archive is given as standard input, since its path cannot be seen from a sandbox. Each tool
/// is given a password, so that it never asks for one.
fn run_unpacker(build_dir: &mut BuildDir, unpacker: &Path, archive: &Path) -> BuildResult<()> {
    let mut command = build_dir.command(unpacker);
    let videos = VIDEOS.iter().flat_map(|&pattern| [pattern.into(), pattern.to_uppercase()]);
    let is_unzip = unpacker.ends_with("unzip");
    if is_unzip {
        // The `unzip` of BusyBox has no flag for a password, and ignores this variable.
        command.env("UNZIP", "-P none").args(["-qqo", "/dev/stdin", "-x"]).args(videos);
    } else {
        command.args(["-xf", "-", "--passphrase", "none"]);
        command.args(videos.map(|pattern| format!("--exclude={pattern}")));
    }
    let (output, outcome) = build_dir.capture(&command, Some(archive))?;
    // Info-ZIP gives status 1 for a warning, for example of the backslashes that PowerShell writes.
    // BusyBox gives it for an error.
    let has_warned =
        [&output, &outcome.errors].iter().any(|text| bytes::contains(text, b"warning"));
    match outcome.ending {
        Ending::Status(0) => Ok(()),
        Ending::Status(1) if is_unzip && has_warned => Ok(()),
        _ => Err(build_dir.rejection(&command, output, outcome)),
    }
}

/// Lets the user read all that is in `folder`, and gives everything there a name in UTF-8.
///
/// A zip file from Windows may have folders that cannot be entered, and names in a code page.
/// Node and Java cannot open a file by such a name.
fn make_usable(folder: &Path) -> io::Result<()> {
    tree::permit(folder, 0o700)?;
    for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_dir() {
            make_usable(&path)?;
        } else if kind.is_file() {
            tree::permit(&path, 0o600)?;
        }
        if entry.file_name().to_str().is_none() {
            fs::rename(&path, folder.join(utf8_name(&entry.file_name())))?;
        }
    }
    Ok(())
}

/// Each byte that is not UTF-8 becomes `_` and its hex digits, so different names stay different.
fn utf8_name(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("_{byte:02X}")));
    }
    text
}
