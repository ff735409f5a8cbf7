//! The running counts of correct and incorrect guesses, and the reply that shows them.

use crate::console::Output;

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub hits: u64,
    pub misses: u64,
}

impl Score {
    pub fn count(&mut self, is_hit: bool) {
        self.hits += u64::from(is_hit);
        self.misses += u64::from(!is_hit);
    }

    pub fn rounds(&self) -> u64 {
        self.hits + self.misses
    }

    /// Writes the `letter` of a guess and the counts, such as `H 12 9`.
    pub fn write_reply(&self, letter: u8, out: &mut Output) {
        out.ascii(letter);
        for count in [self.hits, self.misses] {
            out.ascii(b' ');
            out.text(itoa::Buffer::new().format(count));
        }
    }
}
