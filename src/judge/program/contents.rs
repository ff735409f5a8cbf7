//! What a submission holds: its files, and which of them can be run.

use std::io;
use std::path::{Path, PathBuf};

use super::language::{self, is_script};
use super::names::{has_ending, is_generated};
use crate::disk::listing::{Filter, Listing};
use crate::disk::tree;
use crate::judge::process::command;

pub struct Contents {
    pub folder: PathBuf,
    /// These paths are relative to `folder`.
    pub files: Vec<PathBuf>,
    pub runnable: Runnable,
    /// The zip files, other than one that is the whole submission.
    pub spare_archives: Vec<PathBuf>,
    /// A source or a script that lies outside the folder of the `run` script.
    pub code_outside_script: Option<PathBuf>,
}

/// What a submission has that can be run. If it has several of these, the earliest variant is used.
#[derive(PartialEq)]
pub enum Runnable {
    Script(PathBuf),
    Sources,
    Executable(PathBuf),
    Archive(PathBuf),
    Nothing,
}

impl Contents {
    /// Any of the `left_out` folders that lies inside the submission is no part of it. Their paths
    /// must be canonical.
    pub fn of(submission: &Path, confines_links: bool, left_out: &[PathBuf]) -> io::Result<Self> {
        let list = |is_skipped| -> io::Result<Vec<PathBuf>> {
            let boundary = confines_links.then_some(submission);
            let mut files =
                Listing::of(submission, Filter { boundary, ..Filter::skipping(is_skipped) })?.files;
            let real = submission.canonicalize()?;
            for inner in left_out.iter().filter_map(|folder| folder.strip_prefix(&real).ok()) {
                files.retain(|file| inner == Path::new("") || !file.starts_with(inner));
            }
            Ok(files)
        };
        let (folder, mut files) = match (submission.parent(), submission.file_name()) {
            (Some(folder), _) if !submission.exists() => (folder, Vec::new()),
            (Some(folder), Some(name)) if submission.is_file() => (folder, vec![name.into()]),
            _ => (submission, list(is_generated)?),
        };
        let mut spare_archives: Vec<PathBuf> =
            files.iter().filter(|file| is_archive(file)).cloned().collect();
        let is_run_script = |file: &&PathBuf| file.ends_with("run") && is_text(&folder.join(file));
        let scripts = files.iter().filter(is_run_script).filter(|_| submission.is_dir());
        let mut code_outside_script = None;
        let runnable = if let Some(script) = scripts.min_by_key(|file| file.iter().count()).cloned()
        {
            let is_code = |file: &&PathBuf| language::is_source(file) || is_run_script(file);
            let mut outside =
                files.iter().filter(|file| !file.starts_with(script.with_file_name("")));
            code_outside_script = outside.find(is_code).cloned();
            files = list(is_repository)?;
            Runnable::Script(script)
        } else if files.iter().any(|file| language::of(file).is_some()) {
            Runnable::Sources
        } else if let Some(file) = only(files.iter().filter(|file| can_start(&folder.join(file)))) {
            Runnable::Executable(file.clone())
        } else if files.iter().any(|file| is_script(&folder.join(file))) {
            Runnable::Sources
        } else if spare_archives.len() == 1 {
            Runnable::Archive(spare_archives.remove(0))
        } else {
            Runnable::Nothing
        };
        Ok(Self { folder: folder.into(), files, runnable, spare_archives, code_outside_script })
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether `file` is an executable. On some drives, every document has the permission too.
fn can_start(file: &Path) -> bool {
    let is_named_like_one = file.extension().is_none() || has_ending(file, &["sh", "bat", "cmd"]);
    tree::is_executable(file) && (is_named_like_one || command::starts_like_a_program(file))
}

pub fn is_archive(file: &Path) -> bool {
    has_ending(file, &["zip"])
}

pub fn is_repository(name: &str) -> bool {
    name == ".git"
}

/// Whether `file` is text, such as a script. A compiled program has a zero among its first bytes.
pub fn is_text(file: &Path) -> bool {
    command::first_bytes(file).is_some_and(|start| !start.contains(&0))
}
