//! Rust, with no crates. The compiler finds a program's other files by itself.

use std::path::Path;

use crate::judge::program::build_dir::{BuildDir, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::error::{BuildError, BuildResult, first_that_works};

pub fn build(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    const NO_MAIN: &str = "error[E0601]";
    first_that_works("--edition=2021", ["--edition=2024"], |edition| {
        let invocation = Invocation::executable(build_dir.new_folder()?);
        let mut compiler = build_dir.tool(&["rustc"])?;
        compiler.args([edition, "--crate-name=program", "-Awarnings", "-Cstrip=debuginfo"]);
        compiler.args(build_dir.optimises.then_some("-O"));
        compiler
            .args(["--error-format=short", "-o"])
            .arg(&invocation.file)
            .arg(path_argument(main_file));
        match build_dir.run(compiler) {
            Err(BuildError::Rejected(output)) if output.text.contains(NO_MAIN) => Ok(None),
            result => result.map(|_| Some(invocation)),
        }
    })
}
