//! What an exam has shown: its runs, and a result for each skill or the need for a manual review.

use std::rc::Rc;

use super::loss::Loss;
use super::run::ExamRun;

/// A part of a task, which is passed or failed whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Skill {
    pub name: &'static str,
    pub points: u32,
}

/// The result for one skill: `Ok` if it is passed, or else the evidence against it.
pub type SkillResult<T = ()> = Result<T, Loss>;

/// The judge cannot follow the program, so it gives no score and leaves the program to the teacher.
/// The table says that such a program "needs a look".
pub struct ManualReview {
    /// A clause for the table, such as "it seems to shuffle the options".
    pub reason: String,
    pub evidence: Loss,
}

#[derive(Default)]
pub struct ExamResult {
    pub runs: Vec<Rc<ExamRun>>,
    /// The skills, in the order in which they were marked.
    pub skills: Vec<(Skill, SkillResult)>,
    /// Skills that keep their points because the fault in them has already cost another skill. Each
    /// comes with a sentence that says how the fault shows in that skill.
    pub excused: Vec<(Skill, String)>,
    /// Once a review is needed, no more runs are made, and no more skills are marked.
    pub review: Option<ManualReview>,
}

impl ExamResult {
    /// `None` if the exam ended before it came to `skill`.
    pub fn of(&self, skill: Skill) -> Option<&SkillResult> {
        self.skills.iter().find(|(marked, _)| *marked == skill).map(|(_, result)| result)
    }

    pub fn passed(&self, skill: Skill) -> bool {
        self.of(skill).is_some_and(Result::is_ok)
    }

    /// The lost skills, in the order in which they were marked.
    pub fn losses(&self) -> impl Iterator<Item = (Skill, &Loss)> {
        self.skills.iter().filter_map(|(skill, result)| Some((*skill, result.as_ref().err()?)))
    }

    /// `None` if the program needs a manual review.
    pub fn score(&self, skills: &[Skill]) -> Option<u32> {
        let passed = skills.iter().filter(|&&skill| self.passed(skill));
        self.review.is_none().then(|| passed.map(|skill| skill.points).sum())
    }
}
