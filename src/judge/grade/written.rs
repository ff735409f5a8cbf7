//! Finding the files that a run has made or changed in its folder.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::disk::tree;
use crate::judge::process::ScratchDir;

/// The limits on the files that one case may expect.
const MOST_FILES: usize = 1000;
const MOST_MIB: u64 = 128;

/// A file's size, and the time of its last change.
type Stamp = (u64, SystemTime);

/// The files that were in a folder before a run. A file counts as written even if it has got the
/// same contents again, so a copy of an old result cannot stand in for the run's own.
pub struct Snapshot {
    folder: PathBuf,
    stamps: HashMap<PathBuf, Stamp>,
}

impl Snapshot {
    pub fn take(scratch: &ScratchDir, folder: &Path) -> Self {
        // File systems keep coarse times, so a quick run could leave a file's time as it was.
        // Each file gets a time of its own, since `cp -p` passes a time on from one to another.
        let mut earlier = SystemTime::now() - Duration::from_secs(4);
        let stamps = files_in(scratch, folder).into_iter().filter_map(|name| {
            earlier += Duration::from_micros(1);
            let path = folder.join(&name);
            let file = File::options().read(true).write(cfg!(windows)).open(&path);
            let _ = file.and_then(|file| file.set_modified(earlier));
            Some((name, stamp_of(&path)?))
        });
        Self { folder: folder.into(), stamps: stamps.collect() }
    }

    pub fn written_files(&self, scratch: &ScratchDir) -> Vec<PathBuf> {
        let mut names = files_in(scratch, &self.folder);
        names.retain(|name| self.stamps.get(name).copied() != stamp_of(&self.folder.join(name)));
        names
    }

    /// The contents of the files with these `names`, or `None` if they are past the limits. A file
    /// that the run has made unreadable is left out.
    pub fn read(&self, names: Vec<PathBuf>) -> Option<BTreeMap<PathBuf, Vec<u8>>> {
        let size: u64 = names.iter().map(|name| tree::file_size(&self.folder.join(name))).sum();
        let read =
            |name: PathBuf| fs::read(self.folder.join(&name)).ok().map(|bytes| (name, bytes));
        (names.len() <= MOST_FILES && size <= MOST_MIB << 20)
            .then(|| names.into_iter().filter_map(read).collect())
    }
}

pub fn too_many_files() -> io::Error {
    io::Error::other(format!(
        "the program wrote over {MOST_FILES} files or {MOST_MIB} MiB; have a wrapper script remove \
        those that need no check"
    ))
}

/// The judge reads these files outside the sandbox, so no link may lead out of the scratch folder.
fn files_in(scratch: &ScratchDir, folder: &Path) -> Vec<PathBuf> {
    tree::files_within(Some(scratch.folder()), folder, |_| false).unwrap_or_default()
}

fn stamp_of(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
