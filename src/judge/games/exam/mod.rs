//! The exam of one program: all its runs, and a pass or a fail for each skill. A game's module asks
//! for the runs, and marks each skill from their output.

mod loss;
mod result;
mod run;
pub mod smoke_test;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::rc::Rc;
use std::time::Duration;

pub use loss::Loss;
pub use result::{ExamResult, ManualReview, Skill, SkillResult};
pub use run::{ExamInput, ExamRun, stream};

pub use crate::judge::text::unstyled::text;

use crate::judge::process::{Ending, Outcome, Workspace};
use crate::judge::program::{Program, with_short_paths};
use crate::judge::run::{Data, Item, Run, RunFolder, RunSpec, Runner, Subject};

/// With an input of this many bytes, a program's speed can decide whether it ends in time.
const LONG_INPUT: usize = 32 << 10;

pub struct Exam<'a> {
    runner: Runner,
    workspace: &'a mut Workspace,
    /// The time limit for each run.
    time: Duration,
    last_folder: Option<RunFolder>,
    /// The error that kept the judge from running the program. After such an error, no more runs
    /// are made and the marks mean nothing.
    failure: Option<io::Error>,
    result: ExamResult,
}

impl<'a> Exam<'a> {
    pub fn new(program: &Program, workspace: &'a mut Workspace, time: Duration) -> Self {
        let runner = Runner::new(Subject::Submission(program.clone()));
        Self {
            runner,
            workspace,
            time,
            last_folder: None,
            failure: None,
            result: ExamResult::default(),
        }
    }

    /// Runs the program. Once `is_complete` accepts the output so far, the program has a moment to
    /// end by itself, and is then stopped.
    ///
    /// After a failure or a request for a review, nothing is run, and the result has no output.
    pub fn run(&mut self, given: ExamInput, is_complete: impl Fn(&[u8]) -> bool) -> Rc<ExamRun> {
        let (mut output, mut length_at_half_time) = (Vec::new(), 0);
        let mut outcome = Outcome { ending: Ending::OutputComplete, errors: Vec::new() };
        let should_run = self.failure.is_none() && self.result.review.is_none();
        match should_run.then(|| self.try_to_run(&given, &is_complete)) {
            Some(Ok(run)) => {
                outcome = Outcome { errors: with_short_paths(run.outcome.errors), ..run.outcome };
                (output, length_at_half_time) = (run.output, run.length_at_half_time);
                self.last_folder = Some(run.folder);
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        let was_too_slow = matches!(outcome.ending, Ending::OutOfTime(_))
            && has_unseen_line(&output, length_at_half_time)
            && !is_complete(&output);
        let number = self.result.runs.len() + 1;
        let run = Rc::new(ExamRun { number, given, output, outcome, was_too_slow });
        self.result.runs.extend(should_run.then(|| run.clone()));
        run
    }

    fn try_to_run(
        &mut self,
        given: &ExamInput,
        is_complete: &dyn Fn(&[u8]) -> bool,
    ) -> io::Result<Run> {
        let arguments: Vec<OsString> = given.arguments.iter().map(OsString::from).collect();
        let file = given.file.iter().map(|(name, text)| (name.into(), Item::file(text.as_bytes())));
        let data = Data { items: file.collect(), ..Data::default() };
        let earlier = self.last_folder.take().filter(|_| given.continues);
        let spec = RunSpec {
            arguments: &arguments,
            continues: earlier.as_ref().map(|folder| &folder.scratch),
            is_complete: Some(is_complete),
            may_need_speed: given.input.len() >= LONG_INPUT,
            ..RunSpec::new(given.input.as_bytes(), &data, self.time, given.output_limit)
        };
        let has_lost_nothing = |run: &Run| is_complete(&run.output);
        let run = match spec.may_need_speed {
            true => self.runner.run_buffered_first(
                &spec,
                self.workspace,
                |run, _| Ok(run),
                has_lost_nothing,
            )?,
            false => self.runner.run(&spec, self.workspace)?,
        };
        run.folder.scratch.check_disk().map(|()| run)
    }

    /// Records whether `skill` is passed. A skill that is never marked earns nothing.
    pub fn mark(&mut self, skill: Skill, mut result: SkillResult) {
        if let Err(loss) = &mut result {
            if self.explain_crash_at_end_of_input(loss) {
                // A crash at the end of the input costs nothing, so the page must not name it as
                // the cause.
                loss.is_output_missing = false;
            }
            if let Some(review_reason) = loss.review_reason {
                let crash = format!("it crashed after playing for a while: {}", loss.run.outcome);
                self.request_review(if loss.is_crash() { &crash } else { review_reason }, loss);
            }
        }
        if self.result.review.is_none() {
            self.result.skills.push((skill, result));
        }
    }

    /// If `loss` is a crash that came from running out of input, adds that to `loss.problem` and
    /// returns true. Such a crash is recognised by its error message, which is the same as in a run
    /// with an empty input.
    fn explain_crash_at_end_of_input(&mut self, loss: &mut Loss) -> bool {
        if !loss.is_crash() || loss.run.outcome.last_error_line().is_none() {
            return false;
        }
        let given = ExamInput {
            label: "no-input",
            input: String::new(),
            continues: false,
            ..loss.run.given.clone()
        };
        let no_input = self.run(given, |_| false);
        // The failed run must have printed more than the run with no input. Otherwise both may have
        // crashed before they read anything.
        let is_at_end = loss.run.output.len() > no_input.output.len()
            && loss.run.outcome.last_error_line() == no_input.outcome.last_error_line();
        if is_at_end {
            loss.problem += " The program went on reading until there was no input left.";
        }
        is_at_end
    }

    /// Names the likely mistake behind the lost `skill`, once later runs have borne it out.
    pub fn name_cause(&mut self, skill: Skill, mistake: Option<String>) {
        let marked = self.result.skills.iter_mut().find(|(marked, _)| *marked == skill);
        if let Some((_, Err(loss))) = marked {
            loss.likely = mistake;
        }
    }

    /// Records that a fault also affects `skill`, but has already cost another skill. `how` is a
    /// sentence that says how the fault shows here. If `skill` is passed, the page lists it as not
    /// charged again.
    pub fn excuse(&mut self, skill: Skill, how: impl Into<String>) {
        self.result.excused.push((skill, how.into()));
    }

    /// Ends the exam with no score. If the run was too slow, its slowness explains whatever else
    /// went wrong in it, and is reported in place of `reason`.
    pub fn request_review(&mut self, reason: &str, evidence: &Loss) {
        let (mut reason, mut evidence) = (reason, Loss { likely: None, ..evidence.clone() });
        if evidence.run.was_too_slow {
            reason = loss::TOO_SLOW;
            evidence.expected = "The program should answer at once, and never pause.".into();
            evidence.problem = "It had not got through its input when the time ran out.".into();
        }
        self.result.review.get_or_insert(ManualReview { reason: reason.into(), evidence });
    }

    pub fn passed(&self, skill: Skill) -> bool {
        self.result.passed(skill)
    }

    pub fn finish(self) -> io::Result<ExamResult> {
        self.failure.map_or(Ok(self.result), Err)
    }
}

/// Whether `output` has a line after the offset `from` that is unlike every line before it. This
/// tells a slow program from a stuck one, which is silent or repeats itself.
fn has_unseen_line(output: &[u8], from: usize) -> bool {
    let is_line_end = |&byte: &u8| byte == b'\n';
    let earlier: HashSet<&[u8]> = output[..from].split(is_line_end).collect();
    output.split(is_line_end).any(|line| !line.is_empty() && !earlier.contains(line))
}
