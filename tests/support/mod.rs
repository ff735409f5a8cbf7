//! What the tests share.

#[cfg(unix)]
mod shell;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(unix)]
pub use shell::*;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of the binaries under test.
pub fn tools() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_four")).parent().unwrap()
}

/// The name of each tool in `bin/`.
pub fn tool_names() -> Vec<String> {
    let sources = files(&root().join("bin"), "rs");
    sources.iter().map(|source| source.file_stem().unwrap().to_str().unwrap().into()).collect()
}

/// Every file under `folder` whose name has this ending, in order.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, ending));
        } else if path.extension().is_some_and(|other| other == ending) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Compares `text` with a file under `golden/`. If `BLESS` is set, the file is rewritten first.
#[cfg(unix)]
#[track_caller]
pub fn assert_golden(name: &str, text: &str) {
    let golden = root().join("golden").join(name);
    if std::env::var_os("BLESS").is_some() {
        fs::write(&golden, text).unwrap();
    }
    assert_eq!(text, fs::read_to_string(golden).unwrap(), "{text}");
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
        Self {
            status: output.status.code().expect("no signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}
