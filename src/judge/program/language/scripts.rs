//! Python and JavaScript. Any file can start a program, and a syntax error is a failure to build.

use std::path::{Path, PathBuf};

use crate::judge::program::build_dir::{BuildDir, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::compiler_output::CompilerOutput;
use crate::judge::program::error::{BuildError, BuildResult};

pub const PYTHONS: [&str; 2] = ["python3", "python"];

/// Checks the syntax of the file that is its argument. Then it prints the interpreter's own path,
/// and the folders that modules are imported from, one to a line.
const PYTHON_CHECK: &str = r"
import os, sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except SyntaxError as e:
    details = (sys.argv[1], e.lineno, e.msg, *sys.version_info[:2])
    sys.exit('%s:%s: error: %s (Python %d.%d)' % details)
inherited = list(filter(os.path.isabs, os.environ.get('PYTHONPATH', '').split(os.pathsep)))
sys.stdout.buffer.write('\n'.join([sys.executable] + inherited + sys.path).encode())
";

/// The interpreter is run by its own path, because a launcher on `PATH` can be slow, and may need
/// the real home folder.
pub fn python(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    let mut launcher = build_dir.tool(&PYTHONS)?;
    launcher.args(["-I", "-c", PYTHON_CHECK]).arg(path_argument(main_file));
    let printed = build_dir.run(launcher)?;
    let mut paths = printed.lines().map(PathBuf::from);
    let interpreter = Vec::from_iter(paths.next().map(PathBuf::into_os_string));
    // An IDE lets a program import from its project's root, which may be any folder above the
    // program's own. These folders come last, so that no stray file hides a standard module.
    let roots: Vec<PathBuf> = main_file.ancestors().skip(2).map(PathBuf::from).collect();
    let search_path = (!roots.is_empty()).then(|| ("PYTHONPATH", paths.chain(roots).collect()));
    Ok(Some(Invocation {
        interpreter,
        file: main_file.into(),
        search_path,
        ..Invocation::default()
    }))
}

pub fn javascript(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    let mut node = build_dir.tool(&["node"])?;
    let interpreter = vec![node.get_program().into()];
    node.arg("--check").arg(path_argument(main_file));
    if let Err(mut error) = build_dir.run(node) {
        // Node prints `PATH:LINE` on its first line, so that is copied to the line with the error.
        if let BuildError::Rejected(CompilerOutput { text, .. }) = &mut error {
            let line =
                text.lines().next().and_then(|place| place.rsplit(':').next()).unwrap_or_default();
            *text = text.replace(
                "\nSyntaxError",
                &format!("\n{}:{line}: SyntaxError", main_file.display()),
            );
        }
        return Err(error);
    }
    Ok(Some(Invocation { interpreter, file: main_file.into(), ..Invocation::default() }))
}
