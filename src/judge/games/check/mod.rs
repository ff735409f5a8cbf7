//! `judge check`: checks one transcript against a game's rules.

pub mod error;
pub mod input;
#[cfg(test)]
pub mod testing;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::console::{self, Output, Result, Stop};
use crate::judge::grade::Rules;
use error::{CheckError, CheckResult, Failure};
use input::GameInput;

/// A check rejects the output as soon as this many bytes go by with no answer in them.
pub const MOST_BYTES_WITHOUT_ANSWER: usize = 1 << 20;

/// A game's check of the output that a program gave for an input.
pub type Check = fn(&mut GameInput, Box<dyn Read>) -> CheckResult;

/// Gives the reason why `output` is wrong, or `None` if it is accepted.
pub fn run(
    check: Check,
    input: Box<dyn Read>,
    output: Box<dyn Read>,
) -> std::result::Result<Option<String>, Failure> {
    let mut input = GameInput::new(input);
    match check(&mut input, output) {
        Ok(()) => Ok(None),
        Err(CheckError::WrongOutput(wrong)) => Ok(Some(input.explain(&wrong))),
        Err(CheckError::NoVerdict(failure)) => Err(failure),
    }
}

/// Like [`run`], for texts that are in memory.
pub fn on_texts(check: Check, input: &[u8], output: &[u8]) -> io::Result<Option<String>> {
    let [input, output] = [input, output].map(|bytes| Box::new(Cursor::new(bytes.to_vec())));
    run(check, input, output).map_err(|failure| io::Error::other(failure.to_string()))
}

/// `check` as `--rules` needs it.
pub fn as_rules(check: Check) -> Rules {
    Box::new(move |input, output| on_texts(check, input, output))
}

/// Checks the file `output`, or standard input if there is no such argument, and prints the
/// verdict.
pub fn files(check: Check, input: &Path, output: Option<&Path>, out: &mut Output) -> Result<()> {
    match run(check, open(input)?, output.map_or_else(|| Ok(console::stdin()), open)?) {
        Ok(None) => out.text("accepted\n"),
        Ok(Some(reason)) => {
            out.set_negative_status();
            writeln!(out, "wrong: {reason}");
        }
        Err(failure) => {
            let file = match failure {
                Failure::BadInput(_) => input,
                Failure::UnreadableOutput(_) => output.unwrap_or("standard input".as_ref()),
            };
            return Err(Stop::at(file.display(), failure));
        }
    }
    Ok(())
}

/// Opens a file, and refuses a folder. Reading a folder would fail too, but a check may reach its
/// verdict without reading one of its two files.
fn open(path: &Path) -> Result<Box<dyn Read>> {
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    Ok(Box::new(file.map_err(|error| Stop::at(path.display(), error))?))
}
