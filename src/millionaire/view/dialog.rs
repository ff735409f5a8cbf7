//! The dialog in an edition's words. Scripts depend on its layout in a pipe, so that never changes.

use super::memo::Memo;
use super::{Prompt, View};
use crate::console::{Colour, Console, Output, Result, terminal};
use crate::millionaire::edition::{Edition, Sentence, Values};
use crate::millionaire::rules::event::{Event, Rejection};
use crate::millionaire::rules::question::{LEVELS, Letter, Question};
use crate::millionaire::rules::ranking::{Entry, Ranking};
use crate::millionaire::rules::round::{Move, MoveSet, Round};

pub struct Dialog<'a> {
    pub(super) edition: &'a Edition,
    /// The columns that lines are broken to fit, if any.
    width: Option<usize>,
    choice_prompt: String,
    name_prompt: String,
    /// By the moves that are open.
    move_prompts: Memo<{ MoveSet::COUNT }>,
    /// What is at stake at each question.
    headings: Memo<LEVELS>,
    /// The reply to a right answer at each question.
    congratulations: Memo<LEVELS>,
    /// What the friend says for each letter.
    advice: Memo<{ Letter::ALL.len() }>,
}

impl View for Dialog<'_> {
    fn show(&self, event: Event, out: &mut Output) -> Result<()> {
        let say = &self.edition.say;
        match event {
            Event::Opened => self.line(Colour::Bold, say.title.text(), out),
            Event::Menu => {
                out.text("\n");
                self.item("1)", Colour::Plain, say.menu_new.text(), out);
                self.item("2)", Colour::Plain, say.menu_ranking.text(), out);
                self.item("3)", Colour::Plain, say.menu_exit.text(), out);
            }
            Event::Ranking { ranking, .. } => self.ranking(ranking, out)?,
            Event::Started { .. } => {}
            Event::Help(_) => self.line(Colour::Notice, say.choose_again.text(), out),
            Event::Unconfirmed { letter, word } => {
                let effect = say.about_stop.text();
                self.line(Colour::Notice, &format!("{letter}? \"{word}\" {effect}"), out);
            }
            Event::StartingOver => self.line(Colour::Notice, say.starting_over.text(), out),
            Event::Asked(round) => self.question(round, out),
            Event::Halved(round) => self.options(round, out),
            Event::Voted { round, votes } => self.poll(round, votes, out),
            Event::FriendSays(letter) => {
                let advice = || say.friend.with(&[("letter", letter.upper())]);
                self.line(Colour::Plain, self.advice.text(letter as usize, advice), out);
            }
            Event::Correct { answered, prize, is_safe, .. } => {
                let reply = self.congratulations.text(answered - 1, || {
                    let sentence = match (answered, is_safe) {
                        (LEVELS, _) => &say.correct_last,
                        (_, true) => &say.correct_safe,
                        (_, false) => &say.correct,
                    };
                    sentence.with(&[("prize", &self.edition.money.show(prize))])
                });
                self.line(Colour::Good, reply, out);
            }
            Event::Wrong(question) => self.reveal(Colour::Bad, &say.wrong, question, out),
            Event::Stopped(question) => self.reveal(Colour::Notice, &say.stopped, question, out),
            Event::Ranked { name, outcome, place } => {
                let prize = self.edition.money.show(outcome.prize);
                let mut digits = itoa::Buffer::new();
                let values: Values =
                    &[("name", name), ("prize", &prize), ("place", digits.format(place))];
                self.line(Colour::Bold, &say.result.with(values), out);
            }
        }
        Ok(())
    }

    fn ask(&self, prompt: Prompt, console: &mut Console) -> Result<()> {
        let Edition { say, moves, .. } = self.edition;
        let text = match prompt {
            Prompt::Choice => &self.choice_prompt,
            Prompt::Name => &self.name_prompt,
            Prompt::Move(round) => self.move_prompts.text(round.open.index(), || {
                let words: Vec<&str> = round.open.iter().map(|choice| moves.word(choice)).collect();
                as_prompt(&say.ask_answer.with(&[("choices", &words.join(", "))]), self.width)
            }),
        };
        console.ask(text).map(drop)
    }

    fn refuse(&self, rejection: Rejection, console: &mut Console) -> Result<()> {
        let reply = match rejection {
            Rejection::NameTooLong | Rejection::NameBroken => self.edition.say.name_again.text(),
            _ => self.edition.say.choose_again.text(),
        };
        console.refuse(reply, rejection.cause())
    }
}

impl<'a> Dialog<'a> {
    pub fn new(edition: &'a Edition, width: Option<usize>) -> Self {
        Self {
            edition,
            width,
            choice_prompt: as_prompt(edition.say.ask_choice.text(), width),
            name_prompt: as_prompt(edition.say.ask_name.text(), width),
            move_prompts: Memo::default(),
            headings: Memo::default(),
            congratulations: Memo::default(),
            advice: Memo::default(),
        }
    }

    /// Writes `text` as a line, or as several if it is too long.
    #[inline(always)]
    pub(super) fn line(&self, colour: Colour, text: &str, out: &mut Output) {
        out.paint(colour, |out| match self.width {
            None => out.text(text),
            Some(width) => write_wrapped(text, 0, width, out),
        });
        out.ascii(b'\n');
    }

    /// Writes `text` after `label`, which is in `colour`. Any further lines start under the first.
    #[inline(always)]
    pub(super) fn item(&self, label: &str, colour: Colour, text: &str, out: &mut Output) {
        out.paint(colour, |out| out.text(label));
        out.ascii(b' ');
        match self.width {
            None => out.text(text),
            Some(width) => write_wrapped(text, terminal::columns(label) + 1, width, out),
        }
        out.ascii(b'\n');
    }

    /// The start of a row of the ranking. The prize is set flush right, in the width of the highest.
    pub(super) fn ranking_label(&self, mark: &str, place: usize, prize: u64) -> String {
        let [prize, highest] =
            [prize, self.edition.ladder.held(LEVELS)].map(|sum| self.edition.money.show(sum));
        let width = highest.chars().count();
        format!("{mark}{place:>3}. {prize:>width$} ")
    }

    pub(super) fn ranking_row(&self, label: &str, colour: Colour, entry: &Entry, out: &mut Output) {
        self.item(label, colour, &[&entry.date, "  ", &entry.name].concat(), out);
    }

    pub(super) fn ranking_title(&self, ranking: &Ranking, out: &mut Output) {
        out.text("\n");
        if ranking.places().next().is_none() {
            self.line(Colour::Plain, self.edition.say.ranking_empty.text(), out);
        } else {
            self.line(Colour::Bold, self.edition.say.ranking_title.text(), out);
        }
    }

    fn ranking(&self, ranking: &Ranking, out: &mut Output) -> Result<()> {
        self.ranking_title(ranking, out);
        for (place, entries) in ranking.ties() {
            let label = self.ranking_label("", place, entries[0].prize);
            for entry in entries {
                self.ranking_row(&label, Colour::Plain, entry, out);
                out.spill()?;
            }
        }
        Ok(())
    }

    pub(super) fn question(&self, round: &Round, out: &mut Output) {
        let heading = self.headings.text(round.number - 1, || {
            let [prize, held, kept] =
                [round.prize, round.held, round.kept].map(|sum| self.edition.money.show(sum));
            let number = round.number.to_string();
            let values: Values =
                &[("number", &number), ("prize", &prize), ("held", &held), ("kept", &kept)];
            self.edition.say.question.with(values)
        });
        out.text("\n");
        self.line(Colour::Plain, heading, out);
        self.line(Colour::Bold, round.question.text, out);
        self.options(round, out);
    }

    fn options(&self, round: &Round, out: &mut Output) {
        // With a call for each label, the label is a constant, which is far quicker to write.
        self.option("A:", Letter::A, round, out);
        self.option("B:", Letter::B, round, out);
        self.option("C:", Letter::C, round, out);
        self.option("D:", Letter::D, round, out);
    }

    #[inline(always)]
    fn option(&self, label: &str, letter: Letter, round: &Round, out: &mut Output) {
        if round.is_open(Move::Answer(letter)) {
            self.item(label, Colour::Notice, round.question.option(letter), out);
        }
    }

    fn poll(&self, round: &Round, votes: [usize; 4], out: &mut Output) {
        const LONGEST_BAR: &str = "##################################################";
        let [a, b, c, d] = votes;
        self.line(Colour::Plain, &format!("A {a}% B {b}% C {c}% D {d}%"), out);
        // A mark stands for two votes, or for more where the longest bar would not fit.
        let per_mark = self.width.map_or(2, |width| 100_usize.div_ceil(width - 3).max(2));
        for letter in round.open_letters() {
            let marks = votes[letter as usize].div_ceil(per_mark);
            out.text(letter.upper());
            out.text(" |");
            out.paint(Colour::Notice, |out| out.text(&LONGEST_BAR[..marks]));
            out.ascii(b'\n');
        }
    }

    fn reveal(&self, colour: Colour, sentence: &Sentence, question: &Question, out: &mut Output) {
        let (letter, answer) = (question.key.upper(), question.option(question.key));
        self.line(colour, &sentence.with(&[("letter", letter), ("answer", answer)]), out);
    }
}

/// Writes `text` from the column `indent`, in lines that fit `width`.
#[cold]
fn write_wrapped(text: &str, indent: usize, width: usize, out: &mut Output) {
    let lines = terminal::wrap(text, width.saturating_sub(indent));
    out.text(&lines.join(&format!("\n{:indent$}", "")));
}

/// `text` with a space after it, broken into lines that fit any `width`.
fn as_prompt(text: &str, width: Option<usize>) -> String {
    match width {
        None => format!("{text} "),
        // This leaves room for the space, and for the first letter of the answer.
        Some(width) => terminal::wrap(text, width - 2).join("\n") + " ",
    }
}
