//! Each exam starts with a smoke test: the game's simplest input. This file decides what becomes of
//! a program whose answers to that input cannot be found.

use std::rc::Rc;

use super::{Exam, ExamInput, ExamRun, Loss, text};
use crate::judge::process::Ending;

/// A place where programs read a line that their task does not have, as after "Press Enter".
pub struct ExtraLinePlace {
    /// The place as the note in the table words it, such as "after a move".
    pub place: &'static str,
    /// Whether the extra line would be read after this line of the input.
    pub comes_after: fn(line: &str) -> bool,
}

/// Tests whether the program reads lines that its task does not have. The input of `run` is given
/// again with extra lines: first at the start, and then at each of the `places`. If `is_right`
/// accepts one of the outputs, this requests a manual review and returns true.
pub fn finds_extra_line(
    exam: &mut Exam,
    run: &Rc<ExamRun>,
    places: &[ExtraLinePlace],
    is_right: impl Fn(&[u8]) -> bool,
) -> bool {
    // Each further try would wait for the whole time limit again, and would show nothing new.
    if run.was_too_slow
        || run.output.is_empty() && matches!(run.outcome.ending, Ending::OutOfTime(_))
    {
        return false;
    }
    let input = &run.given.input;
    // Two first lines are tried: 1, and the number of lines in the input. Either will do for "Press
    // Enter" or for a name. The 1 also picks a menu's first item, and the other number answers "How
    // many rounds?".
    let inputs_with_line_at_start =
        [1, input.lines().count()].map(|line| ("at the start", format!("{line}\n{input}")));
    let inputs_with_lines_inside = places.iter().map(|ExtraLinePlace { place, comes_after }| {
        let padded = |line| [line, if comes_after(line) { "\ny\n" } else { "\n" }];
        (*place, input.lines().flat_map(padded).collect())
    });
    let found =
        inputs_with_line_at_start.into_iter().chain(inputs_with_lines_inside).find(|(_, input)| {
            let given =
                ExamInput { label: "extra-line", input: input.clone(), ..run.given.clone() };
            is_right(&exam.run(given, &is_right).output)
        });
    if let Some((place, _)) = found {
        let expected =
            "The program should read only the lines that the handout lists as its input.";
        let problem = format!("It plays properly only when it is given an extra line {place}.");
        let reason = format!("it seems to read an extra line {place}");
        exam.request_review(&reason, &run.loss(expected, problem));
    }
    found.is_some()
}

/// Whether the program's output has differed between its runs so far. A run that was only stopped
/// sooner than another does not count as different.
pub fn output_has_varied(exam: &Exam) -> bool {
    let is_start_of =
        |one: &ExamRun, other: &ExamRun| one.was_stopped() && other.output.starts_with(&one.output);
    let are_alike =
        |a: &ExamRun, b: &ExamRun| a.output == b.output || is_start_of(a, b) || is_start_of(b, a);
    !exam.result.runs.windows(2).all(|pair| are_alike(&pair[0], &pair[1]))
}

/// Ends the exam after a failed smoke test, with a manual review. The program gets no score, since
/// it may work on its author's machine, or be right in a way that the judge cannot read.
///
/// The review has the game's own `reason`, unless the program crashed, printed nothing, or printed
/// the same in every run. Before the page says the last of these, `other_input` is tried too.
pub fn give_up(exam: &mut Exam, mut loss: Loss, reason: &str, other_input: &str) {
    let (run, has_varied) = (loss.run.clone(), output_has_varied(exam));
    let is_silent = text(&run.output).trim().is_empty();
    let prints_the_same_again = |exam: &mut Exam| {
        let given =
            ExamInput { label: "other-input", input: other_input.into(), ..run.given.clone() };
        !run.was_stopped() && exam.run(given, |_| false).output == run.output
    };
    // Output that is always the same holds no answer.
    loss.is_output_missing |= !has_varied;
    // A program that cannot open its file often says so on standard output, and ends with status 1.
    let reason = if loss.is_crash() || !has_varied && run.outcome.ending.is_failure() {
        exam.explain_crash_at_end_of_input(&mut loss);
        &format!("it crashed on the simplest input: {}", run.outcome)
    } else if is_silent && run.outcome.errors.is_empty() {
        loss.problem = "The program printed nothing.".into();
        if run.was_stopped() {
            &format!("it prints nothing, and {}", run.outcome)
        } else {
            "it ends without printing anything"
        }
    } else if is_silent {
        loss.problem = "The program printed nothing on standard output.".into();
        "it prints only on standard error"
    } else if !has_varied && prints_the_same_again(exam) {
        loss.problem = "The program printed the same for every input that was tried.".into();
        "it ignores its input, or ends before it has read it"
    } else {
        reason
    };
    exam.request_review(reason, &loss);
}
