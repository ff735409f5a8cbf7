//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use lexopt::Arg::{Long, Value};
use lexopt::{Parser, ValueExt};

use super::bank::{Encoding, Layout, Source};
use super::date::Date;
use super::edition::Edition;
use crate::console::{Output, Quoted, Result, Stop, args};
use crate::disk::paths::is_same_file;

const HELP: &str = "\
Who Wants to Be a Millionaire? Fifteen questions, three aids and a ranking.
Usage: millionaire [OPTION...]      play
       millionaire check FILE       print a bank's good rows, name its faults
       millionaire key --seed N     print the letters that win the first game
       millionaire ranking          print the ranking, tab-separated
       millionaire edition [NAME]   print an edition, to save and edit
  --questions FILE    a bank, as CSV or a workbook (default: the built-in one)
  --columns LIST      its columns (default: guessed): question, a, b, c, d,
                      key, key0, key1, label, answer, right, wrong, level,
                      rank, and - for a column to skip
  --encoding PAGE     the code page of files that are not Unicode, e.g. cp1250
  --edition NAME      the words and prizes: en (the default), hu, or a file
  --history FILE      record each question in FILE, and do not ask it again
  --shuffle           mix the options of each question
  --seed N            repeat a game exactly; only --ranking then saves scores
  --ranking FILE      the file of scores (default: in ~/.local/share/parlour)
  --date YYYY-MM-DD   the date for new scores (default: today)
  --tsv               write tab-separated records, for a program to read
  --echo, --no-echo   repeat each answer after its prompt (default: when piped)
  -h, --help          show this help; -V or --version shows the version
Status: 0 if all is well, 1 for rejected input or faulty rows, 2 on a failure.
Examples: millionaire check quiz.xlsx > clean.csv
          millionaire --edition hu --questions quiz.xlsx --history asked.csv
";

pub enum Subcommand {
    Play,
    Check(PathBuf),
    Key,
    Ranking,
    /// Print this text of a built-in edition.
    Edition(&'static str),
}

/// The flags that were given. `parse` has checked that each goes with the command.
#[derive(Default)]
pub struct Options {
    pub questions: Option<PathBuf>,
    layout: Option<Layout>,
    pub encoding: Encoding,
    pub edition: Option<PathBuf>,
    pub history: Option<PathBuf>,
    pub shuffle: bool,
    pub tsv: bool,
    pub seed: Option<u64>,
    pub ranking: Option<PathBuf>,
    pub date: Option<Date>,
    pub echo: Option<bool>,
}

pub fn parse(out: &mut Output) -> Result<(Subcommand, Options)> {
    let (mut options, mut parser) = (Options::default(), Parser::from_env());
    let (mut words, mut flags): (Vec<OsString>, Vec<String>) = Default::default();
    while let Some(arg) = parser.next()? {
        if let Long(flag) = arg {
            flags.push(flag.into());
        }
        match arg {
            Long("questions") => {
                let file = PathBuf::from(parser.value()?);
                if let Some(first) = options.questions.replace(file.clone()) {
                    let (file, first) = (file.display(), first.display());
                    out.note(format_args!(
                        "--questions {file} replaces {first}; a game has one bank"
                    ))?;
                }
            }
            Long("columns") => {
                let layout = Layout::parse(&parser.value()?.string()?);
                options.layout =
                    Some(layout.map_err(|why| Stop::usage(format!("--columns {why}")))?);
            }
            Long("encoding") => {
                let encoding = Encoding::named(&parser.value()?.string()?);
                options.encoding = encoding.map_err(|cause| Stop::at("--encoding", cause))?;
            }
            Long("edition") => options.edition = Some(parser.value()?.into()),
            Long("history") => options.history = Some(parser.value()?.into()),
            Long("shuffle") => options.shuffle = true,
            Long("tsv") => options.tsv = true,
            Long("seed") => options.seed = Some(args::seed(&mut parser)?),
            Long("ranking") => options.ranking = Some(parser.value()?.into()),
            Long("date") => {
                let date = args::value(&mut parser, "--date", "a day as YYYY-MM-DD", Date::parse);
                options.date = Some(date?);
            }
            Long("echo") => options.echo = Some(true),
            Long("no-echo") => options.echo = Some(false),
            Value(word) => words.push(word),
            _ => return Err(args::other(arg, HELP)),
        }
    }
    let command = command(&words)?;
    if let Some(flag) = flags.iter().find(|flag| !command.takes(flag)) {
        return Err(Stop::usage(format!("--{flag} does not go with {}", words[0].display())));
    }
    options.misuse(&command).map_or(Ok((command, options)), |cause| Err(Stop::usage(cause)))
}

fn command(words: &[OsString]) -> Result<Subcommand> {
    let Some((word, operands)) = words.split_first() else { return Ok(Subcommand::Play) };
    match (word.to_str().unwrap_or_default(), operands) {
        ("check", [file]) => Ok(Subcommand::Check(file.into())),
        ("key", []) => Ok(Subcommand::Key),
        ("ranking", []) => Ok(Subcommand::Ranking),
        ("edition", [] | [_]) => {
            let name = operands.first().map_or("en".into(), |name| name.to_string_lossy());
            Edition::text(&name).map(Subcommand::Edition).ok_or_else(|| {
                Stop::usage(format!("edition takes {}, not {}", Edition::NAMES, Quoted(&*name)))
            })
        }
        ("check", _) => Err(Stop::usage("check takes one file, or - for standard input")),
        ("key" | "ranking", [extra, ..]) | ("edition", [_, extra, ..]) => {
            Err(Value(extra.clone()).unexpected().into())
        }
        _ if args::is_like_a_file(word) => {
            Err(Stop::usage(format!("to play a bank, use --questions {}", args::as_typed(word))))
        }
        _ => Err(args::unknown_command(word)),
    }
}

impl Subcommand {
    fn takes(&self, flag: &str) -> bool {
        let flags: &[&str] = match self {
            Self::Play => return true,
            Self::Check(_) => &["columns", "encoding", "history"],
            Self::Key => &["seed", "questions", "columns", "encoding", "history", "shuffle"],
            Self::Ranking => &["ranking", "edition", "encoding"],
            Self::Edition(_) => &[],
        };
        flags.contains(&flag)
    }
}

impl Options {
    /// How to read the bank at `path`.
    pub fn source(&self, path: &Path) -> Source {
        let layout = self.layout.clone().unwrap_or_default();
        Source { path: path.into(), layout, encoding: self.encoding.clone() }
    }

    /// What is wrong with these flags together, if anything.
    fn misuse(&self, command: &Subcommand) -> Option<&'static str> {
        let bank = if let Subcommand::Check(file) = command {
            Some(file)
        } else {
            self.questions.as_ref()
        };
        let is_shared = |history: &PathBuf| {
            bank.into_iter().chain(&self.ranking).any(|other| is_same_file(history, other))
        };
        match command {
            Subcommand::Play if bank.is_some_and(|path| self.source(path).is_stdin()) => {
                Some("standard input is for the answers, so --questions needs a file")
            }
            _ if bank.is_none() && self.layout.is_some() => {
                Some("--columns describes the file of --questions")
            }
            _ if self.history.iter().any(is_shared) => Some("--history needs a file of its own"),
            _ => None,
        }
    }
}
