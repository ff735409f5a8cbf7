//! Folders with all that is in them: listing, copying, measuring and removing.

use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Adds `path` to the message of an error.
pub fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// The files under `folder`, as paths from there, each folder in the order of its names.
///
/// A file or folder is passed over if its name `is_left_out`, and so is a link that leads back up.
pub fn files(folder: &Path, is_left_out: fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let real = folder.canonicalize().map_err(at(folder))?;
    let mut entries: Vec<DirEntry> =
        fs::read_dir(folder).and_then(Iterator::collect).map_err(at(folder))?;
    entries.retain(|entry| !is_left_out(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_file() {
            found.push(name);
        } else if path.is_dir() && !real.starts_with(path.canonicalize()?) {
            found.extend(files(&path, is_left_out)?.iter().map(|file| name.join(file)));
        }
    }
    Ok(found)
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Copies the `files` of one folder to the same places in another.
pub fn copy(from: &Path, files: &[PathBuf], to: &Path) -> io::Result<()> {
    for file in files {
        let (original, copy) = (from.join(file), to.join(file));
        fs::create_dir_all(copy.parent().unwrap_or(to)).map_err(at(to))?;
        fs::copy(&original, &copy).map_err(at(&original))?;
    }
    Ok(())
}

/// The bytes in the files under `path`, as far as they can be seen. Links are not followed.
pub fn size(path: &Path) -> u64 {
    let size_of = |entry: DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => size(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(path).into_iter().flatten().flatten().map(size_of).sum()
}

/// Removes all that is in `folder`, which must not be a link, except the names that are `kept`.
pub fn empty(folder: &Path, kept: &[&str]) -> io::Result<()> {
    if !folder.symlink_metadata()?.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    permit(folder, 0o700)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !kept.iter().any(|name| entry.file_name() == *name) {
            remove(&entry.path())?;
        }
    }
    Ok(())
}

/// Removes whatever is at `path`, even if it or something in it is read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path)
            .or_else(|_| empty(path, &[]).and_then(|()| fs::remove_dir(path).map_err(at(path)))),
        _ => fs::remove_file(path).map_err(at(path)),
    }
}

/// Adds the permissions in `bits` to those of `path`. Windows has only the one to write.
pub fn permit(path: &Path, #[cfg_attr(not(unix), expect(unused))] bits: u32) -> io::Result<()> {
    let before = path.metadata().map_err(at(path))?.permissions();
    let mut after = before.clone();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        after.set_mode(before.mode() | bits);
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "that is a danger on Unix only")]
    after.set_readonly(false);
    if after == before { Ok(()) } else { fs::set_permissions(path, after).map_err(at(path)) }
}
