//! Reading the small files of a case, which a person may have saved in any editor.

use std::path::Path;
use std::{fs, io};

use crate::disk::{self, tree};
use crate::judge::text::utf16::is_utf16;

/// The lines of a file that a person may have written, without their line ends. A missing file has
/// none.
pub fn read_lines(path: &Path) -> io::Result<Vec<Vec<u8>>> {
    let text = read_plain(path)?.unwrap_or_default();
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    Ok(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line).into()).collect())
}

/// Reads a file, and drops the byte-order mark that Windows may give it. Fails if it is UTF-16.
pub fn read_plain(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(bytes) = read(path)? else { return Ok(None) };
    if is_utf16(&bytes) {
        return Err(tree::error_at(
            path,
            "saved as UTF-16, as PowerShell's > does; save it as UTF-8",
        ));
    }
    Ok(Some(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).into()))
}

pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    disk::if_found(fs::read(path)).map_err(tree::with_path(path))
}
