//! Telling data from code by a file's name and its first bytes.
//!
//! There are two questions, because many files are neither plainly the one nor plainly the other.

use std::path::Path;

use crate::judge::process::command;
use crate::judge::program::{self, has_ending};

const DATA_ENDINGS: [&str; 30] = [
    "bmp", "cfg", "conf", "csv", "dat", "gif", "html", "in", "ini", "jpeg", "jpg", "json", "jsonl",
    "log", "md", "ods", "out", "pdf", "png", "ppm", "toml", "tsv", "txt", "wav", "xls", "xlsm",
    "xlsx", "xml", "yaml", "yml",
];

/// The endings of files that hold code, besides those of the sources in known languages.
const CODE_ENDINGS: [&str; 13] =
    ["a", "awk", "class", "dll", "exe", "h", "hpp", "jar", "o", "pyc", "sh", "so", "zip"];

pub fn is_plainly_data(file: &Path) -> bool {
    has_ending(file, &DATA_ENDINGS) && !command::starts_like_a_program(file)
}

/// An editor's backup, such as `model.py~` or `model.py.bak`, is code too.
pub fn is_plainly_code(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = Path::new(name.trim_end_matches('~'));
    let has_code_ending = |name: &Path| program::is_source(name) || has_ending(name, &CODE_ENDINGS);
    command::starts_like_a_program(file)
        || !has_ending(name, &DATA_ENDINGS)
            && (has_code_ending(name) || has_code_ending(&name.with_extension("")))
}
