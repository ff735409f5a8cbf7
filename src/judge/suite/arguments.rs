//! The paths that a case's arguments may name.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::disk::paths::from_bytes;

/// The paths that `argument` could name, if it has the form `FILE`, `--flag=FILE` or `-fFILE`.
pub fn possible_paths(argument: &OsString) -> impl Iterator<Item = PathBuf> {
    let bytes = argument.as_encoded_bytes();
    let after_equals = bytes.splitn(2, |&byte| byte == b'=').nth(1);
    let after_letter = match bytes {
        [b'-', letter, rest @ ..] if *letter != b'-' => Some(rest),
        _ => None,
    };
    let texts = [Some(bytes), after_equals, after_letter].into_iter().flatten();
    texts.filter(|text| !text.is_empty()).map(|text| from_bytes(text).into())
}
