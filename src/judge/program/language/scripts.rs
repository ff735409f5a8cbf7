//! Python, JavaScript, and scripts that start with `#!`. Any such file can start a program. In Python
//! and JavaScript, a syntax error is a failure to build.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use crate::disk::tree;
use crate::judge::process::command;
use crate::judge::program::build_dir::{BuildDir, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::compiler_output::{BUILD_SCRIPT, CompilerOutput};
use crate::judge::program::error::{BuildError, BuildResult};
use crate::judge::program::names::has_ending;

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
    // No submission has a say in this path: `-I` ignores its modules, and its hidden files, such
    // as `.python-version`, are not copied.
    static INTERPRETER: OnceLock<PathBuf> = OnceLock::new();
    let mut check = match INTERPRETER.get() {
        Some(known) => build_dir.command(known),
        None => build_dir.tool(&PYTHONS)?,
    };
    check.args(["-I", "-c", PYTHON_CHECK]).arg(path_argument(main_file));
    let printed = build_dir.run(check)?;
    let mut paths = printed.lines().map(PathBuf::from);
    let interpreter = paths.next().map(|path| INTERPRETER.get_or_init(|| path).into());
    let interpreter = Vec::from_iter(interpreter);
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

/// Whether `file` starts with `#!`, and has no ending or that of a shell script. The scripts that
/// build tools put into a project do not count.
pub fn is_script(file: &Path) -> bool {
    const OF_BUILD_TOOLS: [&str; 4] = [BUILD_SCRIPT, "configure", "gradlew", "mvnw"];
    (file.extension().is_none() || has_ending(file, &["sh"]))
        && !OF_BUILD_TOOLS.iter().any(|name| file.ends_with(name))
        && command::first_bytes(file).is_some_and(|start| start.starts_with(b"#!"))
}

pub fn with_own_interpreter(
    build_dir: &mut BuildDir,
    main_file: &Path,
) -> BuildResult<Option<Invocation>> {
    make_runnable(&build_dir.copy.join(main_file))?;
    Ok(Some(Invocation { file: main_file.into(), ..Invocation::default() }))
}

/// Makes a script executable, since a zip file loses that permission. Also gives the script Unix
/// line ends, and removes any byte-order mark.
pub fn make_runnable(script: &Path) -> io::Result<()> {
    if let Ok(text) = fs::read_to_string(script) {
        fs::write(script, text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))?;
    }
    tree::permit(script, 0o700)
}
