//! The usual mistakes. Each is recognised by the wrong numbers or lengths that it leads to.

use super::miscounts::Part::{self, And, LastAnd, Negative, Space, Word, ZeroGroup};
use super::miscounts::miscounted;
use crate::console::Grouped;
use crate::four::length::{SCALES, length};

pub const FIRST_COMMA: &str = "the number was read only up to its first comma";
pub const NEGATIVE_ZERO: &str = "a negative zero is counted, but -0 is 0";
const OVERFLOW: &str = "32-bit overflow: the number needs a 64-bit type";
const LOST_SIGN: &str = "the number's sign is lost";

/// What a mistake does to a program's answers.
#[derive(Clone, Copy)]
enum Effect {
    /// The program takes the number for another one.
    Misreads(fn(i64) -> i64),
    /// The program counts this many characters too many for each part of a name.
    Miscounts(fn(Part) -> i64),
}

use Effect::{Miscounts, Misreads};

/// Each usual mistake, with the forms that it takes.
const USUAL: [(&str, &[Effect]); 7] = [
    (
        "spaces are not counted",
        &[
            Miscounts(|part| if part == Space { -1 } else { 0 }),
            Miscounts(|part| i64::from(part == Negative) - i64::from(part == Space)),
        ],
    ),
    (
        "\"and\" is counted, but these names have none",
        &[
            Miscounts(|part| if part == And { 4 } else { 0 }),
            Miscounts(|part| if part == And || part == LastAnd { 4 } else { 0 }),
        ],
    ),
    (
        "\"minus\" is counted for \"negative\"",
        &[Miscounts(|part| if part == Negative { -3 } else { 0 })],
    ),
    (
        "a zero group is named, but 000 is skipped with its scale word",
        &[
            Miscounts(|part| zero_group(part, |scale| scale)),
            Miscounts(|part| zero_group(part, |_| ZERO)),
            Miscounts(|part| zero_group(part, |scale| ZERO + scale)),
            Miscounts(|part| zero_group(part, |scale| ZERO * scale.signum() + scale)),
        ],
    ),
    ("\"fourty\" is counted for \"forty\"", &[Miscounts(|part| (part == Word(40)).into())]),
    // The number is wrapped as a signed one, wrapped as an unsigned one, or clamped.
    (
        OVERFLOW,
        &[
            Misreads(|n| (n as i32).into()),
            Misreads(|n| n.signum() * i64::from(n.unsigned_abs() as u32)),
            Misreads(|n| n.clamp(i32::MIN.into(), i32::MAX.into())),
        ],
    ),
    (LOST_SIGN, &[Misreads(i64::abs)]),
];

const ZERO: i64 = "zero ".len() as i64;

/// If `part` is a group 000, the length that `name` gives it from the length of its scale word.
fn zero_group(part: Part, name: fn(scale_word: i64) -> i64) -> i64 {
    if let ZeroGroup(place) = part { name(SCALES[place].into()) } else { 0 }
}

/// Some of the usual mistakes, each in one of its forms.
#[derive(Clone, Default)]
pub struct Mistakes(Vec<(&'static str, Effect)>);

impl Mistakes {
    /// The fewest mistakes that give every one of a program's `answers`, right or wrong. An answer
    /// is a number and the length that the program gave for it.
    pub fn behind(answers: &[(i64, i64)]) -> Option<Self> {
        let mut sets = vec![Self::default()];
        for (mistake, forms) in USUAL {
            let with_it = |set: &Self| -> Vec<Self> {
                forms.iter().map(|&form| Self([&set.0[..], &[(mistake, form)]].concat())).collect()
            };
            sets.extend(sets.iter().flat_map(with_it).collect::<Vec<_>>());
        }
        let fits = |set: &Self| answers.iter().all(|&(n, counted)| set.length(n) == counted);
        sets.into_iter().filter(fits).min_by_key(|set| set.0.len())
    }

    /// The mistakes that change the length of `n`.
    pub fn affecting(&self, n: i64) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(mistake, _)| mistake).filter(move |&mistake| {
            let others = self.0.iter().copied().filter(|&(other, _)| other != mistake);
            Self(others.collect()).length(n) != self.length(n)
        })
    }

    /// The length that a program with these mistakes gives for `n`.
    fn length(&self, n: i64) -> i64 {
        let effects = || self.0.iter().map(|&(_, effect)| effect);
        let read =
            effects().fold(n, |n, effect| if let Misreads(read) = effect { read(n) } else { n });
        let error = |part, effect| if let Miscounts(error) = effect { error(part) } else { 0 };
        miscounted(read, |part| effects().map(|effect| error(part, effect)).sum())
    }
}

/// The usual mistake that makes a program take `n` for the other number `shown`.
pub fn misreading(n: i64, shown: i64) -> Option<&'static str> {
    let gives_shown = |form: &Effect| matches!(form, Misreads(read) if read(n) == shown);
    let found = USUAL.iter().find(|(_, forms)| shown != n && forms.iter().any(gives_shown));
    found.map(|&(mistake, _)| mistake)
}

/// Names overflow as the mistake, if one of the `printed` numbers is what `n` becomes in 32 bits.
pub fn overflow(n: i64, printed: impl Iterator<Item = i64>) -> Option<&'static str> {
    printed.filter_map(|shown| misreading(n, shown)).find(|&mistake| mistake == OVERFLOW)
}

pub fn is_cut_at_first_comma(typed: &str, shown: i64) -> bool {
    typed.split_once(',').is_some_and(|(start, _)| start.parse() == Ok(shown))
}

pub fn is_negative_zero(typed: &str, counted: i64) -> bool {
    typed.starts_with('-') && counted == "negative zero".len() as i64
}

/// Says why the line "`shown` is `counted`" is not the right link for `n`, from that line alone. If
/// `n` is the number that was typed, `typed` is its text.
pub fn explain(n: i64, typed: &str, shown: i64, counted: i64) -> String {
    match n {
        _ if shown != n => misreading(n, shown)
            .or(is_cut_at_first_comma(typed, shown).then_some(FIRST_COMMA))
            .unwrap_or("this line must start with the number whose name is being counted")
            .into(),
        0 if is_negative_zero(typed, counted) => NEGATIVE_ZERO.into(),
        _ if counted != length(n) => miscounts_giving(n, counted).unwrap_or_else(|| {
            format!("the name of {} has {} characters, spaces included", Grouped(n), length(n))
        }),
        0 => "-0 is the same number as 0, and is printed as 0".into(),
        _ => "print the number with commas in groups of three, or just as it was typed".into(),
    }
}

/// The usual mistakes that each give the length `counted` for `n`, which is printed with its sign.
fn miscounts_giving(n: i64, counted: i64) -> Option<String> {
    let fitting = USUAL.iter().filter(|&&(mistake, forms)| {
        let fits = |&form: &Effect| Mistakes(vec![(mistake, form)]).length(n) == counted;
        mistake != LOST_SIGN && forms.iter().any(fits)
    });
    fitting.map(|&(mistake, _)| mistake.to_owned()).reduce(|all, one| all + ", or " + &one)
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
