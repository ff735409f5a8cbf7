//! Carrying out each command.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use lexopt::Parser;

use super::class::{self, Roster, SandboxChoice, Secrets};
use super::cli::CommandLine;
use super::grade::{self, CasesTask, Checker, DiffLength, Grader, Method, Plan, TestedProgram};
use super::help::CommandKind;
use super::record::{self, Recording};
use super::run::{Isolation, RunOptions, Workspace, program};
use super::score::GameTask;
use super::suite::named_program::{self, NamedProgram};
use super::suite::{Case, Suite, Withheld};
use super::{build, cases, check, game, gradebook};
use crate::chance::fresh_seed;
use crate::console::{Output, Result, Stop, args};

pub fn run(out: &mut Output) -> Result<()> {
    let cli = CommandLine::read(Parser::from_env())?;
    let (command, operands) = cli.checked_command()?;
    let misuse = || Stop::usage(format!("{} takes {}", command.name, command.operands));
    match (command.kind, operands) {
        (CommandKind::Score, [name, submissions @ ..]) if !submissions.is_empty() => {
            score(&cli, name, submissions, out)
        }
        (CommandKind::Gradebook, arguments) => gradebook::run(arguments),
        (CommandKind::Handout, [name]) => {
            out.text(game::handout(name.as_ref())?);
            Ok(())
        }
        (CommandKind::Cases, [name, folder]) => cases(&cli, name, folder, out),
        (CommandKind::Record, [case, program, arguments @ ..]) => {
            let arguments = arguments.iter().map(OsString::from).collect();
            let (keeps_stderr, time) = (cli.keeps_stderr, cli.time());
            record::record(Recording { case, program, arguments, keeps_stderr, time }, out)
        }
        (CommandKind::Grade, [_, ..]) => {
            let is_for_a_class = cli.marks
                || cli.report_folder.is_some()
                || cli.sandbox != SandboxChoice::WhereItWorks;
            match split_cases(operands) {
                (cases, own @ ([] | [_])) if !is_for_a_class => {
                    grade_own(&cli, cases, own.first(), out)
                }
                (_, []) => Err(Stop::usage("--marks, --report and the sandbox need a PROGRAM")),
                (cases, submissions) => grade_class(&cli, cases, submissions, out),
            }
        }
        (CommandKind::Bless, [_, ..]) => {
            let (cases, program @ ([] | [_])) = split_cases(operands) else { return Err(misuse()) };
            let plan =
                Plan::new(Suite::open(cases, &[])?, &Withheld::default(), false, cli.time(), out)?;
            let program = program.first().map(PathBuf::as_path);
            record::bless(&plan, program, cli.force, cli.jobs.unwrap_or(1), out)
        }
        (CommandKind::Check, [name, input, rest @ ..]) if rest.len() <= 2 => {
            let output = rest.first().map(PathBuf::as_path).filter(|path| path.as_os_str() != "-");
            check::files(game::find(name.as_ref(), |game| game.check)?, input, output, out)
        }
        _ => Err(misuse()),
    }
}

/// Splits the operands into the cases and the programs. The first operand names cases. So does each
/// one after it that is the input of a case, and cannot be meant as a program.
fn split_cases(operands: &[PathBuf]) -> (&[PathBuf], &[PathBuf]) {
    let is_case = |path: &&PathBuf| {
        Case::at(path).is_some_and(|case| {
            (case.input_path() == *path || TestedProgram::locate(path).is_err())
                && (case.has_answer() || !operands[0].is_dir())
        })
    };
    operands.split_at(1 + operands[1..].iter().take_while(is_case).count())
}

fn grade_own(
    cli: &CommandLine,
    cases: &[PathBuf],
    program: Option<&PathBuf>,
    out: &mut Output,
) -> Result<()> {
    let (suite, builds) = (Suite::open(cases, &[])?, &mut Workspace::new(Isolation::None));
    let plan = Plan::new(suite, &Withheld::default(), cli.rules.is_some(), cli.time(), out)?;
    let grader = grader(cli, &plan, 1, builds, out)?;
    let run_options = RunOptions { jobs: cli.jobs.unwrap_or(1), isolation: Isolation::None };
    grade::grade_own(&grader, program.map(PathBuf::as_path), &run_options, builds, out)
}

fn grade_class(
    cli: &CommandLine,
    cases: &[PathBuf],
    names: &[PathBuf],
    out: &mut Output,
) -> Result<()> {
    let case_folders: Vec<PathBuf> = cases.iter().map(|path| Suite::folder_of(path)).collect();
    let roster = Roster::new(names, &case_folders, cli.report_folder.as_deref())?;
    let outsiders = roster.outsiders();
    let suite = Suite::open(cases, &outsiders)?;

    let mut secrets = model_answers(&suite);
    secrets.paths.extend(cli.checker.as_deref().map(TestedProgram::locate).transpose()?);
    let paths = secrets.paths.iter().flat_map(fs::canonicalize).chain(outsiders).collect();
    let withheld = Withheld { paths, unnamed_code: true };
    let plan = Plan::new(suite, &withheld, cli.rules.is_some(), cli.time(), out)?;

    let run_options = class_options(cli, &roster, secrets, out)?;
    let builds = &mut Workspace::new(Isolation::None);
    let grader = grader(cli, &plan, names.len(), builds, out)?;
    class::mark_all(&CasesTask { grader, shows_marks: cli.marks }, &roster, &run_options, out)
}

/// The programs that the cases were recorded from. A compiler or a command of the system is no
/// secret, since students' programs need those.
fn model_answers(suite: &Suite) -> Secrets {
    let mut secrets = Secrets::default();
    let programs = suite.cases.iter().filter_map(|case| named_program::of(case).ok()?);
    for NamedProgram { name, path } in programs {
        let is_needed = ["/bin", "/usr/bin"].iter().any(|folder| path.starts_with(folder))
            || build::compilers().iter().any(|compiler| name == Path::new(compiler));
        if !is_needed && !secrets.paths.contains(&path) {
            let is_on_path = program::on_path(name.as_os_str()).as_ref() == Some(&path);
            secrets.commands.extend(is_on_path.then(|| name.into()));
            secrets.paths.push(path);
        }
    }
    secrets
}

/// The grader can be used for as long as `builds` exists.
fn grader<'a>(
    cli: &CommandLine,
    plan: &'a Plan,
    programs: usize,
    builds: &mut Workspace,
    out: &mut Output,
) -> Result<Grader<'a>> {
    let method = match (cli.rules, &cli.checker) {
        (Some(check), _) => Method::Rules(check),
        (_, Some(name)) => Method::Checker(Checker::new(name, plan.time, builds, out)?),
        _ => Method::Compare(cli.comparison.clone()),
    };
    let checks_stderr = programs == 1 && !cli.marks && cli.report_folder.is_none();
    let diff =
        cli.diff.then_some(if programs == 1 { DiffLength::Whole } else { DiffLength::Short });
    let grader = Grader { plan, method, checks_stderr, diff };
    grader.check_cases(builds).map(|()| grader)
}

fn score(cli: &CommandLine, name: &Path, submissions: &[PathBuf], out: &mut Output) -> Result<()> {
    let game = game::find(name.as_ref(), Some)?;
    let roster = Roster::new(submissions, &[], cli.report_folder.as_deref())?;
    let run_options = class_options(cli, &roster, Secrets::default(), out)?;
    let seed = cli.seed.unwrap_or_else(fresh_seed);
    if cli.seed.is_none() {
        out.note(format_args!("to repeat these scores, use --seed {seed}"))?;
    }
    class::mark_all(&GameTask { game, seed, time: cli.time() }, &roster, &run_options, out)
}

fn class_options(
    cli: &CommandLine,
    roster: &Roster,
    mut secrets: Secrets,
    out: &mut Output,
) -> Result<RunOptions> {
    secrets.commands.extend(game::tool_names());
    let processors = || thread::available_parallelism().map_or(1, NonZero::get);
    let isolation = roster.isolation(cli.sandbox, secrets, out)?;
    Ok(RunOptions { jobs: cli.jobs.unwrap_or_else(processors), isolation })
}

fn cases(cli: &CommandLine, name: &Path, folder: &Path, out: &mut Output) -> Result<()> {
    let game = game::find(name.as_ref(), Some)?;
    let generate = match cli.no_echo {
        false => Some(game.cases),
        true => game.cases_without_echo,
    };
    let generate = generate.ok_or_else(|| Stop::usage("--no-echo goes only with four"))?;
    cases::write(folder, &generate(args::seed_or_fresh(cli.seed, out)?), out)?;
    game.exact_task.map_or(Ok(()), |(task, _)| {
        out.note(format_args!("these cases are for the exact task: judge handout {task}"))
    })
}
