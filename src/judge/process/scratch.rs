//! The scratch folder of one run or one build. Its path is never used again.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{fs, io};

use crate::disk::tree;
use crate::judge::text::bytes;

/// The path that a run's folder has inside the sandbox, and in everything that the judge shows.
pub const SCRATCH: &str = "/scratch";

/// The folders of a student's files and of their home, inside a scratch folder.
pub const FILES_FOLDER: &str = "files";
pub const HOME_FOLDER: &str = "home";

/// The scratch folder itself and the sandbox's `/tmp`, inside [`ScratchDir::root`].
const RUN_FOLDER: &str = "run";
pub(super) const TEMPORARY_FOLDER: &str = "tmp";

/// When any job last found the disk full.
static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);

/// When this value is dropped, the files in the folder are removed.
pub struct ScratchDir {
    /// The parent of `folder`. The judge keeps its own files for the run here, such as the input.
    pub(super) root: PathBuf,
    folder: PathBuf,
    created_at: Instant,
    /// The emptied `root` is sent here, to be renamed and used for the next run. On some disks,
    /// removing a folder takes longer than running a small program.
    spares: Sender<PathBuf>,
}

impl ScratchDir {
    pub(super) fn create(
        root: PathBuf,
        spare: Option<PathBuf>,
        spares: Sender<PathBuf>,
    ) -> io::Result<Self> {
        let folder = root.join(RUN_FOLDER);
        if spare.is_none_or(|spare| fs::rename(spare, &root).is_err()) {
            fs::create_dir(&root).and_then(|()| fs::create_dir(&folder))?;
        }
        Ok(Self { root, folder, created_at: Instant::now(), spares })
    }

    /// The folder that the program may write in.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes [`FILES_FOLDER`] or [`HOME_FOLDER`], from an earlier run's spare if there is one.
    pub fn make_subfolder(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        fs::rename(self.root.join(name), &path)
            .or_else(|_| fs::create_dir(&path))
            .map_err(tree::with_path(&path))?;
        Ok(path)
    }

    /// Removes all that the run has left. The usual folders stay in `root`, empty, as spares.
    fn clear(&self) -> io::Result<()> {
        const SUBFOLDERS: [&str; 2] = [FILES_FOLDER, HOME_FOLDER];
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        tree::empty(&self.root, &[RUN_FOLDER, TEMPORARY_FOLDER, FILES_FOLDER, HOME_FOLDER])?;
        tree::empty(&self.folder, &SUBFOLDERS)?;
        for name in SUBFOLDERS {
            if is_there(&self.folder.join(name)) {
                fs::rename(self.folder.join(name), self.root.join(name))?;
            }
        }
        let spares = [TEMPORARY_FOLDER, FILES_FOLDER, HOME_FOLDER].map(|name| self.root.join(name));
        spares.iter().filter(|spare| is_there(spare)).try_for_each(|spare| tree::empty(spare, &[]))
    }

    /// `text` with [`SCRATCH`] in place of this folder's path, which differs from run to run.
    pub fn with_stable_paths(&self, text: Vec<u8>) -> Vec<u8> {
        bytes::replace(text, self.folder.as_os_str().as_encoded_bytes(), SCRATCH.as_bytes())
    }

    /// Fails if the disk has been full since the folder was made. That would explain a failed run.
    ///
    /// The job whose program filled the disk also calls this, before it frees the space. So the
    /// other jobs learn of a full disk even if it was full only for a moment.
    pub fn check_disk(&self) -> io::Result<()> {
        static TEST_BLOCK: [u8; 64 * 1024] = [0; _];
        let mut last_full = LAST_FULL.lock().unwrap_or_else(PoisonError::into_inner);
        let test_file = self.root.join("probe");
        if fs::write(&test_file, &TEST_BLOCK[..]).is_err_and(|error| is_lack_of_space(&error)) {
            *last_full = Some(Instant::now());
        }
        let _ = fs::remove_file(test_file);
        match last_full.is_some_and(|moment| moment >= self.created_at) {
            true => Err(io::Error::new(io::ErrorKind::StorageFull, "the disk was full")),
            false => Ok(()),
        }
    }
}

impl Drop for ScratchDir {
    fn drop(&mut self) {
        match self.clear() {
            Ok(()) => drop(self.spares.send(self.root.clone())),
            Err(_) => drop(tree::remove(&self.root)),
        }
    }
}

fn is_lack_of_space(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::{Isolation, Workspace};
    use super::*;

    #[test]
    fn a_reused_folder_has_nothing_of_the_run_before() {
        let mut workspace = Workspace::new(Isolation::None);
        for _ in 0..3 {
            let scratch = workspace.scratch_dir().unwrap();
            assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 0);
            let temporary = scratch.root.join(TEMPORARY_FOLDER);
            fs::create_dir_all(&temporary).unwrap();
            let subfolders = [FILES_FOLDER, HOME_FOLDER].map(|name| scratch.make_subfolder(name));
            for folder in subfolders.map(Result::unwrap).into_iter().chain([temporary]) {
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
                fs::write(folder.join("left"), "over").unwrap();
            }
        }
    }

    #[test]
    fn a_link_in_place_of_a_subfolder_is_not_followed() {
        let mut workspace = Workspace::new(Isolation::None);
        let (other, scratch) = (workspace.scratch_dir().unwrap(), workspace.scratch_dir().unwrap());
        fs::write(other.folder().join("kept"), "").unwrap();
        std::os::unix::fs::symlink(other.folder(), scratch.folder().join(HOME_FOLDER)).unwrap();
        drop(scratch);
        let next = workspace.scratch_dir().unwrap();
        assert!(!next.make_subfolder(HOME_FOLDER).unwrap().is_symlink());
        assert!(other.folder().join("kept").exists());
    }
}
