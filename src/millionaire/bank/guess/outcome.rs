//! The result of guessing a sheet's layout.

use crate::millionaire::bank::read::Layout;
use crate::millionaire::sheet::{Refusal, Table};

pub enum Guess<'a> {
    /// The default layout fits. Seeded games depend on its separator and its first column, so
    /// `read` finds those, and not the guess.
    Default,
    Found(Box<FoundLayout<'a>>),
    /// There is a key, but it cannot be trusted or played.
    Refused(Refusal),
    /// The sample has options but no key. Rows outside the sample may still be good in the default
    /// layout.
    NoKey(Refusal),
    Nothing,
}

pub struct FoundLayout<'a> {
    pub table: Table<'a>,
    pub origin: usize,
    pub layout: Layout,
    /// The count of the sample's rows that fit this layout.
    pub rows: usize,
    /// The notes that tell the user what has been assumed.
    pub notes: Vec<String>,
}

impl Guess<'_> {
    pub fn layout(&self) -> Option<Layout> {
        match self {
            Self::Default => Some(Layout::default()),
            Self::Found(found) => Some(found.layout.clone()),
            _ => None,
        }
    }

    /// Ranks the guesses for several separators or sheets. The guess with the highest weight is
    /// used.
    pub fn weight(&self) -> usize {
        match self {
            Self::Default => usize::MAX,
            Self::Found(found) => 2 + found.rows,
            Self::Refused(_) => 2,
            Self::NoKey(_) => 1,
            Self::Nothing => 0,
        }
    }
}
