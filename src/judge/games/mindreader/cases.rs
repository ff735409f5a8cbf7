//! Cases for `mindreader`: short ones to follow by hand, and long ones that test the coin.

use crate::chance::Chance;
use crate::console::{Console, Result};
use crate::judge::games::cases::{GeneratedCase, numbered};
use crate::mindreader::dialog;
use crate::mindreader::game::Guesser;
use crate::mindreader::komal::Komal;
use crate::mindreader::side::Side;

/// The number of moves in a long game. Such a game has roughly 500 ties, and its counts still fit
/// in 16 bits.
const LONG: usize = 30_000;

pub fn generate_cases(seed: u64) -> Vec<GeneratedCase> {
    let case = |(name, input)| {
        GeneratedCase::new(name, input, |console| solve(seed, console))
            .with_arguments(&["--seed", &seed.to_string()])
    };
    numbered(inputs(seed)).map(case).collect()
}

/// Each case's name and input.
pub fn inputs(seed: u64) -> Vec<(&'static str, String)> {
    // The moves and the coin of `solve` get different seeds, so that they are independent.
    let mut chance = Chance::new(!seed);
    let mut random = |count| -> String {
        (0..count).map(|_| char::from(Side::toss(&mut chance).letter())).collect()
    };
    [
        ("one", "H".into()),
        ("three", "THT".into()),
        ("heads", "H".repeat(30)),
        ("tails", "T".repeat(30)),
        ("alternating", "HT".repeat(20)),
        ("pairs", "HHTT".repeat(15)),
        ("period-five", "HHTHT".repeat(20)),
        ("change-of-habit", "H".repeat(20) + &"HHT".repeat(40)),
        ("long-habit", "HHHT".repeat(400)),
        ("short-random", random(200)),
        ("random", random(LONG)),
        ("random", random(LONG)),
        ("random", random(LONG)),
    ]
    .map(|(name, moves)| (name, moves.chars().flat_map(|side| [side, '\n']).collect()))
    .into()
}

/// Plays as `mindreader --seed` does.
pub fn solve(seed: u64, console: &mut Console) -> Result<()> {
    dialog::play(&mut Guesser::<Komal>::new(seed), false, console).map(drop)
}
