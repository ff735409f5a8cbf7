//! A round of the game: the guess is fixed first, and only then is the move looked at.

use std::fmt::Display;

use super::side::Side;
use crate::chance::Chance;

/// A way to guess.
pub trait Strategy {
    /// All that a guess rests on. It shows as the reason that `--explain` gives.
    type Evidence: Copy + Display;

    /// What the rounds so far say of the next move.
    fn evidence(&self) -> Self::Evidence;

    /// The side that `evidence` points to. With none, a coin decides.
    fn favoured(evidence: Self::Evidence) -> Option<Side>;

    /// What [`favoured`](Self::favoured) gives for the current `evidence`. A strategy may have a
    /// quicker way to it.
    fn favoured_now(&self, evidence: Self::Evidence) -> Option<Side> {
        Self::favoured(evidence)
    }

    fn learn(&mut self, round: Round<Self::Evidence>);
}

#[derive(Clone, Copy)]
pub struct Round<Evidence> {
    pub evidence: Evidence,
    pub guess: Side,
    pub played: Side,
}

impl<Evidence> Round<Evidence> {
    pub fn is_hit(&self) -> bool {
        self.guess == self.played
    }
}

/// A strategy, with the coin that decides where it cannot.
pub struct Guesser<S> {
    pub strategy: S,
    chance: Chance,
}

impl<S: Strategy + Default> Guesser<S> {
    pub fn new(seed: u64) -> Self {
        Self { strategy: S::default(), chance: Chance::new(seed) }
    }

    #[inline(always)]
    pub fn play(&mut self, played: Side) -> Round<S::Evidence> {
        let evidence = self.strategy.evidence();
        let guess =
            self.strategy.favoured_now(evidence).unwrap_or_else(|| Side::toss(&mut self.chance));
        let round = Round { evidence, guess, played };
        self.strategy.learn(round);
        round
    }
}
