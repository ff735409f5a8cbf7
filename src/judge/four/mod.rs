//! Judging `four`.

mod cases;
mod check;
mod mistakes;
mod token;
mod transcript;

pub use cases::write_cases;
pub use check::check;

#[cfg(test)]
mod tests;
