//! The numbers that a program is asked to count. The seed picks them, but with every seed
//! each word is tried in each group of three digits.

use super::skills::{COMMAS, HUNDREDS, LARGE_GROUPS, NEGATIVES, SMALL, TENS, ZERO_GROUPS};
use crate::chance::Chance;
use crate::four::length::LIMIT;
use crate::judge::games::exam::Skill;

/// The numbers for each skill. Each number has at most one word that no earlier number has, so a
/// wrong length shows which word is miscounted. The large numbers are made of groups of three
/// digits that have already been tested as numbers of their own.
pub fn by_skill(seed: u64) -> [(Skill, Vec<i64>); 7] {
    let mut chance = Chance::new(seed);
    let mut shuffled = |mut numbers: Vec<i64>| {
        chance.shuffle(&mut numbers);
        numbers
    };
    let small: Vec<i64> = (1..20).collect();
    let (units, round_tens) = (shuffled((1..10).collect()), (20..100).step_by(10));
    let with_units = round_tens.clone().cycle().zip(&units).map(|(ten, unit)| ten + unit);
    let tens: Vec<i64> = round_tens.chain(with_units).collect();
    let after_hundred = [units[0], 0, 40, tens[8], tens[15]].into_iter().chain(10..20);
    let mut hundreds = vec![100];
    hundreds.extend(after_hundred.zip(units.iter().cycle()).map(|(rest, unit)| 100 * unit + rest));

    // The first large numbers bring in one new word each: thousand, million, billion and trillion.
    // The other large numbers put every group that has been tested in each of the five places.
    let places = [(); 5].map(|()| shuffled([&small[..], &tens, &hundreds].concat()));
    let join = |groups: &[i64]| groups.iter().fold(0, |n, group| 1000 * n + group);
    let mut large: Vec<i64> = (2..=5).map(|size| join(&hundreds[size..2 * size])).collect();
    large.extend(
        (0..places[0].len()).map(|index| join(&places.each_ref().map(|place| place[index]))),
    );

    let [a, b, c] = [0, 1, 2].map(|index| units[index]);
    let (ten, hundred) = (tens[8 + b as usize - 1], hundreds[2 + c as usize]);
    let zero_groups: [&[i64]; 6] =
        [&[a, 0], &[b, 0, 0], &[c, 0, ten], &[1, 0, a, 0], &[b, 0, 0, 0, c], &[a, ten, 0, b, 0]];
    let commas = vec![join(&[a, hundred]), join(&[b, c, ten]), -join(&[hundred, hundred])];
    [
        (SMALL, small),
        (TENS, tens),
        (HUNDREDS, hundreds),
        (LARGE_GROUPS, large),
        (ZERO_GROUPS, zero_groups.map(join).into_iter().chain([LIMIT]).collect()),
        (NEGATIVES, vec![-8, -1, -ten, -hundred, -join(&[c, a, b])]),
        (COMMAS, commas),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::four::length::groups;

    #[test]
    fn every_seed_has_every_word_in_every_group_and_every_teen_after_a_hundred() {
        for (seed, place) in (0..50).flat_map(|seed| (0..5).map(move |place| (seed, place))) {
            let large = &by_skill(seed)[3].1;
            let has = |test: &dyn Fn(usize) -> bool| large.iter().any(|&n| test(groups(n)[place]));
            assert!((1..20).chain((20..100).step_by(10)).all(|word| has(&|group| group == word)));
            assert!((1..10).all(|unit| has(&|group| group / 100 == unit)));
            assert!((1..10).all(|unit| has(&|group| group % 100 > 20 && group % 10 == unit)));
            assert!((10..20).all(|teen| has(&|group| group > 100 && group % 100 == teen)));
        }
    }
}
