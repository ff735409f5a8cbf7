//! Files and folders. This file replaces a file whole, so that a crash or a full disk leaves the
//! old one as it was.

pub mod listing;
pub mod paths;
pub mod patience;
pub mod tree;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use paths::{folder_of, follow_links, sibling};
use patience::retry_while_busy;

pub const DRAFT_ENDING: &str = ".draft";

/// Makes `bytes` the contents of `path`, or fails and changes nothing. Symbolic links are
/// followed, and the permissions are kept.
///
/// The new copy is first written to `.NAME.draft`, so writers that may meet need a lock.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Replacement::prepare(path, bytes)?.commit()
}

/// The two steps of [`replace`], for a caller that has several files to change together.
pub struct Replacement {
    draft: Draft,
    target: PathBuf,
}

impl Replacement {
    /// Writes the new copy. A full disk or a read-only file makes this step fail.
    pub fn prepare(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = follow_links(path)?;
        let draft = Draft::beside(&target)?;
        sync(retry_while_busy(|| draft.write(&target, bytes))?)?;
        Ok(Self { draft, target })
    }

    /// Puts the new copy in the place of the old one.
    pub fn commit(self) -> io::Result<()> {
        retry_while_busy(|| fs::rename(&self.draft.0, &self.target)).map_err(|error| {
            io::Error::other(format!("a new copy cannot take its place: {error}"))
        })?;
        // This makes the rename outlast a power cut. Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Whether a file with this `name` is a new copy, which a killed process may have left.
pub fn is_draft(name: &str) -> bool {
    name.starts_with('.') && name.ends_with(DRAFT_ENDING)
}

/// Finds out whether `bytes` can be written beside `path`, and leaves nothing behind.
pub fn try_writing(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = Draft::beside(path)?;
    retry_while_busy(|| draft.write(path, bytes)).map(drop)
}

/// Whether there is a file at `path`. A device or a pipe must not be replaced, and is an error.
pub fn has_file(path: &Path) -> io::Result<bool> {
    match if_found(fs::metadata(path))? {
        Some(metadata) if !metadata.is_file() => Err(io::Error::other("not a regular file")),
        found => Ok(found.is_some()),
    }
}

/// Whether the contents of `path` are exactly `bytes`. It reads no more than it takes to find that
/// out, since `path` may be a huge file or a link to an endless device.
pub fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(bytes.len() as u64 + 1).read_to_end(&mut start)?;
    Ok(start == bytes)
}

pub fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Waits until `file` is on the disk, where its file system can. A network share may not.
pub fn sync(file: File) -> io::Result<()> {
    // A Mac's ENOTTY and ENOTSUP, which SMB gives, have no kind in the standard library.
    let is_refusal = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && matches!(error.raw_os_error(), Some(25 | 45))
    };
    file.sync_all().or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })
}

/// The path of a new copy. It is always the same, so what a crash leaves is cleared next time.
struct Draft(PathBuf);

impl Draft {
    fn beside(target: &Path) -> io::Result<Self> {
        sibling(target, ".", DRAFT_ENDING).map(Self)
    }

    fn write(&self, target: &Path, bytes: &[u8]) -> io::Result<File> {
        // Opening the target for writing honours its permissions, which a rename would not.
        let old =
            has_file(target)?.then(|| File::options().write(true).open(target)).transpose()?;
        if_found(fs::remove_file(&self.0))?;
        let mut draft = File::create_new(&self.0)?;
        if let Some(old) = old {
            copy_access(&old.metadata()?, &draft)?;
        }
        draft.write_all(bytes)?;
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Gives `to` the permissions in `from`, and as far as possible its owner and group.
fn copy_access(from: &Metadata, to: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of its group may keep the group.
        let _ = fchown(to, Some(from.uid()), None);
        let _ = fchown(to, None, Some(from.gid()));
    }
    to.set_permissions(from.permissions())
}
