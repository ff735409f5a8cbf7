//! The scratch folder of one run or one build. No other run has had it, or will have it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::closer;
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

/// When this value is dropped, the folder is removed.
pub struct ScratchDir {
    root: PathBuf,
    folder: PathBuf,
    created_at: Instant,
    /// Further paths that would differ in another run, each with the text that stands for it.
    aliases: Vec<[Vec<u8>; 2]>,
    /// A line that the judge itself has caused the program to print.
    pub unwanted_line: Vec<u8>,
    /// The folders that the judge has made, the root first. Each has a handle, where the system allows.
    made: Vec<(PathBuf, Option<File>)>,
}

impl ScratchDir {
    pub(super) fn create(root: PathBuf) -> io::Result<Self> {
        let (folder, created_at) = (root.join(RUN_FOLDER), Instant::now());
        let (aliases, unwanted_line, made) = Default::default();
        let mut scratch = Self { root, folder, created_at, aliases, unwanted_line, made };
        for folder in [scratch.root.clone(), scratch.folder.clone()] {
            scratch.make_folder(folder)?;
        }
        Ok(scratch)
    }

    /// The folder that the program may write in.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The parent of [`folder`](Self::folder). All that the run leaves is under it, even `../a`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn input_file(&self) -> PathBuf {
        self.root.with_extension("in")
    }

    /// Makes a new folder under [`root`](Self::root), and gives its path back.
    pub fn make_folder(&mut self, path: PathBuf) -> io::Result<PathBuf> {
        fs::create_dir(&path).map_err(tree::with_path(&path))?;
        self.made.push((path.clone(), File::open(&path).ok()));
        Ok(path)
    }

    /// Has [`with_stable_paths`](Self::with_stable_paths) write `name` in place of `path`.
    pub fn add_alias(&mut self, path: &Path, name: &[u8]) {
        let path = self.with_stable_root(path.as_os_str().as_encoded_bytes().into());
        self.aliases.push([path, name.into()]);
    }

    /// `text` without the paths that would differ in the next run, or in another checkout.
    pub fn with_stable_paths(&self, text: Vec<u8>) -> Vec<u8> {
        let replace = |text, [path, name]: &[Vec<u8>; 2]| bytes::replace_whole(text, path, name);
        let text = bytes::replace(text, &self.unwanted_line, b"");
        self.aliases.iter().fold(self.with_stable_root(text), replace)
    }

    fn with_stable_root(&self, text: Vec<u8>) -> Vec<u8> {
        let [folder, root] = [&self.folder, &self.root].map(|p| p.as_os_str().as_encoded_bytes());
        let text = bytes::replace(text, folder, SCRATCH.as_bytes());
        bytes::replace(text, root, format!("{SCRATCH}/..").as_bytes())
    }

    /// Fails if the disk has been full since the folder was made. That would explain a failed run.
    ///
    /// The job whose program filled the disk also calls this, before it frees the space. So the
    /// other jobs learn of a full disk even if it was full only for a moment.
    pub fn check_disk(&self) -> io::Result<()> {
        static TEST_BLOCK: [u8; 64 * 1024] = [0; _];
        let mut last_full = LAST_FULL.lock().unwrap_or_else(PoisonError::into_inner);
        let test_file = self.root.with_extension("probe");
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
        let _ = fs::remove_file(self.input_file());
        // Most runs leave their folders empty, and those need not be listed.
        if !self.made.iter().rev().all(|(folder, _)| fs::remove_dir(folder).is_ok()) {
            let _ = tree::remove(&self.root);
        }
        closer::close_later(self.made.drain(..).filter_map(|(_, handle)| handle).collect());
    }
}

fn is_lack_of_space(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}
