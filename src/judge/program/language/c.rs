//! C and C++. The other sources go into a library, from which the linker takes what it needs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::c_compiler::{self, Standard};
use crate::judge::process::command;
use crate::judge::program::build_dir::{BuildDir, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::cache::Object;
use crate::judge::program::error::{BuildError, BuildResult, first_that_works};
use crate::judge::program::names::{has_ending, is_test_or_setup};

pub const OBJECT_TOOLS: [&str; 2] = ["nm", "ar"];
pub const CPP_ENDINGS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];
const HEADER_ENDINGS: [&str; 4] = ["h", "hpp", "hh", "hxx"];

/// This source turns off the output buffer, so that a program that crashes or hangs does not lose
/// what it has printed. It is linked in only if the machine lacks the library of `stdbuf`.
const UNBUFFERED: &str = "#include <stdio.h>\n\
    __attribute__((constructor)) static void start(void) { setvbuf(stdout, 0, _IONBF, 0); }";

#[derive(Clone, Copy)]
struct Dialect {
    /// The standard for the source with `main`, and for helpers in C++.
    main: Standard,
    /// The standard for helpers whose names end in `.c`.
    c_helpers: Standard,
}

pub fn build_c(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    let [first, newer] = [Standard::C17, Standard::C23].map(|c| Dialect { main: c, c_helpers: c });
    first_that_works(first, [newer], |dialect| link(build_dir, main_file, dialect))
}

pub fn build_cpp(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    let first = Dialect { main: Standard::Cpp20, c_helpers: Standard::C17 };
    // A helper in C that is declared without `extern "C"` links only if it is compiled as C++.
    let older = Dialect { main: Standard::Cpp17, c_helpers: Standard::Cpp17 };
    let newer = Dialect { main: Standard::Cpp23, ..first };
    first_that_works(first, [older, newer], |dialect| link(build_dir, main_file, dialect))
}

/// Asks the compiler whether the `main` in `main_file` is `void`, or has a bare `return`. Such a
/// program ends with whatever status it happens to have. C++ allows neither.
pub fn main_returns_no_value(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<bool> {
    if !has_ending(main_file, &["c"]) {
        return Ok(false);
    }
    let mut compiler = c_compiler::command_with_warnings(build_dir, main_file, Standard::C17)?;
    compiler.args(["-fsyntax-only", "-Wmain", "-Wreturn-type"]);
    compiler.arg(path_argument(main_file)).env("LC_ALL", "C");
    let warnings =
        String::from_utf8_lossy(&build_dir.capture(&compiler, None)?.1.errors).into_owned();
    // gcc names the function in a line before its warnings, and clang in the warning itself.
    let mut of_each_function = warnings.split("In function ");
    Ok(warnings.contains("return type of 'main' is not")
        || warnings.contains("function 'main' should return a value")
        || of_each_function
            .any(|text| text.starts_with("'main'") && text.contains("with no value")))
}

fn link(
    build_dir: &mut BuildDir,
    main_file: &Path,
    dialect: Dialect,
) -> BuildResult<Option<Invocation>> {
    let endings = [&["c"][..], if dialect.main.is_cpp() { &CPP_ENDINGS } else { &[] }].concat();
    let helpers = build_dir.helpers(main_file, &endings);
    build_dir.report_duplicate_names(main_file, &HEADER_ENDINGS);
    let mut linker = c_compiler::command(build_dir, main_file, dialect.main)?;
    if command::unbuffering_library().is_none() {
        linker.arg(build_dir.write("../unbuffered.c".into(), UNBUFFERED)?);
    }
    let mut helper_error = None;
    if helpers.is_empty() {
        linker.arg(path_argument(main_file));
    } else {
        let object = compile(build_dir, main_file, dialect.main)?;
        if !has_main(&object) {
            return Ok(None);
        }
        let mut objects = Vec::new();
        for source in &helpers {
            let standard =
                if has_ending(source, &["c"]) { dialect.c_helpers } else { dialect.main };
            match compile(build_dir, source, standard) {
                Ok(object) if has_main(&object) => {}
                Ok(object) => objects.push((source, object)),
                Err(BuildError::Rejected(_))
                    if is_test_or_setup(source) || helper_error.is_some() => {}
                Err(error @ BuildError::Rejected(_)) => helper_error = Some(error),
                Err(error) => return Err(error),
            }
        }
        linker.args(["-x", "none"]).arg(object.path).args(library(build_dir, objects)?);
    }
    let invocation = Invocation::executable(build_dir.new_folder()?);
    linker.arg("-lm").arg("-o").arg(&invocation.file);
    // If the linker cannot find a function, it is most likely in the helper that did not compile.
    // So that helper's error is reported in place of the linker's.
    match (build_dir.run(linker), helper_error) {
        (Err(BuildError::Rejected(_)), Some(helper_error)) => Err(helper_error),
        (linked, _) => linked.map(|_| Some(invocation)),
    }
}

fn compile(build_dir: &mut BuildDir, source: &Path, standard: Standard) -> BuildResult<Object> {
    let mut compiler = c_compiler::command(build_dir, source, standard)?;
    compiler.arg("-c").arg(path_argument(source));
    let arguments: Vec<_> = compiler.get_args().map(Into::into).collect();
    if !build_dir.cache.objects.contains_key(&arguments) {
        let result = match make_object(build_dir, compiler) {
            Ok(object) => Ok(object),
            Err(BuildError::Rejected(output)) => Err(output),
            Err(error) => return Err(error),
        };
        build_dir.cache.objects.insert(arguments.clone(), result);
    }
    build_dir.cache.objects[&arguments].clone().map_err(BuildError::Rejected)
}

fn make_object(build_dir: &mut BuildDir, mut compiler: Command) -> BuildResult<Object> {
    let path = build_dir.new_folder()?.with_extension("o");
    compiler.arg("-o").arg(&path);
    build_dir.run(compiler)?;
    let mut nm = build_dir.tool(&["nm"])?;
    nm.arg("-gP").arg(&path);
    // Each line is `NAME TYPE ...`. These types are code, data, zeroed data and constants.
    let definition = |line: &str| {
        let (name, rest) = line.split_once(' ')?;
        rest.starts_with(['T', 'D', 'B', 'R']).then(|| name.into())
    };
    let symbols = build_dir.run(nm)?.lines().filter_map(definition).collect();
    Ok(Object { path, symbols })
}

/// On macOS every symbol starts with an underscore.
fn has_main(object: &Object) -> bool {
    object.symbols.contains("main") || object.symbols.contains("_main")
}

/// Makes a library of the helpers, each of which is given with its source.
///
/// If two helpers define the same symbol, the linker takes the first, and the second is reported as
/// a duplicate. The second stays in the library, since the program may need something else from it.
/// It is left out only if the first is the preferred helper.
fn library(
    build_dir: &mut BuildDir,
    helpers: Vec<(&PathBuf, Object)>,
) -> BuildResult<Option<PathBuf>> {
    let mut members: Vec<(&PathBuf, Object)> = Vec::new();
    for (source, object) in helpers {
        let earlier =
            members.iter().find(|(_, member)| !member.symbols.is_disjoint(&object.symbols));
        if let Some(&(earlier_source, _)) = earlier {
            build_dir.duplicates.insert(source.clone());
            if build_dir.preferred_helper.as_ref() == Some(earlier_source) {
                continue;
            }
        }
        members.push((source, object));
    }
    if members.is_empty() {
        return Ok(None);
    }
    let library = build_dir.new_folder()?.join("helpers.a");
    let mut archiver = build_dir.tool(&["ar"])?;
    archiver.arg("rcs").arg(&library).args(members.iter().map(|(_, object)| &object.path));
    build_dir.run(archiver).map(|_| Some(library))
}
