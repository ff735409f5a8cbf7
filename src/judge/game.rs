//! What the judge knows of each game.

use std::ffi::OsStr;
use std::path::Path;

use super::check::Check;
use super::score::exam::{Exam, Skill};
use super::{four, mindreader};
use crate::console::{Quoted, Result, Stop};

pub struct Game {
    pub name: &'static str,
    pub handout: &'static str,
    pub write_cases: fn(folder: &Path, seed: u64) -> Result<()>,
    /// There is none if a transcript cannot be judged by itself.
    pub check: Option<Check>,
    pub skills: &'static [Skill],
    /// Runs a program, and marks its skills.
    pub examine: fn(&mut Exam, seed: u64),
}

const GAMES: [Game; 2] = [
    Game {
        name: "four",
        handout: include_str!("../../docs/handouts/four.md"),
        write_cases: four::write_cases,
        check: Some(four::check),
        skills: &four::SKILLS,
        examine: four::examine,
    },
    Game {
        name: "mindreader",
        handout: include_str!("../../docs/handouts/mindreader.md"),
        write_cases: mindreader::write_cases,
        check: Some(mindreader::check),
        skills: &mindreader::SKILLS,
        examine: mindreader::examine,
    },
];

/// The `part` of the game with this name. The games that lack it are not offered.
pub fn find<T>(name: &OsStr, part: fn(&'static Game) -> Option<T>) -> Result<T> {
    GAMES.iter().filter(|game| name == game.name).find_map(part).ok_or_else(|| {
        let offered = GAMES.iter().filter(|&game| part(game).is_some());
        let offered: Vec<&str> = offered.map(|game| game.name).collect();
        let name = Quoted(name.as_encoded_bytes());
        Stop::usage(format!("the game is {}, not {name}", offered.join(" or ")))
    })
}
