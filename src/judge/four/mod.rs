//! Judging `four`.

mod cases;
mod check;
mod counting;
mod links;
mod mistakes;
mod skills;
mod token;
mod transcript;
mod vocabulary;

pub use cases::write_cases;
pub use check::check;
pub use skills::{SKILLS, examine};

#[cfg(test)]
mod tests;
