//! The ranking: who won what, highest prize first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub prize: u64,
    /// As it was written: a spreadsheet may have changed its form.
    pub date: String,
    pub name: String,
    /// The cells of any columns that someone has added to the file.
    pub further: Vec<String>,
}

/// Entries grouped by prize. There are few prizes, so adding takes no longer as it grows.
#[derive(Debug, Default, PartialEq)]
pub struct Ranking(BTreeMap<Reverse<u64>, Vec<Entry>>);

impl Ranking {
    /// Of `entries` with one prize, the earlier is listed first.
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut ranking = Self::default();
        entries.into_iter().for_each(|entry| ranking.add(entry));
        ranking
    }

    pub fn add(&mut self, entry: Entry) {
        self.0.entry(Reverse(entry.prize)).or_default().push(entry);
    }

    /// The place of an entry with `prize`. Equal prizes share a place: 1, 1, 3.
    pub fn place(&self, prize: u64) -> usize {
        1 + self.0.range(..Reverse(prize)).map(|(_, entries)| entries.len()).sum::<usize>()
    }

    /// Each place that is taken, from the first, with the entries that share it. There is at least
    /// one.
    pub fn ties(&self) -> impl Iterator<Item = (usize, &[Entry])> {
        let mut ahead = 0;
        self.0.values().map(move |entries| {
            let place = ahead + 1;
            ahead += entries.len();
            (place, &entries[..])
        })
    }

    /// The entries in order, each with its place.
    pub fn places(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.ties().flat_map(|(place, entries)| entries.iter().map(move |entry| (place, entry)))
    }
}
