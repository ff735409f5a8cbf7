//! Judging `mindreader`.

mod cases;
mod check;
mod coin;
mod guesses;
mod marking;
mod mistakes;
mod played_game;
mod reply;
mod rule_checker;
mod rule_evidence;
mod skills;

pub use cases::generate_cases;
pub use check::check;
pub use marking::{examine, plays};
pub use skills::SKILLS;

#[cfg(test)]
mod tests;
