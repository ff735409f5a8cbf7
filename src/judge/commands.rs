//! The commands, each with its operands and its flags.

use std::ffi::OsStr;

use super::help;

#[derive(Clone, Copy)]
pub enum CommandKind {
    Record,
    Grade,
    Bless,
    Cases,
    Check,
    Handout,
    Score,
    Gradebook,
}

pub struct Command {
    pub kind: CommandKind,
    pub name: &'static str,
    pub operands: &'static str,
    pub flags: &'static [&'static str],
    pub help: &'static str,
}

impl Command {
    /// Whether `word` is one of this command's flags. The flag may have a value attached, as in
    /// `--seed=7` or `-j4`.
    pub fn knows_flag(&self, word: &OsStr) -> bool {
        let flags = self.flags.iter().chain(&["-h", "--help", "-V", "--version"]);
        let mut rests =
            flags.filter_map(|flag| word.as_encoded_bytes().strip_prefix(flag.as_bytes()));
        rests.any(|rest| match rest {
            [b'=', ..] => true,
            _ => rest.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')),
        })
    }
}

pub const COMMANDS: [Command; 8] = [
    Command {
        kind: CommandKind::Record,
        name: "record",
        operands: "CASE PROGRAM [ARG...]",
        flags: &["-t", "--with", "--force"],
        help: help::RECORD,
    },
    Command {
        kind: CommandKind::Grade,
        name: "grade",
        operands: "CASES [PROGRAM...]",
        flags: &[
            "-j",
            "-t",
            "--compare",
            "--tolerance",
            "--rules",
            "--marks",
            "--diff",
            "--checker",
            "--report",
            "--sandbox",
            "--no-sandbox",
        ],
        help: help::GRADE,
    },
    Command {
        kind: CommandKind::Bless,
        name: "bless",
        operands: "CASES [PROGRAM]",
        flags: &["-j", "-t", "--force"],
        help: help::BLESS,
    },
    Command {
        kind: CommandKind::Cases,
        name: "cases",
        operands: "GAME DIR",
        flags: &["--seed", "--no-echo"],
        help: help::CASES,
    },
    Command {
        kind: CommandKind::Check,
        name: "check",
        operands: "GAME INPUT [OUTPUT [EXPECTED]]",
        flags: &[],
        help: help::CHECK,
    },
    Command {
        kind: CommandKind::Handout,
        name: "handout",
        operands: "GAME",
        flags: &[],
        help: help::HANDOUT,
    },
    Command {
        kind: CommandKind::Score,
        name: "score",
        operands: "GAME SUBMISSION...",
        flags: &["-j", "-t", "--seed", "--report", "--sandbox", "--no-sandbox"],
        help: help::SCORE,
    },
    // The script reads all the arguments, and has its own help.
    Command {
        kind: CommandKind::Gradebook,
        name: "gradebook",
        operands: "STEP ARG...",
        flags: &[],
        help: help::OVERVIEW,
    },
];
