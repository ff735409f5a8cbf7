//! Heads and tails, and the words for them.

use std::fmt::{self, Display};

use crate::chance::Chance;
use crate::console::lookup;

/// A move, or a guess at one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Heads = 0,
    Tails = 1,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Heads, Self::Tails];

    pub fn toss(chance: &mut Chance) -> Self {
        Self::BOTH[chance.below(2)]
    }

    #[inline(always)]
    pub fn parse(word: &[u8]) -> Option<Self> {
        use Side::{Heads, Tails};
        // A table, because a branch on a move is as hard to predict as the move.
        static BY_LETTER: [Option<Side>; 256] = {
            let mut sides = [None; 256];
            (sides[b'H' as usize], sides[b'h' as usize]) = (Some(Heads), Some(Heads));
            (sides[b'T' as usize], sides[b't' as usize]) = (Some(Tails), Some(Tails));
            sides
        };
        match word {
            [letter] => BY_LETTER[usize::from(*letter)],
            _ => lookup(
                word,
                &[("head", Heads), ("heads", Heads), ("tail", Tails), ("tails", Tails)],
            ),
        }
    }

    /// Unlike a look-up in [`BOTH`](Self::BOTH), this reads no memory.
    pub fn tails_if(is_tails: bool) -> Self {
        if is_tails { Self::Tails } else { Self::Heads }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> u8 {
        if self == Self::Heads { b'H' } else { b'T' }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// What a line of input asks for.
#[derive(Clone, Copy)]
pub enum Command {
    Move(Side),
    Quit,
}

impl Command {
    #[inline(always)]
    pub fn parse(item: &[u8]) -> Option<Self> {
        let quit = || lookup(item, &[("q", Self::Quit), ("quit", Self::Quit)]);
        Side::parse(item).map(Self::Move).or_else(quit)
    }
}
