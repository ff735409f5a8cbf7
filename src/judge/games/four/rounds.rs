//! Playing rounds with a program, and the smoke test that shows whether its answers can be read.

use std::collections::HashSet;
use std::rc::Rc;

use super::cases::game_input;
use super::links::{self, Link};
use super::mistakes;
use super::name::name;
use crate::console::Grouped;
use crate::four::length::length;
use crate::judge::games::exam::smoke_test::{self, ExtraLinePlace};
use crate::judge::games::exam::{self, Exam, ExamInput, ExamRun, Loss};
use crate::judge::run::OutputLimit;
use crate::judge::text::excerpt::Excerpt;

/// A run of one or more rounds, with the links that were found in its output.
pub struct PlayedRounds {
    pub run: Rc<ExamRun>,
    pub links: Vec<Link>,
}

pub fn exam_input(label: &'static str, input: String) -> ExamInput {
    ExamInput { label, input, output_limit: OutputLimit::fixed(1 << 18), ..ExamInput::default() }
}

impl PlayedRounds {
    /// Runs the program on `input`. The program may be stopped once `are_complete` accepts the
    /// links that it has printed.
    pub fn play(
        exam: &mut Exam,
        label: &'static str,
        input: String,
        are_complete: impl Fn(&[Link]) -> bool,
    ) -> Self {
        let run = exam.run(exam_input(label, input), |output| are_complete(&links::read(output)));
        Self { links: links::read(&run.output), run }
    }

    /// Plays one round with the number `n`, written as `typed`. The program may be stopped once it
    /// has given a length for `n`.
    pub fn ask(exam: &mut Exam, n: i64, typed: &str) -> Self {
        Self::play(exam, "number", game_input(typed), |links| links::answer(links, n).is_some())
    }

    pub fn length_of(&self, n: i64) -> Option<i64> {
        links::answer(&self.links, n)?.length
    }

    /// The length that the program gave for `n`, or for a number that programs often take `n` for.
    pub fn length_of_reading(&self, n: i64) -> Option<i64> {
        let misread =
            || self.links.iter().find(|link| mistakes::misreading(n, link.number).is_some());
        self.length_of(n).or_else(|| misread()?.length)
    }

    /// The loss for a link for `n` that is missing or wrong.
    pub fn bad_link_loss(&self, n: i64) -> Loss {
        let (number, right) = (Grouped(n), length(n));
        let expected = format!(
            "For {number}, the program should print \"{number} is {right}\", since \"{}\" has \
            {right} characters.",
            name(n)
        );
        let link = links::answer(&self.links, n);
        let problem = match link {
            Some(link) if !link.shows(n) => {
                format!("The program did not print the number as {number}.")
            }
            Some(Link { length: Some(given), .. }) if given != right => {
                let side = if given > right { "many" } else { "few" };
                format!(
                    "The program counted {given}, which is {} too {side}.",
                    given.abs_diff(right)
                )
            }
            Some(_) => "The length is right, but the number is not printed in that form.".into(),
            None => format!("No line has {number} and then its length."),
        };
        let output = link.map_or(Excerpt::all(), |link| Excerpt::line(link.line));
        self.run.loss(expected, problem).with_output(output).output_missing(link.is_none())
    }
}

/// The smoke test: plays 11 and 17 in one run, and then 7 alone. Even a wrong length passes here,
/// so that a program which miscounts goes on to be marked.
pub fn plays(exam: &mut Exam) -> bool {
    const EXTRA_LINE_PLACES: [ExtraLinePlace; 2] = [
        ExtraLinePlace { place: "after a number", comes_after: |line| line.parse::<i64>().is_ok() },
        ExtraLinePlace { place: "between rounds", comes_after: |line| line == "y" },
    ];
    let has_both = |links: &[Link]| [11, 17].iter().all(|&n| links::answer(links, n).is_some());
    let two_rounds = PlayedRounds::play(exam, "opening", game_input("11 17"), has_both);
    let is_right = |output: &[u8]| has_both(&links::read(output));
    if !has_both(&two_rounds.links)
        && smoke_test::finds_extra_line(exam, &two_rounds.run, &EXTRA_LINE_PLACES, is_right)
    {
        return false;
    }
    let one_round = PlayedRounds::ask(exam, 7, "7");
    let lengths: HashSet<i64> = two_rounds
        .links
        .iter()
        .filter(|link| link.shows(11))
        .filter_map(|link| link.length)
        .collect();
    // An echo and a greeting may each put some other number after 11.
    let has_many_lengths = lengths.len() > 3;
    let has_answer = !lengths.is_empty() || one_round.length_of(7).is_some();
    if has_answer && !has_many_lengths && smoke_test::output_has_varied(exam) {
        return true;
    }
    let reason = match exam::text(&two_rounds.run.output).to_lowercase() {
        _ if has_many_lengths => "it gives many lengths for one number",
        text if text.contains("eleven") => "it seems to print numbers as words",
        _ => "no line has the number and then its length",
    };
    let mut loss = two_rounds.bad_link_loss(11).with_output(Excerpt::all());
    if !smoke_test::output_has_varied(exam) {
        loss.expected =
            "The program should read the number that is typed, and print its chain.".into();
    } else if has_many_lengths {
        loss.problem = "The output has many different numbers after 11.".into();
    }
    smoke_test::give_up(exam, loss, reason, &game_input("300"));
    false
}
