//! Finding out what a run has changed in its folder.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::permissions::{self, Permissions};
use crate::disk::tree::{self, IfLocked};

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
    permissions: Permissions,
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
        Self::of(root, |path, metadata| {
            permissions::make_usual(path, metadata)?;
            if metadata.is_file() {
                earlier += Duration::from_micros(1);
                File::options()
                    .read(true)
                    .write(cfg!(windows))
                    .open(path)?
                    .set_modified(earlier)?;
            }
            Ok(Entry::of(path, &path.symlink_metadata()?))
        })
    }

    fn of(
        root: &Path,
        mut entry_of: impl FnMut(&Path, &Metadata) -> io::Result<Entry>,
    ) -> io::Result<Self> {
        let mut entries = BTreeMap::new();
        tree::walk(root, IfLocked::Unlock, |path, metadata| {
            entries.insert(path.into(), entry_of(path, metadata)?);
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
        let now = Self::of(root, |path, metadata| Ok(Entry::of(path, metadata)))?;
        let mut changes = BTreeMap::<_, Vec<_>>::new();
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
        let kind = if metadata.is_file() {
            Kind::File { size: metadata.len(), modified: metadata.modified().ok() }
        } else if metadata.is_dir() {
            Kind::Folder
        } else {
            path.read_link().map_or(Kind::Special, Kind::Link)
        };
        Self { kind, permissions: Permissions::of(metadata) }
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
        let before = before.map_or(Permissions::USUAL, |before| before.permissions);
        made.into_iter().chain(self.permissions.changes_since(before).map(Change::Other)).collect()
    }
}
