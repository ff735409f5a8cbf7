//! The command that compiles C or C++. Its flags make every version of gcc and clang accept the
//! same programs, and make those programs behave alike.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::judge::program::build_dir::BuildDir;
use crate::judge::program::error::BuildResult;

pub const C_COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];
pub const CPP_COMPILERS: [&str; 3] = ["c++", "g++", "clang++"];

/// These allow habits that older compilers accept, and that courses therefore still teach.
const C_FLAGS: [&str; 8] = [
    "-fcommon",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];

/// The first four make clang and its library accept what gcc accepts. The last turns off the checks
/// with which gcc 15 aborts a program that runs well with earlier versions.
const CPP_FLAGS: [&str; 5] = [
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_GLIBCXX_NO_ASSERTIONS",
];

/// Newer compilers make a C++ function crash if it ends with no `return`. The first flag prevents
/// that in gcc, and the second in clang. A compiler refuses a flag that it does not know.
const MISSING_RETURN_FLAGS: [&str; 2] = ["-fno-unreachable-traps", "-fno-strict-return"];

/// The standard headers that the substitute for `<bits/stdc++.h>` includes.
const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfloat \
    charconv chrono cinttypes climits clocale cmath complex csignal cstdarg cstddef cstdint cstdio \
    cstdlib cstring ctime cwchar cwctype deque exception filesystem format forward_list fstream \
    functional iomanip iostream iterator limits list locale map memory mutex numbers numeric \
    optional queue random ranges regex set span sstream stack stdexcept string string_view thread \
    tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

#[derive(Clone, Copy)]
pub enum Standard {
    C17,
    C23,
    Cpp17,
    Cpp20,
    Cpp23,
}

impl Standard {
    pub fn is_cpp(self) -> bool {
        !matches!(self, Self::C17 | Self::C23)
    }

    /// Older compilers know the standards of 2023 only by the names of their drafts.
    fn flag(self) -> &'static str {
        match self {
            Self::C17 => "-std=gnu17",
            Self::C23 => "-std=gnu2x",
            Self::Cpp17 => "-std=gnu++17",
            Self::Cpp20 => "-std=gnu++20",
            Self::Cpp23 => "-std=gnu++2b",
        }
    }
}

/// The compiler with all the flags for `source`. The caller adds the files.
pub fn command(build_dir: &BuildDir, source: &Path, standard: Standard) -> BuildResult<Command> {
    let mut compiler = command_with_warnings(build_dir, source, standard)?;
    compiler.arg("-w").args(build_dir.optimises.then_some("-O2"));
    Ok(compiler)
}

pub fn command_with_warnings(
    build_dir: &BuildDir,
    source: &Path,
    standard: Standard,
) -> BuildResult<Command> {
    let mut compiler =
        build_dir.tool(if standard.is_cpp() { &CPP_COMPILERS } else { &C_COMPILERS })?;
    compiler.arg(standard.flag()).args(build_dir.search_flags("-I", source));
    if standard.is_cpp() {
        let missing_return = missing_return_flag(compiler.get_program().as_ref());
        compiler.args(["-x", "c++"]).args(CPP_FLAGS).args(missing_return);
        compiler.arg("-idirafter").arg(write_substitute_headers(build_dir)?);
    } else {
        compiler.args(["-x", "c"]).args(C_FLAGS);
    }
    Ok(compiler)
}

/// The flag in [`MISSING_RETURN_FLAGS`] that the machine's C++ compiler knows. The compiler is
/// asked only once.
fn missing_return_flag(compiler: &Path) -> Option<&'static str> {
    static KNOWN: OnceLock<Option<&str>> = OnceLock::new();
    let is_known = |flag: &&str| {
        let mut check = Command::new(compiler);
        check.args([flag, "-Werror", "-fsyntax-only", "-x", "c++", "-"]).stdin(Stdio::null());
        check.output().is_ok_and(|output| output.status.success())
    };
    *KNOWN.get_or_init(|| MISSING_RETURN_FLAGS.into_iter().find(is_known))
}

/// Only gcc's library has `<bits/stdc++.h>`. This writes a substitute, and gives the folder for the
/// compiler to search after its own.
fn write_substitute_headers(build_dir: &BuildDir) -> io::Result<PathBuf> {
    let folder = PathBuf::from("../include");
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD_HEADERS.split(' ').map(include).collect();
    build_dir.write(folder.join("bits/stdc++.h"), text).map(|_| folder)
}
