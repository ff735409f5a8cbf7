//! The usual ways to get the rule or the counts wrong. Each is recognised by replaying whole games
//! with it.

use std::collections::HashMap;

use super::reply::Reply;
use crate::mindreader::side::Side;

/// A round, with 1 for heads and -1 for tails.
#[derive(Clone, Copy)]
struct SignedRound {
    played: i64,
    guess: i64,
}

/// A wrong version of the rule. For each situation it keeps a lead, which is the count of heads
/// minus the count of tails.
struct WrongRule {
    mistake: &'static str,
    /// What the program takes as the situation, from the older and the newer of the last two
    /// rounds.
    situation: fn(SignedRound, SignedRound) -> [i64; 4],
    /// The lead after one more round.
    update: fn(i64, SignedRound) -> i64,
}

/// Programs differ in how they count rounds 1 and 2, so only a lead of at least this size decides a
/// guess.
const CLEAR_LEAD: i64 = 3;

const RIGHT_SITUATION: fn(SignedRound, SignedRound) -> [i64; 4] =
    |a, b| [a.played, b.played, a.guess, b.guess];
const ONE_SITUATION: fn(SignedRound, SignedRound) -> [i64; 4] = |_, _| [0; 4];
const RIGHT_UPDATE: fn(i64, SignedRound) -> i64 = |lead, round| lead + round.played;

/// The simplest come first, since a later rule may fit the same guesses.
const WRONG_RULES: [WrongRule; 10] = [
    WrongRule {
        mistake: "the guess never changes, whatever the player does",
        situation: ONE_SITUATION,
        update: |lead, round| lead + round.guess,
    },
    WrongRule {
        mistake: "the guess is always the last move, perhaps since a move is counted in the next \
            round's situation",
        situation: ONE_SITUATION,
        update: |_, round| CLEAR_LEAD * round.played,
    },
    WrongRule {
        mistake: "all the situations share one pair of counts",
        situation: ONE_SITUATION,
        update: RIGHT_UPDATE,
    },
    WrongRule {
        mistake: "the situation is only the last move",
        situation: |_, newer| [newer.played, 0, 0, 0],
        update: RIGHT_UPDATE,
    },
    WrongRule {
        mistake: "the situation has only the last round, and not the last two",
        situation: |_, newer| [newer.played, newer.guess, 0, 0],
        update: RIGHT_UPDATE,
    },
    WrongRule {
        mistake: "the situation has the last two moves, but not the guesses for them",
        situation: |older, newer| [older.played, newer.played, 0, 0],
        update: RIGHT_UPDATE,
    },
    WrongRule {
        mistake: "the situation has the last two guesses, but not the moves",
        situation: |older, newer| [older.guess, newer.guess, 0, 0],
        update: RIGHT_UPDATE,
    },
    WrongRule {
        mistake: "the side with the lower count is guessed",
        situation: RIGHT_SITUATION,
        update: |lead, round| lead - round.played,
    },
    WrongRule {
        mistake: "the guess is counted in place of the move, or the counts are never used",
        situation: RIGHT_SITUATION,
        update: |lead, round| lead + round.guess,
    },
    WrongRule {
        mistake: "only the latest move in each situation is remembered, and not how often each \
            came",
        situation: RIGHT_SITUATION,
        update: |_, round| CLEAR_LEAD * round.played,
    },
];

/// The wrong rule that decides at least half of the guesses in the `games`, and that the program
/// never goes against. Each game is its moves and the guesses for them.
pub fn likely<'a>(games: impl Iterator<Item = (&'a [Side], &'a [Side])>) -> Option<&'static str> {
    let sign = |side| if side == Side::Heads { 1 } else { -1 };
    let signed = |(&played, &guess)| SignedRound { played: sign(played), guess: sign(guess) };
    let games: Vec<Vec<SignedRound>> =
        games.map(|(moves, guesses)| moves.iter().zip(guesses).map(signed).collect()).collect();
    let rounds: usize = games.iter().map(Vec::len).sum();
    let fitting = WRONG_RULES.iter().find(|rule| {
        let decided: Option<usize> = games.iter().map(|game| rule.decided_guesses(game)).sum();
        decided.is_some_and(|decided| 2 * decided >= rounds)
    });
    fitting.map(|rule| rule.mistake)
}

/// The mistake that gives the counts of all the `replies`, where the `right` counts were due.
pub fn in_counts(replies: &[Reply], right: &[[u64; 2]]) -> Option<&'static str> {
    /// What is printed, from the right counts before a round and after it.
    type Printed = fn([u64; 2], [u64; 2]) -> [u64; 2];
    const WRONG_COUNTS: [(&str, Printed); 3] = [
        ("the counts are printed before the round is added", |before, _| before),
        ("the two counts are swapped", |_, [hits, misses]| [misses, hits]),
        (
            "the second count is of all the rounds, and not of the incorrect guesses",
            |_, [hits, misses]| [hits, hits + misses],
        ),
    ];
    let rounds = || replies.iter().zip([[0, 0]].iter().chain(right).zip(right));
    WRONG_COUNTS.into_iter().find_map(|(mistake, printed)| {
        let fits =
            rounds().all(|(reply, (&before, &after))| reply.counts == printed(before, after));
        fits.then_some(mistake)
    })
}

impl WrongRule {
    /// How many of a game's guesses this rule decides, or `None` if the program made one of those
    /// guesses the other way.
    fn decided_guesses(&self, rounds: &[SignedRound]) -> Option<usize> {
        let (mut leads, mut decided) = (HashMap::new(), 0);
        for three in rounds.windows(3) {
            let lead: &mut i64 = leads.entry((self.situation)(three[0], three[1])).or_default();
            if lead.abs() >= CLEAR_LEAD {
                if lead.signum() != three[2].guess {
                    return None;
                }
                decided += 1;
            }
            *lead = (self.update)(*lead, three[2]);
        }
        Some(decided)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    /// The mistake that is named for a program whose situation has only the bits in `mask`. From
    /// the highest bit down, they are the older move, the older guess, the newer move and the newer
    /// guess.
    fn named_for(mask: usize, count: fn(&mut [u32; 2], Side, Side)) -> Option<&'static str> {
        let (mut chance, mut table, mut history) = (Chance::new(1), [[0; 2]; 16], 0);
        let (mut moves, mut guesses) = (Vec::new(), Vec::new());
        for _ in 0..3000 {
            let counts = &mut table[history & mask];
            let [played, toss] = [(); 2].map(|()| Side::toss(&mut chance));
            let guess = if counts[0] == counts[1] {
                toss
            } else {
                Side::BOTH[usize::from(counts[1] > counts[0])]
            };
            count(counts, played, guess);
            history = (history << 2 | (played as usize) << 1 | guess as usize) & 0b1111;
            moves.push(played);
            guesses.push(guess);
        }
        likely([(&moves[..], &guesses[..])].into_iter())
    }

    #[test]
    fn each_wrong_rule_is_told_from_the_others() {
        type Count = fn(&mut [u32; 2], Side, Side);
        let the_move: Count = |counts, played, _| counts[played as usize] += 1;
        let the_guess: Count = |counts, _, guess| counts[guess as usize] += 1;
        let the_other_side: Count = |counts, played, _| counts[played.other() as usize] += 1;
        let only_the_latest: Count =
            |counts, played, _| *counts = Side::BOTH.map(|side| u32::from(side == played));
        for (mask, count, mistake) in [
            (0b0000, the_guess, "never changes"),
            (0b0000, only_the_latest, "always the last move"),
            (0b0000, the_move, "share one pair"),
            (0b0010, the_move, "only the last move"),
            (0b0011, the_move, "only the last round"),
            (0b1010, the_move, "not the guesses"),
            (0b0101, the_move, "not the moves"),
            (0b1111, the_other_side, "lower count"),
            (0b1111, the_guess, "in place of the move"),
            (0b1111, only_the_latest, "only the latest move"),
        ] {
            let named = named_for(mask, count).unwrap();
            assert!(named.contains(mistake), "{mistake}: {named}");
        }
        assert_eq!(named_for(0b1110, the_move), None);
    }

    /// A program that counts its own guesses settles on one guess for each situation, by chance.
    #[test]
    fn a_mistake_that_fits_only_one_of_the_games_is_not_named() {
        let mut chance = Chance::new(1);
        let moves: Vec<Side> = (0..300).map(|_| Side::toss(&mut chance)).collect();
        let repeats = (&moves[1..], &moves[..]);
        let never_changes = (&moves[..], &[Side::Heads; 300][..]);
        assert!(likely([repeats].into_iter()).unwrap().contains("always the last move"));
        let named = likely([repeats, never_changes].into_iter()).unwrap();
        assert!(named.contains("in place of the move"), "{named}");
    }
}
