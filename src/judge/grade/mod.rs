//! The verdict on one run of one case. The author's half and the teacher's half both use it.

mod capture;
mod checker;
pub mod difference;
mod grader;
mod loaded_case;
mod mask;
pub mod unified;
mod verdict;

use std::path::PathBuf;
use std::time::Duration;

pub use capture::{Capture, Files};
pub use grader::{Grader, Method, Rules};
pub use loaded_case::{LoadedCase, Loading, MOST_RECORDED_BYTES, probe};
pub use mask::Mask;
pub use verdict::{Failure, Graded, Verdict, VerdictCode};

/// What `judge grade` is asked to do, for either of its users.
pub struct Grading {
    /// Each is a folder of cases, or one case.
    pub cases: Vec<PathBuf>,
    pub method: Method<PathBuf>,
    pub shows_diffs: bool,
    pub time: Duration,
}
