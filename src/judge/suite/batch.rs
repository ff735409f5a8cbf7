//! Changing several files together, so that a full disk or a read-only file changes none of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::disk::listing;
use crate::disk::paths::{folder_of, sibling};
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
    /// A whole folder is put in the place of whatever is there.
    Folder(DraftFolder),
    Remove,
}

/// A new copy of a folder. It is removed when this is dropped, unless it has been renamed.
struct DraftFolder(PathBuf);

impl Drop for DraftFolder {
    fn drop(&mut self) {
        let _ = tree::remove(&self.0);
    }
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

    /// Like [`write`](Self::write), but removes the file if there are no `bytes`.
    pub fn write_unless_empty(&mut self, path: PathBuf, bytes: &[u8]) -> io::Result<()> {
        match bytes {
            [] => self.remove(path),
            _ => self.write(path, bytes)?,
        }
        Ok(())
    }

    /// Prepares to make `folder` hold just these `files`. With no files, it is removed.
    pub fn write_folder(
        &mut self,
        folder: PathBuf,
        files: &BTreeMap<PathBuf, &[u8]>,
    ) -> io::Result<()> {
        let is_as_wanted = |name: &PathBuf| {
            files
                .get(name)
                .is_some_and(|bytes| disk::holds(&folder.join(name), bytes).unwrap_or(false))
        };
        let present = listing::files(&folder, |_| false).unwrap_or_default();
        if present.len() == files.len() && present.iter().all(is_as_wanted) {
            return Ok(());
        } else if files.is_empty() {
            self.remove(folder);
            return Ok(());
        } else if folder.is_file() {
            return Err(tree::error_at(&folder, "a file, where the case needs a folder; move it"));
        }
        let draft = DraftFolder(sibling(&folder, ".", disk::DRAFT_ENDING)?);
        tree::remove(&draft.0)?;
        for (name, bytes) in files {
            let path = draft.0.join(name);
            let file = fs::create_dir_all(folder_of(&path)).and_then(|()| File::create_new(&path));
            file.and_then(|mut file| file.write_all(bytes).and_then(|()| disk::sync(file)))
                .map_err(tree::with_path(&folder.join(name)))?;
        }
        self.changes.push((folder, Change::Folder(draft)));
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
                Change::Folder(draft) => {
                    created.extend((!path.exists()).then(|| path.clone()));
                    tree::remove(&path)
                        .and_then(|()| fs::rename(&draft.0, &path).map_err(tree::with_path(&path)))
                }
                Change::Remove => tree::remove(&path),
            };
            if result.is_err() {
                created.iter().for_each(|file| drop(tree::remove(file)));
                return result;
            }
        }
        Ok(())
    }
}
