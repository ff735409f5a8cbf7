//! The files of a case. This is the one place that knows their format.
//!
//! A case has an input and an expected output, which are named as its [layout](super::naming) says.
//! Its other parts are optional: `NAME.args` with one argument a line, `NAME.err`, `NAME.status` for
//! a status other than 0, `NAME.program`, and the folder `NAME.files` with the expected files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io, str};

use super::arguments::from_bytes;
use super::batch::Batch;
use super::naming::{self, Layout};
use super::transcript::Transcript;
use crate::disk::paths::{folder_of, is_same_file};
use crate::disk::{self, Replacement, tree};
use crate::judge::process::command;
use crate::judge::text::utf16::is_utf16;

const OPTIONAL_ENDINGS: [&str; 4] = ["args", "err", "status", "program"];
const FILES_ENDING: &str = "files";

/// These two files serve all the cases in their folder and below it.
pub const DEFAULT_PROGRAM: &str = "default.program";
pub const MASK: &str = "mask.sed";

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

    /// Whether writing `file` would start a new case, or add to this case or to an existing one.
    pub fn would_be_part_of_a_case(&self, file: &Path) -> bool {
        let has_owner = |part: &Path| {
            let input = part.with_extension("in");
            input.is_file() || is_same_file(&input, &self.input)
        };
        Self::of_input(file, &naming::OWN).is_some()
            || [DEFAULT_PROGRAM, MASK].iter().any(|name| file.ends_with(name))
            || Self::is_named_like_a_part(file) && has_owner(file)
            || file.ancestors().any(|up| Self::is_folder_of_expected_files(up) && has_owner(up))
    }

    /// Adds all the files of the case to `batch`, and the removal of any that it no longer needs.
    /// The input comes last, because a case exists as soon as its input does.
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
        let lines = lines.collect::<Vec<_>>().concat();
        batch.write_or_remove(self.part("args"), (!lines.is_empty()).then_some(&lines))?;
        batch.write(self.input.clone(), input)
    }

    /// Adds to `batch` the changes that make the case expect `transcript`.
    pub fn expect(&self, transcript: &Transcript, batch: &mut Batch) -> io::Result<()> {
        batch.write(self.answer_path()?.into(), &transcript.output)?;
        batch.write_or_remove(self.part("err"), transcript.errors.as_deref())?;
        let status = (transcript.status != 0).then(|| format!("{}\n", transcript.status));
        batch.write_or_remove(self.part("status"), status.as_deref().map(str::as_bytes))?;
        for file in self.expected_file_names()? {
            if !transcript.files.contains_key(&file) {
                batch.remove(self.files_folder().join(file));
            }
        }
        let mut files = transcript.files.iter();
        files.try_for_each(|(file, bytes)| batch.write(self.files_folder().join(file), bytes))
    }

    /// Removes the files that [`create`](Self::create) left, if the judge was killed before it
    /// wrote the input.
    pub fn clear_unfinished(&self) -> io::Result<()> {
        match Replacement::abandoned(&self.input) {
            Some(_input) if !self.input.exists() => self.present_parts().try_for_each(|part| {
                if self.is_executable(&part) { Ok(()) } else { tree::remove(&part) }
            }),
            _ => Ok(()),
        }
    }

    /// Every path that is a part of the case if it exists.
    pub fn parts(&self) -> impl Iterator<Item = PathBuf> {
        let optional = OPTIONAL_ENDINGS.iter().chain(&[FILES_ENDING]).map(|end| self.part(end));
        [self.input.clone()].into_iter().chain(self.answers.clone()).chain(optional)
    }

    pub fn present_parts(&self) -> impl Iterator<Item = PathBuf> {
        let has_files = self.expected_file_names().is_ok_and(|names| !names.is_empty());
        self.parts().filter(move |part| part.is_file() || part.is_dir() && has_files)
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

    pub fn has_answer(&self) -> bool {
        self.answer_path().is_ok_and(Path::is_file)
    }

    pub fn has_status_file(&self) -> bool {
        self.part("status").exists()
    }

    pub fn has_errors_file(&self) -> bool {
        self.part("err").exists()
    }

    pub fn expected(&self) -> io::Result<Transcript> {
        Ok(Transcript { status: self.expected_status()?, ..self.expected_texts()? })
    }

    /// All that the case expects but its status. It is an error if there is no expected output.
    pub fn expected_texts(&self) -> io::Result<Transcript> {
        let answer = self.answer_path()?;
        let missing = || format!("no expected output, in {}", answer.display());
        let output = read(answer)?.ok_or_else(|| file_error(&self.input, &missing()))?;
        let mut files = BTreeMap::new();
        for name in self.expected_file_names()? {
            files.extend(read(&self.files_folder().join(&name))?.map(|bytes| (name, bytes)));
        }
        Ok(Transcript { output, errors: read(&self.part("err"))?, files, status: 0 })
    }

    pub fn expected_status(&self) -> io::Result<i32> {
        let path = self.part("status");
        let text = read_plain(&path)?.unwrap_or("0".into());
        let status = str::from_utf8(&text).ok().and_then(|text| text.trim().parse().ok());
        status.ok_or_else(|| file_error(&path, "not a number"))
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
                Err(file_error(path, "an executable, and not an expected output; rename it"))
            }
            path => Ok(path),
        }
    }

    fn expected_file_names(&self) -> io::Result<Vec<PathBuf>> {
        let folder = self.files_folder();
        if folder.is_dir() { tree::files(&folder, disk::is_draft) } else { Ok(Vec::new()) }
    }

    fn part(&self, ending: &str) -> PathBuf {
        dotted(&self.stem, ending)
    }
}

/// The lines of a file that a person may have written, without their line ends. A missing file has
/// none.
pub fn read_lines(path: &Path) -> io::Result<Vec<Vec<u8>>> {
    let text = read_plain(path)?.unwrap_or_default();
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    Ok(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line).into()).collect())
}

/// Reads a file, and drops the byte-order mark that Windows may give it. Fails if it is UTF-16.
fn read_plain(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(bytes) = read(path)? else { return Ok(None) };
    if is_utf16(&bytes) {
        return Err(file_error(path, "saved as UTF-16, as PowerShell's > does; save it as UTF-8"));
    }
    Ok(Some(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).into()))
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    disk::if_found(fs::read(path)).map_err(tree::with_path(path))
}

fn file_error(path: &Path, cause: &str) -> io::Error {
    tree::with_path(path)(io::Error::other(cause))
}

/// `stem` with an ending added, even if it has one already.
fn dotted(stem: &Path, ending: &str) -> PathBuf {
    OsString::from_iter([stem.as_os_str(), ".".as_ref(), ending.as_ref()]).into()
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
