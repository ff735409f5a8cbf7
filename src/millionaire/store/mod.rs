//! A file that is replaced whole, so that neither a crash nor a rival writer can damage it.
//!
//! The ranking and the history are both kept this way.

mod access;
mod paths;
mod patience;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub use access::create_private_folder;
pub use paths::is_same_file;
use paths::{folder_of, follow_links, sibling};
use patience::{retry, retry_while_busy};

use super::file;
use crate::console::Output;

/// The bytes of `path`, or none if it is not there yet. Reading needs no lock.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    retry_while_busy(|| match if_found(fs::metadata(path))? {
        None => Ok(Vec::new()),
        Some(metadata) if metadata.is_file() => file::read(path),
        // Saving would put a file in the place of a device or a pipe.
        Some(_) => Err(io::Error::other("not a regular file")),
    })
}

/// The sole right to replace a file, until this is dropped.
pub struct Lock {
    target: PathBuf,
    /// Only the holder of the lock uses this name, so what a crash leaves is cleared next time.
    draft: PathBuf,
    _held: File,
}

impl Lock {
    /// Waits for the lock, and says so if that takes long.
    ///
    /// The lock is on a second file, since one on the target would be lost each time that the
    /// target was replaced. For the same reason, that file is never deleted.
    pub fn acquire(path: &Path, out: &mut Output) -> io::Result<Self> {
        let target = follow_links(path)?;
        let lock_path = sibling(&target, "", ".lock")?;
        let held = retry_while_busy(|| open_lock_file(&lock_path))?;
        match retry(|| held.try_lock(), |error| matches!(error, TryLockError::WouldBlock)) {
            Err(TryLockError::WouldBlock) => {
                // The save must go ahead even if the output has failed.
                let name = lock_path.display();
                let _ = out.note(format_args!("{name}: waiting for another game to let go of it"));
                held.lock()?;
            }
            result => result?,
        }
        Ok(Self { draft: sibling(&target, ".", ".draft")?, target, _held: held })
    }

    /// Finds out whether the file can be saved, and leaves its contents as they are.
    ///
    /// Only a real save meets every obstacle, so a file that exists is replaced by a copy of
    /// itself. If it has nothing in it yet, `sample` tries the disk for room.
    pub fn rehearse(&self, sample: &[u8]) -> io::Result<()> {
        let bytes = read(&self.target)?;
        if bytes.is_empty() {
            retry_while_busy(|| self.write_draft(sample))?;
        }
        if self.target.try_exists()? { self.replace(&bytes) } else { Ok(()) }
    }

    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        retry_while_busy(|| self.write_draft(bytes))?.sync_all()?;
        retry_while_busy(|| fs::rename(&self.draft, &self.target)).map_err(|error| {
            io::Error::other(format!("a new copy cannot take its place: {error}"))
        })?;
        // This makes the rename outlast a power cut. Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Copies the file as it is to `FILE.1.bak`, or to the first such name that is free.
    pub fn back_up(&self) -> io::Result<()> {
        let mut number = 1;
        loop {
            let copy = sibling(&self.target, "", &format!(".{number}.bak"))?;
            if if_found(copy.symlink_metadata())?.is_none() {
                return retry_while_busy(|| fs::copy(&self.target, &copy)).map(drop);
            }
            number += 1;
        }
    }

    fn write_draft(&self, bytes: &[u8]) -> io::Result<File> {
        // Opening the target for writing honours its permissions, which a rename would not.
        let old = if_found(File::options().write(true).open(&self.target))?;
        if_found(fs::remove_file(&self.draft))?;
        let mut draft = File::create_new(&self.draft)?;
        if let Some(old) = old {
            access::copy(&old.metadata()?, &draft)?;
        }
        draft.write_all(bytes)?;
        Ok(draft)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // There is a draft only after a rehearsal or a failure.
        let _ = fs::remove_file(&self.draft);
    }
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    // Windows refuses to lock a file that is opened only for appending.
    match File::options().read(true).write(true).create(true).truncate(false).open(path) {
        Ok(file) => {
            // Only its owner can change a file's mode, and the lock works without that.
            let _ = access::share_lock_file(&file, path);
            Ok(file)
        }
        // A lock file that we may only read can still be locked.
        Err(error) => File::open(path).or(Err(error)),
    }
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
