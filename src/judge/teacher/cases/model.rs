//! The model answers, which are the programs that the cases were recorded from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::console::{Output, Result, Stop};
use crate::judge::grade::{self, Graded, Grader, LoadedCase};
use crate::judge::process::{Isolation, Workspace, command};
use crate::judge::program::{self, Program, Search, SubmissionError, SubmissionResult};
use crate::judge::run::{Runner, Subject};
use crate::judge::suite::file_kind::is_plainly_code;
use crate::judge::suite::named_program::{self, NamedProgram};
use crate::judge::suite::{Case, DEFAULT_PROGRAM};
use crate::judge::teacher::roster::{ModelAnswers, Roster};

const CURE: &str = "If it needs other code beside it, record its folder as the PROGRAM";

pub struct Model {
    program: NamedProgram,
    /// The indices of the cases that name it.
    cases: Vec<usize>,
}

/// The programs that the `cases` name, as far as they exist.
pub fn of_each(cases: &[Case]) -> Vec<Model> {
    let mut models: BTreeMap<PathBuf, Model> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate() {
        let own = Some(case.program_path()).filter(|file| file.is_file());
        let file = own.or_else(|| case.nearest(DEFAULT_PROGRAM));
        if let Some(program) = file.and_then(|file| named_program::read(&file).ok()) {
            let model = models.entry(program.path.clone());
            model.or_insert(Model { program, cases: Vec::new() }).cases.push(index);
        }
    }
    models.into_values().collect()
}

/// A compiler or a command of the system is no secret, since students' programs need those.
pub fn answers(models: &[Model]) -> ModelAnswers {
    let mut answers = ModelAnswers::default();
    for NamedProgram { name, path } in models.iter().map(|model| &model.program) {
        let is_needed = ["/bin", "/usr/bin"].iter().any(|folder| path.starts_with(folder))
            || program::compilers().iter().any(|compiler| name == Path::new(compiler));
        if !is_needed {
            let is_on_path = command::on_path(name.as_os_str()).as_ref() == Some(path);
            answers.commands.extend(is_on_path.then(|| name.into()));
            answers.paths.push(path.clone());
        }
    }
    answers
}

/// Fails unless each model passes its cases when it is run as a student's program is. Otherwise a
/// right program would fail them too.
pub fn check(
    models: &[Model],
    cases: &[LoadedCase],
    grader: &Grader,
    roster: &Roster,
    isolation: &Isolation,
    out: &mut Output,
) -> Result<()> {
    let workspace = &mut Workspace::new(isolation.clone());
    for Model { program: NamedProgram { name, path }, cases: indices } in models {
        let own_cases: Vec<&LoadedCase> = indices.iter().map(|&index| &cases[index]).collect();
        let name = name.display();
        match first_failure(path, &own_cases, grader, roster, workspace) {
            Ok(None) => {}
            Ok(Some((loaded, reason))) => {
                return Err(Stop::at(
                    loaded.case.stem().display(),
                    format_args!(
                        "nobody is marked, since {name} itself fails this case when it is run as a \
                        student's program is: {reason}. If it needs a file, record the case again \
                        with --with FILE. If it or its data has changed, run judge bless. {CURE}"
                    ),
                ));
            }
            // The fault then lies with the program, and says nothing about the cases.
            Err(SubmissionError::Unbuilt(cause)) => {
                out.warn(format_args!(
                    "{name} could not be tried on its own cases, since {cause}. {CURE}"
                ));
            }
            Err(SubmissionError::Failed(error)) => return Err(Stop::at(name, error)),
        }
    }
    Ok(())
}

fn first_failure<'a>(
    path: &Path,
    cases: &[&'a LoadedCase],
    grader: &Grader,
    roster: &Roster,
    workspace: &mut Workspace,
) -> SubmissionResult<Option<(&'a LoadedCase, String)>> {
    let probe = |program: &Program, workspace: &mut Workspace| {
        grade::probe(cases.iter().copied(), program, workspace)
    };
    let search =
        Search { game: None, probe: &probe, left_out: &roster.own_folders, is_users_own: true };
    // No student has the data that lies in the model's folder. Node needs its `package.json`.
    let is_code = |file: &Path| is_plainly_code(file) || file.ends_with("package.json");
    let program = program::prepare(path, &search, workspace)?.program.with_only(is_code);
    let runner = Runner::new(Subject::Submission(program));
    for &loaded in cases {
        if let Graded { verdict, failure: Some(failure) } =
            grader.grade(&runner, loaded, workspace)?
        {
            if failure.got.output.is_empty() {
                program::check_start(&failure.outcome)?;
            }
            return Ok(Some((loaded, verdict.reason)));
        }
    }
    Ok(None)
}
