//! What a program is given in one run, and how far it may go.

use std::ffi::OsString;
use std::time::Duration;

use super::data::Data;
use crate::judge::process::ScratchDir;

/// Says whether an output so far is all that is wanted.
pub type IsComplete<'a> = &'a dyn Fn(&[u8]) -> bool;

#[derive(Clone, Copy)]
pub struct RunSpec<'a> {
    pub arguments: &'a [OsString],
    /// Environment variables that the program gets, besides the usual ones.
    pub variables: &'a [(&'a str, &'a str)],
    pub input: &'a [u8],
    pub data: &'a Data,
    pub time: Duration,
    pub output_limit: OutputLimit,
    /// The run starts with a copy of all that an earlier run has left in this folder.
    pub continues: Option<&'a ScratchDir>,
    /// Once its output is complete, the program has a moment to end by itself, and is then stopped.
    pub is_complete: Option<IsComplete<'a>>,
    /// Whether a run that is out of time gets a second try, for which it is built for speed.
    pub may_need_speed: bool,
    /// If this is false, only the start and the end of a long standard error are kept.
    pub keeps_all_errors: bool,
    /// Whether the run's folder must be able to say what the run has changed in it.
    pub tracks_files: bool,
    /// Whether the user's own script runs as a copy among the data, and not where it lies.
    pub copies_script: bool,
}

impl<'a> RunSpec<'a> {
    pub fn new(input: &'a [u8], data: &'a Data, time: Duration, output_limit: OutputLimit) -> Self {
        Self {
            arguments: &[],
            variables: &[],
            input,
            data,
            time,
            output_limit,
            continues: None,
            is_complete: None,
            may_need_speed: true,
            keeps_all_errors: false,
            tracks_files: false,
            copies_script: false,
        }
    }
}

/// The limits on each of a program's two streams, in bytes.
///
/// A program that floods in one run usually does so in all of them. So only its first flood may go
/// on to the `generous` limit, and its later runs are stopped at the `plausible` one.
#[derive(Clone, Copy, Default)]
pub struct OutputLimit {
    pub generous: u64,
    /// The most that even a wordy program needs. No more than this is kept of a flood.
    pub plausible: u64,
}

impl OutputLimit {
    pub const fn fixed(bytes: u64) -> Self {
        Self { generous: bytes, plausible: bytes }
    }
}
