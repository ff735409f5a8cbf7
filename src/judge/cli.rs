//! Reading the command line.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lexopt::Arg::{Long, Short, Value};
use lexopt::Parser;

use super::commands::{COMMANDS, Command, CommandKind};
use super::compare::{Decimal, Mode};
use super::games::check::Check;
use super::games::list;
use super::help;
use super::suite::{USUAL_TIME, parse_seconds};
use crate::console::{Result, Stop, args};

/// Each of these flags says how an output is judged, so it does not go with any of its partners.
const CONFLICTS: [(&str, &[&str]); 2] = [
    ("--rules", &["--diff", "--compare", "--tolerance", "--checker"]),
    ("--checker", &["--compare", "--tolerance"]),
];

#[derive(Default)]
pub struct CommandLine {
    /// The arguments that are not flags: the name of the command, and then its operands.
    words: Vec<PathBuf>,
    /// The flags that were given, without their values.
    flags: Vec<String>,
    pub seed: Option<u64>,
    pub jobs: Option<usize>,
    time: Option<Duration>,
    pub rules: Option<Check>,
    pub checker: Option<PathBuf>,
    pub compare: Option<Mode>,
    pub tolerance: Option<Decimal>,
    pub report_folder: Option<PathBuf>,
    /// True after `--sandbox`, and false after `--no-sandbox`.
    pub sandbox: Option<bool>,
    pub marks: bool,
    pub diff: bool,
    pub no_echo: bool,
    pub opened: Vec<PathBuf>,
    pub force: bool,
}

impl CommandLine {
    pub fn read(mut parser: Parser) -> Result<Self> {
        let mut cli = Self::default();
        loop {
            cli.read_operands(&mut parser)?;
            let Some(arg) = parser.next()? else { return Ok(cli) };
            match arg {
                Long(flag) => cli.flags.push(format!("--{flag}")),
                Short(flag) => cli.flags.push(format!("-{flag}")),
                Value(_) => {}
            }
            match arg {
                Long("seed") => cli.seed = Some(args::seed(&mut parser)?),
                Short('j') => {
                    cli.jobs =
                        Some(args::value(&mut parser, "-j", "a number above 0", parse_jobs)?);
                }
                Short('t') => {
                    cli.time =
                        Some(args::value(&mut parser, "-t", "seconds above 0", parse_seconds)?);
                }
                Long("rules") => cli.rules = Some(list::find(&parser.value()?, |game| game.check)?),
                Long("compare") => {
                    let wanted = "exact, lines, words or numbers";
                    cli.compare = Some(args::value(&mut parser, "--compare", wanted, Mode::parse)?);
                }
                Long("tolerance") => {
                    let wanted = "a number from 0 up, such as 0.05";
                    cli.tolerance =
                        Some(args::value(&mut parser, "--tolerance", wanted, parse_tolerance)?);
                }
                Long("checker") => cli.checker = Some(parser.value()?.into()),
                Long("report") => cli.report_folder = Some(parser.value()?.into()),
                Long("marks") => cli.marks = true,
                Long("diff") => cli.diff = true,
                Long("sandbox") => cli.sandbox = Some(true),
                Long("no-sandbox") => cli.sandbox = Some(false),
                Long("no-echo") => cli.no_echo = true,
                Long("with") => cli.opened.push(parser.value()?.into()),
                Long("force") => cli.force = true,
                Value(word) => cli.words.push(word.into()),
                _ => {
                    let text = cli.command().map_or(help::OVERVIEW, |command| command.help);
                    return Err(args::other(arg, help::with_games(text).leak()));
                }
            }
        }
    }

    /// Takes the next words as operands, for as long as they cannot be meant as flags.
    ///
    /// The shell may expand `*` to a file such as `-a.c`, which is an operand. A file that is named
    /// like a real flag is refused, since a student could call one `--no-sandbox`.
    fn read_operands(&mut self, parser: &mut Parser) -> Result<()> {
        let (Some(command), Some(mut rest)) = (self.command(), parser.try_raw_args()) else {
            return Ok(());
        };
        while let Some(word) = rest.peek() {
            let is_file = Path::new(word).symlink_metadata().is_ok();
            match (command.kind, self.words.len() - 1) {
                // Everything after the PROGRAM is an argument for that program.
                (CommandKind::Record, 2..) => {}
                (CommandKind::Gradebook, _) => {}
                _ if is_file && command.knows_flag(word) => {
                    return Err(Stop::at(
                        word.display(),
                        "both a flag and a file; rename the file",
                    ));
                }
                (_, 1..) if is_file => {}
                _ => break,
            }
            self.words.extend(rest.next().map(PathBuf::from));
        }
        Ok(())
    }

    fn command(&self) -> Option<&'static Command> {
        let word = self.words.first()?.as_os_str();
        COMMANDS.iter().find(|command| word == command.name)
    }

    /// The command and its operands. Fails unless the flags go with the command and with each other.
    pub fn checked_command(&self) -> Result<(&'static Command, &[PathBuf])> {
        let (word, operands) =
            self.words.split_first().ok_or(Stop::usage("a command is needed"))?;
        let command = self.command().ok_or_else(|| args::unknown_command(word.as_ref()))?;
        let has = |flag: &str| self.flags.iter().any(|given| given == flag);
        if let Some(flag) = self.flags.iter().find(|flag| !command.flags.contains(&flag.as_str())) {
            return Err(Stop::usage(format!("{flag} does not go with {}", command.name)));
        }
        for (flag, partners) in CONFLICTS.iter().filter(|(flag, _)| has(flag)) {
            if let Some(partner) = partners.iter().find(|partner| has(partner)) {
                return Err(Stop::usage(format!("{partner} does not go with {flag}")));
            }
        }
        if self.tolerance.is_some() && !self.compare.is_some_and(Mode::reads_tokens) {
            return Err(Stop::usage("--tolerance needs --compare words or --compare numbers"));
        }
        Ok((command, operands))
    }

    pub fn time(&self) -> Duration {
        self.time.unwrap_or(USUAL_TIME)
    }
}

fn parse_jobs(text: &str) -> Option<usize> {
    text.parse().ok().map(NonZero::get)
}

fn parse_tolerance(text: &str) -> Option<Decimal> {
    Decimal::parse(text.as_bytes()).filter(|_| !text.starts_with('-'))
}
