//! Finding out what a run has changed in its folder.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::disk::tree::{self, IfLocked};

/// The owner's permissions, each with the words for losing it and for gaining it. Those of other
/// users depend on the machine's `umask`, and do not count.
const PERMISSIONS: [(u32, [&str; 2]); 3] = [
    (0o400, ["unreadable", "readable"]),
    (0o200, ["read-only", "writable"]),
    (0o100, ["not executable", "executable"]),
];

#[derive(PartialEq)]
pub enum Change {
    /// A file counts as written even if it has got the same contents again, so a copy of an old
    /// result cannot stand in for the run's own.
    Written,
    /// A link with this target was made.
    Link(PathBuf),
    /// Any other change, in a word or two.
    Other(&'static str),
}

/// All that is under a folder, by its real paths.
#[derive(Default)]
pub struct Snapshot(BTreeMap<PathBuf, Entry>);

struct Entry {
    kind: Kind,
    mode: u32,
}

#[derive(PartialEq)]
enum Kind {
    File { size: u64, modified: Option<SystemTime> },
    Folder,
    Link(PathBuf),
    Special,
}

impl Snapshot {
    /// File systems keep coarse times, so a quick run could leave a file's time as it was. So this
    /// first gives each file an earlier time. No two get the same, since `cp -p` passes a time on.
    pub fn before_a_run(root: &Path) -> io::Result<Self> {
        let mut earlier = SystemTime::now() - Duration::from_secs(4);
        let mut snapshot = Self::of(root)?;
        for (path, entry) in &mut snapshot.0 {
            if matches!(entry.kind, Kind::File { .. }) {
                earlier += Duration::from_micros(1);
                let file = File::options().read(true).write(cfg!(windows)).open(path)?;
                file.set_modified(earlier)?;
                *entry = Entry::of(path, &file.metadata()?);
            }
        }
        Ok(snapshot)
    }

    fn of(root: &Path) -> io::Result<Self> {
        let mut entries = BTreeMap::new();
        tree::walk(root, IfLocked::Unlock, |path, metadata| {
            entries.insert(path.into(), Entry::of(path, metadata));
            Ok(())
        })?;
        Ok(Self(entries))
    }

    /// Whether there is a file at `path` that was not there, or has been written since.
    pub fn is_written(&self, path: &Path) -> bool {
        let Some(metadata) = path.metadata().ok().filter(Metadata::is_file) else { return false };
        self.0.get(path).is_none_or(|before| before.kind != Entry::of(path, &metadata).kind)
    }

    /// How `root` now differs from this snapshot of it. A new folder is a change only if it is
    /// empty, and of a removed folder only the folder itself is listed.
    pub fn changes_in(&self, root: &Path) -> io::Result<BTreeMap<PathBuf, Vec<Change>>> {
        let (now, mut changes) = (Self::of(root)?, BTreeMap::<_, Vec<_>>::new());
        for (path, before) in &self.0 {
            let is_parent_left = path.parent().is_some_and(|up| up == root || now.is_folder(up));
            if is_parent_left && !now.0.get(path).is_some_and(|entry| entry.is_like(before)) {
                changes.insert(path.clone(), vec![Change::Other("removed")]);
            }
        }
        let mut entries = now.0.iter().peekable();
        while let Some((path, entry)) = entries.next() {
            let is_empty = entries.peek().is_none_or(|(next, _)| !next.starts_with(path));
            let before = self.0.get(path).filter(|before| entry.is_like(before));
            for change in entry.changes_since(before, is_empty) {
                changes.entry(path.clone()).or_default().push(change);
            }
        }
        Ok(changes)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|entry| entry.kind == Kind::Folder)
    }
}

impl Entry {
    fn of(path: &Path, metadata: &Metadata) -> Self {
        let (kind, permissions_that_count) = if metadata.is_file() {
            (Kind::File { size: metadata.len(), modified: metadata.modified().ok() }, 0o700)
        } else if metadata.is_dir() {
            // A folder may have been opened up for measuring it, while the program ran.
            (Kind::Folder, 0o200)
        } else {
            (path.read_link().map_or(Kind::Special, Kind::Link), 0)
        };
        let mode = mode_of(metadata) & permissions_that_count;
        Self { mode: mode | kind.usual_mode() & !permissions_that_count, kind }
    }

    fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }

    fn changes_since(&self, before: Option<&Self>, is_empty: bool) -> Vec<Change> {
        let made = match &self.kind {
            kind if before.is_some_and(|before| before.kind == *kind) => None,
            Kind::File { .. } => Some(Change::Written),
            Kind::Folder => is_empty.then_some(Change::Other("empty folder")),
            Kind::Link(target) => Some(Change::Link(target.clone())),
            Kind::Special => Some(Change::Other("special file")),
        };
        let old_mode = before.map_or(self.kind.usual_mode(), |before| before.mode);
        let changed = PERMISSIONS.iter().filter(|(bit, _)| (self.mode ^ old_mode) & bit != 0);
        let changed = changed.map(|(bit, words)| words[usize::from(self.mode & bit != 0)]);
        made.into_iter().chain(changed.map(Change::Other)).collect()
    }
}

impl Kind {
    fn usual_mode(&self) -> u32 {
        if matches!(self, Self::File { .. }) { 0o600 } else { 0o700 }
    }
}

#[cfg(unix)]
fn mode_of(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata)
}

#[cfg(not(unix))]
fn mode_of(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o400 } else { 0o600 }
}
