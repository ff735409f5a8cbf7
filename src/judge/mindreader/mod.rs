//! Judging `mindreader`.

mod cases;
mod check;
mod coin;
mod guesses;
mod referee;
mod reply;
mod skills;
mod tally;

pub use cases::write_cases;
pub use check::check;
pub use skills::{SKILLS, examine};

#[cfg(test)]
mod tests;
