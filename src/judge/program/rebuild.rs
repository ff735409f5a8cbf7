//! Going back to the compiler, for what only a few programs need.

use std::io;

use super::build_dir::BuildDir;
use super::built::Program;
use super::error::{BuildError, BuildResult, SubmissionError};
use super::{candidates, language};
use crate::judge::process::Workspace;

/// The same program, compiled to run as fast as it can. Gives `None` if it is not compiled, or if
/// the compiler refuses.
pub fn optimised(program: &Program, workspace: &mut Workspace) -> io::Result<Option<Program>> {
    if program.built_files.is_empty() {
        return Ok(None);
    }
    let mut build_dir = reopen(program, workspace)?;
    build_dir.optimises = true;
    let preferred_helper = program.preferred_helper.as_ref();
    or_default(candidates::build(&mut build_dir, &program.main_file, preferred_helper).0)
}

/// Whether the program's status means nothing, because its `main` returns no value.
pub fn has_no_status(program: &Program, workspace: &mut Workspace) -> io::Result<bool> {
    let mut build_dir = reopen(program, workspace)?;
    or_default(language::main_returns_no_value(&mut build_dir, &program.main_file))
}

fn reopen<'a>(program: &Program, workspace: &'a mut Workspace) -> io::Result<BuildDir<'a>> {
    BuildDir::new(workspace, &program.build_folder(), program.files.clone())
}

/// Only a failure of the judge is an error here, since the program has been built once already.
fn or_default<T: Default>(result: BuildResult<T>) -> io::Result<T> {
    match result {
        Err(BuildError::Fatal(SubmissionError::Failed(error))) => Err(error),
        result => Ok(result.unwrap_or_default()),
    }
}
