//! The seed recipe: every random choice that a tool makes.
//!
//! Only raw words come from `rand_chacha`. Ranges and shuffles are ours, because `rand` has
//! changed their values between versions, and a seed must give the same transcript for good.

use std::hash::{BuildHasher, RandomState};

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A stream of random choices, fixed by its seed.
pub struct Chance(ChaCha20Rng);

impl Chance {
    /// The key is the seed as 8 little-endian bytes, then zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha20Rng::from_seed(key))
    }

    /// A number from 0 to `n - 1`, each as likely as the next. `n` is from 1 to 2^32.
    pub fn below(&mut self, n: usize) -> usize {
        const WORDS: u64 = 1 << 32;
        let n = n as u64;
        // The words past the last whole multiple of `n` would favour the low numbers.
        let fair = WORDS - WORDS % n;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair {
                return (word % n) as usize;
            }
        }
    }

    /// The Fisher-Yates shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}

/// A seed from the operating system, which is where the standard library gets its hash keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RFC 8439, appendix A.1, test vector 1, read as little-endian words.
    const ZERO_KEY_BLOCK: [u32; 16] = [
        0xade0b876, 0x903df1a0, 0xe56a5d40, 0x28bd8653, 0xb819d2bd, 0x1aed8da0, 0xccef36a8,
        0xc70d778b, 0x7c5941da, 0x8d485751, 0x3fe02477, 0x374ad8b8, 0xf4b8436a, 0x1ca11815,
        0x69b687c3, 0x8665eeb2,
    ];

    #[test]
    fn seed_zero_gives_the_published_stream() {
        let mut chance = Chance::new(0);
        assert_eq!(ZERO_KEY_BLOCK.map(|_| chance.0.next_u32()), ZERO_KEY_BLOCK);
    }

    #[test]
    fn the_seed_is_the_little_endian_start_of_the_key() {
        let key = Chance::new(0x0807_0605_0403_0201).0.get_seed();
        assert_eq!(key[..8], [1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(key[8..], [0; 24]);
    }

    #[test]
    fn below_passes_over_the_words_that_would_bias_it() {
        // For an `n` over 2^31 the fair words are those under `n`, so the first, equal to it, goes.
        let n = ZERO_KEY_BLOCK[0];
        let mut chance = Chance::new(0);
        for word in ZERO_KEY_BLOCK.into_iter().filter(|&word| word < n) {
            assert_eq!(chance.below(n as usize), word as usize);
        }
    }

    #[test]
    fn a_shuffle_swaps_from_the_last_item_down() {
        // The first words are 2 mod 4, 0 mod 3 and 0 mod 2.
        let mut items = ['a', 'b', 'c', 'd'];
        Chance::new(0).shuffle(&mut items);
        assert_eq!(items, ['b', 'd', 'a', 'c']);
    }

    #[test]
    fn fresh_seeds_differ() {
        assert_ne!(fresh_seed(), fresh_seed());
    }
}
