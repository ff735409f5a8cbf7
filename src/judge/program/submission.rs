//! What a student handed in: a source file, an executable, a zip file, or a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::archive;
use super::build_dir::BuildDir;
use super::built::Invocation;
use super::choice::{self, Choice, Probe};
use super::compiler_output::BUILD_SCRIPT;
use super::contents::{Contents, Runnable, is_archive, is_repository, is_text};
use super::error::{BuildError, BuildResult, SubmissionError, SubmissionResult};
use super::language::{self, make_runnable};
use super::names::{has_ending, is_foreign_archive};
use crate::disk::{self, tree};
use crate::judge::process::{FILE_LIMIT, FILES_FOLDER, Workspace};

/// The limit on the total size of a submission that has sources, since every run gets a copy of its
/// files. Over the limit, the largest files are left out, such as a video.
const MOST_BYTES_FOR_SOURCES: u64 = 32 << 20;
/// A script or an executable may need large files, so its limit is half of what a run may store.
const MOST_BYTES_FOR_EXECUTABLES: u64 = FILE_LIMIT / 2;

/// What to look for in a submission.
pub struct Search<'a> {
    /// The game that the program should play, if the task is a game. A file may be named after it.
    pub game: Option<&'a str>,
    /// Says which programs do the task.
    pub probe: Probe<'a>,
    /// The canonical paths of the teacher's own folders, in case one lies inside a submission.
    pub left_out: &'a [PathBuf],
    /// The user's own program may have links to anywhere, and code that is not tried.
    pub is_users_own: bool,
}

/// Whether a program might be built from a submission that is not executable itself.
pub fn may_build(submission: &Path) -> bool {
    submission.is_dir() || is_archive(submission) || language::of(submission).is_some()
}

/// Finds and builds the programs in a submission, and chooses one.
pub fn prepare(
    submission: &Path,
    search: &Search,
    workspace: &mut Workspace,
) -> SubmissionResult<Choice> {
    // The copy is made outside the sandbox, so a link must not bring a classmate's file into it.
    let mut contents = Contents::of(submission, !search.is_users_own, search.left_out)?;
    let unpacked;
    if let Runnable::Archive(archive) = &contents.runnable {
        unpacked = archive::unpack(&contents.folder.join(archive), workspace)?;
        contents = Contents::of(&unpacked.folder().join(FILES_FOLDER), true, &[])?;
    }
    let choice = build(&contents, search, workspace);
    if search.is_users_own {
        return choice;
    }
    // Hidden code may also be why nothing could be built.
    match (choice, hidden_code(&contents, workspace)?) {
        (Err(SubmissionError::Unbuilt(_)), Some(cause)) => Err(SubmissionError::unbuilt(cause)),
        (choice, hidden_code) => Ok(Choice { hidden_code, ..choice? }),
    }
}

/// Says what code of the submission is kept from being tried, if any is.
fn hidden_code(contents: &Contents, workspace: &mut Workspace) -> SubmissionResult<Option<String>> {
    if let (Runnable::Script(script), Some(file)) =
        (&contents.runnable, &contents.code_outside_script)
    {
        let (script, file) = (script.display(), file.display());
        return Ok(Some(format!(
            "{file} was not tried, since {script} hides it; keep one of them"
        )));
    }
    for archive in contents.spare_archives.iter().filter(|_| contents.runnable != Runnable::Nothing)
    {
        let name = archive.display();
        let unpacked = match archive::unpack(&contents.folder.join(archive), workspace) {
            Err(SubmissionError::Unbuilt(cause)) => {
                return Ok(Some(format!("{name} may hold code that was not tried: {cause}")));
            }
            unpacked => unpacked?,
        };
        let inner = Contents::of(&unpacked.folder().join(FILES_FOLDER), true, &[])?;
        // Students often leave the zip file that they made of the very same sources.
        let is_new_code = |file: &&PathBuf| {
            let is_code = language::is_source(file) || is_archive(file) || file.ends_with("run");
            let mut namesakes =
                contents.files.iter().filter(|own| own.file_name() == file.file_name());
            is_code
                && !fs::read(inner.folder.join(file)).is_ok_and(|bytes| {
                    namesakes
                        .any(|own| disk::holds(&contents.folder.join(own), &bytes).unwrap_or(false))
                })
        };
        if let Some(file) = inner.files.iter().find(is_new_code) {
            let file = file.display();
            return Ok(Some(format!(
                "{file} in {name} was not tried; unpack or remove the zip file"
            )));
        }
    }
    Ok(None)
}

fn build(
    contents: &Contents,
    search: &Search,
    workspace: &mut Workspace,
) -> SubmissionResult<Choice> {
    let (Contents { folder, runnable, .. }, mut files) = (contents, contents.files.clone());
    let most_bytes = if *runnable == Runnable::Sources {
        MOST_BYTES_FOR_SOURCES
    } else {
        MOST_BYTES_FOR_EXECUTABLES
    };
    let too_large = tree::keep_smallest(folder, &mut files, usize::MAX, most_bytes);
    files.sort();
    let main_file = match runnable {
        Runnable::Sources => {
            let build_dir = &mut BuildDir::new(workspace, folder, files)?;
            return choice::choose(build_dir, search.game, search.probe);
        }
        Runnable::Script(main_file) | Runnable::Executable(main_file)
            if files.contains(main_file) =>
        {
            main_file
        }
        Runnable::Script(_) | Runnable::Executable(_) => {
            let file = too_large.unwrap_or_default();
            return Err(SubmissionError::unbuilt(format!(
                "{} is too large to copy",
                file.display()
            )));
        }
        Runnable::Archive(_) | Runnable::Nothing => {
            return Err(SubmissionError::unbuilt(why_nothing_runs(&files)));
        }
    };
    let mut build_dir = BuildDir::new(workspace, folder, files)?;
    if matches!(runnable, Runnable::Script(_)) {
        prepare_scripts(&mut build_dir, main_file).map_err(BuildError::into_submission_error)?;
    }
    let invocation = Invocation { file: main_file.clone(), ..Invocation::default() };
    Ok(Choice::only(build_dir.program(main_file, invocation)?))
}

fn why_nothing_runs(files: &[PathBuf]) -> String {
    if let Some(file) = files.iter().find(|file| has_ending(file, &language::OTHER_ENDINGS)) {
        format!(
            "{} is in a language that the judge lacks; put a script named run beside it",
            file.display()
        )
    } else if let Some(file) = files.iter().find(|file| is_archive(file)) {
        format!("{} is one of several zip files, or inside one; unpack it", file.display())
    } else if let Some(file) = files.iter().find(|file| is_foreign_archive(file)) {
        format!("{} is not a zip file; unpack it", file.display())
    } else {
        format!(
            "there is no source file ({}), run script or single executable",
            language::endings()
        )
    }
}

/// Makes the script `run` executable, and runs the script `build` if there is one beside it.
fn prepare_scripts(build_dir: &mut BuildDir, run: &Path) -> BuildResult<()> {
    let [run, build] =
        ["run", BUILD_SCRIPT].map(|name| build_dir.copy.join(run).with_file_name(name));
    make_runnable(&run)?;
    if is_text(&build) {
        make_runnable(&build)?;
        let mut command = build_dir.command(&build);
        command.current_dir(build.with_file_name(""));
        build_dir.run(command)?;
        build_dir.files = build_dir.list(".".as_ref(), is_repository)?;
    }
    Ok(())
}
