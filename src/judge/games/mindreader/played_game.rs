//! One game with a program, and what it shows of each skill.

use std::ops::Range;
use std::rc::Rc;

use super::guesses::{GuessSource, Guesses};
use super::mistakes;
use super::reply::Reply;
use crate::console::Grouped;
use crate::judge::games::exam::{Exam, ExamInput, ExamRun, Loss, SkillResult};
use crate::judge::process::Ending;
use crate::judge::run::OutputLimit;
use crate::judge::text::excerpt::Excerpt;
use crate::mindreader::side::Side;

/// A right program misses at most this many moves of a short pattern: rounds 1 and 2, and once in
/// each of the 16 situations.
pub const MOST_MISSES: usize = 18;

pub struct PlayedGame {
    pub run: Rc<ExamRun>,
    pub moves: Vec<Side>,
    pub guesses: Guesses,
    pub source: GuessSource,
}

impl PlayedGame {
    pub fn play(
        exam: &mut Exam,
        label: &'static str,
        moves: Vec<Side>,
        source: GuessSource,
    ) -> Self {
        Self::play_as(exam, ExamInput { label, ..ExamInput::default() }, moves, source)
    }

    /// Plays with a copy of whatever files the program left in the last game's folder.
    pub fn play_next(exam: &mut Exam, moves: Vec<Side>, source: GuessSource) -> Self {
        let given = ExamInput { label: "next-game", continues: true, ..ExamInput::default() };
        Self::play_as(exam, given, moves, source)
    }

    fn play_as(exam: &mut Exam, given: ExamInput, moves: Vec<Side>, source: GuessSource) -> Self {
        let input = moves.iter().map(|side| format!("{side}\n")).collect();
        let rounds = moves.len() as u64;
        let output_limit = OutputLimit {
            generous: (1 << 20) + 1024 * rounds,
            plausible: (128 << 10) + 512 * rounds,
        };
        let run = exam.run(ExamInput { input, output_limit, ..given }, |output| {
            let guesses = Guesses::read(output, &moves);
            guesses.by_counts.len() == moves.len()
                || source == GuessSource::Letters && guesses.replies.len() > moves.len()
        });
        // A slow program may have been stopped in the middle of a number, so its last line is
        // dropped.
        let whole_lines = run.output.iter().rposition(|&byte| byte == b'\n');
        let end = whole_lines.filter(|_| run.was_too_slow).unwrap_or(run.output.len());
        Self { guesses: Guesses::read(&run.output[..end], &moves), run, moves, source }
    }

    /// The guess for each move, as far as the guesses can be read.
    pub fn guessed_sides(&self) -> &[Side] {
        self.guesses.by_source(self.source)
    }

    pub fn hits(&self) -> usize {
        self.guessed_sides()
            .iter()
            .zip(&self.moves)
            .filter(|(guess, played)| guess == played)
            .count()
    }

    pub fn line_count(&self) -> usize {
        self.run.output.iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The line of the output that has the reply in `round`, if that could be read.
    fn line_of(&self, round: usize) -> Option<usize> {
        let lines = match self.source {
            GuessSource::Letters => &self.guesses.reply_lines,
            GuessSource::Counts => &self.guesses.count_lines,
        };
        lines.get(round).copied()
    }

    /// Makes `loss` show only these `rounds`, which are counted from 0. Each reply is shown with
    /// its round, its move, and the text that `remark` gives for that round.
    pub fn show_rounds(
        &self,
        loss: Loss,
        rounds: impl IntoIterator<Item = usize>,
        remark: impl Fn(usize) -> &'static str,
    ) -> Loss {
        let (mut output, mut end) = (Excerpt::default(), 0);
        for round in rounds {
            let Some(line) = self.line_of(round) else { continue };
            // A reply whose guess is not on the line of its counts may take a few lines.
            if self.source == GuessSource::Counts {
                let after_last = round.checked_sub(1).and_then(|last| self.line_of(last));
                output = output
                    .and(after_last.map_or(0, |last| last + 1).max(line.saturating_sub(2))..line);
            }
            let label = format!("round {}, move {}{}", round + 1, self.moves[round], remark(round));
            (output, end) = (output.and_remark(line, label), end.max(round + 1));
        }
        if end == 0 { loss } else { loss.with_input(moves_until(end)).with_output(output) }
    }

    /// The last `count` rounds that have a reply.
    pub fn last_rounds(&self, count: usize) -> Range<usize> {
        self.guessed_sides().len().saturating_sub(count)..self.guessed_sides().len()
    }

    /// Makes `loss` show only the place where the replies stop or can no longer be read.
    fn show_end_of_replies(&self, loss: Loss) -> Loss {
        let replies = self.guessed_sides().len();
        let next_line =
            replies.checked_sub(1).and_then(|last| self.line_of(last)).map_or(0, |line| line + 1);
        let loss = self.show_rounds(loss, self.last_rounds(2), |_| "");
        let output = loss.excerpts.output.clone().and(next_line..next_line + 4);
        loss.with_input(moves_until(replies + 1)).with_output(output)
    }

    /// Passes if each move has a reply. Replies that go on but cannot be read, as when columns run
    /// together, cost only the wording.
    pub fn check_every_move(&self, lines_per_move: usize) -> SkillResult {
        let (replies, moves) = (self.guessed_sides().len(), self.moves.len());
        let floods = matches!(self.run.outcome.ending, Ending::OutputLimit(_));
        let goes_on =
            self.run.was_too_slow || self.line_count() >= lines_per_move * moves && !floods;
        if replies == moves || goes_on {
            return Ok(());
        }
        Err(self.missing_replies())
    }

    /// The loss for a game in which the replies stop early.
    pub fn missing_replies(&self) -> Loss {
        let [moves, replies] = [self.moves.len(), self.guessed_sides().len()].map(Grouped);
        let expected =
            format!("In a game of {moves} moves, the program should reply to each move.");
        let problem = format!("The program replied only to the first {replies} moves.");
        self.show_end_of_replies(self.run.loss(expected, problem)).output_missing(true)
    }

    /// The right counts after each round, for the guesses that the program made.
    fn right_counts(&self) -> Vec<[u64; 2]> {
        let mut counts = [0, 0];
        let count = |(guess, played)| {
            counts[usize::from(guess != played)] += 1;
            counts
        };
        self.guessed_sides().iter().zip(&self.moves).map(count).collect()
    }

    /// Passes if the counts imply the same guesses as the letters show.
    pub fn check_counts(&self) -> SkillResult {
        let Guesses { by_counts, replies, .. } = &self.guesses;
        let disagrees = |&round: &usize| by_counts.get(round) != Some(&self.guessed_sides()[round]);
        let Some(first) = (0..self.guessed_sides().len()).find(disagrees) else { return Ok(()) };
        // Wrong counts can imply the right guesses for a while, so an earlier reply may be wrong
        // too.
        let right = self.right_counts();
        let round =
            (0..right.len()).find(|&round| replies[round].counts != right[round]).unwrap_or(first);
        let mistake = mistakes::in_counts(replies, &right);
        let (Reply { guess, counts, .. }, right) = (replies[round], right[round]);
        let expected = "Each reply should end with the count of correct guesses and then the count \
            of incorrect guesses, this round included.";
        let problem = format!(
            "In round {} the guess was {guess} and the move was {}, so the counts should be {} and \
            {}. The reply has {} and {}.",
            round + 1,
            self.moves[round],
            right[0],
            right[1],
            counts[0],
            counts[1]
        );
        let loss = self.run.loss(expected, problem).likely(mistake);
        Err(self.show_rounds(loss, round.saturating_sub(3)..=round, |_| ""))
    }

    /// A move that has no reply counts as missed.
    pub fn misses(&self) -> usize {
        self.moves.len() - self.hits()
    }

    /// Passes if the program soon learns the `pattern` that the moves of this game repeat.
    pub fn check_habits(&self, pattern: &[Side]) -> SkillResult {
        if self.misses() <= MOST_MISSES {
            return Ok(());
        }
        let pattern: Vec<String> = pattern.iter().map(Side::to_string).collect();
        let expected = format!(
            "The player repeats \"{}\" for {} rounds. The program should soon learn that, and \
            guess wrong at most {MOST_MISSES} times.",
            pattern.join(", "),
            self.moves.len()
        );
        let (replies, wrong) =
            (self.guessed_sides().len(), self.guessed_sides().len() - self.hits());
        if wrong <= MOST_MISSES {
            let problem = format!("The program replied only to the first {replies} moves.");
            return Err(self
                .show_end_of_replies(self.run.loss(expected, problem))
                .output_missing(true));
        }
        let loss = self.run.loss(expected, format!("The program guessed wrong {wrong} times."));
        let remark =
            |round| if self.guessed_sides()[round] == self.moves[round] { "" } else { ": missed" };
        Err(self.show_rounds(loss, self.last_rounds(8), remark))
    }

    /// Passes if the replies read as the handout says. Wrong counts are not charged again here.
    pub fn check_wording(&self, lines_per_move: usize) -> SkillResult {
        let (sides, replies) = (self.guessed_sides(), &self.guesses.replies);
        let answers_all = self.check_every_move(lines_per_move).is_ok() && !self.run.was_too_slow;
        let (counts, has_wrong_counts) = (self.right_counts(), self.check_counts().is_err());
        let right_reply =
            |round: usize| Reply { guess: sides[round], counts: counts[round], is_signed: false };
        let rounds = if answers_all { self.moves.len() } else { sides.len() };
        let misread = (0..rounds).find(|&round| match replies.get(round) {
            Some(&reply) if round < sides.len() => reply != right_reply(round) && !has_wrong_counts,
            _ => true,
        });
        let Some(round) = misread else { return Ok(()) };
        let expected = "Each reply should be one line that ends with the guess, H or T, and then \
            the two counts. No other line should read like that.";
        let reading = match replies.get(round) {
            Some(reply) if reply.is_signed => "a minus sign stands before a count".into(),
            Some(reply) if round < sides.len() => {
                format!("it reads \"{reply}\" in place of \"{}\"", right_reply(round))
            }
            Some(reply) => format!("it reads \"{reply}\""),
            None => "it finds no line with all three".into(),
        };
        let problem = format!(
            "The grader takes a line's last two numbers as the counts, and the last H or T before \
            them as the guess. For round {}, {reading}.",
            round + 1
        );
        let loss = self.run.loss(expected, problem);
        if round == sides.len() {
            return Err(self.show_end_of_replies(loss));
        }
        let Some(&line) = self.guesses.reply_lines.get(round) else {
            return Err(self.show_rounds(loss, round.saturating_sub(1)..=round, |_| ""));
        };
        let remark = format!("taken as the reply in round {}", round + 1);
        let output = Excerpt::of(line.saturating_sub(2)..line + 3).and_remark(line, remark);
        Err(loss.with_input(moves_until(round + 1)).with_output(output))
    }
}

/// The input of the first `count` rounds. Nobody would retype a long input, so only its end is
/// shown.
fn moves_until(count: usize) -> Excerpt {
    Excerpt::of(if count <= 24 { 0 } else { count - 12 }..count)
}
