//! Judging `millionaire`: by its rules for the open task, and with cases for the exact one.

mod aids;
mod bank;
mod cases;
mod dealing;
mod host;
mod prizes;
mod ranking;
mod skills;
mod transcript;
mod words;

pub use cases::write_cases;
pub use skills::{SKILLS, examine};
