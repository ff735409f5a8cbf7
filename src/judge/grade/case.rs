//! The files of a case. This is the one place that knows their format.
//!
//! `NAME.in` is the input and `NAME.out` or `NAME.ans` the expected output. There may also be
//! `NAME.args` with one argument a line, `NAME.err`, and `NAME.status` for a status other than 0.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, str};

use crate::judge::run::tree;

const ENDINGS: [&str; 6] = ["in", "args", "out", "ans", "err", "status"];

pub struct Case {
    /// The path of its input.
    input: PathBuf,
}

/// What a program gives, or should give.
pub struct Transcript {
    pub output: Vec<u8>,
    /// `None` if standard error does not matter.
    pub errors: Option<Vec<u8>>,
    pub status: i32,
}

impl Case {
    /// The cases under `folder`, in the order of their names.
    pub fn all_under(folder: &Path) -> io::Result<Vec<Self>> {
        let mut inputs = tree::files(folder, tree::is_hidden)?;
        inputs.retain(|file| file.extension().is_some_and(|ending| ending == "in"));
        Ok(inputs.iter().map(|file| Self { input: folder.join(file) }).collect())
    }

    /// The case that `file` belongs to by its name, as `NAME.csv` does to `NAME.in`.
    pub fn beside(file: &Path) -> Option<Self> {
        Some(Self { input: file.with_extension("in") }).filter(|case| case.input.is_file())
    }

    /// Whether `file` is one that states a case, and so is not for its program to see.
    pub fn is_stated_by(file: &Path) -> bool {
        let has_ending =
            file.extension().is_some_and(|ending| ENDINGS.iter().any(|e| ending == *e));
        has_ending && Self::beside(file).is_some()
    }

    /// Writes the input and the arguments of a new case.
    pub fn create(
        folder: &Path,
        name: &str,
        input: &str,
        arguments: &[String],
    ) -> io::Result<Self> {
        let case = Self { input: folder.join(format!("{name}.in")) };
        case.write("in", input.as_bytes())?;
        if !arguments.is_empty() {
            case.write("args", (arguments.join("\n") + "\n").as_bytes())?;
        }
        Ok(case)
    }

    /// Its path with no ending.
    pub fn stem(&self) -> PathBuf {
        self.input.with_extension("")
    }

    pub fn folder(&self) -> &Path {
        self.input.parent().unwrap_or(".".as_ref())
    }

    pub fn input_path(&self) -> &Path {
        &self.input
    }

    pub fn input(&self) -> io::Result<Vec<u8>> {
        fs::read(&self.input).map_err(tree::at(&self.input))
    }

    pub fn arguments(&self) -> io::Result<Vec<OsString>> {
        let text = self.read("args")?.unwrap_or_default();
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let lines = lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line));
        Ok(lines.map(|line| argument(line.strip_suffix(b"\r").unwrap_or(line))).collect())
    }

    pub fn expected(&self) -> io::Result<Transcript> {
        let fault = |ending, cause| tree::at(&self.path(ending))(io::Error::other(cause));
        let output = match self.read("out")? {
            Some(output) => output,
            None => (self.read("ans")?)
                .ok_or_else(|| fault("in", "no expected output, in .out or .ans"))?,
        };
        let status = self.read("status")?.unwrap_or("0".into());
        let status = str::from_utf8(&status).ok().and_then(|text| text.trim().parse().ok());
        let status = status.ok_or_else(|| fault("status", "not a number"))?;
        Ok(Transcript { output, errors: self.read("err")?, status })
    }

    /// Makes `transcript` what the case expects. `NAME.err` is written only if there is one.
    pub fn expect(&self, transcript: &Transcript) -> io::Result<()> {
        let has = |ending| self.path(ending).exists();
        self.write(if has("ans") && !has("out") { "ans" } else { "out" }, &transcript.output)?;
        if let Some(errors) = transcript.errors.as_ref().filter(|_| has("err")) {
            self.write("err", errors)?;
        }
        match transcript.status {
            0 => tree::remove(&self.path("status")),
            status => self.write("status", format!("{status}\n").as_bytes()),
        }
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.input.with_extension(ending)
    }

    fn read(&self, ending: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(ending);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(tree::at(&path)),
        }
    }

    fn write(&self, ending: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(ending);
        fs::write(&path, bytes).map_err(tree::at(&path))
    }
}

/// `bytes` as an argument. Only Unix can pass on those that are not UTF-8.
pub fn argument(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.into());
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}
