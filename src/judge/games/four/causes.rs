//! The likely causes of a program's wrong lengths. One wrong length fits many causes, so a cause is
//! named only if it gives all the lengths that the program was seen to give, right or wrong.

use super::miscounts::{KnownMiscounts, Part, miscounted, parts};
use super::mistakes::Mistakes;
use super::name;

/// A number, and the length that a program gave for it.
pub type Answer = (i64, i64);

/// The causes that have not been named yet, each with the numbers whose length it changes.
pub struct Causes(Vec<(String, Vec<i64>)>);

impl Causes {
    /// The usual mistakes that give all the `answers`, or else the miscounted words that do, or
    /// else no cause.
    pub fn behind(answers: &[Answer], known: &KnownMiscounts) -> Self {
        let usual = Mistakes::behind(answers);
        let has_only_slips = answers.iter().all(|&(n, counted)| {
            counted == miscounted(n, |part| slip(part, known).map_or(0, |_| known.error(part)))
        });
        let mut causes: Vec<(String, Vec<i64>)> = Vec::new();
        for &(n, _) in answers {
            let own: Vec<String> = match &usual {
                Some(mistakes) => mistakes.affecting(n).map(String::from).collect(),
                None if has_only_slips => {
                    parts(n).into_iter().filter_map(|part| slip(part, known)).collect()
                }
                None => Vec::new(),
            };
            for cause in own {
                match causes.iter_mut().find(|(other, _)| *other == cause) {
                    Some((_, numbers)) => numbers.push(n),
                    None => causes.push((cause, vec![n])),
                }
            }
        }
        Self(causes)
    }

    /// The causes that affect a skill's `numbers`. They are not named again for a later skill.
    pub fn take(&mut self, numbers: &[i64]) -> Option<String> {
        let own =
            self.0.extract_if(.., |(_, affected)| affected.iter().any(|n| numbers.contains(n)));
        own.map(|(cause, _)| cause).reduce(|all, one| all + ", and " + &one)
    }
}

/// The cause, if `part` is a word that the program counts a little wrong. A word that is far off
/// has not been misspelt, but left out or never counted.
fn slip(part: Part, known: &KnownMiscounts) -> Option<String> {
    let word = name::word(part).filter(|_| matches!(known.error(part).abs(), 1..=3))?;
    Some(format!("\"{word}\" or a space beside it is miscounted"))
}

#[cfg(test)]
mod tests {
    use super::super::numbers;
    use super::*;

    /// The cause that is named for a program that counts `respell(name)`.
    fn named_for(respell: fn(String) -> String, seed: u64) -> Option<String> {
        let numbers = numbers::by_skill(seed).into_iter().flat_map(|(_, numbers)| numbers);
        let answers: Vec<Answer> =
            numbers.map(|n| (n, respell(name::name(n)).len() as i64)).collect();
        let mut known = KnownMiscounts::default();
        answers.iter().for_each(|&(n, counted)| known.learn(n, counted));
        let numbers: Vec<i64> = answers.iter().map(|&(n, _)| n).collect();
        Causes::behind(&answers, &known).take(&numbers)
    }

    #[test]
    fn a_cause_is_named_only_if_it_gives_every_answer() {
        type Respell = fn(String) -> String;
        let programs: [(Respell, Option<&str>); 8] = [
            (|name| name.replace(' ', ""), Some("spaces are not counted")),
            (|name| name.replace("forty", "fourty"), Some("\"fourty\"")),
            (|name| name.replace("forty", "fourty").replace("negative", "minus"), Some("\"fourty")),
            (|name| name.replace("million", "milion"), Some("\"million\" or a space")),
            (|name| name.replace("hundred thousand", "hundred  thousand"), None),
            (|name| name.replace("ty ", "ty"), None),
            (|name| name.replace("hundred eleven", "hundred ten one"), None),
            (|name| if name.contains("thousand") { String::new() } else { name }, None),
        ];
        for ((respell, expected), seed) in
            programs.iter().flat_map(|p| (0..10).map(move |s| (p, s)))
        {
            match (named_for(*respell, seed), expected) {
                (Some(named), Some(expected)) => assert!(named.starts_with(expected), "{named}"),
                (named, expected) => assert_eq!(named.as_deref(), *expected, "seed {seed}"),
            }
        }
    }
}
