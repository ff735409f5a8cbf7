//! `NAME.setup`: what a run of the case needs that a folder in git cannot hold.
//!
//! Each line is a keyword, a colon, a space and a value.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::disk::paths::{from_bytes, is_relative, levels_above_start, with_slashes};
use crate::judge::process::Limits;
use crate::judge::run::HOME;
use crate::judge::text::bytes;

/// The time limit for a run, unless `-t` or the case gives another.
pub const USUAL_TIME: Duration = Duration::from_secs(5);

const IN_PLACE: &[u8] = b"in place";
const ARROW: &[u8] = b" <- ";

/// The keys and the members of the sets are paths in the run.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    /// The run gets at least this long.
    pub time: Option<Duration>,
    /// A file of Python or JavaScript runs where it lies, even if the case has files.
    pub is_script_in_place: bool,
    /// These folders are there, and have nothing but the case's own files.
    pub folders: BTreeSet<PathBuf>,
    /// These files of `NAME.data` are executable.
    pub executables: BTreeSet<PathBuf>,
    /// Each run gets a fresh copy of these files or folders. The value is the path of the original,
    /// from the case's folder.
    pub fresh: BTreeMap<PathBuf, PathBuf>,
    /// These files beside the cases are for the other cases too, although this one's name or folder
    /// would make them its own.
    pub shared: BTreeSet<PathBuf>,
}

impl Setup {
    /// The error has the number of the line that makes no sense.
    pub fn parse<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Result<Self, usize> {
        let mut setup = Self::default();
        for (number, line) in
            (1_usize..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty())
        {
            setup.read_line(line).ok_or(number)?;
        }
        Ok(setup)
    }

    fn read_line(&mut self, line: &[u8]) -> Option<()> {
        let (keyword, value) = bytes::split_once(line, b": ")?;
        match keyword {
            b"time" => self.time = Some(parse_seconds(str::from_utf8(value).ok()?.trim())?),
            b"script" if value == IN_PLACE => self.is_script_in_place = true,
            b"folder" => _ = self.folders.insert(path_in_run(value)?),
            b"executable" => _ = self.executables.insert(path_in_run(value)?),
            b"shared" => _ = self.shared.insert(path_in_run(value)?),
            b"fresh" => {
                let (path, original) = bytes::split_once(value, ARROW)?;
                self.fresh.insert(path_in_run(path)?, from_bytes(original).into());
            }
            _ => return None,
        }
        Some(())
    }

    pub fn to_text(&self) -> Vec<u8> {
        let mut lines: Vec<(&str, Vec<u8>)> = Vec::new();
        lines.extend(self.time.map(|time| ("time", time.as_secs_f64().to_string().into())));
        lines.extend(self.is_script_in_place.then(|| ("script", IN_PLACE.into())));
        for (keyword, paths) in
            [("folder", &self.folders), ("executable", &self.executables), ("shared", &self.shared)]
        {
            lines.extend(paths.iter().map(|path| (keyword, with_slashes(path))));
        }
        for (path, original) in &self.fresh {
            let original = original.as_os_str().as_encoded_bytes();
            lines.push(("fresh", [&with_slashes(path), ARROW, original].concat()));
        }
        lines
            .iter()
            .flat_map(|(key, value)| [key.as_bytes(), b": ", value, b"\n"].concat())
            .collect()
    }

    /// This is false if a name has a line end or an arrow in it.
    pub fn can_be_stored(&self) -> bool {
        let text = self.to_text();
        !text.contains(&b'\r')
            && Self::parse(text.split(|&byte| byte == b'\n')).as_ref() == Ok(self)
    }
}

/// A path that stays inside the run's scratch folder.
fn path_in_run(text: &[u8]) -> Option<PathBuf> {
    let path = PathBuf::from(from_bytes(text));
    let leaves_home = path.strip_prefix(HOME).is_ok_and(|rest| levels_above_start(rest) > 0);
    (is_relative(&path) && !leaves_home && path != Path::new("")).then_some(path)
}

pub fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0)?;
    Some(Duration::from_secs_f64(seconds.min(Limits::LONGEST_TIME.as_secs_f64())))
}
