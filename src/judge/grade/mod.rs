//! `judge grade`: running a program on a case, and deciding whether the run is right.

mod checker;
mod class_task;
mod grader;
mod mask;
mod own;
mod page;
mod plan;
mod rules;
mod tested;
mod trial;
mod unified;
mod verdict;
mod written;

pub use checker::Checker;
pub use class_task::CasesTask;
pub use grader::{Grader, Method};
pub use mask::Mask;
pub use own::{OwnProgram, grade_own, own_programs};
pub use plan::{Plan, PlannedCase};
pub use tested::{TestedProgram, required};
pub use trial::{Capture, MOST_RECORDED_BYTES, Scope, Trial};
pub use unified::DiffLength;
pub use verdict::is_signal_status;
