//! Working out paths: where a file really is, and what lies beside it or above it.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// Where `path` leads, even if nothing is there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(destination) => path.set_file_name(destination),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}

/// Whether two paths lead to one name in one folder, even if nothing is there yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path| {
        let path = follow_links(path).ok()?;
        Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
    };
    resolve(one).is_some_and(|one| Some(one) == resolve(other))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file beside `path` whose name has `prefix` and `suffix` round the name of `path`.
pub fn sibling(path: &Path, prefix: &str, suffix: &str) -> io::Result<PathBuf> {
    // `file_name` would overlook a slash at the end.
    let ends_path =
        |name: &&OsStr| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    let name = path
        .file_name()
        .filter(ends_path)
        .ok_or_else(|| io::Error::other("not the name of a file"))?;
    Ok(path.with_file_name(OsString::from_iter([prefix.as_ref(), name, suffix.as_ref()])))
}

/// `stem` with an ending added, even if it has one already.
pub fn dotted(stem: &Path, ending: &str) -> PathBuf {
    OsString::from_iter([stem.as_os_str(), ".".as_ref(), ending.as_ref()]).into()
}

/// Turns `bytes` into a path or an argument. Only Unix can pass on bytes that are not UTF-8.
pub fn from_bytes(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.into());
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn is_relative(path: &Path) -> bool {
    !path.components().any(|part| matches!(part, Component::Prefix(_) | Component::RootDir))
}

/// The most levels that `path` ever goes above its starting folder. For `a/../../b` that is 1.
pub fn levels_above_start(path: &Path) -> usize {
    let heights = path.components().scan(0_isize, |height, part| {
        *height += match part {
            Component::ParentDir => 1,
            Component::Normal(_) => -1,
            _ => 0,
        };
        Some(*height)
    });
    heights.max().unwrap_or(0).max(0) as usize
}

/// `path` with no `.`, and with each `..` taken off together with the name before it.
pub fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => drop(simple.pop()),
            _ => simple.push(part),
        }
    }
    simple
}

/// The path that leads from `folder` to `path`. Both must start from the same place.
pub fn relative_to(folder: &Path, path: &Path) -> PathBuf {
    let shared = std::iter::zip(folder, path).take_while(|(one, other)| one == other).count();
    folder.iter().skip(shared).map(|_| OsStr::new("..")).chain(path.iter().skip(shared)).collect()
}

/// A relative `path` with `/` between its names, on every system.
pub fn with_slashes(path: &Path) -> Vec<u8> {
    path.iter().map(OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&b'/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_climbs_as_high_as_it_ever_gets() {
        let paths = ["a/b", "./../a", "a/../../b", "../a/../../b/c", "a/.."];
        assert_eq!(paths.map(|path| levels_above_start(path.as_ref())), [0, 1, 1, 2, 0]);
    }
}
