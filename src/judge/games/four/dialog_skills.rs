//! The skills of the dialog: the chain, the range, playing again and the wording. They are judged
//! by the lengths that the program itself gives, so that a miscount is not charged again here.

use std::collections::HashSet;
use std::rc::Rc;

use super::cases::game_input;
use super::check::check;
use super::links::{self, Link};
use super::miscounts::KnownMiscounts;
use super::rounds::{self, PlayedRounds};
use super::skills::{AGAIN, CHAIN, HUNDREDS, NEGATIVES, RANGE, TENS, WORDING};
use super::token_stream::TokenStream;
use super::{later_rounds, mistakes};
use crate::console::Grouped;
use crate::four::length::{LIMIT, PERFECT, chain};
use crate::four::number::Flaw;
use crate::four::prompt::{BadAnswer, Prompt};
use crate::judge::games::check::error::{CheckError, Mismatch};
use crate::judge::games::check::input::GameInput;
use crate::judge::games::exam::{self, Exam, ExamRun, Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;

pub fn examine(exam: &mut Exam, miscounts: &KnownMiscounts) {
    let mut dialog = Dialog { exam, miscounts, right_runs: Vec::new() };
    let tests = [
        Dialog::check_chains,
        Dialog::check_range,
        Dialog::check_playing_again,
        Dialog::check_wording,
    ];
    for (skill, test) in [CHAIN, RANGE, AGAIN, WORDING].into_iter().zip(tests) {
        let mark = test(&mut dialog);
        dialog.exam.mark(skill, mark);
    }
}

struct Dialog<'a, 'b> {
    exam: &'a mut Exam<'b>,
    miscounts: &'a KnownMiscounts,
    /// The runs whose logic is right. Anything that is still wrong in them is a fault of wording.
    right_runs: Vec<Rc<ExamRun>>,
}

impl Dialog<'_, '_> {
    /// Whether the program's own lengths are right for every number in the chain from `n`.
    fn counts_right(&self, n: i64) -> bool {
        chain(n).all(|(n, length)| self.miscounts.length(n) == length)
    }

    /// Whether the chain from `n` has a number that the program cannot count. That has already cost
    /// a counting skill.
    fn is_spoilt(&self, n: i64) -> bool {
        chain(n).any(|(n, _)| self.miscounts.has_uncounted_part(n))
    }

    fn check_chains(&mut self) -> SkillResult {
        let long_start = (self.exam.passed(TENS) && self.exam.passed(HUNDREDS)).then_some(373);
        let negative_start = self.exam.passed(NEGATIVES).then_some(-8);
        let starts = [11, 17, 9, PERFECT].into_iter().chain(long_start).chain(negative_start);
        let mut own_chains: Vec<Vec<i64>> = starts
            .filter(|&n| !self.is_spoilt(n))
            .filter_map(|n| self.miscounts.chain(n))
            .collect();
        if own_chains.len() < 2 {
            own_chains.insert(0, chain(11).map(|(n, _)| n).collect());
        }
        let mut right_runs = Vec::new();
        for numbers in own_chains {
            let is_whole = |links: &[Link]| first_missing(links, &numbers).is_none();
            let round = PlayedRounds::play(
                self.exam,
                "chain",
                game_input(&numbers[0].to_string()),
                is_whole,
            );
            if let Some(n) = first_missing(&round.links, &numbers) {
                let loss = broken_chain(&round, &numbers, n);
                let with_enters = numbers[0].to_string() + &"\n".repeat(20);
                if is_whole(
                    &PlayedRounds::play(self.exam, "extra-line", with_enters, is_whole).links,
                ) {
                    self.exam.request_review("it seems to read lines within a chain", &loss);
                }
                return Err(loss);
            }
            let text = exam::text(&round.run.output);
            let is_last_link = |line: &str| line.matches(char::is_numeric).eq(["4", "4"]);
            let lines: Vec<&str> = text.lines().collect();
            if lines.windows(2).any(|pair| is_last_link(pair[1]) && pair[0].ends_with(pair[1])) {
                let expected = "A chain should end with the line \"4 is 4\", printed only once.";
                return Err(round.run.loss(expected, "The program printed that line twice."));
            }
            // A program that ends after a negative number is charged for that in "playing again".
            let is_right = numbers[0] > 0 && self.counts_right(numbers[0]);
            right_runs.extend(is_right.then_some(round.run));
        }
        self.right_runs.append(&mut right_runs);
        Ok(())
    }

    /// Checks that both ends of the range get a chain, and that numbers beyond them get only a
    /// message. The message may be in any words. It is recognised by having a word that the program
    /// did not print for the numbers in range.
    fn check_range(&mut self) -> SkillResult {
        let words = |output: &[u8]| -> HashSet<String> {
            exam::text(output).split(|c: char| !c.is_alphabetic()).map(String::from).collect()
        };
        let links_to_four =
            |links: &[Link]| links.iter().filter(|l| l.length == Some(PERFECT)).count();
        let (mut usual_words, mut usual_links_to_four) = (HashSet::new(), 1);
        for n in [LIMIT].into_iter().chain(self.exam.passed(NEGATIVES).then_some(-LIMIT)) {
            let round = PlayedRounds::ask(self.exam, n, &n.to_string());
            if round.length_of(n).is_none() {
                let expected = format!(
                    "The range includes both of its ends, so the program should print a chain for \
                    {}.",
                    Grouped(n)
                );
                return Err(Loss { expected, ..round.bad_link_loss(n) });
            }
            usual_words.extend(words(&round.run.output));
            usual_links_to_four = usual_links_to_four.max(links_to_four(&round.links));
        }
        for n in [LIMIT + 1, -LIMIT - 1, 123_456_789_012_345_678] {
            let has_message = |output: &[u8]| !words(output).is_subset(&usual_words);
            let run = self.exam.run(rounds::exam_input("range", format!("{n}\n")), has_message);
            let links = links::read(&run.output);
            let has_chain = links_to_four(&links) >= usual_links_to_four;
            if has_chain || !has_message(&run.output) && wording_mismatch(&run).is_some() {
                let message = BadAnswer::Number(Flaw::OutOfRange).reply();
                let expected = format!(
                    "{} is out of range, so the program should print no chain, but only \
                    \"{message}\"",
                    Grouped(n)
                );
                let problem = if has_chain {
                    "The program printed a chain."
                } else {
                    "The program printed no message."
                };
                let mistake = mistakes::overflow(n, links.iter().map(|link| link.number));
                return Err(run.loss(expected, problem).output_missing(!has_chain).likely(mistake));
            }
            self.right_runs.push(run);
        }
        Ok(())
    }

    fn check_playing_again(&mut self) -> SkillResult {
        // None of these numbers is in the chain of another, so each shows that its own round was
        // played.
        let mut numbers = [13, 17, 19, 16, 14, 15, 12];
        numbers.sort_by_key(|&n| self.is_spoilt(n));
        let [first, second, third, after_the_end, ..] = numbers;
        let played = [first, second, third];
        let find_link = |links: &[Link], n: i64| links::find(links, n, self.miscounts.length(n));
        let last_chain = self.miscounts.chain(third).unwrap_or(vec![third]);
        let is_complete = |links: &[Link]| first_missing(links, &last_chain).is_none();
        let game = PlayedRounds::play(
            self.exam,
            "again",
            game_input(&format!("{first} {second} {third}"))
                + &game_input(&after_the_end.to_string()),
            is_complete,
        );
        if let Some(&n) = played.iter().find(|&&n| find_link(&game.links, n).is_none()) {
            let expected = "After the answer y, the program should ask for another number and \
                print its chain.";
            let problem = format!(
                "The input asks for {n}, but the output has no line \"{n} is {}\".",
                self.miscounts.length(n)
            );
            let loss = game.run.loss(expected, problem);
            let lines_until_n = 2 * played.iter().take_while(|&&earlier| earlier != n).count() + 1;
            return Err(loss.with_input(Excerpt::of(0..lines_until_n)).output_missing(true));
        }
        if let Some(place) = find_link(&game.links, after_the_end) {
            let expected = "After the answer n, the program should stop, whatever is typed next.";
            let problem =
                format!("The program went on after n, and printed a chain for {after_the_end}.");
            let line = game.links[place].line;
            let output = Excerpt::of(line.saturating_sub(3)..line).and_remark(line, "after n");
            return Err(game.run.loss(expected, problem).with_output(output));
        }
        later_rounds::check(self.exam, self.miscounts)?;
        if self.exam.passed(CHAIN) && played.iter().all(|&n| self.counts_right(n)) {
            self.right_runs.push(game.run);
        }
        Ok(())
    }

    /// First checks the two prompts and the form of a link in a single round, which works even if
    /// the program's logic is wrong. Then each run whose logic is right must pass `judge check`.
    fn check_wording(&mut self) -> SkillResult {
        let run = PlayedRounds::ask(self.exam, 9, "9").run;
        let mut output = TokenStream::new(exam::stream(&run.output));
        // A chain that never ends never comes to the second prompt.
        let again = (!run.was_stopped()).then_some(Prompt::Again.text());
        let mut phrases = [Prompt::Number.text(), "9 is"].into_iter().chain(again);
        if let Some(phrase) = phrases.find(|phrase| !output.seek(&[phrase])) {
            let expected = format!("The output should have exactly the words {:?}.", phrase.trim());
            let problem = "Those words are missing, or differ in spelling or punctuation.";
            return Err(run.loss(expected, problem).output_missing(run.crashed()));
        }
        for run in &self.right_runs {
            let Some((wrong, is_after_n)) = wording_mismatch(run) else { continue };
            // Two mismatches are not faults of wording. One is output that the judge cut short. The
            // other is playing on after n, which has already cost "playing again".
            let is_after_the_end = is_after_n && !self.exam.passed(AGAIN);
            if !(wrong.is_missing && run.was_stopped() || is_after_the_end) {
                return Err(wrong_words(run, &wrong));
            }
        }
        Ok(())
    }
}

/// The loss for a chain of `numbers` that lacks the link for `n`.
fn broken_chain(round: &PlayedRounds, numbers: &[i64], n: i64) -> Loss {
    let lengths = numbers[1..].iter().chain([&PERFECT]);
    let lines: Vec<String> =
        numbers.iter().zip(lengths).map(|(n, length)| format!("\"{n} is {length}\"")).collect();
    let expected = format!(
        "For {}, the program should go on from length to length until it reaches 4: {}.",
        numbers[0],
        lines.join(", ")
    );
    let place = numbers.iter().position(|&number| number == n).unwrap_or(0);
    let problem = format!("The line {} is missing, or out of order.", lines[place]);
    round.run.loss(expected, problem).output_missing(true)
}

/// The loss for output that is right in logic, but not in the handout's words.
fn wrong_words(run: &Rc<ExamRun>, wrong: &Mismatch) -> Loss {
    let expected = format!(
        "The output should have the handout's words and no others. At the marked place it should \
        have {}.",
        wrong.expected
    );
    let problem = format!("In that place there is {}.", wrong.actual);
    let last = exam::text(&run.output).trim_end().lines().count().max(1);
    let line = (wrong.line as usize).clamp(1, last) - 1;
    let remark = if wrong.is_missing { "after this line" } else { "here" };
    let output = Excerpt::of(line.saturating_sub(2)..line).and_remark(line, remark);
    run.loss(expected, problem).with_output(output).output_missing(wrong.is_missing)
}

/// What `judge check` finds wrong with `run`, and whether that is after the answer n.
fn wording_mismatch(run: &ExamRun) -> Option<(Box<Mismatch>, bool)> {
    let mut input = GameInput::new(exam::stream(run.given.input.as_bytes()));
    let Err(CheckError::WrongOutput(wrong)) = check(&mut input, exam::stream(&run.output)) else {
        return None;
    };
    Some((wrong, input.current() == b"n"))
}

/// The first of a chain's `numbers` whose link is missing or out of order. In place of the last
/// link, "4 is 4", any later 4 is accepted, as in "4 is magic". A chain that is all on one line
/// needs no last link.
fn first_missing(mut links: &[Link], numbers: &[i64]) -> Option<i64> {
    let mut lines = HashSet::new();
    for pair in numbers.windows(2) {
        let Some(place) = links::find(links, pair[0], pair[1]) else { return Some(pair[0]) };
        lines.insert(links[place].line);
        links = &links[place + 1..];
    }
    let is_one_line = numbers.len() > 2 && lines.len() == 1;
    let mut later = links.iter().skip(usize::from(numbers.len() > 1));
    let ends = is_one_line || later.any(|link| link.shows(PERFECT));
    (!ends).then_some(PERFECT)
}
