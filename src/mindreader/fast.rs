//! The fast path, for lines that hold a move and nothing else.
//!
//! It plays a batch of moves first, and then writes the replies. Two short loops are much quicker
//! than one that does both, since each can keep what it needs in registers.

use super::game::{Guesser, Strategy};
use super::score::Score;
use super::side::Side;
use crate::console::{BATCH_OUTPUT, Console, Output, Result, Taken, find, trim};

/// The most moves in a batch. A reply has at most 20 bytes until a count passes 100 million.
const BATCH: usize = BATCH_OUTPUT / 20;

/// The letter of a round's guess, and whether it was right.
type Outcome = (u8, bool);

/// Plays the waiting lines that it knows.
pub fn play<S: Strategy + Default>(
    guesser: &mut Guesser<S>,
    score: &mut Score,
    console: &mut Console,
) -> Result<u64> {
    console.answer_in_batches(|input, out| {
        // Leave at once if there is nothing to do, before the batch's memory is cleared.
        if split_move(input).is_none() {
            return Taken { lines: 0, bytes: 0 };
        }
        let mut outcomes = [(0, false); BATCH];
        let taken = play_batch(guesser, input, &mut outcomes);
        write_replies(&outcomes[..taken.lines], score, out);
        taken
    })
}

/// Plays the moves at the start of `input`, and puts an outcome in `outcomes` for each line taken.
#[inline(never)]
fn play_batch<S: Strategy + Default>(
    guesser: &mut Guesser<S>,
    input: &[u8],
    outcomes: &mut [Outcome; BATCH],
) -> Taken {
    let (mut rest, mut lines) = (input, 0);
    while lines < BATCH
        && let Some((played, after)) = split_move(rest)
    {
        let round = guesser.play(played);
        outcomes[lines] = (round.guess.letter(), round.is_hit());
        (rest, lines) = (after, lines + 1);
    }
    Taken { lines, bytes: input.len() - rest.len() }
}

/// The move on the first line of `input`, and the lines after it.
#[inline(always)]
fn split_move(input: &[u8]) -> Option<(Side, &[u8])> {
    match input {
        [letter, b'\n', rest @ ..] | [letter, b'\r', b'\n', rest @ ..] => {
            Some((Side::parse(&[*letter])?, rest))
        }
        _ => split_other_move(input),
    }
}

/// Like [`split_move`], for any other short line, such as `heads` or `"H"`.
#[inline(never)]
fn split_other_move(input: &[u8]) -> Option<(Side, &[u8])> {
    let (line, ending) = input.split_at(find(input.first_chunk::<16>()?, *b"\n\r")?);
    let rest = match ending {
        // The LF of a CRLF may still be on its way.
        [] | [b'\r'] => return None,
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
    };
    Some((Side::parse(line).or_else(|| Side::parse(trim(line)))?, rest))
}

/// Counts and writes `outcomes`. The reply that outgrows a template is written in the ordinary way.
fn write_replies(mut outcomes: &[Outcome], score: &mut Score, out: &mut Output) {
    while let &[(letter, is_hit), ref rest @ ..] = outcomes {
        score.count(is_hit);
        score.write_reply(letter, out);
        out.ascii(b'\n');
        outcomes = &rest[write_similar_replies(rest, score, out)..];
    }
}

/// Counts and writes `outcomes` for as long as only the last three digits of the counts change, and
/// gives the number written.
///
/// It makes copies of a template such as `? 12000 11000`, and then completes each one.
#[inline(never)]
fn write_similar_replies(outcomes: &[Outcome], score: &mut Score, out: &mut Output) -> usize {
    let mut template = Vec::with_capacity(48);
    template.extend(b"? ");
    let hits = LastDigits::append(score.hits, b' ', &mut template);
    let misses = LastDigits::append(score.misses, b'\n', &mut template);
    let room = out.room(template.len() * outcomes.len().max(1));
    fill_with_copies(room, &template);

    let mut gained = Score::default();
    for (line, &(letter, is_hit)) in room.chunks_exact_mut(template.len()).zip(outcomes) {
        let mut next = gained;
        next.count(is_hit);
        // The word of a short count reaches into what is before it, so write from right to left.
        if misses.write(next.misses, line).is_none() || hits.write(next.hits, line).is_none() {
            break;
        }
        (line[0], gained) = (letter, next);
    }
    score.hits += gained.hits;
    score.misses += gained.misses;
    let written = gained.rounds() as usize;
    out.keep(template.len() * written);
    written
}

fn fill_with_copies(room: &mut [u8], text: &[u8]) {
    room[..text.len()].copy_from_slice(text);
    let mut filled = text.len();
    while filled < room.len() {
        room.copy_within(..filled.min(room.len() - filled), filled);
        filled *= 2;
    }
}

/// The word of four bytes that holds the last three digits of a count, and the byte after them.
struct LastDigits {
    place: usize,
    /// The word as the template has it, with zeros for the digits.
    blank: u32,
    /// The digits' values now and after each increment, for as long as the count fits the template.
    coming: &'static [u32],
}

impl LastDigits {
    /// Adds `count` and `end` to `template`, with zeros for the digits that may change.
    fn append(count: u64, end: u8, template: &mut Vec<u8>) -> Self {
        /// For 0 to 999, the values of the three digits, as the low bytes of a word.
        static DIGITS: [u32; 1000] = {
            let mut words = [0; 1000];
            let mut n = 0;
            while n < 1000 {
                words[n as usize] = (n / 100) | (n / 10 % 10) << 8 | (n % 10) << 16;
                n += 1;
            }
            words
        };
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(count).as_bytes();
        let changing = text.len().min(3);
        template.extend(&text[..text.len() - changing]);
        template.extend(&b"000"[..changing]);
        template.push(end);
        let place = template.len() - 4;
        let blank = u32::from_le_bytes(std::array::from_fn(|byte| template[place + byte]));
        let coming = &DIGITS[(count % 1000) as usize..10_usize.pow(changing as u32)];
        Self { place, blank, coming }
    }

    /// Completes the count in `line`, if the template still fits after this many `increments`.
    ///
    /// Each digit's value is merged into its `0`. A leading zero leaves its byte as it is.
    #[inline(always)]
    fn write(&self, increments: u64, line: &mut [u8]) -> Option<()> {
        let digits = self.coming.get(increments as usize)?;
        *line[self.place..].first_chunk_mut()? = (self.blank | digits).to_le_bytes();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::adaptive::Adaptive;
    use super::super::komal::Komal;
    use super::super::{dialog, report};
    use super::*;
    use crate::chance::Chance;
    use crate::testing::{assert_fast_path_agrees, capture, lines_taken, script};

    fn game<S: Strategy + Default>(console: &mut Console) -> Result<()> {
        let score = dialog::play(&mut Guesser::<S>::new(1), false, console)?;
        report::write_score(&score, console.out);
        Ok(())
    }

    #[test]
    fn it_agrees_with_the_ordinary_path() {
        let others = "| |x|HT|h!|heads|Tail|headsx| H|T |\"H\"|\u{a0}t|H               |\u{e9}";
        let mut chance = Chance::new(1);
        for run in 0..24 {
            // A player who seldom varies keeps one count short while the other grows.
            let variety = [2, 10, 1000][run % 3];
            let input = script(&mut chance, 4000, others, |chance| {
                [["H", "h"], ["T", "t"]][usize::from(chance.below(variety) == 0)][chance.below(2)]
                    .into()
            });
            assert_fast_path_agrees(&input, game::<Komal>);
            assert_fast_path_agrees(&input, game::<Adaptive>);
        }
    }

    #[test]
    fn either_count_may_gain_any_digit() {
        let starts = (0..19).map(|power| 10_u64.pow(power).saturating_sub(20));
        for (hits, misses) in starts.clone().flat_map(|a| starts.clone().map(move |b| (a, b))) {
            let outcomes: Vec<Outcome> = (0..90).map(|n| (b"HT"[n % 2], n % 3 == 0)).collect();
            let (mut score, mut expected) = (Score { hits, misses }, String::new());
            for &(letter, is_hit) in &outcomes {
                score.count(is_hit);
                expected += &format!("{} {} {}\n", char::from(letter), score.hits, score.misses);
            }
            let run = capture(|out| {
                write_replies(&outcomes, &mut Score { hits, misses }, out);
                Ok(())
            });
            assert_eq!(run.stdout, expected);
        }
    }

    #[test]
    fn it_takes_what_people_pipe_in() {
        let (mut guesser, mut score) = (Guesser::<Komal>::new(1), Score::default());
        let moves = "H\nt\nh\r\nT\r\nheads\nTails\r\n\"H\"\nT \nH\r";
        assert_eq!(lines_taken(moves, |console| play(&mut guesser, &mut score, console)), 9);
    }
}
