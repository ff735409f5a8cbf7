//! A scratch folder in which programs run one at a time.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::{env, fs, io};

use super::group::{self, Group};
use super::{Limits, Running, tree};
use crate::chance::fresh_seed;

/// When this is dropped, its programs are killed and its folder is removed.
pub struct Workspace {
    folder: PathBuf,
    /// There is none until the first run, so that a failure to make it is that run's failure.
    group: Option<Rc<Group>>,
}

impl Workspace {
    pub fn new() -> Self {
        let folder = env::temp_dir().join(format!("judge-{:016x}", fresh_seed()));
        Self { folder: path::absolute(&folder).unwrap_or(folder), group: None }
    }

    /// Gives the folder, with nothing left in it of what any program did there.
    pub fn clear(&mut self) -> io::Result<PathBuf> {
        // The guard comes before the folder, so that Ctrl-C never finds the folder unguarded.
        self.group()?;
        if tree::empty(&self.folder).is_err() {
            tree::remove(&self.folder)?;
            group::create_private_folder(&self.folder).map_err(tree::at(&self.folder))?;
        }
        Ok(self.folder.clone())
    }

    /// Starts `command`, with a file of its own that holds `input` as its standard input.
    pub fn start(
        &mut self,
        command: &mut Command,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Running> {
        let (group, path) = (self.group()?, self.folder.join("input"));
        fs::write(&path, input).map_err(tree::at(&path))?;
        let program = Path::new(command.get_program()).to_owned();
        let child = group.start(command, &path).map_err(tree::at(&program))?;
        Running::new(child, group, limits, self.folder.clone())
    }

    /// Fails if the disk is full, which would explain a program's failure and is not its fault.
    pub fn check_room(&mut self) -> io::Result<()> {
        const SOME_ROOM: usize = 64 * 1024;
        let path = self.clear()?.join("room");
        fs::write(&path, vec![0; SOME_ROOM]).map_err(tree::at(&self.folder))
    }

    fn group(&mut self) -> io::Result<Rc<Group>> {
        let group = match self.group.take() {
            Some(group) => group,
            None => Rc::new(Group::new(&self.folder)?),
        };
        Ok(self.group.insert(group).clone())
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = tree::remove(&self.folder);
    }
}
