//! Putting together what a run did, in the form in which a case stores it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::loaded_case::LoadedCase;
use crate::disk::paths::with_slashes;
use crate::disk::tree;
use crate::judge::process::{Ending, Outcome, Workspace};
use crate::judge::run::{Change, Run, RunFolder};
use crate::judge::suite::{MASK, Transcript};
use crate::judge::text::bytes;

/// The limits on the files that one case may expect.
const MOST_FILES: usize = 1000;
const MOST_MIB: u64 = 128;

/// What a run did, with stable paths and through the mask.
pub struct Capture {
    /// Its status is 0 if the judge stopped the program.
    pub transcript: Transcript,
    pub outcome: Outcome,
    /// The paths that the run changed, but that the mask leaves out.
    pub masked_paths: Vec<PathBuf>,
    /// Whether the run wrote more than a case can hold. The transcript then lacks the files.
    pub has_too_many_files: bool,
    pub folder: RunFolder,
}

/// Which of a run's files go into its transcript.
#[derive(Clone, Copy)]
pub enum Files<'a> {
    /// Only those that this transcript has.
    Of(&'a Transcript),
    /// All that the mask does not leave out. It cannot leave out one that this transcript has, since
    /// a pattern for the output may fit a name by chance.
    AllAndThoseOf(&'a Transcript),
}

impl Capture {
    pub fn of(
        run: Run,
        loaded: &LoadedCase,
        files: Files,
        workspace: &mut Workspace,
    ) -> io::Result<Self> {
        let Run { output, outcome, folder, .. } = run;
        let (errors, status) = (Some(outcome.errors.clone()), outcome.ending.shell_status());
        let transcript =
            Transcript { output, errors, status: status.unwrap_or(0), ..Transcript::default() };
        let mut capture = Self {
            transcript,
            outcome,
            masked_paths: Vec::new(),
            has_too_many_files: false,
            folder,
        };
        // Reading or masking a flood would cost much, and change no verdict.
        if capture.outcome.ending.is_flood() {
            workspace.remove_strays();
            return Ok(capture);
        }
        let written = match files {
            Files::Of(expected) => expected.files.keys().map(|f| (f.clone(), f.clone())).collect(),
            Files::AllAndThoseOf(expected) => capture.list_changes(loaded, expected, workspace)?,
        };
        capture.read_files(written);
        if let Some(mask) = &loaded.mask {
            for text in capture.transcript.texts_mut().filter(|text| !text.is_empty()) {
                *text = mask.apply(text, loaded.time, workspace)?;
            }
        }
        Ok(capture)
    }

    /// All that a run did, for a case that is to expect just that.
    pub fn to_save(run: Run, loaded: &LoadedCase, workspace: &mut Workspace) -> io::Result<Self> {
        Self::of(run, loaded, Files::AllAndThoseOf(&Transcript::default()), workspace)
    }

    /// Fills in the transcript's list of changes. Gives the path of each written file, by the name
    /// that the mask gives it.
    fn list_changes(
        &mut self,
        loaded: &LoadedCase,
        expected: &Transcript,
        workspace: &mut Workspace,
    ) -> io::Result<BTreeMap<PathBuf, PathBuf>> {
        if let Some(name) = workspace.remove_strays() {
            let name = name.display();
            return Err(io::Error::other(format!(
                "the program wrote {name} too far above its folder for a case to hold; name that \
                path in an argument, or its folder with --with"
            )));
        }
        let Ok(changes) = self.folder.changes() else {
            self.outcome.ending = Ending::UnmeasurableFiles;
            return Ok(BTreeMap::new());
        };
        let paths: Vec<&Path> = changes.keys().map(PathBuf::as_path).collect();
        let masked = match &loaded.mask {
            Some(mask) if !paths.is_empty() => {
                mask.apply_to_paths(&paths, loaded.time, workspace)?
            }
            _ => paths.iter().map(|&path| Some(path.into())).collect(),
        };
        let mut written = BTreeMap::new();
        for ((path, changes), name) in changes.iter().zip(masked) {
            let Some(name) = expected.files.contains_key(path).then(|| path.clone()).or(name)
            else {
                self.masked_paths.push(path.clone());
                continue;
            };
            for change in changes {
                let line = match change {
                    Change::Written => {
                        written.insert(name.clone(), path.clone());
                        continue;
                    }
                    Change::Link(target) => {
                        let target = target.as_os_str().as_encoded_bytes();
                        [b"link: ", &with_slashes(&name)[..], b" -> ", target].concat()
                    }
                    Change::Other(what) => [what.as_bytes(), b": ", &with_slashes(&name)].concat(),
                };
                let line = self.folder.scratch.with_stable_paths(line);
                let line = bytes::replace(bytes::replace(line, b"\n", b"\\n"), b"\r", b"\\r");
                self.transcript.changes.extend([line, b"\n".into()].concat());
            }
        }
        Ok(written)
    }

    fn read_files(&mut self, paths_by_name: BTreeMap<PathBuf, PathBuf>) {
        let real =
            |(name, path): (PathBuf, PathBuf)| Some((name, self.folder.written_file(&path)?));
        let files: Vec<(PathBuf, PathBuf)> = paths_by_name.into_iter().filter_map(real).collect();
        let size: u64 = files.iter().map(|(_, file)| tree::file_size(file)).sum();
        self.has_too_many_files = files.len() > MOST_FILES || size > MOST_MIB << 20;
        for (name, file) in files.into_iter().filter(|_| !self.has_too_many_files) {
            let contents = tree::permit(&file, 0o400).and_then(|()| fs::read(file)).ok();
            let contents = contents.map(|text| self.folder.scratch.with_stable_paths(text));
            self.transcript.files.extend(contents.map(|contents| (name, contents)));
        }
    }

    /// `expected` in the form of this capture. A case may have a program's whole path in it.
    pub fn with_stable_paths(&self, mut expected: Transcript) -> Transcript {
        for text in expected.texts_mut() {
            *text = self.folder.scratch.with_stable_paths(std::mem::take(text));
        }
        expected
    }

    /// Fails if the run is of no use to a case, and the error says why.
    pub fn check_complete(&self) -> io::Result<()> {
        self.folder.scratch.check_disk()?;
        if self.outcome.ending.shell_status().is_none() {
            Err(io::Error::other(self.outcome.to_string()))
        } else if self.transcript.is_failure_to_start() {
            Err(io::Error::other(format!("the program could not start: {}", self.outcome)))
        } else if self.has_too_many_files {
            Err(io::Error::other(too_many_files()))
        } else {
            Ok(())
        }
    }
}

pub fn too_many_files() -> String {
    format!(
        "the program wrote over {MOST_FILES} files or {MOST_MIB} MiB; leave out those that need no \
        check in {MASK}"
    )
}
