//! The tests that need real processes. Unit and property tests sit beside the code that they test.

mod golden;
mod saving;
mod support;

// These drive a POSIX shell, or read the source by its Unix paths.
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod code_pages;
#[cfg(unix)]
mod diagnosis;
#[cfg(unix)]
mod editions;
#[cfg(unix)]
mod fairness;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod gradebook;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod imports;
#[cfg(unix)]
mod isolation;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod marks;
#[cfg(unix)]
mod messages;
#[cfg(unix)]
mod package;
#[cfg(unix)]
mod ranking;
#[cfg(unix)]
mod recording;
#[cfg(unix)]
mod sandbox;
#[cfg(unix)]
mod score;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod submissions;
#[cfg(unix)]
mod suites;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod transcripts;
#[cfg(unix)]
mod whole_runs;
#[cfg(unix)]
mod workbooks;
