//! A case with all that its runs need, as one flat record.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::mask::Mask;
use crate::console::Output;
use crate::disk;
use crate::judge::process::Workspace;
use crate::judge::program::{self, ProbeResult, Program};
use crate::judge::run::{Data, OutputLimit, RunSpec, Runner, Subject};
use crate::judge::suite::{
    Case, DEFAULT_PROGRAM, OffLimits, SharedData, Suite, Transcript, named_program,
};

/// Every run may print this many bytes, and more if its case is large.
const SPARE_OUTPUT: u64 = 8 << 20;

/// The most bytes that `record` and `bless` save from each stream.
pub const MOST_RECORDED_BYTES: u64 = 16 * SPARE_OUTPUT;

#[derive(Clone)]
pub struct LoadedCase {
    pub case: Case,
    /// Its path from the suite's folder.
    pub name: Vec<u8>,
    pub arguments: Vec<OsString>,
    pub data: Data,
    pub mask: Option<Arc<Mask>>,
    /// The time limit for each run.
    pub time: Duration,
    /// The file that names the case's program, if there is one.
    pub program_file: Option<PathBuf>,
    /// Whether all that a run does counts. Otherwise only those parts count that the case has.
    pub is_whole: bool,
    /// A case of the second format ran its script as a copy. If it has files, the script may reach
    /// them through its own path, and in place it would then change the user's real ones.
    pub copies_script: bool,
}

/// What a command decides for all of its cases.
pub struct Loading<'a> {
    pub off_limits: &'a OffLimits,
    /// The value of `-t`. A case that remembers a longer time gets that.
    pub time: Duration,
    /// Whether the runs get no arguments and no data.
    pub uses_only_input: bool,
    /// Whether a case that names its program holds a run to all that it does.
    pub checks_whole_runs: bool,
}

impl Loading<'_> {
    pub fn load(&self, suite: Suite, out: &mut Output) -> io::Result<Vec<LoadedCase>> {
        let (mut folders, mut loaded) = (HashMap::new(), Vec::new());
        for case in &suite.cases {
            let (shared, mask, default_program) = match folders.entry(case.folder()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((
                    (!self.uses_only_input)
                        .then(|| SharedData::in_folder(case.folder(), self.off_limits, out))
                        .transpose()?,
                    Mask::of(case)?.map(Arc::new),
                    case.nearest(DEFAULT_PROGRAM),
                )),
            };
            let (setup, mut arguments, mut data) = (case.setup()?, Vec::new(), Data::default());
            if let Some(shared) = shared {
                arguments = case.arguments()?;
                data = shared.for_case(case, &arguments, &setup, case.own_files(&setup)?)?;
            }
            let own_program = Some(case.program_path()).filter(|file| file.is_file());
            let program_file = own_program.or_else(|| default_program.clone());
            let is_whole = self.checks_whole_runs && program_file.is_some();
            let has_files = !data.items.is_empty() || case.files_folder().is_dir();
            let may_be_older = !setup.is_script_in_place && !case.data_folder().is_dir();
            let names_source = |file: &PathBuf| {
                named_program::read(file).is_ok_and(|named| program::is_source(&named.path))
            };
            loaded.push(LoadedCase {
                copies_script: is_whole
                    && has_files
                    && may_be_older
                    && case.has_answer()
                    && program_file.as_ref().is_some_and(names_source),
                case: case.clone(),
                name: suite.name_of(case),
                arguments,
                data,
                mask: mask.clone(),
                time: self.time.max(setup.time.unwrap_or_default()),
                is_whole,
                program_file,
            });
        }
        Ok(loaded)
    }
}

impl LoadedCase {
    /// All that the case expects of a run.
    pub fn expected(&self) -> io::Result<Transcript> {
        Ok(Transcript { status: self.case.expected_status()?, ..self.expected_texts()? })
    }

    /// All that the case expects but its status.
    pub fn expected_texts(&self) -> io::Result<Transcript> {
        let mut expected = self.case.expected_texts()?;
        match self.is_whole {
            true => _ = expected.errors.get_or_insert_default(),
            false => expected.narrow(),
        }
        Ok(expected)
    }

    /// A run that is to be compared with `expected`.
    pub fn spec_to_compare<'a>(&'a self, input: &'a [u8], expected: &Transcript) -> RunSpec<'a> {
        let errors = expected.errors.as_ref().map_or(0, Vec::len);
        let files = expected.files.values().map(Vec::len).sum();
        let longest = expected.output.len().max(errors).max(files) as u64;
        let prompts = (64 << 10) + 64 * line_count(input);
        let output_limit = OutputLimit {
            generous: 2 * longest + SPARE_OUTPUT,
            plausible: 2 * longest + prompts.min(SPARE_OUTPUT),
        };
        RunSpec {
            keeps_all_errors: expected.errors.is_some(),
            tracks_files: self.is_whole || !expected.files.is_empty(),
            ..self.spec(input, output_limit)
        }
    }

    /// A run that is to be checked by a game's rules.
    pub fn spec_to_check<'a>(&'a self, input: &'a [u8]) -> RunSpec<'a> {
        let generous = SPARE_OUTPUT + 256 * input.len() as u64;
        // The checks take 1 MiB with no answer for a sign of a loop, so they must see that much.
        let plausible = (1 << 20) + (64 << 10) + 256 * line_count(input);
        self.spec(input, OutputLimit { generous, plausible })
    }

    /// A run that the case is to expect from now on.
    pub fn spec_to_save<'a>(&'a self, input: &'a [u8]) -> RunSpec<'a> {
        let spec = self.spec(input, OutputLimit::fixed(MOST_RECORDED_BYTES));
        RunSpec { keeps_all_errors: true, tracks_files: true, ..spec }
    }

    fn spec<'a>(&'a self, input: &'a [u8], output_limit: OutputLimit) -> RunSpec<'a> {
        let spec = RunSpec::new(input, &self.data, self.time, output_limit);
        // By this variable, a seeded `millionaire` knows that its date must not change.
        RunSpec {
            arguments: &self.arguments,
            variables: &[("JUDGE_CASE", "1")],
            copies_script: self.copies_script,
            ..spec
        }
    }
}

fn line_count(input: &[u8]) -> u64 {
    input.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// Tells the main program in a folder from its helpers, which print nothing. It is run on the first
/// of the `cases` that expects any output.
pub fn probe<'a>(
    cases: impl Iterator<Item = &'a LoadedCase>,
    program: &Program,
    workspace: &mut Workspace,
) -> io::Result<ProbeResult> {
    let mut cases = cases.map(|loaded| (loaded, loaded.expected().unwrap_or_default()));
    let Some(first) = cases.next() else { return Ok(ProbeResult::DoesNothing) };
    let (loaded, expected) = match first.1.output.is_empty() {
        true => cases.find(|(_, expected)| !expected.output.is_empty()).unwrap_or(first),
        false => first,
    };
    let input = disk::if_found(loaded.case.input())?.unwrap_or_default();
    let spec = RunSpec { may_need_speed: false, ..loaded.spec_to_compare(&input, &expected) };
    let run = Runner::new(Subject::Submission(program.clone())).run(&spec, workspace)?;
    let has_written = expected.files.keys().any(|file| run.folder.written_file(file).is_some());
    Ok(ProbeResult::of(!run.output.is_empty() || has_written, b"", &run.outcome))
}
