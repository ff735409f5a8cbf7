//! Compiling for Java and C#, whose compilers must be given all of a program's files at once.

use std::path::{Path, PathBuf};

use crate::judge::program::build_dir::BuildDir;
use crate::judge::program::cache::Compilation;
use crate::judge::program::error::{BuildError, BuildResult};

/// How Java and C# report a second definition of a class.
const DUPLICATE_CLASS: [&str; 2] = ["duplicate class", "CS0101"];

/// Compiles some sources into a folder.
pub type Compile<'a> = &'a mut dyn FnMut(&mut BuildDir, &[PathBuf], &Path) -> BuildResult<()>;

/// An earlier compilation that included `source`. There is none while a helper is preferred, since
/// the earlier compilation may have used another helper.
pub fn earlier_compilation(build_dir: &BuildDir, source: &Path) -> Option<Compilation> {
    build_dir
        .cache
        .compilation_with(source)
        .filter(|_| build_dir.preferred_helper.is_none())
        .cloned()
}

/// Compiles the `sources`, and gives the folder with the result.
///
/// Any source but `main_file` is left out if it has an error. Such a source may be a test whose
/// library is not installed, or a second copy of a class.
pub fn compile_without_faulty(
    build_dir: &mut BuildDir,
    main_file: &Path,
    mut sources: Vec<PathBuf>,
    compile: Compile,
) -> BuildResult<PathBuf> {
    let mut earlier_text = String::new();
    loop {
        let folder = build_dir.new_folder()?;
        let mut output = match compile(build_dir, &sources, &folder) {
            Err(BuildError::Rejected(output)) => output,
            Err(error) => return Err(error),
            Ok(()) => {
                let duplicates = build_dir.duplicates.clone();
                build_dir.cache.compilations.push(Compilation {
                    sources,
                    duplicates,
                    folder: folder.clone(),
                });
                return Ok(folder);
            }
        };
        let is_faulty =
            |source: &mut PathBuf| source != main_file && output.errors_in(source).count() > 0;
        let faulty: Vec<PathBuf> = sources.extract_if(.., is_faulty).collect();
        let is_duplicate = |source: &&PathBuf| {
            output
                .errors_in(source)
                .any(|line| DUPLICATE_CLASS.iter().any(|sign| line.contains(sign)))
        };
        build_dir.duplicates.extend(faulty.iter().filter(is_duplicate).cloned());
        // The real error may be in a helper that was left out, so the earlier errors come first.
        output.text.insert_str(0, &earlier_text);
        if faulty.is_empty() {
            return Err(BuildError::Rejected(output));
        }
        earlier_text = output.text + "\n";
    }
}
