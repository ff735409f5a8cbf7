//! A run of one or more games, and the evidence that each game gives for a lost skill.

use std::ops::Range;
use std::rc::Rc;

use super::bank::{Bank, TestQuestion};
use super::log::{GameLog, GameOutput};
use super::words::Word;
use crate::console::Plural;
use crate::judge::games::exam::{ExamRun, Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;
use crate::millionaire::question::{LEVELS, Letter};

/// The lines that are typed in a game after the player's name.
pub type Moves = Vec<&'static str>;

/// The lines of input that start a game: the menu's 1, and the name.
const START_LINES: usize = 2;

#[derive(Clone)]
pub struct PlayedRun {
    pub run: Rc<ExamRun>,
    pub log: Rc<GameLog>,
    pub names: Vec<String>,
    pub moves: Vec<Moves>,
    pub bank: Bank,
    /// The first game that the program did not finish in this run, if the program does finish that
    /// game when it is played alone.
    pub out_of_step_from: Option<usize>,
}

pub fn is_answer(line: &str) -> bool {
    Letter::parse(line.as_bytes()).is_some()
}

impl PlayedRun {
    /// The same games, read from another output.
    pub fn with_output(&self, output: &[u8]) -> Self {
        let log = GameLog::read(output, &self.names, &self.bank).into();
        Self { log, out_of_step_from: None, ..self.clone() }
    }

    pub fn games(&self) -> Range<usize> {
        0..self.names.len()
    }

    pub fn output(&self, game: usize) -> GameOutput<'_> {
        GameOutput::new(&self.log.words[self.log.games[game].0.clone()], &self.bank)
    }

    /// The prize that the program announced for `game`, if it announced one.
    pub fn announced_prize(&self, game: usize) -> Option<u64> {
        self.log.games[game].1
    }

    /// The prize that the program announced for `game`, or the loss for announcing none.
    pub fn prize(&self, game: usize) -> SkillResult<u64> {
        self.announced_prize(game).ok_or_else(|| {
            let expected = format!(
                "After {}, the game should end with a line that has the player's name, the word \
                \"wins\" and the prize.",
                self.describe_ending(game)
            );
            self.loss(game, expected, format!("There is no such line for {}.", self.names[game]))
        })
    }

    /// The number of the question at which the input ends `game`.
    fn last_question(&self, game: usize) -> usize {
        self.moves[game].iter().filter(|&&line| is_answer(line) || line == "stop").count()
    }

    /// How the input ends `game`, in words that can follow "after".
    pub fn describe_ending(&self, game: usize) -> String {
        let number = self.last_question(game);
        match self.moves[game].last() {
            Some(&"stop") => format!("\"stop\" at question {number}"),
            _ if self.moves[game] == self.bank.right_answers(LEVELS) => {
                format!("{LEVELS} right answers")
            }
            _ => format!("a wrong answer to question {number}"),
        }
    }

    /// The lines of input that are typed in `game`. If `game` is one past the last game, the range
    /// is empty and starts after all the games.
    pub fn input_lines(&self, game: usize) -> Range<usize> {
        let length = |moves: &Moves| START_LINES + moves.len();
        let start = self.moves[..game].iter().map(length).sum();
        start..start + self.moves.get(game).map_or(0, length)
    }

    /// The lines of input from the start of `game` until question `number` is asked, if the game
    /// uses no aid.
    pub fn input_until_question(&self, game: usize, number: usize) -> Range<usize> {
        let start = self.input_lines(game).start;
        start..start + START_LINES + number - 1
    }

    /// Each question that was asked in `game`, with the line of the output that has its text.
    pub fn asked(&self, game: usize) -> Vec<(usize, &TestQuestion)> {
        let starts_question = |word: &Word| {
            let question = self.bank.question_with(word)?;
            word.is(&question.text_words[0]).then_some((word.line, question))
        };
        let mut asked: Vec<_> =
            self.output(game).words.iter().filter_map(starts_question).collect();
        // If more questions were found than the game has, the program may have printed a question
        // again, as it may after an aid.
        if asked.len() > self.last_question(game) {
            asked.dedup_by(|a, b| std::ptr::eq(a.1, b.1));
        }
        asked
    }

    /// The first line to show of the question whose text is at `line`. The line above the text
    /// often has the question's number, and is shown unless it belongs to another question.
    pub fn start_of_question(&self, line: usize) -> usize {
        let mut above = self.log.words.iter().filter(|word| word.line + 1 == line);
        let is_of_another = above.any(|word| self.bank.question_with(word).is_some());
        if is_of_another { line } else { line.saturating_sub(1) }
    }

    /// The line of the output after the one that has the prize of `game`. If there is no prize, it
    /// is the line after all that the game printed.
    pub fn end_line(&self, game: usize) -> usize {
        let (words, (range, prize)) = (&self.log.words, &self.log.games[game]);
        let amount =
            prize.and_then(|_| words[range.end..].iter().find(|word| word.number().is_some()));
        amount.or(words[..range.end].last()).map_or(0, |word| word.line + 1)
    }

    /// A loss in `game`. It shows that game's input, and the output from its last question on.
    pub fn loss(
        &self,
        game: usize,
        expected: impl Into<String>,
        problem: impl Into<String>,
    ) -> Loss {
        let (asked, number) = (self.asked(game), self.last_question(game));
        let mut loss = self.loss_at(game, number, expected, problem);
        if (1..number).contains(&asked.len()) {
            let count = Plural(asked.len() as u64, "question");
            loss.problem += &format!(" The program asked only {count} in this game.");
        }
        let end = self.end_line(game);
        // A game that asks no question may have printed nothing, so the lines before its end are
        // shown.
        let start = match asked.get(number - 1).or(asked.last()) {
            Some(&(line, _)) => self.start_of_question(line),
            None => end.saturating_sub(8),
        };
        let loss = loss.with_input(Excerpt::of(self.input_lines(game)));
        // A game with no result may have run on through the rest of the input.
        let end = if self.announced_prize(game).is_some() { end } else { end.min(start + 16) };
        loss.with_output(Excerpt::of(start..end))
    }

    /// If the program went on past the question at which `game` should have ended, returns the
    /// output lines of that question and the next one.
    pub fn overrun(&self, game: usize) -> Option<[usize; 2]> {
        let (asked, number) = (self.asked(game), self.last_question(game));
        let [(line, last), (next_line, next)] = *asked.get(number - 1..=number)? else {
            return None;
        };
        // A question of a lower level would be the start of the next game.
        (last.level == number && next.level == number + 1).then_some([line, next_line])
    }

    /// Returns the loss for the first game that went on after its input should have ended it, or
    /// `loss` if no game did. Such a game uses up the input of the later games, and so is the real
    /// cause.
    pub fn blame_overrun(&self, loss: Loss) -> Loss {
        let overran = self.games().find_map(|game| Some((game, self.overrun(game)?)));
        let Some((game, [line, next_line])) = overran else { return loss };
        let expected = format!("The game should end after {}.", self.describe_ending(game));
        let problem = "The game did not end there. The program went on to the next question.";
        let output = Excerpt::of(self.start_of_question(line)..next_line)
            .and_remark(next_line, "the next question");
        let shown = self.loss(game, expected, problem).with_output(output).output_missing(false);
        Loss { review_reason: loss.review_reason, problem: problem.into(), ..shown }
    }

    /// A loss at question `number` of `game`. It shows that question, and the input that leads to
    /// it.
    pub fn loss_at(
        &self,
        game: usize,
        number: usize,
        expected: impl Into<String>,
        problem: impl Into<String>,
    ) -> Loss {
        const REVIEW_REASON: &str =
            "it gets out of step after some games, in one that it can play alone";
        let mut loss =
            self.run.loss(expected, problem).output_missing(self.announced_prize(game).is_none());
        if game > 0 {
            let earlier = Plural(game as u64, "other game");
            loss.problem += &format!(" The input has {earlier} before this one.");
        }
        if let Some(first) = self.out_of_step_from.filter(|&first| game >= first) {
            loss.review_reason = Some(REVIEW_REASON);
            loss.problem = format!(
                "Game {} does not end with a name and a prize, though it does when it is played \
                alone. So the cause lies in what an earlier game did.",
                first + 1
            );
        }
        let asked = self.asked(game);
        let Some(&(line, question)) = asked.get(number - 1).or(asked.last()) else { return loss };
        let end = asked.get(number).map_or(self.end_line(game), |&(next, _)| next);
        let last_option =
            self.output(game).words.iter().rfind(|word| word.line < end && question.has(word));
        let end = last_option.map_or(line, |word| word.line) + 1;
        loss.with_input(Excerpt::of(self.input_until_question(game, number)))
            .with_file(self.bank.row_of(question))
            .with_output(Excerpt::of(self.start_of_question(line)..end))
    }
}
