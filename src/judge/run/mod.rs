//! The one runner: a program, its files and its input give an outcome.
//!
//! Cases, exams and checkers all go through it. It knows nothing of what a run should print.

mod data;
mod folder;
mod home;
mod permissions;
mod progress;
mod runner;
mod snapshot;
mod spec;
mod subject;

pub use data::{Data, Item};
pub use folder::RunFolder;
pub use home::{HOME, from_start, is_below_start};
pub use runner::{Run, Runner};
pub use snapshot::Change;
pub use spec::{OutputLimit, RunSpec};
pub use subject::{Subject, required};
