//! `judge gradebook`, which runs a built-in copy of `scripts/gradebook`.

use std::path::PathBuf;
use std::process::{self, Command, ExitStatus};

use crate::console::{Result, Stop};
use crate::disk::tree;
use crate::judge::process::{Isolation, Workspace};

const SCRIPT: &str = include_str!("../../../scripts/gradebook");

/// Ends the judge with the script's status.
pub fn run(arguments: &[PathBuf]) -> Result<()> {
    let status = run_script(arguments)?;
    let code =
        status.code().ok_or_else(|| Stop::at("gradebook", format!("Python got {status}")))?;
    process::exit(code)
}

fn run_script(arguments: &[PathBuf]) -> Result<ExitStatus> {
    let name = ["python3", "python"].into_iter().find(|name| is_new_enough(name));
    let missing = "it needs Python 3.9 or later, as python3 or python on the PATH";
    let name = name.ok_or_else(|| Stop::at("gradebook", missing))?;

    // The script is too long for a command line on Windows, so Python gets it in a file.
    let mut workspace = Workspace::new(Isolation::None);
    let scratch = workspace.scratch_dir()?;
    let script = scratch.folder().join("gradebook");
    tree::write_file(&script, SCRIPT.as_bytes())?;
    python(name).arg(script).args(arguments).status().map_err(|error| Stop::at(name, error))
}

fn is_new_enough(name: &str) -> bool {
    let test = python(name).args(["-c", "import sys; assert sys.version_info >= (3, 9)"]).output();
    test.is_ok_and(|output| output.status.success())
}

/// With `-I`, Python imports nothing from the current folder, where a student's `csv.py` may lie.
fn python(name: &str) -> Command {
    let mut command = Command::new(name);
    command.arg("-I");
    command
}
