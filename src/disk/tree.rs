//! Copying, measuring and removing trees of folders, which a program may have left in any state.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

/// No tree is followed deeper than this. Each further level makes every step of a walk slower.
pub const DEEPEST: usize = 100;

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

/// An error that names `path` and the `cause`.
pub fn error_at(path: &Path, cause: impl Into<String>) -> io::Error {
    with_path(path)(io::Error::other(cause.into()))
}

pub fn too_deep() -> io::Error {
    io::Error::other(format!("its folders are over {DEEPEST} levels deep"))
}

/// What a [`walk`] does with a folder that it is not permitted to list.
#[derive(Clone, Copy, PartialEq)]
pub enum IfLocked {
    Fail,
    /// Give the owner the permission. A program that is still running could swap the folder for a
    /// link, so this is not for a program that is kept from the user's files.
    Unlock,
}

/// Calls `visit` with each entry under `root`, a folder before its contents. No link is followed,
/// and an entry that vanishes meanwhile is skipped.
pub fn walk(
    root: &Path,
    if_locked: IfLocked,
    mut visit: impl FnMut(&Path, &Metadata) -> io::Result<()>,
) -> io::Result<()> {
    let mut waiting = vec![(root.to_owned(), 0)];
    while let Some((folder, depth)) = waiting.pop() {
        // Going through `.` fails for a folder that can be read but not entered.
        let open = || fs::read_dir(folder.join("."));
        let entries = match open() {
            _ if depth > DEEPEST => return Err(too_deep()),
            Err(error) if is_gone(&error) => continue,
            Err(_) if if_locked == IfLocked::Unlock => permit(&folder, 0o500).and(open())?,
            entries => entries?,
        };
        for entry in entries {
            let (name, metadata) = match entry.and_then(|e| Ok((e.file_name(), e.metadata()?))) {
                Err(error) if is_gone(&error) => continue,
                found => found?,
            };
            let path = folder.join(name);
            visit(&path, &metadata)?;
            if metadata.is_dir() {
                waiting.push((path, depth + 1));
            }
        }
    }
    Ok(())
}

fn is_gone(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Whether all that is under `root` takes `limit` bytes or more. Even an empty file takes a block.
pub fn reaches_size(root: &Path, if_locked: IfLocked, limit: u64) -> io::Result<bool> {
    const BLOCK: u64 = 4096;
    let mut size = 0;
    let walked = walk(root, if_locked, |_, metadata| {
        size += metadata.len().clamp(BLOCK, limit);
        if size < limit { Ok(()) } else { Err(ErrorKind::FileTooLarge.into()) }
    });
    if size >= limit { Ok(true) } else { walked.map(|()| false) }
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

/// Copies the `files` of one folder to the same places in another.
pub fn copy(from: &Path, files: &[PathBuf], to: &Path) -> io::Result<()> {
    files.iter().try_for_each(|file| copy_file(&from.join(file), &to.join(file)))
}

/// Copies a file with its permissions, and makes any folder that the copy needs.
pub fn copy_file(original: &Path, copy: &Path) -> io::Result<()> {
    let _exclusive = is_executable(original).then(|| EXECUTABLE_COPY_LOCK.write());
    in_its_folder(copy, || fs::copy(original, copy).map(drop)).map_err(with_path(original))
}

/// Writes a file, and makes any folder that it needs.
pub fn write_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    in_its_folder(path, || fs::write(path, contents)).map_err(with_path(path))
}

pub fn write_executable(path: &Path, contents: &[u8]) -> io::Result<()> {
    let _exclusive = EXECUTABLE_COPY_LOCK.write();
    write_file(path, contents).and_then(|()| permit(path, 0o111))
}

/// The folder is nearly always there already, so it is made only if `create` fails without it.
fn in_its_folder(path: &Path, create: impl Fn() -> io::Result<()>) -> io::Result<()> {
    create().or_else(|_| fs::create_dir_all(path.with_file_name("")).and_then(|()| create()))
}

/// Copies the files and folders in `from` into the folder `to`. Links are left out, and so is
/// whatever cannot be read.
pub fn copy_all(from: &Path, to: &Path) {
    let _ = walk(from, IfLocked::Unlock, |path, metadata| {
        let copy = to.join(path.strip_prefix(from).unwrap_or(path));
        if metadata.is_file() {
            let _ = copy_file(path, &copy);
        }
        if metadata.is_dir() { fs::create_dir_all(copy) } else { Ok(()) }
    });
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

/// Removes whatever is at `path`, even if it or something in it is read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    let removed = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(metadata) if metadata.is_dir() => {
            fs::remove_dir_all(path).or_else(|error| force_removal(path).ok_or(error))
        }
        _ => fs::remove_file(path),
    };
    removed.map_err(with_path(path))
}

/// The standard library gives up on a locked folder, and on more levels than it may open files.
fn force_removal(folder: &Path) -> Option<()> {
    use std::process::{Command, Stdio};
    const SCRIPT: &str = r#"PATH=$PATH:/bin:/usr/bin; chmod -R u+rwx -- "$0"; rm -rf -- "$0""#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).arg(folder).stdin(Stdio::null()).stderr(Stdio::null());
    let mut shell = while_no_executable_is_copied(|| shell.spawn()).ok()?;
    shell.wait().ok()?.success().then_some(())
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
