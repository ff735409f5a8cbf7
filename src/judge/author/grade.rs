//! `judge grade` for an author, whose own program is trusted.

use std::io;
use std::path::{Path, PathBuf};

use crate::console::{Output, Plural, Result, Stop};
use crate::judge::grade::grader::Grader;
use crate::judge::grade::plan::Plan;
use crate::judge::grade::tested::TestedProgram;
use crate::judge::grade::verdict::{Verdict, VerdictCode};
use crate::judge::process::{self, RunOptions, Workspace};
use crate::judge::program::{Program, SubmissionError, SubmissionResult};
use crate::judge::suite::named_program::{self, NamedProgram};
use crate::judge::suite::{Case, DEFAULT_PROGRAM};

pub struct OwnProgram {
    pub name: PathBuf,
    pub tested: SubmissionResult<TestedProgram>,
}

/// Finds and builds the program of each case: the `given` one, or else the one that the case names.
/// Gives the programs, and for each case the index of its program. They can be used for as long as
/// `builds` exists.
pub fn own_programs(
    plan: &Plan,
    given: Option<&Path>,
    builds: &mut Workspace,
    out: &mut Output,
) -> Result<(Vec<OwnProgram>, Vec<usize>)> {
    let given = given.map(|name| {
        TestedProgram::locate(name).map(|path| NamedProgram { name: name.into(), path })
    });
    let given = given.transpose()?;
    let (mut distinct, mut indices): (Vec<NamedProgram>, Vec<usize>) = Default::default();
    for planned in &plan.cases {
        let named = given.clone().map_or_else(|| program_named_by(&planned.case), Ok)?;
        let known = distinct.iter().position(|other| other.path == named.path);
        indices.push(known.unwrap_or(distinct.len()));
        distinct.extend(known.is_none().then_some(named));
    }
    let mut programs = Vec::new();
    for (index, NamedProgram { name, path }) in distinct.into_iter().enumerate() {
        let probe = |program: &Program, workspace: &mut Workspace| {
            let own_cases = plan.cases.iter().zip(&indices).filter(|&(_, &other)| other == index);
            plan.probe(own_cases.map(|(planned, _)| planned), program, workspace)
        };
        let tested = TestedProgram::own(&name, &path, &probe, builds, out)?;
        if tested.is_err() && given.is_some() && Case::any_in(&path) {
            let advice = "to grade several folders of cases, name the folder above them";
            out.note(format_args!("{} is taken for the program; {advice}", name.display()))?;
        }
        programs.push(OwnProgram { name, tested });
    }
    Ok((programs, indices))
}

fn program_named_by(case: &Case) -> Result<NamedProgram> {
    named_program::of(case)?.ok_or_else(|| {
        let file = case.stem().with_file_name(DEFAULT_PROGRAM);
        let advice = format!("give a PROGRAM, or name one in {}", file.display());
        Stop::at(case.stem().display(), format_args!("the case names no program; {advice}"))
    })
}

/// Runs each case, and prints a row for each.
pub fn grade_own(
    grader: &Grader,
    given: Option<&Path>,
    run_options: &RunOptions,
    builds: &mut Workspace,
    out: &mut Output,
) -> Result<()> {
    let cases = &grader.plan.cases;
    let (programs, indices) = own_programs(grader.plan, given, builds, out)?;
    let work = |index: usize, workspace: &mut Workspace| match &programs[indices[index]].tested {
        Err(SubmissionError::Unbuilt(cause)) => Verdict::new(VerdictCode::CompileError, cause),
        Err(SubmissionError::Failed(error)) => Verdict::new(VerdictCode::JudgeError, error),
        // The error may be that another job's run has filled the disk, so it is retried alone.
        Ok(tested) => process::retry_alone(
            || grader.grade(tested, &cases[index], workspace),
            io::Result::is_err,
        )
        .unwrap_or_else(|error| Verdict::new(VerdictCode::JudgeError, error)),
    };
    let (mut judge_errors, mut passed) = (Vec::new(), 0);
    process::in_order(cases.len(), run_options, out, work, |index, verdict, out| {
        let program = programs[indices[index]].name.as_os_str();
        verdict.write_row(program.as_encoded_bytes(), &cases[index].name, out);
        match verdict.code {
            VerdictCode::Accepted => passed += 1,
            VerdictCode::JudgeError => judge_errors.push(verdict.reason),
            _ => out.set_negative_status(),
        }
        Ok(())
    })?;
    out.remark(format_args!("{passed} of {} passed", cases.len()))?;
    judge_errors.first().map_or(Ok(()), |cause| {
        let runs = Plural(judge_errors.len() as u64, "run");
        Err(Stop::at(format_args!("{runs} could not be done"), cause))
    })
}
