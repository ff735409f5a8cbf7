//! The files of a case. This is the one place that knows their format.
//!
//! A case has an input and an expected output, which are named as its [layout](super::naming) says.
//! Its other parts are optional, and docs/cases.md lists them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io, str};

use super::arguments::possible_paths;
use super::batch::Batch;
use super::naming::{self, Layout};
use super::plain_file::{read, read_lines, read_plain};
use super::setup::Setup;
use super::stored_path;
use super::transcript::Transcript;
use crate::disk::paths::{dotted, folder_of, from_bytes, simplified};
use crate::disk::{self, listing, tree};
use crate::judge::process::command;
use crate::judge::run::Item;

/// A file with one of these endings is an error if its case has no input.
const OPTIONAL_ENDINGS: [&str; 4] = ["args", "err", "status", "program"];
/// A file with one of these is data if there is no such case, since it may be older than the ending.
const NEWER_ENDINGS: [&str; 2] = ["changes", "setup"];
/// The folders with the files that a run must write, and with those that it starts with.
const FILES_ENDING: &str = "files";
const DATA_ENDING: &str = "data";

/// These two files serve all the cases in their folder and below it.
pub const DEFAULT_PROGRAM: &str = "default.program";
pub const MASK: &str = "mask.sed";

#[derive(Clone)]
pub struct Case {
    /// The case's folder and its name, to which the endings of the optional parts are added.
    stem: PathBuf,
    input: PathBuf,
    /// The paths that the expected output may have, the preferred one first.
    answers: Vec<PathBuf>,
}

impl Case {
    /// The case in the judge's own layout with this path, in which `.in` may be left out. It need
    /// not exist.
    pub fn named(path: &Path) -> Self {
        Self::of_input(path, &naming::OWN).unwrap_or_else(|| {
            let [input, answers @ ..] = ["in", "out", "ans", "expected"].map(|e| dotted(path, e));
            Self { stem: path.into(), input, answers: answers.into() }
        })
    }

    /// The case that `input` would start in this `layout`.
    pub fn of_input(input: &Path, layout: &Layout) -> Option<Self> {
        let (folder, answers) = layout.place_of_input(input)?;
        Some(Self { stem: folder.join(input.file_stem()?), input: input.into(), answers })
    }

    /// The case that exists at `path`, in any layout.
    pub fn at(path: &Path) -> Option<Self> {
        let own = Self::named(path);
        let mut others = naming::OTHERS.iter().filter_map(|layout| Self::of_input(path, layout));
        let other = others.find(Self::has_answer).filter(|_| !own.has_answer());
        Some(other.unwrap_or(own)).filter(|case| case.input.is_file())
    }

    /// Whether `folder` itself, and not just a subfolder, has a case with an expected output.
    pub fn any_in(folder: &Path) -> bool {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.any(|entry| Self::at(&entry.path()).is_some_and(|case| case.has_answer()))
    }

    /// Whether `file` is named like a part of a case, other than its input or an expected file.
    pub fn is_named_like_a_part(file: &Path) -> bool {
        let ending = file.extension().unwrap_or_default();
        let is_optional_part = OPTIONAL_ENDINGS.iter().any(|known| ending == *known);
        (is_optional_part || naming::OWN.folder_of_answer(file).is_some())
            && !file.ends_with(DEFAULT_PROGRAM)
    }

    pub fn is_folder_of_expected_files(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending == FILES_ENDING)
    }

    /// Whether `path` is a folder that belongs to a case, so that nothing in it is a case or shared.
    pub fn is_folder_of_a_case(path: &Path) -> bool {
        Self::is_folder_of_expected_files(path)
            || path.extension().is_some_and(|ending| ending == DATA_ENDING)
                && Self::at(&path.with_extension("in")).is_some()
    }

    /// The same case, with the whole name of its input as its name.
    pub fn named_in_full(self) -> Self {
        let stem = self.stem.with_file_name(self.input.file_name().unwrap_or_default());
        Self { stem, ..self }
    }

    /// Adds the files of the case to `batch`, and the removal of any that it no longer needs. The
    /// input comes last, because a case exists as soon as its input does.
    pub fn create(
        &self,
        input: &[u8],
        arguments: &[OsString],
        transcript: &Transcript,
        batch: &mut Batch,
    ) -> io::Result<()> {
        self.expect(transcript, batch)?;
        let answer = self.answer_path()?;
        let stale = self.answers.iter().filter(|&path| path != answer && !self.is_executable(path));
        stale.for_each(|path| batch.remove(path.clone()));
        let lines = arguments.iter().flat_map(|argument| [argument.as_encoded_bytes(), b"\n"]);
        batch.write_unless_empty(self.part("args"), &lines.collect::<Vec<_>>().concat())?;
        batch.write(self.input.clone(), input)
    }

    /// Adds to `batch` the changes that make the case expect `transcript`.
    pub fn expect(&self, transcript: &Transcript, batch: &mut Batch) -> io::Result<()> {
        batch.write(self.answer_path()?.into(), &transcript.output)?;
        match &transcript.errors {
            Some(errors) => batch.write(self.part("err"), errors)?,
            None => batch.remove(self.part("err")),
        }
        let status = (transcript.status != 0).then(|| format!("{}\n", transcript.status));
        batch.write_unless_empty(self.part("status"), status.unwrap_or_default().as_bytes())?;
        batch.write_unless_empty(self.part("changes"), &transcript.changes)?;
        write_stored(self.files_folder(), &transcript.files, batch)
    }

    pub fn save_setup(&self, setup: &Setup, batch: &mut Batch) -> io::Result<()> {
        batch.write_unless_empty(self.part("setup"), &setup.to_text())
    }

    /// The keys of `files` are paths in the run.
    pub fn save_own_files(
        &self,
        files: &BTreeMap<PathBuf, Vec<u8>>,
        batch: &mut Batch,
    ) -> io::Result<()> {
        if files.is_empty() { Ok(()) } else { write_stored(self.data_folder(), files, batch) }
    }

    /// Every path that is a part of the case if it exists, apart from the folder with its own data.
    pub fn parts(&self) -> impl Iterator<Item = PathBuf> {
        let endings = OPTIONAL_ENDINGS.iter().chain(&NEWER_ENDINGS).chain(&[FILES_ENDING]);
        let optional = endings.map(|ending| self.part(ending));
        [self.input.clone()].into_iter().chain(self.answers.clone()).chain(optional)
    }

    pub fn present_parts(&self) -> impl Iterator<Item = PathBuf> {
        let has_files = |folder: &Path| stored_files(folder).is_ok_and(|files| !files.is_empty());
        let data_folder = Some(self.data_folder()).filter(|path| path.is_dir());
        self.parts().chain(data_folder).filter(move |part| part.is_file() || has_files(part))
    }

    pub fn stem(&self) -> &Path {
        &self.stem
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.stem)
    }

    pub fn input_path(&self) -> &Path {
        &self.input
    }

    pub fn program_path(&self) -> PathBuf {
        self.part("program")
    }

    pub fn files_folder(&self) -> PathBuf {
        self.part(FILES_ENDING)
    }

    /// A file of this name is no part of the case, but data like any other `NAME.csv`.
    pub fn data_folder(&self) -> PathBuf {
        self.part(DATA_ENDING)
    }

    /// The file with this name in the case's folder, or else in the nearest folder above it. A file
    /// above counts only if it has the same owner as the case's folder, since anyone may have put
    /// one in a folder such as `/tmp`.
    pub fn nearest(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder();
        let depth = folder.canonicalize().map_or(0, |real| real.ancestors().skip(1).count());
        let above = (1..=depth).map(|levels| folder.join("../".repeat(levels)).join(name));
        let above = above.filter(|file| have_same_owner(file, folder));
        [folder.join(name)].into_iter().chain(above).find(|file| file.is_file())
    }

    pub fn input(&self) -> io::Result<Vec<u8>> {
        fs::read(&self.input).map_err(tree::with_path(&self.input))
    }

    pub fn arguments(&self) -> io::Result<Vec<OsString>> {
        Ok(read_lines(&self.part("args"))?.iter().map(|line| from_bytes(line)).collect())
    }

    /// The paths that the arguments could name beside the cases, since the case has no such file.
    pub fn paths_named_beside(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> = self.arguments()?.iter().flat_map(possible_paths).collect();
        if self.data_folder().is_dir() {
            let own = |path: &Path| self.data_folder().join(stored_path::encode(&simplified(path)));
            paths.retain(|path| !own(path).exists());
        }
        Ok(paths)
    }

    pub fn setup(&self) -> io::Result<Setup> {
        let path = self.part("setup");
        Setup::parse(read_lines(&path)?.iter().map(Vec::as_slice)).map_err(|line| {
            let lines = "a line such as time: SECONDS or folder: PATH; docs/cases.md lists them";
            tree::error_at(&path, format!("line {line} is not {lines}"))
        })
    }

    /// The files in `NAME.data`, each with its path in the run.
    pub fn own_files(&self, setup: &Setup) -> io::Result<Vec<(PathBuf, Item)>> {
        let item = |(path, file): (PathBuf, PathBuf)| match setup.executables.contains(&path) {
            true => {
                let contents = fs::read(&file).map_err(tree::with_path(&file))?.into();
                Ok((path, Item::File { contents, is_executable: true }))
            }
            false => Ok((path, Item::CopyOf(file))),
        };
        stored_files(&self.data_folder())?.into_iter().map(item).collect()
    }

    pub fn has_answer(&self) -> bool {
        self.answer_path().is_ok_and(Path::is_file)
    }

    pub fn has_status_file(&self) -> bool {
        self.part("status").exists()
    }

    pub fn has_errors_file(&self) -> bool {
        self.part("err").exists()
    }

    /// All that the case expects but its status. It is an error if there is no expected output.
    pub fn expected_texts(&self) -> io::Result<Transcript> {
        let answer = self.answer_path()?;
        let missing = || format!("no expected output, in {}", answer.display());
        let output = read(answer)?.ok_or_else(|| tree::error_at(&self.input, missing()))?;
        let mut files = BTreeMap::new();
        for (path, file) in stored_files(&self.files_folder())? {
            files.extend(read(&file)?.map(|bytes| (path, bytes)));
        }
        let changes = read_lines(&self.part("changes"))?;
        let changes = changes.iter().flat_map(|line| [line, &b"\n"[..]].concat()).collect();
        Ok(Transcript { output, errors: read(&self.part("err"))?, files, changes, status: 0 })
    }

    pub fn expected_status(&self) -> io::Result<i32> {
        let path = self.part("status");
        let text = read_plain(&path)?.unwrap_or("0".into());
        let status = str::from_utf8(&text).ok().and_then(|text| text.trim().parse().ok());
        status.ok_or_else(|| tree::error_at(&path, "not a number"))
    }

    /// Fails if one of the files is UTF-16. Parlour's games can read such input, so call this only
    /// after a run has failed.
    pub fn check_encoding(&self) -> io::Result<()> {
        self.parts().filter(|part| part.is_file()).try_for_each(|part| read_plain(&part).map(drop))
    }

    /// Whether `file` is a program, such as a compiler's `a.out`, and so no part of any case. On a
    /// drive where even the input seems to be executable, only the file's contents can tell.
    pub fn is_executable(&self, file: &Path) -> bool {
        file.is_file()
            && tree::is_executable(file)
            && (!tree::is_executable(&self.input) || command::starts_like_a_program(file))
    }

    /// The file that has the expected output, or else the one that should have it.
    fn answer_path(&self) -> io::Result<&Path> {
        let present = self.answers.iter().find(|path| path.exists() && !self.is_executable(path));
        match present.unwrap_or(&self.answers[0]) {
            path if self.is_executable(path) => {
                Err(tree::error_at(path, "an executable, and not an expected output; rename it"))
            }
            path => Ok(path),
        }
    }

    fn part(&self, ending: &str) -> PathBuf {
        dotted(&self.stem, ending)
    }
}

/// The files in `NAME.data` or `NAME.files`, each after its path in the run.
fn stored_files(folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
    let names = if folder.is_dir() { listing::files(folder, disk::is_draft)? } else { Vec::new() };
    Ok(names.iter().map(|name| (stored_path::decode(name), folder.join(name))).collect())
}

fn write_stored(
    folder: PathBuf,
    files: &BTreeMap<PathBuf, Vec<u8>>,
    batch: &mut Batch,
) -> io::Result<()> {
    let stored = files.iter().map(|(path, bytes)| (stored_path::encode(path), &bytes[..]));
    batch.write_folder(folder, &stored.collect())
}

#[cfg(unix)]
fn have_same_owner(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let owner = |path: &Path| path.symlink_metadata().ok().map(|metadata| metadata.uid());
    owner(one).is_some_and(|one| Some(one) == owner(&other.join(".")))
}

/// Each user of Windows has a temporary folder of their own.
#[cfg(not(unix))]
fn have_same_owner(_one: &Path, _other: &Path) -> bool {
    true
}
