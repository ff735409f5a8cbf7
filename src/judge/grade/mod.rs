//! `judge grade`: running a program on a case, and deciding whether the run is right.

mod checker;
pub mod grader;
mod mask;
pub mod plan;
mod rules;
pub mod tested;
mod trial;
mod unified;
pub mod verdict;
mod written;

pub use checker::Checker;
pub use grader::{Grader, Method};
pub use mask::Mask;
pub use plan::{Plan, PlannedCase};
pub use tested::{TestedProgram, required};
pub use trial::{Capture, MOST_RECORDED_BYTES, Scope, Trial};
pub use unified::DiffLength;
pub use verdict::is_signal_status;
