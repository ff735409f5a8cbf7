//! The strategy of the KöMaL problem: guess what the player did most often in the same situation.

use std::fmt::{self, Display};

use super::game::{Round, Strategy};
use super::side::Side;

/// The last two moves, with the two guesses made for them.
///
/// From the top, its four bits are the older move, the newer move, the older guess and the newer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation(usize);

impl Situation {
    pub const COUNT: usize = 16;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn index(self) -> usize {
        self.0 % Self::COUNT
    }

    /// The situation one round later.
    fn then(self, played: Side, guess: Side) -> Self {
        Self((self.0 & 0b0101) << 1 | (played as usize) << 2 | guess as usize)
    }

    /// The two moves and the two guesses, each as letters with the older first.
    pub fn letters(self) -> (&'static str, &'static str) {
        const PAIRS: [&str; 4] = ["HH", "HT", "TH", "TT"];
        (PAIRS[self.index() / 4], PAIRS[self.index() % 4])
    }
}

impl Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (moves, guesses) = self.letters();
        write!(f, "moves {moves}, guesses {guesses}")
    }
}

/// How often the player went on with each side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts(pub [u64; 2]);

impl Counts {
    /// The more frequent side, unless there is a tie.
    pub fn leader(self) -> Option<Side> {
        let [heads, tails] = self.0;
        (heads != tails).then_some(Side::tails_if(tails > heads))
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "H {}, T {}", self.0[0], self.0[1])
    }
}

/// The current situation and its counts. Rounds 1 and 2 have none.
#[derive(Clone, Copy)]
pub struct SituationCounts(pub Option<(Situation, Counts)>);

impl Display for SituationCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some((situation, counts)) => write!(f, "{situation}; seen next: {counts}"),
            None => f.write_str("no situation yet"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Komal {
    counts: [Counts; Situation::COUNT],
    /// A bit for each situation, set where tails lead. A guess that reads it need not wait for the
    /// counts, which the round before may still be storing.
    tails_lead: u32,
    situation: Situation,
    /// How many of the situation's two rounds have been played.
    known_rounds: u8,
}

impl Komal {
    /// Starts as if two rounds had led to `situation` already. Many students' programs start that
    /// way.
    pub fn imagining(situation: Situation) -> Self {
        Self { situation, known_rounds: 2, ..Self::default() }
    }

    pub fn counts(&self, situation: Situation) -> Counts {
        self.counts[situation.index()]
    }
}

impl Strategy for Komal {
    type Evidence = SituationCounts;

    fn evidence(&self) -> SituationCounts {
        SituationCounts(
            (self.known_rounds == 2).then(|| (self.situation, self.counts(self.situation))),
        )
    }

    fn favoured(precedent: SituationCounts) -> Option<Side> {
        precedent.0.and_then(|(_, counts)| counts.leader())
    }

    fn favoured_now(&self, evidence: SituationCounts) -> Option<Side> {
        let tails_lead = self.tails_lead >> self.situation.index() & 1 == 1;
        Self::favoured(evidence).map(|_| Side::tails_if(tails_lead))
    }

    fn learn(&mut self, Round { evidence, guess, played }: Round<SituationCounts>) {
        match evidence.0 {
            Some((situation, counts)) => {
                let index = situation.index();
                // The lead can change sides only by way of a tie.
                if counts.leader().is_none() {
                    self.tails_lead = self.tails_lead & !(1 << index) | (played as u32) << index;
                }
                self.counts[index].0[played as usize] += 1;
            }
            None => self.known_rounds += 1,
        }
        self.situation = self.situation.then(played, guess);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::mindreader::game::Guesser;

    /// The guess that a recount of the whole history of (move, guess) gives.
    fn recount(history: &[(Side, Side)], coin: &mut Chance) -> Side {
        let now = &history[history.len().saturating_sub(2)..];
        let count = |side| history.windows(3).filter(|w| w[..2] == *now && w[2].0 == side).count();
        match count(Side::Heads).cmp(&count(Side::Tails)) {
            std::cmp::Ordering::Greater => Side::Heads,
            std::cmp::Ordering::Less => Side::Tails,
            std::cmp::Ordering::Equal => Side::BOTH[coin.below(2)],
        }
    }

    #[test]
    fn every_guess_is_that_of_a_plain_recount() {
        for seed in 0..30 {
            let (mut guesser, mut coin) = (Guesser::<Komal>::new(seed), Chance::new(seed));
            let (mut player, mut history) = (Chance::new(seed + 100), Vec::new());
            for _ in 0..400 {
                let played = Side::toss(&mut player);
                let expected = recount(&history, &mut coin);
                assert_eq!(guesser.play(played).guess, expected, "seed {seed}: {history:?}");
                history.push((played, expected));
            }
        }
    }

    #[test]
    fn a_situation_reads_from_older_to_newer() {
        let situation =
            Situation::default().then(Side::Heads, Side::Tails).then(Side::Tails, Side::Tails);
        assert_eq!(situation.to_string(), "moves HT, guesses TT");
    }
}
