//! Judging `mindreader`.

mod cases;
mod check;
mod coin;
mod reading;
mod reply;

pub use cases::write_cases;
pub use check::check;

#[cfg(test)]
mod tests;
