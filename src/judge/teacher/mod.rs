//! The teacher's half of the judge: marks for other people's programs.
//!
//! The programs are not trusted. Each goes one way: find it, build it, choose its program, examine
//! that, and write the row and the page. Only the [`Task`] differs between the commands.

mod cases;
pub mod gradebook;
mod marking;
pub mod report;
mod roster;
mod task;

pub use cases::grade;
pub use marking::mark_all;
pub use roster::{ModelAnswers, Options, Roster, SandboxChoice};
pub use task::{Assessment, Row, Task};
