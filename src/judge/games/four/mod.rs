//! Judging `four`.

mod cases;
mod causes;
mod check;
mod counting;
mod dialog_skills;
mod later_rounds;
mod links;
mod miscounts;
mod mistakes;
mod name;
mod numbers;
mod rounds;
mod skills;
mod token;
mod token_stream;

pub use cases::{generate_cases, generate_cases_without_echo};
pub use check::check;
pub use rounds::plays;
pub use skills::SKILLS;

use super::exam::Exam;

pub fn examine(exam: &mut Exam, seed: u64) {
    if plays(exam)
        && let Some(miscounts) = counting::examine(exam, seed)
    {
        dialog_skills::examine(exam, &miscounts);
    }
}

#[cfg(test)]
mod tests;
