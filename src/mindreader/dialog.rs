//! The loop that reads moves and writes guesses, and what a person is told beside it.

use std::io::{self, IsTerminal};

use super::fast;
use super::game::{Guesser, Round, Strategy};
use super::report::hit_rate;
use super::score::Score;
use super::side::{Command, Side};
use crate::console::{Colour, Console, Output, Result};

pub fn play<S: Strategy + Default>(
    guesser: &mut Guesser<S>,
    explain: bool,
    console: &mut Console,
) -> Result<Score> {
    let mut score = Score::default();
    while let Some(item) = console.read()? {
        match Command::parse(item) {
            Some(Command::Move(side)) => {
                reply::<S>(guesser.play(side), &mut score, explain, console.out)
            }
            Some(Command::Quit) => break,
            None => {
                let cause = why_not_a_move(item);
                console.reject(cause)?;
            }
        }
        if !explain {
            fast::play(guesser, &mut score, console)?;
        }
    }
    Ok(score)
}

/// Plays with a person. The prompts and the results in words fit in 40 columns.
///
/// If standard output is a file or a pipe, it gets the usual replies, and the words go to standard
/// error. If it is the terminal, it gets only the words.
pub fn converse<S: Strategy + Default>(
    guesser: &mut Guesser<S>,
    explain: bool,
    console: &mut Console,
) -> Result<Score> {
    console.out.remark("Choose heads or tails, again and again.")?;
    console.out.remark("I fix my guess before I look.")?;
    let mut score = Score::default();
    while let Some(command) = console.ask_aside("H or T (q ends): ")?.map(Command::parse)
        && !console.wants_to_leave()
    {
        let Some(Command::Move(side)) = command else {
            console.out.remark("Please type one H or one T.")?;
            continue;
        };
        let round = guesser.play(side);
        if io::stdout().is_terminal() {
            score.count(round.is_hit());
            console.out.painted_line(colour(&round), in_words(&round, &score));
            if explain {
                write_reason::<S>(round.evidence, console.out);
                console.out.ascii(b'\n');
            }
        } else {
            reply::<S>(round, &mut score, explain, console.out);
            console.out.remark(in_words(&round, &score))?;
        }
    }
    if score.rounds() > 0 {
        console.out.remark(format_args!("I guessed {}.", hit_rate(&score)))?;
    }
    Ok(score)
}

/// Counts `round`, and writes its line.
fn reply<S: Strategy>(
    round: Round<S::Evidence>,
    score: &mut Score,
    explain: bool,
    out: &mut Output,
) {
    score.count(round.is_hit());
    out.paint(colour(&round), |out| score.write_reply(round.guess.letter(), out));
    if explain {
        out.ascii(b'\t');
        write_reason::<S>(round.evidence, out);
    }
    out.ascii(b'\n');
}

fn colour<E>(round: &Round<E>) -> Colour {
    if round.is_hit() { Colour::Good } else { Colour::Bad }
}

fn write_reason<S: Strategy>(evidence: S::Evidence, out: &mut Output) {
    let source = if S::favoured(evidence).is_some() { "rule" } else { "coin" };
    write!(out, "{evidence}; {source}");
}

/// The result of a round that `score` has counted already.
fn in_words<E>(round: &Round<E>, score: &Score) -> String {
    let guess = ["heads", "tails"][round.guess as usize];
    let verdict = if round.is_hit() { "right" } else { "wrong" };
    format!("I guessed {guess}: {verdict}. Me {}, you {}.", score.hits, score.misses)
}

fn why_not_a_move(item: &[u8]) -> &'static str {
    match item.iter().all(|&letter| Side::parse(&[letter]).is_some()) {
        true => "is several moves; give one a line, as 'fold -w 1' does",
        false => "is not H, T or q",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mindreader::komal::Komal;
    use crate::testing::assert_cuts_never_matter;

    #[test]
    fn how_the_input_is_cut_never_changes_the_run() {
        let pieces = ["\n", "\r\n", "\r", "H\n", "t\r", "heads", "\u{a0}", "\u{feff}", "\""];
        for explain in [false, true] {
            assert_cuts_never_matter(&pieces, |console| {
                play(&mut Guesser::<Komal>::new(1), explain, console).map(drop)
            });
        }
    }
}
