//! A scratch folder in which programs run one at a time.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::{env, fs};

use super::group::{self, Group};
use super::pump::Pumps;
use super::{Limits, Running, tree};
use crate::chance::fresh_seed;

const RUN: &str = "run";
const INPUT: &str = "input";

/// When this is dropped, its programs are killed and its folder is removed.
pub struct Workspace {
    folder: PathBuf,
    /// There is none until the first run, so that a failure to make it is that run's failure.
    group: Option<Rc<Group>>,
    pumps: Pumps,
}

impl Workspace {
    pub fn new() -> Self {
        let folder = env::temp_dir().join(format!("judge-{:016x}", fresh_seed()));
        Self {
            folder: path::absolute(&folder).unwrap_or(folder),
            group: None,
            pumps: Pumps::default(),
        }
    }

    /// Gives an empty folder to run in. Nothing is left of what any program did in it or round it.
    pub fn clear(&mut self) -> io::Result<PathBuf> {
        // The guard comes before the folder, so that Ctrl-C never finds the folder unguarded.
        self.group()?;
        let run = self.folder.join(RUN);
        // Emptying is quicker than making anew, where the last program has left that possible.
        if tree::empty(&self.folder, &[RUN, INPUT]).and_then(|()| tree::empty(&run, &[])).is_err() {
            tree::remove(&self.folder)?;
            group::create_private_folder(&self.folder).map_err(tree::at(&self.folder))?;
            fs::create_dir(&run).map_err(tree::at(&run))?;
        }
        Ok(run)
    }

    /// Starts `command`, with a file of its own that holds `input` as its standard input.
    pub fn start(
        &mut self,
        command: &mut Command,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Running> {
        let (group, path) = (self.group()?, self.folder.join(INPUT));
        if overwrite(&path, input).is_err() {
            tree::remove(&path)?;
            fs::write(&path, input).map_err(tree::at(&path))?;
        }
        let program = Path::new(command.get_program()).to_owned();
        let child = group.start(command, &path).map_err(tree::at(&program))?;
        Running::new(child, group, limits, self.folder.clone(), &mut self.pumps)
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

/// Writes over a plain file without emptying it first, which would make some disks sync it.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut file = fs::File::options().read(true).write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = tree::remove(&self.folder);
    }
}
