//! Finding and building the program of each case.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::console::{Output, Result, Stop};
use crate::judge::grade::{self, LoadedCase};
use crate::judge::process::Workspace;
use crate::judge::program::{Program, SubmissionResult};
use crate::judge::run::{Runner, Subject};
use crate::judge::suite::named_program::{self, NamedProgram};
use crate::judge::suite::{Case, DEFAULT_PROGRAM};

pub struct OwnProgram {
    pub name: PathBuf,
    pub runner: SubmissionResult<Runner>,
}

/// Each case gets the `given` program, or else the one that it names. Gives the programs, and for
/// each case the index of its program. They can be used for as long as `builds` exists.
pub fn for_cases(
    cases: &[LoadedCase],
    given: Option<&Path>,
    builds: &mut Workspace,
    out: &mut Output,
) -> Result<(Vec<OwnProgram>, Vec<usize>)> {
    let (distinct, indices) = match given {
        Some(name) => {
            let program = NamedProgram { name: name.into(), path: Subject::locate(name)? };
            (vec![program], vec![0; cases.len()])
        }
        None => named_by(cases)?,
    };
    let mut programs = Vec::new();
    for (index, NamedProgram { name, path }) in distinct.into_iter().enumerate() {
        let probe = |program: &Program, workspace: &mut Workspace| {
            let own_cases = cases.iter().zip(&indices).filter(|&(_, &other)| other == index);
            grade::probe(own_cases.map(|(loaded, _)| loaded), program, workspace)
        };
        let runner = Subject::own(&name, &path, &probe, builds, out)?.map(Runner::new);
        if runner.is_err() && given.is_some() && Case::any_in(&path) {
            let advice = "to grade several folders of cases, name the folder above them";
            out.note(format_args!("{} is taken for the program; {advice}", name.display()))?;
        }
        programs.push(OwnProgram { name, runner });
    }
    Ok((programs, indices))
}

fn named_by(cases: &[LoadedCase]) -> Result<(Vec<NamedProgram>, Vec<usize>)> {
    let (mut distinct, mut indices): (Vec<NamedProgram>, Vec<usize>) = Default::default();
    let mut index_by_path = HashMap::new();
    for LoadedCase { case, program_file, .. } in cases {
        let Some(file) = program_file else {
            let file = case.stem().with_file_name(DEFAULT_PROGRAM);
            let advice = format!("give a PROGRAM, or name one in {}", file.display());
            return Err(Stop::at(
                case.stem().display(),
                format!("the case names no program; {advice}"),
            ));
        };
        let named = named_program::read(file)?;
        indices.push(*index_by_path.entry(named.path.clone()).or_insert_with(|| {
            distinct.push(named);
            distinct.len() - 1
        }));
    }
    Ok((distinct, indices))
}
