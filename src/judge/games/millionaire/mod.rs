//! Judging `millionaire`, which has two handouts. The open task lets students choose their wording,
//! and is scored by its skills. The exact task fixes the output, and is graded with generated
//! cases.

mod aid_use;
mod aids;
mod bank;
mod cases;
mod driver;
mod log;
mod played_run;
mod prizes;
mod questions;
mod ranking;
mod skills;
mod smoke_test;
mod words;

pub use cases::generate_cases;
pub use skills::SKILLS;

use driver::GameDriver;

use super::exam::Exam;

pub fn plays(exam: &mut Exam) -> bool {
    smoke_test::passes(&mut GameDriver::new(exam, 0))
}

pub fn examine(exam: &mut Exam, seed: u64) {
    let driver = &mut GameDriver::new(exam, seed);
    if smoke_test::passes(driver) {
        for examine in
            [prizes::million, questions::examine, prizes::examine, aids::examine, ranking::examine]
        {
            examine(driver);
        }
    }
}
