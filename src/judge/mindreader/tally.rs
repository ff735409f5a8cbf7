//! Finding the two running counts among all the numbers that a program prints.
//!
//! After round `t` the counts add up to `t`, and one of them has grown by 1. Round numbers and
//! percentages make such pairs by chance, but no long line of them that are all worded alike.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::{from_fn, successors};

pub struct Tally {
    /// For each round, whether it was the first count that grew.
    pub first_grew: Vec<bool>,
    /// Whether the first count is labelled as that of the wrong guesses.
    pub is_first_wrong: bool,
}

/// Two numbers in a row that could be the counts after some round.
struct Pair<'a> {
    counts: [u64; 2],
    /// The text before the first number.
    label: &'a str,
    shape: Shape,
    /// The pair of the round before, as an index.
    before: Option<usize>,
    /// How often the shape changes on the way from round 1 to here.
    changes: usize,
}

/// How a pair is worded.
#[derive(PartialEq)]
struct Shape {
    /// The letters and line ends between its numbers.
    gap: String,
    /// How many more numbers its line has.
    later: usize,
}

impl Tally {
    /// Reads up to `most` rounds. A comma may part two counts, or the thousands of one.
    pub fn read(text: &str, most: usize) -> Self {
        let tally = Self::read_plain(text, most);
        if (1000..most).contains(&tally.first_grew.len()) {
            let ungrouped = Self::read_plain(&text.replace([',', '.'], ""), most);
            return std::cmp::max_by_key(ungrouped, tally, |tally| tally.first_grew.len());
        }
        tally
    }

    fn read_plain(text: &str, most: usize) -> Self {
        // A flood can repeat one pair without end.
        const MOST_ALIKE: usize = 8;
        let mut pairs: Vec<Pair> = Vec::new();
        let mut by_counts: HashMap<[u64; 2], Vec<usize>> = HashMap::new();
        for (label, counts @ [first, second], shape) in candidates(text) {
            let round = first.saturating_add(second);
            let is_common = by_counts.get(&counts).is_some_and(|alike| alike.len() >= MOST_ALIKE);
            if !(1..=most as u64).contains(&round) || is_common {
                continue;
            }
            let changes =
                |index: usize| pairs[index].changes + usize::from(pairs[index].shape != shape);
            let earlier = [[first.wrapping_sub(1), second], [first, second.wrapping_sub(1)]];
            let earlier = earlier.iter().filter_map(|counts| by_counts.get(counts)).flatten();
            let before = earlier.copied().min_by_key(|&index| (changes(index), Reverse(index)));
            if before.is_some() || round == 1 {
                let changes = before.map_or(0, changes);
                by_counts.entry(counts).or_default().push(pairs.len());
                pairs.push(Pair { counts, label, shape, before, changes });
            }
        }

        let last = pairs.iter().min_by_key(|p| (Reverse(p.counts[0] + p.counts[1]), p.changes));
        let line = successors(last, |pair| Some(&pairs[pair.before?]));
        let firsts: Vec<u64> = line.map(|pair| pair.counts[0]).chain([0]).collect();
        Self {
            first_grew: firsts.windows(2).rev().map(|pair| pair[0] > pair[1]).collect(),
            is_first_wrong: last.is_some_and(|pair| names_wrong_guesses(pair.label)),
        }
    }
}

/// Each two numbers in a row, with the text before them. One number may be two as well, since
/// columns run together once the counts fill them.
fn candidates(text: &str) -> Vec<(&str, [u64; 2], Shape)> {
    let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
    let numbers: Vec<(&str, &str)> = numbers(text).collect();
    let mut candidates = Vec::new();
    for (index, &(label, digits)) in numbers.iter().enumerate() {
        let shape = |gap: &str, next: usize| Shape {
            gap: gap.matches(|c: char| c.is_alphabetic() || c == '\n').collect(),
            later: numbers[next..]
                .iter()
                .take(8)
                .take_while(|(gap, _)| !gap.contains('\n'))
                .count(),
        };
        if let Some(&(gap, next)) = numbers.get(index + 1) {
            candidates.push((label, [digits, next].map(value), shape(gap, index + 2)));
        }
        let cuts = (digits.len() / 2).saturating_sub(1).max(1)..digits.len().saturating_sub(1);
        for halves in cuts.take(2).map(|cut| [&digits[..cut], &digits[cut..]]) {
            candidates.push((label, halves.map(value), shape("", index + 1)));
        }
    }
    candidates
}

/// The digits of each number, after the text between it and the one before.
fn numbers(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    from_fn(move || {
        let (before, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let end = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        text = &rest[end..];
        Some((before, &rest[..end]))
    })
}

fn names_wrong_guesses(label: &str) -> bool {
    let line = label.rsplit('\n').next().unwrap_or(label).to_lowercase();
    let word = line.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
    word.is_some_and(|word| {
        ["incorrect", "wrong", "miss", "you"].iter().any(|w| word.starts_with(w))
    })
}
