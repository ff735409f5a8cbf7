//! The command line.

use std::ffi::OsStr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use lexopt::Arg::{Long, Short, Value};
use lexopt::Parser;

use super::check::{self, Check};
use super::game;
use super::grade::Suite;
use super::run::Pace;
use super::score::Scoring;
use crate::console::{Output, Result, Stop, args};

const HELP: &str = "\
Grades other people's programs. GAME is four, mindreader or millionaire.

Usage: judge score GAME SUBMISSION...    build, run and score students' work
       judge handout GAME                print a task (or millionaire-exact)
       judge cases GAME DIR              write NAME.in and NAME.out
       judge grade CASES PROGRAM...      run each program on each case
       judge bless CASES PROGRAM         make the cases expect what it prints
       judge check GAME INPUT [OUTPUT]   check one transcript by the rules

  -j JOBS, -t SECONDS   runs at once, and the time for each (default: 5)
  --report DIR          score, and write a page for each student
  --rules GAME          grade by the game's rules, and not by comparing
  --marks               grade with one row for each program
  --seed N              fix the random inputs (N from 0 to 2^64-1)
  -h, -V                show this help, or the version

Status: 0 if all is right, 1 if something is wrong, 2 on a failure.
This is no sandbox: a program can do whatever you can.

Examples:
  judge score four class/* --report pages > scores.tsv
  judge cases four cases --seed 1; judge grade --rules four cases ./student
";

/// Each command, with its operands and the flags that go with it.
const COMMANDS: [(&str, &str, &[&str]); 6] = [
    ("score", "GAME SUBMISSION...", &["-j", "-t", "--seed", "--report"]),
    ("handout", "GAME", &[]),
    ("cases", "GAME DIR", &["--seed"]),
    ("grade", "CASES PROGRAM...", &["-j", "-t", "--rules", "--marks"]),
    ("bless", "CASES PROGRAM", &["-j", "-t"]),
    ("check", "GAME INPUT [OUTPUT [EXPECTED]]", &[]),
];

#[derive(Default)]
struct Given {
    words: Vec<PathBuf>,
    flags: Vec<String>,
    seed: Option<u64>,
    jobs: Option<usize>,
    time: Option<Duration>,
    rules: Option<Check>,
    marks: bool,
    reports: Option<PathBuf>,
}

pub fn run(out: &mut Output) -> Result<()> {
    let given = Given::read(Parser::from_env())?;
    let Some((word, operands)) = given.words.split_first() else {
        return Err(Stop::usage("a command is needed"));
    };
    let known = COMMANDS.iter().find(|(name, ..)| word.as_os_str() == *name);
    let &(command, usage, flags) = known.ok_or_else(|| args::unknown_command(word.as_ref()))?;
    if let Some(flag) = given.flags.iter().find(|flag| !flags.contains(&flag.as_str())) {
        return Err(Stop::usage(format!("{flag} does not go with {command}")));
    }
    match (command, operands) {
        ("score", [name, submissions @ ..]) if !submissions.is_empty() => {
            // The seed is fixed unless one is given, so that a second run gives the same table.
            let (game, seed) = (game::find(name.as_ref(), Some)?, given.seed.unwrap_or(1));
            let pace = given.pace(thread::available_parallelism().map_or(1, NonZero::get));
            Scoring { game, seed, pace, reports: given.reports.as_deref() }.run(submissions, out)
        }
        ("handout", [name]) => {
            out.text(game::handout(name.as_ref())?);
            Ok(())
        }
        ("cases", [name, folder]) => {
            let write = game::find(name.as_ref(), |game| Some(game.write_cases))?;
            write(folder, args::seed_or_fresh(given.seed, out)?)
        }
        ("grade", [cases, programs @ ..]) if !programs.is_empty() => {
            Suite::open(cases, given.rules, given.pace(1), out)?.grade(programs, given.marks, out)
        }
        ("bless", [cases, program]) => {
            Suite::open(cases, None, given.pace(1), out)?.bless(program, out)
        }
        ("check", [name, input, rest @ ..]) if rest.len() <= 2 => {
            let output = rest.first().map(PathBuf::as_path).filter(|path| path.as_os_str() != "-");
            check::files(game::find(name.as_ref(), |game| game.check)?, input, output, out)
        }
        _ => Err(Stop::usage(format!("{command} takes {usage}"))),
    }
}

impl Given {
    fn read(mut parser: Parser) -> Result<Self> {
        let mut given = Self::default();
        loop {
            given.read_programs(&mut parser);
            let Some(arg) = parser.next()? else { return Ok(given) };
            match arg {
                Long(flag) => given.flags.push(format!("--{flag}")),
                Short(flag) => given.flags.push(format!("-{flag}")),
                Value(_) => {}
            }
            match arg {
                Long("seed") => given.seed = Some(args::seed(&mut parser)?),
                Short('j') => {
                    given.jobs = Some(args::value(&mut parser, "-j", "a number above 0", jobs)?);
                }
                Short('t') => {
                    given.time = Some(args::value(&mut parser, "-t", "seconds above 0", seconds)?);
                }
                Long("rules") => {
                    given.rules = Some(game::find(&parser.value()?, |game| game.check)?)
                }
                Long("report") => given.reports = Some(parser.value()?.into()),
                Long("marks") => given.marks = true,
                Value(word) => given.words.push(word.into()),
                _ => return Err(args::other(arg, HELP)),
            }
        }
    }

    /// After a command's first operand, the name of a file is never a flag: `*` may match `-a.c`.
    fn read_programs(&mut self, parser: &mut Parser) {
        let is_file = |arg: &OsStr| Path::new(arg).exists();
        if let (2.., Some(mut rest)) = (self.words.len(), parser.try_raw_args()) {
            self.words.extend(std::iter::from_fn(|| rest.next_if(is_file)).map(PathBuf::from));
        }
    }

    fn pace(&self, default_jobs: usize) -> Pace {
        let time = self.time.unwrap_or(Duration::from_secs(5));
        Pace { jobs: self.jobs.unwrap_or(default_jobs), time }
    }
}

fn jobs(text: &str) -> Option<usize> {
    text.parse().ok().map(NonZero::get)
}

fn seconds(text: &str) -> Option<Duration> {
    // A longer limit is as good as none, and the clock could not count to its end.
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds: f64 = text.parse().ok()?;
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(YEAR)))
}
