//! A case's arguments, and the paths that they may name.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// Turns `bytes` into an argument. Only Unix can pass on bytes that are not UTF-8.
pub fn from_bytes(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.into());
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// The paths that `argument` could name, if it has the form `FILE`, `--flag=FILE` or `-fFILE`.
pub fn possible_paths(argument: &OsString) -> impl Iterator<Item = PathBuf> {
    let bytes = argument.as_encoded_bytes();
    let after_equals = bytes.splitn(2, |&byte| byte == b'=').nth(1);
    let after_letter = bytes.strip_prefix(b"-").and_then(|flag| flag.get(1..));
    let texts = [Some(bytes), after_equals, after_letter].into_iter().flatten();
    texts.filter(|text| !text.is_empty()).map(|text| from_bytes(text).into())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_climbs_as_high_as_it_ever_gets() {
        let paths = ["a/b", "./../a", "a/../../b", "../a/../../b/c", "a/.."];
        assert_eq!(paths.map(|path| levels_above_start(path.as_ref())), [0, 1, 1, 2, 0]);
    }
}
