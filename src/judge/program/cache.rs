//! What has been compiled already. Several programs in a submission may need the same helpers.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compiler_output::CompilerOutput;

#[derive(Default)]
pub struct Cache {
    /// C and C++: the result of compiling each source. The key is the compiler's arguments.
    pub objects: HashMap<Vec<OsString>, Result<Object, CompilerOutput>>,
    /// Java and C#: each compilation that has succeeded.
    pub compilations: Vec<Compilation>,
    /// Java: the file name under which each source was compiled.
    pub java_names: HashMap<PathBuf, PathBuf>,
}

impl Cache {
    pub fn compilation_with(&self, source: &Path) -> Option<&Compilation> {
        self.compilations
            .iter()
            .find(|compilation| compilation.sources.iter().any(|other| other == source))
    }
}

/// An object file.
#[derive(Clone)]
pub struct Object {
    pub path: PathBuf,
    /// The functions and variables that it defines for other files.
    pub symbols: BTreeSet<String>,
}

/// Sources that were compiled together.
#[derive(Clone)]
pub struct Compilation {
    pub sources: Vec<PathBuf>,
    /// The files that were left out because one of the `sources` defines the same class.
    pub duplicates: BTreeSet<PathBuf>,
    /// The folder with the result.
    pub folder: PathBuf,
}
