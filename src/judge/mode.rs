//! Turning the command line into what is to be done. Whether the user is an author or a teacher is
//! decided here, and nowhere else.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use super::author::{self, Blessing, Recording};
use super::cli::CommandLine;
use super::commands::CommandKind;
use super::compare::{self, Comparison};
use super::games::cases::Generator;
use super::games::check::{self, Check};
use super::games::list::{self, Game};
use super::games::score::Scoring;
use super::grade::{Grading, Method, unified};
use super::run::Subject;
use super::suite::Case;
use super::teacher::{self, SandboxChoice};
use crate::console::{Result, Stop};

pub enum Mode {
    // An author, with a program of their own.
    Record(Recording),
    Bless(Blessing, author::Options),
    GradeOwn(Grading, author::Options),

    // A teacher, with other people's programs.
    GradeClass { grading: Grading, options: teacher::Options, shows_marks: bool },
    Score(Scoring, teacher::Options),
    Gradebook(Vec<PathBuf>),

    // These run no program.
    Handout(&'static str),
    Cases { game: &'static Game, generate: Generator, folder: PathBuf, seed: Option<u64> },
    Check { check: Check, input: PathBuf, output: Option<PathBuf> },
}

impl Mode {
    pub fn of(cli: &CommandLine) -> Result<Self> {
        let (command, operands) = cli.checked_command()?;
        let misuse = || Stop::usage(format!("{} takes {}", command.name, command.operands));
        let (time, is_forced, seed) = (cli.time(), cli.force, cli.seed);
        Ok(match (command.kind, operands) {
            (CommandKind::Record, [case, program, arguments @ ..]) => Self::Record(Recording {
                case: case.clone(),
                program: program.clone(),
                arguments: arguments.iter().map(OsString::from).collect(),
                opened: cli.opened.clone(),
                is_forced,
                time,
            }),
            (CommandKind::Bless, [_, ..]) => {
                let (cases, program @ ([] | [_])) = split_cases(operands) else {
                    return Err(misuse());
                };
                Self::Bless(
                    Blessing { cases: cases.into(), time, is_forced },
                    of_an_author(cli, program),
                )
            }
            (CommandKind::Grade, [_, ..]) => Self::grade(cli, operands)?,
            (CommandKind::Score, [name, submissions @ ..]) if !submissions.is_empty() => {
                let game = list::find(name.as_ref(), Some)?;
                Self::Score(Scoring { game, seed, time }, of_a_teacher(cli, submissions))
            }
            (CommandKind::Gradebook, arguments) => Self::Gradebook(arguments.into()),
            (CommandKind::Handout, [name]) => Self::Handout(list::handout(name.as_ref())?),
            (CommandKind::Cases, [name, folder]) => {
                let game = list::find(name.as_ref(), Some)?;
                let generate = if cli.no_echo { game.cases_without_echo } else { Some(game.cases) };
                let generate =
                    generate.ok_or_else(|| Stop::usage("--no-echo goes only with four"))?;
                Self::Cases { game, generate, folder: folder.clone(), seed }
            }
            (CommandKind::Check, [name, input, rest @ ..]) if rest.len() <= 2 => Self::Check {
                check: list::find(name.as_ref(), |game| game.check)?,
                input: input.clone(),
                output: rest.first().filter(|&path| path != Path::new("-")).cloned(),
            },
            _ => return Err(misuse()),
        })
    }

    fn grade(cli: &CommandLine, operands: &[PathBuf]) -> Result<Self> {
        let (cases, programs) = split_cases(operands);
        let is_teacher = programs.len() > 1
            || cli.marks
            || cli.report_folder.is_some()
            || cli.sandbox == Some(true);
        if is_teacher && programs.is_empty() {
            return Err(Stop::usage("--marks, --report and --sandbox need a PROGRAM"));
        } else if cli.diff {
            unified::check_installed()?;
        }
        // No student can see a last line end, or a space at the end of a line.
        let usual_mode = if is_teacher { compare::Mode::Lines } else { compare::Mode::Exact };
        let comparison = Comparison {
            mode: cli.compare.unwrap_or(usual_mode),
            tolerance: cli.tolerance.clone(),
        };
        let method = match (cli.rules, &cli.checker) {
            (Some(check), _) => Method::Rules(check::as_rules(check)),
            (_, Some(name)) => Method::Checker(name.clone()),
            _ => Method::Compare(comparison, list::advice),
        };
        let grading =
            Grading { cases: cases.into(), method, shows_diffs: cli.diff, time: cli.time() };
        Ok(match is_teacher {
            true => Self::GradeClass {
                grading,
                options: of_a_teacher(cli, programs),
                shows_marks: cli.marks,
            },
            false => Self::GradeOwn(grading, of_an_author(cli, programs)),
        })
    }
}

fn of_an_author(cli: &CommandLine, program: &[PathBuf]) -> author::Options {
    author::Options { program: program.first().cloned(), jobs: cli.jobs.unwrap_or(1) }
}

fn of_a_teacher(cli: &CommandLine, submissions: &[PathBuf]) -> teacher::Options {
    let processors = || thread::available_parallelism().map_or(1, NonZero::get);
    teacher::Options {
        submissions: submissions.into(),
        report: cli.report_folder.clone(),
        sandbox: match (cli.sandbox, submissions) {
            (Some(true), _) => SandboxChoice::Required,
            (Some(false), _) => SandboxChoice::Off,
            (None, [_]) => SandboxChoice::WhereItWorks,
            (None, _) => SandboxChoice::NeededForAClass,
        },
        jobs: cli.jobs.unwrap_or_else(processors),
        hidden_commands: list::tool_names(),
    }
}

/// Splits the operands into the cases and the programs. The first operand names cases. So does each
/// one after it that is the input of a case, and cannot be meant as a program.
fn split_cases(operands: &[PathBuf]) -> (&[PathBuf], &[PathBuf]) {
    let is_case = |path: &&PathBuf| {
        Case::at(path).is_some_and(|case| {
            (case.input_path() == *path || Subject::locate(path).is_err())
                && (case.has_answer() || !operands[0].is_dir())
        })
    };
    operands.split_at(1 + operands[1..].iter().take_while(is_case).count())
}
