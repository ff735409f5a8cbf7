//! The author's half of the judge: golden cases for a program of one's own.
//!
//! The program is trusted. It runs in place, with the user's variables, and the whole run counts.

mod bless;
mod grade;
mod programs;
mod record;
mod saving;

use std::path::PathBuf;
use std::time::Duration;

pub use bless::{Blessing, bless};
pub use grade::grade;
pub use record::{Recording, record};

use super::grade::{LoadedCase, Loading};
use super::process::{Isolation, RunOptions};
use super::suite::{OffLimits, Suite};
use crate::console::{Output, Result};

/// Which program is run on the cases, and how.
pub struct Options {
    /// If there is none, each case runs the program that it names.
    pub program: Option<PathBuf>,
    pub jobs: usize,
}

impl Options {
    fn run_options(&self) -> RunOptions {
        RunOptions { jobs: self.jobs, isolation: Isolation::None }
    }
}

fn load_cases(
    paths: &[PathBuf],
    time: Duration,
    uses_only_input: bool,
    out: &mut Output,
) -> Result<Vec<LoadedCase>> {
    let off_limits = &OffLimits::default();
    let loading = Loading { off_limits, time, uses_only_input, checks_whole_runs: true };
    Ok(loading.load(Suite::open(paths, &[])?, out)?)
}
