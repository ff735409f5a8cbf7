//! Listing, copying, measuring and removing trees of folders.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

/// This lock keeps one job from starting a process while another job copies an executable. The new
/// process would hold the copy open for a moment, and Unix refuses to run a file that is open for
/// writing.
static EXECUTABLE_COPY_LOCK: RwLock<()> = RwLock::new(());

pub fn while_no_executable_is_copied<T>(start: impl FnOnce() -> T) -> T {
    let _shared = EXECUTABLE_COPY_LOCK.read();
    start()
}

/// Adds `path` to the message of an error.
pub fn with_path(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// The files under `folder`, as paths relative to it. Each folder's entries are sorted by name.
///
/// A file or folder is skipped if `is_left_out` is true of its name. A link to a parent folder is
/// skipped too.
pub fn files(folder: &Path, is_left_out: fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    files_within(None, folder, is_left_out)
}

/// Like [`files`], but no link is followed out of the `boundary`.
pub fn files_within(
    boundary: Option<&Path>,
    folder: &Path,
    is_left_out: fn(&str) -> bool,
) -> io::Result<Vec<PathBuf>> {
    let boundary = boundary.map(|path| path.canonicalize().map_err(with_path(path))).transpose()?;
    let mut walk = Walk { boundary, is_left_out, listed: HashSet::new() };
    if walk.may_follow(folder) { walk.list(folder, false) } else { Ok(Vec::new()) }
}

struct Walk {
    boundary: Option<PathBuf>,
    is_left_out: fn(&str) -> bool,
    listed: HashSet<PathBuf>,
}

impl Walk {
    /// Once one link has been followed, a further link to a folder that was already listed is
    /// skipped. Otherwise a cycle of links would be followed for ever.
    fn list(&mut self, folder: &Path, is_behind_link: bool) -> io::Result<Vec<PathBuf>> {
        let real = folder.canonicalize().map_err(with_path(folder))?;
        self.listed.insert(real.clone());
        let mut entries: Vec<DirEntry> =
            fs::read_dir(folder).and_then(Iterator::collect).map_err(with_path(folder))?;
        entries.retain(|entry| !(self.is_left_out)(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(DirEntry::file_name);
        let mut found = Vec::new();
        for entry in entries {
            let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
            let is_link = entry.file_type()?.is_symlink();
            if is_link && !self.may_follow(&path) {
                continue;
            } else if path.is_file() {
                found.push(name);
            } else if path.is_dir() {
                let target = path.canonicalize()?;
                let is_repeat = is_link && is_behind_link && self.listed.contains(&target);
                if !is_repeat && !real.starts_with(target) {
                    let inner = self.list(&path, is_link || is_behind_link)?;
                    found.extend(inner.iter().map(|file| name.join(file)));
                }
            }
        }
        Ok(found)
    }

    fn may_follow(&self, path: &Path) -> bool {
        let holds = |boundary| path.canonicalize().is_ok_and(|real| real.starts_with(boundary));
        self.boundary.as_ref().is_none_or(holds)
    }
}

#[cfg(unix)]
pub fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ["exe", "com", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Copies the `files` of one folder to the same places in another.
pub fn copy(from: &Path, files: &[PathBuf], to: &Path) -> io::Result<()> {
    for file in files {
        let (original, copy) = (from.join(file), to.join(file));
        fs::create_dir_all(copy.parent().unwrap_or(to)).map_err(with_path(to))?;
        let _exclusive = is_executable(&original).then(|| EXECUTABLE_COPY_LOCK.write());
        fs::copy(&original, &copy).map_err(with_path(&original))?;
    }
    Ok(())
}

/// Copies all the files and folders in `from` into the folder `to`. Links are left out.
pub fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from).map_err(with_path(from))? {
        let entry = entry?;
        let (name, kind) = (PathBuf::from(entry.file_name()), entry.file_type()?);
        if kind.is_dir() {
            fs::create_dir(to.join(&name)).map_err(with_path(to))?;
            copy_all(&from.join(&name), &to.join(&name))?;
        } else if kind.is_file() {
            copy(from, &[name], to)?;
        }
    }
    Ok(())
}

/// The total size of the files under `path`. Links and unreadable folders are not entered.
pub fn size(path: &Path) -> u64 {
    let size_of = |entry: DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => size(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(path).into_iter().flatten().flatten().map(size_of).sum()
}

/// Drops the largest files from the list `files`, until the rest are within both limits. The paths
/// are relative to `folder`. Gives the smallest file that was dropped.
pub fn keep_smallest(
    folder: &Path,
    files: &mut Vec<PathBuf>,
    most_files: usize,
    most_bytes: u64,
) -> Option<PathBuf> {
    let size = |file: &PathBuf| file_size(&folder.join(file));
    files.sort_by_cached_key(size);
    let mut total = 0;
    let fitting = files.iter().take(most_files).take_while(|&file| {
        total += size(file);
        total <= most_bytes
    });
    files.drain(fitting.count()..).next()
}

pub fn file_size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Removes everything in `folder` except the entries named in `kept`. Fails if `folder` is a link.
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
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            empty(path, &[]).and_then(|()| fs::remove_dir(path).map_err(with_path(path)))
        }),
        _ => fs::remove_file(path).map_err(with_path(path)),
    }
}

/// Adds the permissions in `bits` to those of `path`. On Windows, this only allows writing.
pub fn permit(path: &Path, #[cfg_attr(not(unix), expect(unused))] bits: u32) -> io::Result<()> {
    let before = path.metadata().map_err(with_path(path))?.permissions();
    let mut after = before.clone();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        after.set_mode(before.mode() | bits);
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "that is a danger on Unix only")]
    after.set_readonly(false);
    if after == before { Ok(()) } else { fs::set_permissions(path, after).map_err(with_path(path)) }
}
