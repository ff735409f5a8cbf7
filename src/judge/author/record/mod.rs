//! `judge record`: runs a program on the user's input, and saves the run as a new case.

mod inputs;
mod live;
mod real_files;
mod second_run;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use inputs::{Collector, Inputs};
use live::RecordedInput;
use real_files::{AS_A_COPY, Originals, ProjectFiles, keep};

use super::saving;
use crate::console::args::as_typed;
use crate::console::{Output, Result, Stop};
use crate::disk::paths::folder_of;
use crate::disk::{self, listing, tree};
use crate::judge::grade::{self, Capture, LoadedCase, Mask};
use crate::judge::process::{Isolation, Workspace};
use crate::judge::program::Program;
use crate::judge::run::{Data, Runner, Subject, required};
use crate::judge::suite::{
    Batch, Case, DEFAULT_PROGRAM, OffLimits, SharedData, USUAL_TIME, named_program, stored_path,
};

/// The input of a refused recording is kept if it is no longer than this.
const MOST_THAT_IS_TYPED: usize = 1 << 20;

pub struct Recording {
    pub case: PathBuf,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// `--with`: the files and folders that the program opens by itself.
    pub opened: Vec<PathBuf>,
    /// `--force`: a run that fails is saved too.
    pub is_forced: bool,
    /// The time limit for each run that checks the case.
    pub time: Duration,
}

pub fn record(recording: &Recording, out: &mut Output) -> Result<()> {
    let (workspace, off_limits) = (&mut Workspace::new(Isolation::None), OffLimits::default());
    let mut recorder = Recorder::prepare(recording, &off_limits, workspace, out)?;
    let mut input = RecordedInput::default();
    let live = live::play(&recorder.runner, &recorder.loaded, &mut input, workspace, out);
    // Even a run that has failed may have changed the user's files.
    let live = recorder.originals.check_unchanged().and(live);
    let checked = live.and_then(|live| recorder.check(&live).map(|()| live)).map_err(Stop::from);
    match checked.and_then(|live| recorder.save(live, &input.bytes, workspace, out)) {
        Err(Stop::Failure(cause)) => {
            let typed =
                Some(&input.bytes).filter(|input| (1..=MOST_THAT_IS_TYPED).contains(&input.len()));
            let kept = typed.and_then(|input| keep(input).ok()).map(|file| {
                format!(". To give the same input again, add < {}", as_typed(file.as_os_str()))
            });
            let cause = format!("not recorded: {cause}{}", kept.unwrap_or_default());
            Err(Stop::at(recorder.loaded.case.stem().display(), cause))
        }
        result => result,
    }
}

/// A case that is ready for its first run, and is not yet saved.
struct Recorder<'a> {
    recording: &'a Recording,
    runner: Runner,
    loaded: LoadedCase,
    shared: SharedData<'a>,
    inputs: Inputs,
    originals: Originals,
    /// The line for `NAME.program`, unless the nearest `default.program` names the same program.
    program_line: Option<OsString>,
}

impl<'a> Recorder<'a> {
    /// A game may take long to type, so this checks all that can be checked before the run.
    fn prepare(
        recording: &'a Recording,
        off_limits: &'a OffLimits,
        workspace: &mut Workspace,
        out: &mut Output,
    ) -> Result<Self> {
        let Recording { program: name, time, .. } = recording;
        let (case, time) = (Case::named(&recording.case), *time);
        check_names(&recording.case, &recording.arguments)?;
        lock_unused_case(&case)?;
        let program = Subject::locate(name)?;
        let mut loaded = LoadedCase {
            case: case.clone(),
            name: Vec::new(),
            arguments: Vec::new(),
            data: Data::default(),
            mask: None,
            time,
            program_file: None,
            is_whole: true,
            copies_script: false,
        };
        let probe = |program: &Program, workspace: &mut Workspace| {
            grade::probe([&loaded].into_iter(), program, workspace)
        };
        let subject = required(name, Subject::own(name, &program, &probe, workspace, out)?)?;

        fs::create_dir_all(case.folder()).map_err(tree::with_path(case.folder()))?;
        let _lock = lock_unused_case(&case)?;
        disk::try_writing(case.input_path(), b"").map_err(tree::with_path(case.input_path()))?;
        loaded.mask = Mask::of(&case)?.map(Into::into);
        loaded.mask.iter().try_for_each(|mask| mask.apply(b"\n", time, workspace).map(drop))?;

        let line = named_program::line_for(name, &program, case.folder())?;
        // A link is not of the project, since that is how a virtual environment holds its interpreter.
        let is_own_program = !matches!(subject, Subject::OwnExecutable(_))
            || line.as_encoded_bytes().starts_with(b".") && !program.is_symlink();
        let (inputs, originals) = Default::default();
        let mut collector = Collector { case: &case, is_own_program, inputs, originals };
        loaded.arguments = recording.arguments.clone();
        loaded
            .arguments
            .iter_mut()
            .try_for_each(|argument| collector.add_argument(argument, out))?;
        recording.opened.iter().try_for_each(|path| collector.add_opened(path, out))?;

        let Collector { mut inputs, originals, .. } = collector;
        let shared = SharedData::in_folder(case.folder(), off_limits, out)?;
        inputs.setup.time = Some(time).filter(|&time| time > USUAL_TIME);
        inputs.setup.is_script_in_place = subject.is_script_in_place();
        inputs.setup.shared = shared.claimed_by(&case);
        if !inputs.setup.can_be_stored() {
            return Err(Stop::at(
                case.stem().display(),
                "a case cannot hold a name with a line end or <- in it",
            ));
        }
        loaded.data = shared.for_case(&case, &loaded.arguments, &inputs.setup, inputs.items())?;
        let default =
            case.nearest(DEFAULT_PROGRAM).and_then(|file| named_program::read(&file).ok());
        let program_line = default.is_none_or(|default| default.path != program).then_some(line);
        let runner = Runner::new(subject);
        Ok(Self { recording, runner, loaded, shared, inputs, originals, program_line })
    }

    /// Fails if the `live` run should not become a case.
    fn check(&self, live: &Capture) -> io::Result<()> {
        self.inputs.check_nothing_escaped().and_then(|()| live.check_complete())?;
        match saving::sign_of_an_accident(None, live).filter(|_| !self.recording.is_forced) {
            None => Ok(()),
            Some(sign) => Err(io::Error::other(format!(
                "{sign}; --force would accept that, and --with PATH gives the program a file that \
                it opens by itself"
            ))),
        }
    }

    /// In `-o report.txt`, the file may exist only because the user has run the program before. So
    /// the files that the `live` run wrote are dropped, if the run does the same without them.
    fn drop_old_results(
        &mut self,
        live: &Capture,
        input: &[u8],
        workspace: &mut Workspace,
    ) -> io::Result<()> {
        let opened = &self.recording.opened;
        for file in live.transcript.files.keys() {
            let is_wanted =
                self.inputs.named.get(file).is_some_and(|original| opened.contains(original));
            let Some(rest) = self.inputs.without(file).filter(|_| !is_wanted) else { continue };
            let LoadedCase { case, arguments, .. } = &self.loaded;
            let data = self.shared.for_case(case, arguments, &rest.setup, rest.items())?;
            let loaded = LoadedCase { data, ..self.loaded.clone() };
            if live::repeat(&self.runner, &loaded, input, workspace)?.transcript == live.transcript
            {
                (self.loaded, self.inputs) = (loaded, rest);
            }
        }
        Ok(())
    }

    fn save(
        &mut self,
        live: Capture,
        input: &[u8],
        workspace: &mut Workspace,
        out: &mut Output,
    ) -> Result<()> {
        self.drop_old_results(&live, input, workspace)?;
        let Self { runner, loaded, inputs, program_line, .. } = &*self;
        let Capture { mut transcript, masked_paths, .. } = live;
        let files_before = ProjectFiles::of(&runner.subject, &loaded.case);
        let failure = second_run::check(runner, loaded, input, &mut transcript, workspace, out)?;
        let mut unseen = None;
        // Something else may have changed a file, such as a `tee` of the judge's own output.
        if files_before.first_change().is_some() && !self.recording.is_forced {
            let files_before = ProjectFiles::of(&runner.subject, &loaded.case);
            saving::capture(runner, loaded, input, workspace)?;
            unseen = files_before.first_change().map(|file| {
                let file = file.display();
                format!("the program changes your own {file}, which no case can see. {AS_A_COPY}")
            });
        }
        let failure = unseen.or(failure);
        transcript.errors.take_if(|errors| errors.is_empty());

        let (case, mut batch) = (&loaded.case, lock_unused_case(&loaded.case)?);
        case.save_own_files(&inputs.files, &mut batch)?;
        case.save_setup(&inputs.setup, &mut batch)?;
        if let Some(line) = program_line {
            batch.write(case.program_path(), &[line.as_encoded_bytes(), b"\n"].concat())?;
        }
        case.create(input, &loaded.arguments, &transcript, &mut batch)?;
        batch.commit()?;

        let place = case.stem().display();
        for (path, original) in &inputs.named {
            let (copy, original) =
                (case.data_folder().join(stored_path::encode(path)), original.display());
            if inputs.setup.fresh.contains_key(path) {
                out.note(format_args!("{place}: each run gets a fresh copy of {original}"))?;
            } else if copy.exists() {
                out.note(format_args!("{}: copied for the case", copy.display()))?;
            }
        }
        match failure {
            Some(failure) => out.reject(format_args!("{place}: recorded, but {failure}")),
            None => out.note(format_args!(
                "{place}: recorded{}",
                saving::details(&transcript, &masked_paths)
            )),
        }
    }
}

fn check_names(case: &Path, arguments: &[OsString]) -> Result<()> {
    let has_line_end = |word: &[u8]| word.contains(&b'\n') || word.ends_with(b"\r");
    let cause = if case.is_dir() || case.as_os_str().as_encoded_bytes().ends_with(b"/") {
        "a folder; name the case too, as in cases/first"
    } else if Case::named(case).program_path().ends_with(DEFAULT_PROGRAM) {
        "this name is that of the program for all the cases; choose another"
    } else if would_be_skipped(case) {
        "judge grade would not find this case, since it skips hidden names, NAME.data and NAME.files"
    } else if arguments.iter().any(|argument| has_line_end(argument.as_encoded_bytes())) {
        "a case cannot hold an argument with a line end in it"
    } else {
        return Ok(());
    };
    Err(Stop::at(case.display(), cause))
}

/// A hidden folder is fine as the root of a suite, since the user then names it.
fn would_be_skipped(case: &Path) -> bool {
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| listing::is_hidden(&name.to_string_lossy()))
    };
    is_hidden(case)
        || case.ancestors().skip(1).any(|folder| {
            Case::is_folder_of_a_case(folder)
                || is_hidden(folder) && Case::any_in(folder_of(folder))
        })
}

/// Locks the case's folder, and fails if the case's name is taken. No other recording can take the
/// name until the batch is committed or dropped.
fn lock_unused_case(case: &Case) -> Result<Batch> {
    let batch = Batch::in_folder(case.folder());
    let advice = match case.input_path().exists() {
        true => "it exists; choose another name, or use judge bless",
        false => "it exists, and would become a part of the case; move it, or choose another name",
    };
    case.present_parts().next().map_or(Ok(batch), |file| Err(Stop::at(file.display(), advice)))
}
