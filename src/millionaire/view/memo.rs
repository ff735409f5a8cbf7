//! Texts that come again and again in a run, and are made only once.

use std::cell::OnceCell;

/// A text for each key below `KEYS`.
pub struct Memo<const KEYS: usize>([OnceCell<String>; KEYS]);

impl<const KEYS: usize> Default for Memo<KEYS> {
    fn default() -> Self {
        Self([const { OnceCell::new() }; KEYS])
    }
}

impl<const KEYS: usize> Memo<KEYS> {
    /// The text for `key`. Only the first call with a key calls `make`, so within a run the text
    /// must depend on nothing but the key.
    pub fn text(&self, key: usize, make: impl FnOnce() -> String) -> &str {
        self.0[key].get_or_init(make)
    }
}
