//! Choosing the program in a folder that may also hold helpers, tests and old versions.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use super::build_dir::BuildDir;
use super::built::Program;
use super::candidates::{self, Candidate};
use super::error::{BuildError, BuildResult, Reason, SubmissionError, SubmissionResult};
use super::language;
use super::names::{is_foreign_archive, is_test_or_setup, likelihood};
use crate::disk::tree;
use crate::judge::process::{Ending, Outcome, Workspace};
use crate::judge::text::utf16::is_utf16;

/// A folder with more sources than this probably holds a library, and trying each would be slow.
const MOST_SOURCES_TRIED: usize = 30;

/// What a program does with the simplest input.
#[derive(Clone, Copy, PartialEq)]
pub enum ProbeResult {
    Plays,
    DoesSomethingElse,
    /// The program prints nothing and exits with status 0, as a module of helpers does.
    DoesNothing,
}

impl ProbeResult {
    pub fn of(plays: bool, output: &[u8], outcome: &Outcome) -> Self {
        match (plays, output, outcome.ending) {
            (true, ..) => Self::Plays,
            (_, [], Ending::Status(0)) => Self::DoesNothing,
            _ => Self::DoesSomethingElse,
        }
    }
}

/// Runs a program on the simplest input.
pub type Probe<'a> = &'a dyn Fn(&Program, &mut Workspace) -> io::Result<ProbeResult>;

/// The program that is graded for a submission, and the other programs in it that play the game.
pub struct Choice {
    pub program: Program,
    pub equally_likely: Vec<Program>,
    pub less_likely: Vec<Program>,
    /// Why some of the submission's code is out of sight: it is in a zip file, or a `run` script
    /// keeps it from being tried. It may be the work that the student meant.
    pub hidden_code: Option<String>,
    /// A source that was seen but not tried, because the judge lacks its language or there are too
    /// many sources. An archive that the judge does not open counts too.
    pub untried_source: Option<PathBuf>,
}

impl Choice {
    pub fn only(program: Program) -> Self {
        Self {
            program,
            equally_likely: Vec::new(),
            less_likely: Vec::new(),
            hidden_code: None,
            untried_source: None,
        }
    }

    /// Chooses the program with the greatest likelihood, which is the first item of each pair. Of
    /// equally likely programs, the earliest is chosen.
    fn of_ranked(mut programs: Vec<(impl Ord, Program)>) -> Option<Self> {
        programs.sort_by(|(one, _), (other, _)| other.cmp(one));
        let mut programs = programs.into_iter();
        let (best, program) = programs.next()?;
        let mut choice = Self::only(program);
        for (likelihood, rival) in programs {
            match likelihood == best {
                true => choice.equally_likely.push(rival),
                false => choice.less_likely.push(rival),
            }
        }
        Some(choice)
    }

    /// The names of the other programs.
    pub fn rivals(&self) -> Vec<String> {
        self.equally_likely.iter().chain(&self.less_likely).map(Program::name).collect()
    }

    /// The reason for giving no score, when it matters which of the programs the student meant.
    pub fn ambiguity(&self) -> SubmissionError {
        let mut names = [self.rivals(), vec![self.program.name()]].concat();
        names.sort();
        let (count, names) = (names.len(), names.join(", "));
        SubmissionError::unbuilt(format!("there are {count} programs, so keep one: {names}"))
    }
}

/// Chooses the likeliest program that plays the game.
///
/// If no program plays, the result is the likeliest source that does anything at all: either its
/// program, or the error that kept it from building.
pub fn choose(
    build_dir: &mut BuildDir,
    game: Option<&str>,
    probe: Probe,
) -> SubmissionResult<Choice> {
    let is_source = |file: &&PathBuf| language::of_program(&build_dir.copy.join(file)).is_some();
    let mut sources: Vec<PathBuf> = build_dir.files.iter().filter(is_source).cloned().collect();
    let size = |source: &Path| tree::file_size(&build_dir.copy.join(source));
    sources.sort_by_cached_key(|source| Reverse((likelihood(source, game), size(source))));
    sources.truncate(MOST_SOURCES_TRIED);
    let is_untried = |file: &&PathBuf| {
        language::is_source(file) && !sources.contains(file) && !is_test_or_setup(file)
            || is_foreign_archive(file)
    };
    let untried_source = build_dir.files.iter().find(is_untried).cloned();
    Ok(Choice { untried_source, ..choose_among(&sources, build_dir, game, probe)? })
}

fn choose_among(
    sources: &[PathBuf],
    build_dir: &mut BuildDir,
    game: Option<&str>,
    probe: Probe,
) -> SubmissionResult<Choice> {
    let mut playing: Vec<(_, Program)> = Vec::new();
    let mut others: Vec<(&Path, ProbeResult, BuildResult<Program>)> = Vec::new();
    for source in sources {
        let first_playing = playing.first().map(|(_, program)| &program.main_file);
        if first_playing.is_some_and(|first| is_test_or_setup(source) && !is_test_or_setup(first)) {
            break;
        }
        let candidates = candidates::of(build_dir, source, playing.is_empty());
        let candidates = candidates.map_err(BuildError::into_submission_error)?;
        let needs_probe = sources.len() > 1 || candidates.len() > 1;
        for Candidate { program, helper_nearness } in candidates {
            let probe_result = match &program {
                Ok(program) if needs_probe => probe(program, build_dir.workspace)?,
                Ok(_) => ProbeResult::Plays,
                Err(_) => ProbeResult::DoesSomethingElse,
            };
            match program {
                Ok(program) if probe_result == ProbeResult::Plays => {
                    playing.push(((likelihood(source, game), helper_nearness), program));
                }
                Err(BuildError::Fatal(failure @ SubmissionError::Failed(_))) => {
                    return Err(failure);
                }
                program => others.push((source, probe_result, program)),
            }
        }
    }
    if let Some(choice) = Choice::of_ranked(playing) {
        return Ok(choice);
    }
    let likeliest = others.into_iter().min_by_key(|&(source, probe_result, _)| {
        (is_test_or_setup(source), probe_result == ProbeResult::DoesNothing)
    });
    let (.., program) = likeliest.ok_or(SubmissionError::unbuilt("it has no main program"))?;
    program.map(Choice::only).map_err(|error| explain(build_dir, error))
}

/// Turns the error of a build into the reason that the teacher and the student are given.
fn explain(build_dir: &mut BuildDir, error: BuildError) -> SubmissionError {
    let BuildError::Rejected(output) = error else { return error.into_submission_error() };
    let is_named_and_utf16 = |file: &&PathBuf| {
        output.text.contains(&*file.to_string_lossy())
            && build_dir.read(file).is_ok_and(|bytes| is_utf16(&bytes))
    };
    if let Some(file) = build_dir.files.iter().find(is_named_and_utf16) {
        return SubmissionError::unbuilt(format!(
            "{} is saved as UTF-16; save it as UTF-8",
            file.display()
        ));
    }
    let version = build_dir.version_of(&output.tool);
    let version = version.map(|version| format!("Version of {}: {version}", output.tool));
    SubmissionError::Unbuilt(Reason { note: output.note(), version })
}
