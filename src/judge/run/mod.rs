//! Running other people's programs, which may hang, flood, crash, fork or leave a mess.
//!
//! This guards against accidents. It is no sandbox: a program can do whatever its user can.

mod ending;
#[cfg_attr(unix, path = "group/unix.rs")]
#[cfg_attr(not(unix), path = "group/other.rs")]
mod group;
mod jobs;
pub mod program;
mod pump;
mod running;
pub mod tree;
mod workspace;

pub use ending::{Ending, Outcome};
pub use jobs::{Pace, in_order};
pub use running::{Limits, Running};
pub use workspace::Workspace;
