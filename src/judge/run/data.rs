//! The files and folders that a run starts with, besides the program's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::home;
use crate::disk::paths::levels_above_start;
use crate::disk::tree;

#[derive(Clone, Default)]
pub struct Data {
    /// Each item has its path in the run. Of two files with one path, the later is used.
    pub items: Vec<(PathBuf, Item)>,
    /// The real folder that the run's folder stands for.
    pub origin: PathBuf,
}

#[derive(Clone)]
pub enum Item {
    Folder,
    /// A copy of this file, with its permissions.
    CopyOf(PathBuf),
    File {
        contents: Arc<[u8]>,
        is_executable: bool,
    },
}

impl Data {
    pub fn files(&self) -> impl Iterator<Item = &(PathBuf, Item)> {
        self.items.iter().filter(|(_, item)| item.is_file())
    }

    /// Lays out the items under `root` and `home`, and skips any path for which `is_taken` is true.
    /// Gives the folder that the program starts in.
    pub(super) fn install(
        &self,
        root: &Path,
        home: &Path,
        is_taken: impl Fn(&Path) -> bool,
    ) -> io::Result<PathBuf> {
        // A path such as `../bank.csv` must stay under `root`, so the program starts in a deeper
        // folder. The folders on the way are named like the real ones, so `../cases/x` works too.
        let height = self.items.iter().map(|(path, _)| levels_above_start(path)).max();
        let names = self.origin.ancestors().map(|up| up.file_name().unwrap_or("_".as_ref()));
        let names: Vec<_> = names.cycle().take(height.unwrap_or(0)).collect();
        let start = names.iter().rev().fold(root.to_owned(), |path, name| path.join(name));
        if start != root {
            fs::create_dir_all(&start).map_err(tree::with_path(&start))?;
        }
        for (path, item) in &self.items {
            let path = home::real_path(path, &start, home);
            if !is_taken(&path) {
                item.create(&path)?;
            }
        }
        Ok(start)
    }
}

impl Item {
    pub fn file(contents: &[u8]) -> Self {
        Self::File { contents: contents.into(), is_executable: false }
    }

    pub fn is_file(&self) -> bool {
        !matches!(self, Self::Folder)
    }

    pub fn create(&self, path: &Path) -> io::Result<()> {
        // A file that is in the way may be read-only.
        let _ = fs::remove_file(path);
        match self {
            Self::Folder => fs::create_dir_all(path).map_err(tree::with_path(path)),
            Self::CopyOf(original) => tree::copy_file(original, path),
            Self::File { contents, is_executable: true } => tree::write_executable(path, contents),
            Self::File { contents, .. } => tree::write_file(path, contents),
        }
    }
}
