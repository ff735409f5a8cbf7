//! Noticing a program that reaches past its scratch folder, to the user's real files.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::chance::fresh_seed;
use crate::disk::paths::folder_of;
use crate::disk::{self, tree};
use crate::judge::run::Subject;
use crate::judge::suite::Case;

pub const AS_A_COPY: &str = "Have it use the folder that it starts in, or name its folder as the \
    PROGRAM, so that it runs as a copy";

/// The real files that a run gets copies of, with what was in each before the run.
#[derive(Default)]
pub struct Originals(BTreeMap<PathBuf, Vec<u8>>);

impl Originals {
    pub fn read(&mut self, file: &Path) -> io::Result<&[u8]> {
        let contents = fs::read(file).map_err(tree::with_path(file))?;
        Ok(self.0.entry(file.into()).or_insert(contents))
    }

    /// Fails if any of the files has changed, and then saves what was in each such file.
    pub fn check_unchanged(&self) -> io::Result<()> {
        let changed = self.0.iter().filter(|(file, old)| !disk::holds(file, old).unwrap_or(false));
        let rescue = |(file, old): (&PathBuf, &Vec<u8>)| {
            let kept = match keep(old) {
                Ok(kept) => format!("{} has what was in it", kept.display()),
                Err(error) => format!("what was in it could not be saved: {error}"),
            };
            format!("{}: the real file changed during the run, and {kept}. ", file.display())
        };
        let causes: String = changed.map(rescue).collect();
        if causes.is_empty() { Ok(()) } else { Err(io::Error::other(causes + AS_A_COPY)) }
    }
}

/// Saves what the user would otherwise lose in a private temporary file, and gives its path.
pub fn keep(contents: &[u8]) -> io::Result<PathBuf> {
    let path = env::temp_dir().join(format!("judge-kept-{:08x}", fresh_seed() as u32));
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(&path);
    file.and_then(|mut file| file.write_all(contents)).map_err(tree::with_path(&path))?;
    Ok(path)
}

/// A file's size, and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

/// The files beside a program that runs in place.
pub struct ProjectFiles<'a> {
    folder: Option<&'a Path>,
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl<'a> ProjectFiles<'a> {
    /// Other recordings may write among the cases meanwhile, so the case's folder is not watched.
    pub fn of(subject: &'a Subject, case: &Case) -> Self {
        let folder = subject.file_in_place().map(folder_of);
        let folder =
            folder.filter(|folder| folder.canonicalize().ok() != case.folder().canonicalize().ok());
        Self { folder, stamps: folder.map(stamps_in).unwrap_or_default() }
    }

    pub fn first_change(&self) -> Option<PathBuf> {
        let now = stamps_in(self.folder?);
        let mut files = now.keys().chain(self.stamps.keys());
        files.find(|&file| now.get(file) != self.stamps.get(file)).cloned()
    }
}

fn stamps_in(folder: &Path) -> BTreeMap<PathBuf, Stamp> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
    files
        .filter(|(_, metadata)| metadata.is_file())
        .map(|(file, metadata)| (file, (metadata.len(), metadata.modified().ok())))
        .collect()
}
