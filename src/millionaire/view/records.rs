//! The run as tab-separated records, for programs. They are the same in every edition's language.
//!
//! No cell is ever empty or holds a tab, so a shell's `read` can split them.

use super::memo::Memo;
use super::{Prompt, View};
use crate::console::{Console, Output, Result};
use crate::millionaire::edition::Command;
use crate::millionaire::rules::event::{Event, Rejection};
use crate::millionaire::rules::question::{LEVELS, Letter};
use crate::millionaire::rules::ranking::Entry;
use crate::millionaire::rules::round::{Ending, Move, MoveSet, Outcome, Round};

#[derive(Default)]
pub struct Records {
    /// The cells before the texts, at each question.
    question_starts: Memo<LEVELS>,
    /// By the moves that are open.
    move_prompts: Memo<{ MoveSet::COUNT }>,
}

impl View for Records {
    fn show(&self, event: Event, out: &mut Output) -> Result<()> {
        match event {
            Event::Opened | Event::Menu | Event::Help(_) => {}
            Event::Ranking { ranking, .. } => {
                writeln!(out, "ranking\t{}", ranking.places().count());
                for (place, Entry { prize, date, name, .. }) in ranking.places() {
                    writeln!(out, "entry\t{place}\t{prize}\t{date}\t{name}");
                    out.spill()?;
                }
            }
            Event::Started { name } => record("game", [name], out),
            Event::Unconfirmed { .. } => writeln!(out, "refused\tunconfirmed"),
            Event::StartingOver => writeln!(out, "restart"),
            Event::Asked(Round { number, prize, held, kept, question, .. }) => {
                let start = || format!("question\t{number}\t{prize}\t{held}\t{kept}");
                record(self.question_starts.text(number - 1, start), question.texts(), out);
            }
            Event::Halved(round) => record("50:50", round.open_letters().map(Letter::lower), out),
            Event::Voted { votes: [a, b, c, d], .. } => {
                writeln!(out, "audience\t{a}\t{b}\t{c}\t{d}")
            }
            Event::FriendSays(letter) => record("phone", [letter.lower()], out),
            Event::Correct { key, prize, .. } => {
                record("right", [key.lower(), itoa::Buffer::new().format(prize)], out)
            }
            Event::Wrong(question) => record("wrong", [question.key.lower()], out),
            Event::Stopped(question) => record("stop", [question.key.lower()], out),
            Event::Ranked { name, outcome, place } => result(name, outcome, place, out),
        }
        Ok(())
    }

    fn ask(&self, prompt: Prompt, console: &mut Console) -> Result<()> {
        let out = &mut *console.out;
        match prompt {
            Prompt::Choice => writeln!(out, "ask\tmenu\tnew\tranking\texit"),
            Prompt::Name => writeln!(out, "ask\tname"),
            Prompt::Move(round) => {
                let moves = || round.open.iter().map(Move::english).collect::<Vec<_>>().join("\t");
                record("ask\tmove", [self.move_prompts.text(round.open.index(), moves)], out);
            }
        }
        console.read().map(drop)
    }

    fn refuse(&self, rejection: Rejection, console: &mut Console) -> Result<()> {
        let reason = match rejection {
            Rejection::NotInMenu | Rejection::NotAMove => "unknown",
            Rejection::NameTooLong => "long",
            Rejection::NameBroken => "broken",
            Rejection::OptionRemoved(_) => "removed",
            Rejection::AidUsed(_) => "used",
        };
        writeln!(console.out, "refused\t{reason}");
        if console.is_terminal { Ok(()) } else { console.reject(rejection.cause()) }
    }
}

/// Writes `start` and each of `cells` as one line.
#[inline(always)]
fn record<'a>(start: &str, cells: impl IntoIterator<Item = &'a str>, out: &mut Output) {
    out.text(start);
    for cell in cells {
        out.ascii(b'\t');
        out.text(cell);
    }
    out.ascii(b'\n');
}

fn result(name: &str, outcome: &Outcome, place: usize, out: &mut Output) {
    let Outcome { ending, prize, answered, aids } = outcome;
    let ending = match ending {
        Ending::Stopped => "stop",
        Ending::Wrong => "wrong",
        Ending::Won => "won",
    };
    let aids: Vec<&str> = aids.iter().map(|&aid| Move::Use(aid).english()).collect();
    let aids = if aids.is_empty() { "-" } else { &aids.join(",") };
    writeln!(out, "result\t{name}\t{prize}\t{answered}\t{ending}\t{aids}\t{place}");
}
