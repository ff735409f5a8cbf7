//! Starting one process, which may hang, print without end, crash, fork or leave files.
//!
//! Without a [`Sandbox`] this protects only against accidents, since a program can do whatever its
//! user can.

pub mod command;
mod ending;
#[cfg_attr(unix, path = "group/unix.rs")]
#[cfg_attr(not(unix), path = "group/other.rs")]
mod group;
mod isolation;
mod jobs;
mod load;
mod pipes;
mod running;
mod sandbox;
mod scratch;
mod workspace;

pub use ending::{Ending, Outcome, is_signal_status};
pub use isolation::Isolation;
pub use jobs::{RunOptions, TimeOutRetry, alone, in_order, retry_alone};
pub use running::{FILE_LIMIT, Limits};
pub use sandbox::Sandbox;
pub use scratch::{FILES_FOLDER, HOME_FOLDER, SCRATCH, ScratchDir};
pub use workspace::{StdinSource, Watcher, Workspace};
