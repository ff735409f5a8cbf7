//! The usual mistakes, each told by the number that it gives.

use super::vocabulary;
use crate::console::Grouped;
use crate::four::length::{SCALES, groups, length};

const OVERFLOW: &str = "32-bit overflow: the number needs a 64-bit type";

/// Says why `shown is counted` is not the link for `n`. If `n` is the input, `typed` is its text.
pub fn explain(n: i64, typed: &str, shown: i64, counted: i64) -> String {
    if shown == n && counted != length(n) {
        return explain_length(n, typed.starts_with('-'), counted);
    }
    let reason = match shown {
        0 if n == 0 => "-0 is the same number as 0, and is printed as 0",
        _ if shown == n => {
            "print the number with commas in groups of three, or just as it was typed"
        }
        _ if overflowed(n).contains(&shown) => OVERFLOW,
        _ if before_comma(typed) == Some(shown) => "the number was read only up to its first comma",
        _ if shown == -n => "the number's sign is lost",
        _ => "this line must start with the number whose name is being counted",
    };
    reason.into()
}

/// Says how `n` was misread, if the output `shows` a number that a usual mistake makes of it.
pub fn explain_misreading(n: i64, typed: &str, shows: impl Fn(i64) -> bool) -> Option<String> {
    let mut usual = overflowed(n).into_iter().chain(before_comma(typed)).chain([n.abs()]);
    usual.find(|&shown| shown != n && shows(shown)).map(|shown| explain(n, typed, shown, 0))
}

fn before_comma(typed: &str) -> Option<i64> {
    typed.split_once(',')?.0.parse().ok()
}

fn explain_length(n: i64, typed_minus: bool, counted: i64) -> String {
    let fitting = mistaken_lengths(n, typed_minus)
        .into_iter()
        .filter(|(_, lengths)| lengths.contains(&counted));
    let mistakes: Vec<&str> = fitting.map(|(mistake, _)| mistake).collect();
    if mistakes.is_empty() {
        return format!("the name of {} has {} characters, spaces included", Grouped(n), length(n));
    }
    mistakes.join(", or ")
}

/// Each usual mistake, with the lengths that its variants give for `n`.
fn mistaken_lengths(n: i64, typed_minus: bool) -> [(&'static str, Vec<i64>); 7] {
    const AND: i64 = "and ".len() as i64;
    const ZERO: i64 = "zero ".len() as i64;
    let right = length(n);
    let groups = groups(n);
    let count =
        |test: fn(usize) -> bool| groups.iter().filter(|&&group| test(group)).count() as i64;

    let spaces = vocabulary::spaces(n);
    let sign_space = i64::from(n < 0);
    let ands = count(|group| group > 100 && group % 100 > 0);
    // The British also say "one thousand and one".
    let last_and = i64::from(n.abs() > 1000 && (1..100).contains(&groups[0]));

    let highest = groups.iter().rposition(|&group| group > 0).unwrap_or(0);
    let zero_groups = || (0..highest).filter(|&place| groups[place] == 0);
    let scales: i64 = zero_groups().map(|place| i64::from(SCALES[place])).sum();
    let zeros = zero_groups().count() as i64;
    let inner_zeros = zero_groups().filter(|&place| place > 0).count() as i64;

    let changes = |changes: &[i64]| changes.iter().map(|change| right + change).collect();
    [
        ("spaces are not counted", changes(&[-spaces, sign_space - spaces])),
        (
            "\"and\" is counted, but these names have none",
            changes(&[AND * ands, AND * (ands + last_and)]),
        ),
        ("\"minus\" is counted for \"negative\"", changes(&[-3 * sign_space])),
        (
            "a negative zero is counted, but -0 is 0",
            changes(&[9 * i64::from(n == 0 && typed_minus)]),
        ),
        (
            "a zero group is named, but 000 is skipped with its scale word",
            changes(&[scales, ZERO * zeros, scales + ZERO * zeros, scales + ZERO * inner_zeros]),
        ),
        ("\"fourty\" is counted for \"forty\"", changes(&[count(|group| group / 10 % 10 == 4)])),
        (OVERFLOW, overflowed(n).map(length).into()),
    ]
}

/// What `n` becomes in 32 bits: wrapped with its sign, wrapped without it, or held at the end.
fn overflowed(n: i64) -> [i64; 3] {
    let unsigned = n.signum() * i64::from(n.unsigned_abs() as u32);
    [(n as i32).into(), unsigned, n.clamp(i32::MIN.into(), i32::MAX.into())]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each name is what a program with that mistake would count.
    #[test]
    fn a_mistaken_name_is_told_by_its_length() {
        for (typed, name, mistake) in [
            ("20121", "twentythousandonehundredtwentyone", "spaces"),
            ("-100030", "negativeonehundredthousandthirty", "spaces"),
            ("130", "onehundredthirty", "spaces"),
            ("-21", "negative twentyone", "spaces"),
            ("100121", "one hundred thousand one hundred and twenty one", "\"and\""),
            ("101001", "one hundred and one thousand and one", "\"and\""),
            ("-8", "minus eight", "\"minus\""),
            ("-0", "negative zero", "a negative zero"),
            ("1000001", "one million thousand one", "a zero group"),
            ("1000000", "one million zero thousand", "a zero group"),
            ("1000000", "one million zero thousand zero", "a zero group"),
            ("1000000", "one million zero zero", "a zero group"),
            ("1000000000", "one billion zero million zero thousand", "a zero group"),
            ("40140", "fourty thousand one hundred fourty", "\"fourty\""),
            ("4294967303", "seven", "32-bit"),
            ("-8589934591", "one", "32-bit"),
            ("0", "negative zero", "the name of 0 has 4"),
            ("0", "o", "the name of 0 has 4"),
            ("200", "two hundred and", "the name of 200 has 11"),
            ("1000", "one thousand and", "the name of 1,000 has 12"),
            ("1100", "one thousand and one hundred", "the name of 1,100 has 24"),
        ] {
            let n = typed.parse().unwrap();
            let why = explain(n, typed, n, name.len() as i64);
            assert!(why.starts_with(mistake) && !why.contains(", or "), "{name}: {why}");
        }
    }

    #[test]
    fn a_wrong_number_is_explained_too() {
        for (n, typed, shown, reason) in [
            (3_000_000_000, "3000000000", -1_294_967_296, "32-bit"),
            (-3_000_000_000, "-3000000000", -2_147_483_648, "32-bit"),
            (-7_294_967_296, "-7294967296", -3_000_000_000, "32-bit"),
            (12_050, "12,050", 12, "first comma"),
            (12_050, "12,050", 12_050, "with commas"),
            (-8, "-8", 8, "sign"),
            (6, "", 7, "must start with"),
        ] {
            let why = explain(n, typed, shown, length(shown));
            assert!(why.contains(reason), "{typed}: {why}");
        }
    }
}
