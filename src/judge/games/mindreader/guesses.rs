//! Finding a program's guesses in its output. A guess is the letter in a reply. Where the wording
//! hides the letter, the guess is worked out from which of the two counts has grown.

use std::collections::BTreeMap;
use std::iter::from_fn;

use super::reply::{Replies, Reply};
use crate::judge::games::exam;
use crate::mindreader::side::Side;

/// Whether a program's guesses are read from its letters or worked out from its counts. The smoke
/// test decides this for all of the program's games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuessSource {
    Letters,
    Counts,
}

pub struct Guesses {
    /// The replies as `judge check` reads them. At most one more is read than there are moves.
    pub replies: Vec<Reply>,
    /// The letter in each reply to a move.
    pub by_letters: Vec<Side>,
    /// The guesses that the counts imply: the move if the first count grew, or else the other side.
    pub by_counts: Vec<Side>,
    /// The line of the output, counted from 0, that has each reply.
    pub reply_lines: Vec<usize>,
    /// The line that has each round's second count. There may be more of these lines than there are
    /// moves.
    pub count_lines: Vec<usize>,
}

impl Guesses {
    pub fn read(output: &[u8], moves: &[Side]) -> Self {
        let mut cursor = Replies::new(exam::stream(output));
        let next = || cursor.next().ok().map(|reply| (reply, cursor.line() as usize - 1));
        let (replies, reply_lines): (Vec<Reply>, Vec<usize>) =
            from_fn(next).take(moves.len() + 1).unzip();
        let mut in_replies = Tally::default();
        for (reply, &line) in replies.iter().zip(&reply_lines) {
            in_replies.add_if_next(reply.counts, line);
        }
        let tallies = tallies(&exam::text(output)).into_iter().chain([in_replies]);
        let tally = tallies.max_by_key(|tally| tally.first_grew.len()).unwrap_or_default();
        let guess = |(&side, &is_hit): (&Side, &bool)| if is_hit { side } else { side.other() };
        Self {
            by_letters: replies.iter().take(moves.len()).map(|reply| reply.guess).collect(),
            by_counts: moves.iter().zip(&tally.first_grew).map(guess).collect(),
            count_lines: tally.lines,
            replies,
            reply_lines,
        }
    }

    /// Whether the counts go on for at least two rounds more than there are `moves`.
    pub fn counts_run_past(&self, moves: &[Side]) -> bool {
        self.count_lines.len() > moves.len() + 1
    }

    pub fn by_source(&self, source: GuessSource) -> &[Side] {
        if source == GuessSource::Letters { &self.by_letters } else { &self.by_counts }
    }

    pub fn counts_are_swapped(&self) -> bool {
        self.by_counts.iter().map(|side| side.other()).eq(self.by_letters.iter().copied())
    }

    /// The source that gives a guess for each of these random `moves`. `None` if neither source
    /// does. It is also `None` if both give guesses and those disagree, unless the two counts are
    /// just swapped.
    pub fn source(&self, moves: &[Side]) -> Option<GuessSource> {
        // The letter may be an echo of the move, or the end of a prompt.
        let letters_are_guesses = self.replies.len() == moves.len()
            && self.by_letters != moves
            && Side::BOTH.iter().all(|side| self.by_letters.contains(side));
        if self.by_counts.len() < moves.len() {
            letters_are_guesses.then_some(GuessSource::Letters)
        } else if self.by_counts == self.by_letters || self.counts_are_swapped() {
            Some(GuessSource::Letters)
        } else {
            (!letters_are_guesses).then_some(GuessSource::Counts)
        }
    }
}

/// Two running counts, one of which grows by 1 in each round.
#[derive(Default)]
struct Tally {
    counts: [u64; 2],
    /// For each round, whether it was the first count that grew.
    first_grew: Vec<bool>,
    /// For each round, the line of the output that has its second count.
    lines: Vec<usize>,
}

impl Tally {
    /// Adds `pair` as the next round, if exactly one of its counts has grown, and by 1.
    fn add_if_next(&mut self, pair: [u64; 2], line: usize) {
        // If the counts of round 1 come twice, the first pair was an example in a greeting.
        if self.first_grew.len() == 1 && matches!(pair, [1, 0] | [0, 1]) {
            *self = Self::default();
        }
        let [first, second] = self.counts;
        if pair == [first + 1, second] || pair == [first, second + 1] {
            self.first_grew.push(pair[0] > first);
            self.lines.push(line);
            self.counts = pair;
        }
    }
}

/// Tries every two neighbouring numbers in `text` as the counts. Two pairs go into the same tally
/// if their second numbers are equally many numbers into their lines, and if both pairs have the
/// same words between their numbers. This keeps a round's number from being taken for a count.
fn tallies(mut text: &str) -> Vec<Tally> {
    const LAST_PLACE: usize = 8;
    let mut tallies: BTreeMap<(usize, &str), Tally> = BTreeMap::new();
    let (mut before, mut next_place, mut line) = (u64::MAX, 0, 0);
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (gap, rest) = text.split_at(start);
        let digits;
        (digits, text) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().unwrap_or(u64::MAX);
        line += gap.matches('\n').count();
        let place = if gap.contains('\n') { 0 } else { next_place };
        let words = gap.trim_matches(|c: char| !c.is_alphabetic());
        tallies.entry((place, words)).or_default().add_if_next([before, number], line);
        (before, next_place) = (number, LAST_PLACE.min(place + 1));
    }
    tallies.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::mindreader::game::Guesser;
    use crate::mindreader::komal::Komal;

    #[test]
    fn the_guesses_are_found_in_any_wording_or_not_at_all() {
        // T is the round, G the guess, M the move, R and W the counts, and P a percentage.
        for (wording, expected) in [
            ("$G $R $W", Some(GuessSource::Letters)),
            ("| $T | $G | $R | $W | $P |", Some(GuessSource::Letters)),
            ("$G, falsch: $W, richtig: $R", Some(GuessSource::Letters)),
            ("$G $R $T", Some(GuessSource::Letters)),
            ("$T. kör: jó $R, rossz $W ($P%)", Some(GuessSource::Counts)),
            ("Round $T\n$G\nright $R\nwrong $W", Some(GuessSource::Counts)),
            ("I said $G, you $M. $R:$W", Some(GuessSource::Counts)),
            ("H or T? I say $G\nor H", None),
            ("I said $G, you $M. $R of $T", None),
        ] {
            for seed in 0..40 {
                let (mut chance, mut game) = (Chance::new(!seed), Guesser::<Komal>::new(seed));
                let moves: Vec<Side> = (0..100).map(|_| Side::toss(&mut chance)).collect();
                let (mut output, mut sides, mut hits) =
                    ("1 or 0\n".repeat(seed as usize % 2), vec![], 0);
                for (round, &played) in (1..).zip(&moves) {
                    sides.push(game.play(played).guess);
                    hits += usize::from(sides[round - 1] == played);
                    let numbers = [
                        ("$T", round),
                        ("$R", hits),
                        ("$W", round - hits),
                        ("$P", 100 * hits / round),
                    ];
                    let line = wording.replace("$G", &sides[round - 1].to_string());
                    let line = line.replace("$M", &played.to_string()) + "\n";
                    output += &numbers.iter().fold(line, |l, (k, n)| l.replace(k, &n.to_string()));
                }
                let guesses = Guesses::read(output.as_bytes(), &moves);
                assert_eq!(guesses.source(&moves), expected, "{output}");
                assert!(
                    expected.is_none_or(|source| guesses.by_source(source) == sides),
                    "{output}"
                );
            }
        }
    }
}
