//! What an exam has shown: its runs, and a mark for each skill or the need for a manual review.

use std::rc::Rc;

use super::loss::Loss;
use super::run::Run;

/// A part of a task, which is passed or failed whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Skill {
    pub name: &'static str,
    pub points: u32,
}

/// The result for one skill: `Ok` if it is passed, or else the evidence against it.
pub type Mark<T = ()> = Result<T, Loss>;

/// The judge cannot follow the program, so it gives no score and leaves the program to the teacher.
/// The table says that such a program "needs a look".
pub struct ManualReview {
    /// A clause for the table, such as "it seems to shuffle the options".
    pub reason: String,
    pub evidence: Loss,
}

#[derive(Default)]
pub struct ExamResult {
    pub runs: Vec<Rc<Run>>,
    /// The marks, in the order in which they were given.
    pub marks: Vec<(Skill, Mark)>,
    /// Skills that keep their points because the fault in them has already cost another skill. Each
    /// comes with a sentence that says how the fault shows in that skill.
    pub excused: Vec<(Skill, String)>,
    /// Once a review is needed, no more runs are made, and no more marks are recorded.
    pub review: Option<ManualReview>,
}

impl ExamResult {
    /// `None` if the exam ended before it came to `skill`.
    pub fn mark(&self, skill: Skill) -> Option<&Mark> {
        self.marks.iter().find(|(marked, _)| *marked == skill).map(|(_, mark)| mark)
    }

    pub fn passed(&self, skill: Skill) -> bool {
        self.mark(skill).is_some_and(Result::is_ok)
    }

    /// The lost skills, in the order in which they were marked.
    pub fn losses(&self) -> impl Iterator<Item = (Skill, &Loss)> {
        self.marks.iter().filter_map(|(skill, mark)| Some((*skill, mark.as_ref().err()?)))
    }

    /// `None` if the program needs a manual review.
    pub fn score(&self, skills: &[Skill]) -> Option<u32> {
        let passed = skills.iter().filter(|&&skill| self.passed(skill));
        self.review.is_none().then(|| passed.map(|skill| skill.points).sum())
    }
}
