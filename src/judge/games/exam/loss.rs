//! The evidence for a lost skill, which is a skill that the program failed. The evidence has the
//! same parts in every game.

use std::rc::Rc;

use super::run::ExamRun;
use crate::judge::text::excerpt::Excerpt;

pub const TOO_SLOW: &str = "it was still answering when its time ran out. If it pauses, take the \
    pause out of a copy and score the copy. If it is only slow, it needs a larger -t";

/// Why a skill was lost.
///
/// `expected` and `likely` go into the table of scores, which must be the same each time that a
/// class is scored. So these two fields must not depend on the program's random numbers.
#[derive(Clone)]
pub struct Loss {
    pub run: Rc<ExamRun>,
    /// What was tried and what should have happened, in whole sentences.
    pub expected: String,
    /// What happened instead, in whole sentences.
    pub problem: String,
    /// The student's likely mistake, if one explains every wrong answer that was seen. Skills that
    /// are lost to the same mistake share one entry on the page.
    pub likely: Option<String>,
    pub excerpts: Box<Excerpts>,
    /// Whether output is missing, as opposed to wrong. Only then can a crash be the cause: many
    /// programs crash harmlessly at the end of their input.
    pub is_output_missing: bool,
    /// Why the program may not be to blame. If this is set, the loss leads to a manual review.
    pub review_reason: Option<&'static str>,
}

/// The lines of the run that show the loss.
#[derive(Clone)]
pub struct Excerpts {
    pub input: Excerpt,
    /// These lines are from the file that the program was given, if it was given one.
    pub file: Excerpt,
    pub output: Excerpt,
}

impl ExamRun {
    /// A loss in this run. It shows all the input and all the output, unless `with_input` or
    /// `with_output` chooses fewer lines.
    pub fn loss(self: &Rc<Self>, expected: impl Into<String>, problem: impl Into<String>) -> Loss {
        let (input, file, output) = (Excerpt::all(), Excerpt::default(), Excerpt::all());
        Loss {
            run: self.clone(),
            expected: expected.into(),
            problem: problem.into(),
            likely: None,
            excerpts: Box::new(Excerpts { input, file, output }),
            is_output_missing: false,
            review_reason: self.was_too_slow.then_some(TOO_SLOW),
        }
    }
}

impl Loss {
    /// Names the likely mistake. `None` changes nothing.
    pub fn likely(self, mistake: Option<impl Into<String>>) -> Self {
        Self { likely: mistake.map(Into::into).or(self.likely), ..self }
    }

    pub fn output_missing(self, is_output_missing: bool) -> Self {
        Self { is_output_missing, ..self }
    }

    pub fn with_input(mut self, input: Excerpt) -> Self {
        self.excerpts.input = input;
        self
    }

    pub fn with_file(mut self, file: Excerpt) -> Self {
        self.excerpts.file = file;
        self
    }

    pub fn with_output(mut self, output: Excerpt) -> Self {
        self.excerpts.output = output;
        self
    }

    /// Whether the program crashed before it printed what was expected.
    pub fn is_crash(&self) -> bool {
        self.is_output_missing && self.run.crashed()
    }
}
