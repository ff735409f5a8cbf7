//! `mask.sed`: a script for `sed` that takes out of a run's output whatever varies, such as a time.

use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use crate::disk::tree;
use crate::judge::process::{Ending, Limits, StdinSource, Workspace, command};
use crate::judge::suite::arguments::simplified;
use crate::judge::suite::{Case, MASK, read_lines};

pub struct Mask {
    path: PathBuf,
    sed: PathBuf,
    script: Vec<u8>,
}

impl Mask {
    pub fn of(case: &Case) -> io::Result<Option<Self>> {
        let Some(file) = case.nearest(MASK) else { return Ok(None) };
        let (path, script) = (simplified(&file), read_lines(&file)?.join(&b'\n'));
        let missing =
            || tree::with_path(&path)(io::Error::other("the command sed is not installed"));
        let sed = command::on_path("sed".as_ref()).ok_or_else(missing)?;
        Ok(Some(Self { path, sed, script }))
    }

    pub fn apply(&self, text: &[u8], workspace: &mut Workspace) -> io::Result<Vec<u8>> {
        let scratch = workspace.scratch_dir()?;
        fs::write(scratch.folder().join(MASK), [&self.script[..], b"\n"].concat())?;
        let mut sed = Command::new(&self.sed);
        // In this locale, a pattern matches the same bytes on every machine.
        sed.args(["-f", MASK]).current_dir(scratch.folder()).env("LC_ALL", "C");
        let output = Limits::FOR_A_TOOL.output + 4 * text.len() as u64;
        let limits = Limits { output, ..Limits::FOR_A_TOOL };
        let run = |workspace: &mut Workspace| {
            workspace.run(&scratch, sed, StdinSource::Bytes(text), limits)
        };
        match workspace.without_isolation(run)? {
            (masked, outcome) if outcome.ending == Ending::Status(0) => Ok(masked),
            (_, outcome) => {
                Err(tree::with_path(&self.path)(io::Error::other(outcome.told_of("sed"))))
            }
        }
    }
}
