//! The languages that a submission may be in.

mod c;
mod c_compiler;
mod classes;
mod csharp;
mod java;
mod pascal;
mod rust;
mod scripts;

use std::path::Path;

pub use c::main_returns_no_value;
use c_compiler::{C_COMPILERS, CPP_COMPILERS};
pub use scripts::{is_script, make_runnable};

use super::archive::UNPACKERS;
use super::build_dir::BuildDir;
use super::built::Invocation;
use super::error::BuildResult;
use super::names::has_ending;

pub struct Language {
    endings: &'static [&'static str],
    /// Every command that building or running may need.
    tools: &'static [&'static str],
    /// Builds the program with this main file. Gives `None` if the file has no `main`.
    pub build: fn(&mut BuildDir, &Path) -> BuildResult<Option<Invocation>>,
}

static LANGUAGES: [Language; 8] = [
    Language { endings: &["c"], tools: &C_COMPILERS, build: c::build_c },
    Language { endings: &c::CPP_ENDINGS, tools: &CPP_COMPILERS, build: c::build_cpp },
    Language { endings: &["py"], tools: &scripts::PYTHONS, build: scripts::python },
    Language { endings: &pascal::ENDINGS, tools: &["fpc"], build: pascal::build },
    Language { endings: &["java"], tools: &["javac", "java"], build: java::build },
    Language { endings: &["cs"], tools: &["dotnet", "mcs", "mono"], build: csharp::build },
    Language { endings: &["rs"], tools: &["rustc", "cargo"], build: rust::build },
    Language { endings: &["js", "mjs", "cjs"], tools: &["node"], build: scripts::javascript },
];

/// The endings of languages that are taught, but that the judge cannot build.
pub const OTHER_ENDINGS: [&str; 17] = [
    "dart", "fs", "go", "hs", "ipynb", "jl", "kt", "lua", "m", "php", "pl", "r", "rb", "scala",
    "swift", "ts", "vb",
];

/// A script that names its interpreter in its first line.
static SCRIPT: Language =
    Language { endings: &[], tools: &[], build: scripts::with_own_interpreter };

/// The language of a file that exists, by its ending or else by its first line.
pub fn of_program(file: &Path) -> Option<&'static Language> {
    of(file).or_else(|| is_script(file).then_some(&SCRIPT))
}

pub fn of(file: &Path) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| has_ending(file, language.endings))
}

/// Whether a file is in any language that is known, even one that the judge cannot build.
pub fn is_source(file: &Path) -> bool {
    of(file).is_some() || has_ending(file, &OTHER_ENDINGS)
}

/// The usual ending of each language, for a message.
pub fn endings() -> String {
    LANGUAGES.each_ref().map(|language| format!(".{}", language.endings[0])).join(" ")
}

/// The commands that a sandbox must have.
pub fn compilers() -> Vec<&'static str> {
    let of_languages = LANGUAGES.iter().flat_map(|language| language.tools);
    of_languages.chain(&c::OBJECT_TOOLS).chain(UNPACKERS).copied().collect()
}
