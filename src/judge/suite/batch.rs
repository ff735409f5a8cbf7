//! Changing several files together, so that a full disk or a read-only file changes none of them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk::paths::folder_of;
use crate::disk::{self, Replacement, tree};

/// Changes that are prepared one by one, and take effect in that order when they are committed.
/// Dropping the batch leaves every file as it was.
pub struct Batch {
    changes: Vec<(PathBuf, Change)>,
    _lock: Option<File>,
}

enum Change {
    Create(Replacement),
    Replace(Replacement),
    Remove,
}

impl Batch {
    /// Starts a batch, after waiting until no other judge has one in `folder`. Some systems, such
    /// as Windows, cannot lock a folder, and there the batch starts without waiting.
    pub fn in_folder(folder: &Path) -> Self {
        let lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        Self { changes: Vec::new(), _lock: lock.ok() }
    }

    /// Prepares to write a file, and makes any folder that it needs. A file that already holds
    /// `bytes` is left alone, so it may be read-only.
    pub fn write(&mut self, path: PathBuf, bytes: &[u8]) -> io::Result<()> {
        if !disk::holds(&path, bytes).unwrap_or(false) {
            fs::create_dir_all(folder_of(&path)).map_err(tree::with_path(&path))?;
            let replacement = Replacement::prepare(&path, bytes).map_err(tree::with_path(&path))?;
            let change = if path.exists() { Change::Replace } else { Change::Create };
            self.changes.push((path, change(replacement)));
        }
        Ok(())
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.changes.push((path, Change::Remove));
    }

    pub fn write_or_remove(&mut self, path: PathBuf, bytes: Option<&[u8]>) -> io::Result<()> {
        match bytes {
            Some(bytes) => self.write(path, bytes)?,
            None => self.remove(path),
        }
        Ok(())
    }

    /// Applies the changes. This only renames and removes files, so it rarely fails. After a
    /// failure, the new files are removed again, but the replaced files keep their new contents.
    pub fn commit(self) -> io::Result<()> {
        let mut created = Vec::new();
        for (path, change) in self.changes {
            let result = match change {
                Change::Create(replacement) => {
                    created.push(path.clone());
                    replacement.commit().map_err(tree::with_path(&path))
                }
                Change::Replace(replacement) => {
                    replacement.commit().map_err(tree::with_path(&path))
                }
                Change::Remove => tree::remove(&path),
            };
            if result.is_err() {
                created.iter().for_each(|file| drop(fs::remove_file(file)));
                return result;
            }
        }
        Ok(())
    }
}
