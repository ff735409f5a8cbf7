//! `mask.sed`: a script for `sed` that takes out of a run whatever varies, such as a time or a cache.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io, iter};

use crate::disk::paths::{from_bytes, is_relative, levels_above_start, simplified, with_slashes};
use crate::disk::tree;
use crate::judge::process::{Ending, Limits, StdinSource, Workspace, command};
use crate::judge::suite::{Case, MASK, read_lines};
use crate::judge::text::bytes;

pub struct Mask {
    path: PathBuf,
    sed: PathBuf,
    script: Vec<u8>,
}

impl Mask {
    pub fn of(case: &Case) -> io::Result<Option<Self>> {
        let Some(file) = case.nearest(MASK) else { return Ok(None) };
        let (path, script) = (simplified(&file), read_lines(&file)?.join(&b'\n'));
        let missing = || tree::error_at(&path, "the command sed is not installed");
        let sed = command::on_path("sed".as_ref()).ok_or_else(missing)?;
        Ok(Some(Self { path, sed, script }))
    }

    pub fn apply(
        &self,
        text: &[u8],
        time: Duration,
        workspace: &mut Workspace,
    ) -> io::Result<Vec<u8>> {
        self.run_sed(b"", text, time, workspace)
    }

    /// What the mask makes of each of the `paths`, as a line of its own. The result is `None` for a
    /// path that it deletes. A path keeps its name if the new one would be that of another too.
    pub fn apply_to_paths(
        &self,
        paths: &[&Path],
        time: Duration,
        workspace: &mut Workspace,
    ) -> io::Result<Vec<Option<PathBuf>>> {
        // The script is meant for the output too, and a command such as `1d` or `$d` must not hit a
        // path. So the paths stand between lines of padding. A script that changes even the padding
        // is not about particular names.
        const PADDING: &[u8] = b"?";
        const LINES_OF_PADDING: usize = 200;
        let names = paths.iter().map(|path| bytes::replace(with_slashes(path), b"\n", b"?"));
        let names: Vec<Vec<u8>> = names.collect();
        let padding = iter::repeat_n(PADDING, LINES_OF_PADDING);
        let lines: Vec<&[u8]> =
            padding.chain(names.iter().map(Vec::as_slice)).chain([PADDING]).collect();
        // This prints a mark before each line, even one that is then deleted. No path is like it.
        let masked = self.run_sed(b"i\\\n//\n", &lines.join(&b'\n'), time, workspace)?;
        let masked: Vec<&[u8]> = masked.split(|&byte| byte == b'\n').collect();
        let results: Vec<&[&[u8]]> =
            masked.split(|line| line == b"//").skip(LINES_OF_PADDING).collect();
        if results.len() != paths.len() + 2 || results[0] != [PADDING] {
            return Ok(paths.iter().map(|&path| Some(path.into())).collect());
        }
        let mut uses: HashMap<&[&[u8]], usize> = HashMap::new();
        results.iter().for_each(|result| *uses.entry(result).or_default() += 1);
        let new_name = |((&path, old), result): ((&&Path, &Vec<u8>), &&[&[u8]])| match result {
            [] => None,
            [new] if new != old && uses[result] == 1 && is_like(path, from_bytes(new).as_ref()) => {
                Some(from_bytes(new).into())
            }
            _ => Some(path.into()),
        };
        Ok(paths.iter().zip(&names).zip(&results[1..]).map(new_name).collect())
    }

    /// Runs the script on `text`, with the commands of the `preamble` before it.
    fn run_sed(
        &self,
        preamble: &[u8],
        text: &[u8],
        time: Duration,
        workspace: &mut Workspace,
    ) -> io::Result<Vec<u8>> {
        let scratch = workspace.scratch_dir()?;
        fs::write(scratch.folder().join(MASK), [preamble, &self.script, b"\n"].concat())?;
        let mut sed = Command::new(&self.sed);
        // In this locale, a pattern matches the same bytes on every machine.
        sed.args(["-f", MASK]).current_dir(scratch.folder()).env("LC_ALL", "C");
        let output = Limits::FOR_A_TOOL.output + 4 * text.len() as u64;
        let limits = Limits { time, output, ..Limits::FOR_A_TOOL };
        let run = |workspace: &mut Workspace| {
            workspace.run(&scratch, sed, StdinSource::Bytes(text), limits)
        };
        match workspace.without_isolation(run)? {
            (masked, outcome) if outcome.ending == Ending::Status(0) => Ok(masked),
            (_, outcome) => Err(tree::error_at(&self.path, outcome.told_of("sed"))),
        }
    }
}

/// Whether `new` can stand for the path `old`: it has as many names, and goes no higher.
fn is_like(old: &Path, new: &Path) -> bool {
    is_relative(new)
        && new.file_name().is_some()
        && new.iter().count() == old.iter().count()
        && levels_above_start(new) == levels_above_start(old)
}
