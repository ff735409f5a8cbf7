//! Cases for `four`, aimed at the usual mistakes.

use crate::chance::Chance;
use crate::console::Grouped;
use crate::four::dialog;
use crate::judge::games::cases::{GeneratedCase, numbered};

/// The name and the numbers of each case that targets a usual mistake.
const TARGETED: [(&str, &str); 12] = [
    ("one", "11"),
    ("four", "4 5 0"),
    ("small", "1 2 3 6 7 8 9 10 12 13 14 15 16 17 18 19"),
    ("tens", "20 30 40 50 60 70 80 90 21 32 43 54 65 76 87 98"),
    ("hundreds", "100 700 101 110 115 342 777 999"),
    ("negative", "-8 -1 -4 -21 -100 -999"),
    ("negative-zero", "-0"),
    ("thousands", "1000 1001 1234 20000 40040 100000 999999"),
    ("commas", "1,000 1,234 -12,345 123,456 7,654,321"),
    ("zero-groups", "1000000 1,000,001 2000000002 1,000,001,000 -2,000,000,000"),
    ("large", "2147483647 2147483648 -2147483649 4,294,967,296 12,050,000,742 5000000000005"),
    ("limits", "999,999,999,999,999 -777777777777777 1000000000000000 -1,000,000,000,000,000"),
];

/// The input ends after each of these numbers, since the handout does not say what is asked next.
/// They all fit in 64 bits, so that a right program can read them into an integer.
const OUT_OF_RANGE: [(&str, &str); 3] = [
    ("too-high", "1000000000000001"),
    ("too-low", "-1,000,000,000,000,001"),
    ("far-too-high", "123,456,789,012,345,678"),
];

pub fn generate_cases(seed: u64) -> Vec<GeneratedCase> {
    let mut inputs = in_range_inputs(seed, str::to_owned);
    inputs.extend(OUT_OF_RANGE.map(|(name, number)| (name, format!("{number}\n"))));
    numbered(inputs).map(|(name, input)| GeneratedCase::new(name, input, dialog::play)).collect()
}

/// Cases that have only one right output. The handout leaves open what follows a number that is out
/// of range, and whether a number that is typed without commas is printed with them. So these cases
/// have neither kind of number.
pub fn generate_cases_without_echo(seed: u64) -> Vec<GeneratedCase> {
    let with_commas = |number: &str| match number.parse::<i64>() {
        Ok(value) if value != 0 => Grouped(value).to_string(),
        _ => number.into(),
    };
    let case = |(name, input)| {
        GeneratedCase::new(name, input, |console| dialog::play(console.without_echo()))
    };
    numbered(in_range_inputs(seed, with_commas)).map(case).collect()
}

/// The name and the input of each case whose numbers are in range. `typed` gives the form in which
/// a number is typed.
fn in_range_inputs(seed: u64, typed: fn(&str) -> String) -> Vec<(&'static str, String)> {
    let mut chance = Chance::new(seed);
    let random = (0..1000).map(|_| random_number(&mut chance)).collect::<Vec<_>>().join(" ");
    let input =
        |numbers: &str| game_input(&numbers.split(' ').map(typed).collect::<Vec<_>>().join(" "));
    let named = TARGETED.into_iter().chain([("random", &*random)]);
    named.map(|(name, numbers)| (name, input(numbers))).collect()
}

/// The input that plays each of the space-separated `numbers` and then stops. For "11 17", its
/// lines are 11, y, 17 and n.
pub fn game_input(numbers: &str) -> String {
    numbers.replace(' ', "\ny\n") + "\nn\n"
}

/// A number with one to five groups of three digits. About a quarter of the groups are 000. The
/// number may be negative, and it may have commas.
fn random_number(chance: &mut Chance) -> String {
    let mut number = 0;
    for _ in 0..=chance.below(5) {
        number = number * 1000 + if chance.below(4) == 0 { 0 } else { chance.below(1000) as i64 };
    }
    let number = if chance.below(4) == 0 { -number } else { number };
    if chance.below(2) == 0 { number.to_string() } else { Grouped(number).to_string() }
}
