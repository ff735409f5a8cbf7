//! The length of a number's English name, found by counting and adding.
//!
//! Every word is counted with a space after it, and the last space is taken off at the end.

/// The game's numbers run from minus this to this.
pub const LIMIT: i64 = 1_000_000_000_000_000;

/// Where every chain ends.
pub const PERFECT: i64 = 4;

const ZERO: u8 = 4;
const NEGATIVE: u8 = 9;
const HUNDRED: u8 = 8;
/// Nothing, then "one " to "nineteen ".
const SMALL: [u8; 20] = [0, 4, 4, 6, 5, 5, 4, 6, 6, 5, 4, 7, 7, 9, 9, 8, 8, 10, 9, 9];
/// Nothing twice, then "twenty " to "ninety ".
const TENS: [u8; 10] = [0, 0, 7, 7, 6, 6, 6, 8, 7, 7];
/// Nothing, then "thousand ", "million ", "billion ", "trillion " and "quadrillion ".
pub const SCALES: [u8; 6] = [0, 9, 8, 8, 9, 12];

/// For each scale: nothing for 0, then "one " to "nine hundred ninety nine ", and the scale's word.
/// A row is long enough for any ten bits, so that a look-up by those needs no check.
static GROUPS: [[u8; 1024]; SCALES.len()] = {
    let mut groups = [[0; 1024]; SCALES.len()];
    let mut n = 1;
    while n < 1000 {
        let words = match n {
            ..20 => SMALL[n],
            20..100 => TENS[n / 10] + SMALL[n % 10],
            100.. => SMALL[n / 100] + HUNDRED + groups[0][n % 100],
        };
        let mut scale = 0;
        while scale < SCALES.len() {
            groups[scale][n] = words + SCALES[scale];
            scale += 1;
        }
        n += 1;
    }
    groups
};

/// The three-digit groups of a number within the limit, the units first.
pub fn groups(number: i64) -> [usize; SCALES.len()] {
    std::array::from_fn(|scale| {
        (number.unsigned_abs() / 1000_u64.pow(scale as u32) % 1000) as usize
    })
}

/// The count of characters in the name of a number within the limit, spaces included.
pub fn length(number: i64) -> i64 {
    if number == 0 { ZERO.into() } else { length_of_groups(number < 0, groups(number)) as i64 }
}

/// The [`length`] of a number other than zero, from its [`groups`].
#[inline(always)]
pub fn length_of_groups(is_negative: bool, groups: impl IntoIterator<Item = usize>) -> usize {
    let words = groups.into_iter().zip(&GROUPS).map(|(group, lengths)| usize::from(lengths[group]));
    usize::from(is_negative) * usize::from(NEGATIVE) + words.sum::<usize>() - 1
}

/// `number` with its length, then that with its length, and so on to `(4, 4)`.
pub fn chain(number: i64) -> impl Iterator<Item = (i64, i64)> {
    let link = |n| (n, length(n));
    std::iter::successors(Some(link(number)), move |&(n, next)| (n != PERFECT).then(|| link(next)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    /// Builds the name, which the game never does, and shares no table with it.
    fn spell(n: i64) -> String {
        const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
            thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
        const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
        const POWERS: [(u32, &str); 6] = [
            (15, "quadrillion"),
            (12, "trillion"),
            (9, "billion"),
            (6, "million"),
            (3, "thousand"),
            (2, "hundred"),
        ];
        let word = |list: &str, index: i64| list.split(' ').nth(index as usize).unwrap().to_owned();
        let (head, rest) = match n {
            ..0 => ("negative".to_owned(), -n),
            0..20 => (word(SMALL, n), 0),
            20..100 => (word(TENS, n / 10 - 2), n % 10),
            100.. => {
                let mut powers = POWERS.iter().map(|&(power, name)| (10_i64.pow(power), name));
                let (size, name) = powers.find(|&(size, _)| n >= size).unwrap();
                (format!("{} {name}", spell(n / size)), n % size)
            }
        };
        if rest == 0 { head } else { format!("{head} {}", spell(rest)) }
    }

    fn assert_counts_right(n: i64) {
        for n in [n, -n] {
            assert_eq!(length(n), spell(n).len() as i64, "{}", spell(n));
        }
    }

    #[test]
    fn the_speller_spells() {
        assert_eq!(
            spell(-12_050_000_742),
            "negative twelve billion fifty million seven hundred forty two"
        );
    }

    #[test]
    fn every_group_counts_right_in_every_position() {
        for size in (0..5).map(|position| 1000_i64.pow(position)) {
            for group in 0..1000 {
                assert_counts_right(group * size);
                assert_counts_right(777_777_777_777_777 + (group - 777) * size);
            }
        }
        assert_counts_right(LIMIT);
    }

    #[test]
    fn random_numbers_count_right() {
        let mut chance = Chance::new(1);
        for _ in 0..5000 {
            let mut group = || (chance.below(2) * chance.below(1000)) as i64;
            assert_counts_right((0..5).fold(0, |n, _| n * 1000 + group()));
        }
    }

    #[test]
    fn a_chain_ends_with_four_is_four_once() {
        assert_eq!(chain(4).collect::<Vec<_>>(), [(4, 4)]);
        assert_eq!(chain(-4).collect::<Vec<_>>(), [(-4, 13), (13, 8), (8, 5), (5, 4), (4, 4)]);
    }
}
