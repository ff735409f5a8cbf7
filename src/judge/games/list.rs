//! What the judge knows of each game.

use std::ffi::{OsStr, OsString};

use super::cases::Generator;
use super::check::{self, Check};
use super::exam::{Exam, Skill};
use super::{four, millionaire, mindreader};
use crate::console::{Quoted, Result, Stop};
use crate::judge::compare::{Comparison, Mode};

pub struct Game {
    pub name: &'static str,
    pub handout: &'static str,
    /// The name and the handout of a second, stricter task, such as `millionaire-exact`. If there
    /// is such a task, the generated cases are for it.
    pub exact_task: Option<(&'static str, &'static str)>,
    pub cases: Generator,
    pub cases_without_echo: Option<Generator>,
    /// The check for `judge check` and `--rules`. It is `None` if the game's output cannot be
    /// judged from a transcript alone.
    pub check: Option<Check>,
    pub skills: &'static [Skill],
    /// Runs a program on the game's simplest input only, and says whether the judge can find the
    /// program's answers in its output.
    pub plays: fn(&mut Exam) -> bool,
    /// Runs a program, and marks its skills.
    pub examine: fn(&mut Exam, seed: u64),
}

pub const GAMES: [Game; 3] = [
    Game {
        name: "four",
        handout: include_str!("../../../docs/handouts/four.md"),
        exact_task: None,
        cases: four::generate_cases,
        cases_without_echo: Some(four::generate_cases_without_echo),
        check: Some(four::check),
        skills: &four::SKILLS,
        plays: four::plays,
        examine: four::examine,
    },
    Game {
        name: "mindreader",
        handout: include_str!("../../../docs/handouts/mindreader.md"),
        exact_task: None,
        cases: mindreader::generate_cases,
        cases_without_echo: None,
        check: Some(mindreader::check),
        skills: &mindreader::SKILLS,
        plays: mindreader::plays,
        examine: mindreader::examine,
    },
    Game {
        name: "millionaire",
        handout: include_str!("../../../docs/handouts/millionaire.md"),
        exact_task: Some((
            "millionaire-exact",
            include_str!("../../../docs/handouts/millionaire-exact.md"),
        )),
        cases: millionaire::generate_cases,
        cases_without_echo: None,
        check: None,
        skills: &millionaire::SKILLS,
        plays: millionaire::plays,
        examine: millionaire::examine,
    },
];

/// The names of Parlour's commands: the games, and the judge itself.
pub fn tool_names() -> Vec<OsString> {
    GAMES.iter().map(|game| game.name).chain(["judge"]).map(OsString::from).collect()
}

/// Points to `--rules` if both outputs are right games of heads or tails, and differ by their coins.
pub fn advice(input: &[u8], expected: &[u8], got: &[u8]) -> Option<&'static str> {
    let follows_rules =
        |output| matches!(check::on_texts(mindreader::check, input, output), Ok(None));
    let differ_by_the_coin = !input.trim_ascii().is_empty()
        && follows_rules(expected)
        && follows_rules(got)
        && Comparison::from(Mode::Lines).difference(input, expected, got).is_some();
    differ_by_the_coin.then_some("the output follows the rules, so try --rules mindreader")
}

/// The text of the task with this name.
pub fn handout(name: &OsStr) -> Result<&'static str> {
    match GAMES.iter().filter_map(|game| game.exact_task).find(|(task, _)| name == *task) {
        Some((_, text)) => Ok(text),
        None => find(name, |game| Some(game.handout)),
    }
}

/// Finds the game with this name, and gives the `part` of it that the caller needs. A game for
/// which `part` gives `None` is refused, and the error does not list that game as a choice.
pub fn find<T>(name: &OsStr, part: fn(&'static Game) -> Option<T>) -> Result<T> {
    GAMES.iter().filter(|game| name == game.name).find_map(part).ok_or_else(|| {
        let offered = GAMES.iter().filter(|&game| part(game).is_some());
        let offered: Vec<&str> = offered.map(|game| game.name).collect();
        let name = Quoted(name.as_encoded_bytes());
        Stop::usage(format!("the game is {}, not {name}", offered.join(" or ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_handout_lists_its_skills_and_they_are_worth_100() {
        for game in &GAMES {
            let table = game.handout.split_once("| Skill | Points |").unwrap().1.lines().skip(2);
            let listed = table.map(|row| row.split(" | ").take(2).collect::<Vec<_>>().join(" "));
            let skills =
                game.skills.iter().map(|skill| format!("| {} {}", skill.name, skill.points));
            assert_eq!(listed.collect::<Vec<_>>(), skills.collect::<Vec<_>>());
            assert_eq!(game.skills.iter().map(|skill| skill.points).sum::<u32>(), 100);
        }
    }

    #[test]
    fn wording_is_worth_less_than_any_other_skill() {
        for skills in [&four::SKILLS[..], &mindreader::SKILLS] {
            let (wording, others) = skills.split_last().unwrap();
            assert!(wording.name == "wording" && others.iter().all(|s| s.points > wording.points));
        }
    }
}
