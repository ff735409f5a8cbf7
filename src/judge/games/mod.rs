//! Parlour's three games as tasks: their handouts, cases, checks, exams and scores.

pub mod cases;
pub mod check;
mod exam;
mod four;
pub mod list;
mod millionaire;
mod mindreader;
pub mod score;
