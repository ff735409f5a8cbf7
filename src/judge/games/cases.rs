//! `judge cases`: writes ready-made inputs, with the output that Parlour's own games give for them.

use std::ffi::OsString;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::console::{self, Console, Output, Plural, Result};
use crate::disk::tree;
use crate::judge::suite::{Batch, Case, Survey, Transcript};
use crate::judge::text::cell::printable;

/// Makes a game's cases from a seed.
pub type Generator = fn(seed: u64) -> Vec<GeneratedCase>;

pub struct GeneratedCase {
    name: String,
    input: String,
    transcript: Transcript,
    arguments: Vec<String>,
    /// The name and the contents of a file that the arguments refer to.
    data_file: Option<(String, String)>,
}

impl GeneratedCase {
    /// A case with no arguments, which expects what `solve` prints for the `input`.
    pub fn new(
        name: String,
        input: String,
        solve: impl FnOnce(&mut Console) -> Result<()>,
    ) -> Self {
        let run = console::capture("judge", |out| {
            solve(&mut Console::piped(Box::new(Cursor::new(input.clone())), out))
        });
        let transcript = Transcript {
            output: run.stdout.into(),
            status: run.status.into(),
            ..Transcript::default()
        };
        Self { name, input, transcript, arguments: Vec::new(), data_file: None }
    }

    pub fn with_arguments(self, arguments: &[&str]) -> Self {
        Self { arguments: arguments.iter().map(|&word| word.into()).collect(), ..self }
    }

    pub fn with_data_file(self, name: String, contents: String) -> Self {
        Self { data_file: Some((name, contents)), ..self }
    }
}

/// Puts a number before the name of each case, so that sorting by name keeps the simplest first.
pub fn numbered<T>(cases: Vec<(&str, T)>) -> impl Iterator<Item = (String, T)> {
    (1..).zip(cases).map(|(number, (name, case))| (format!("{number:02}-{name}"), case))
}

/// Writes the cases into `folder`, replacing any with the same names. If the folder has other cases
/// too, a note lists them.
pub fn write(folder: &Path, generated: &[GeneratedCase], out: &mut Output) -> Result<()> {
    fs::create_dir_all(folder).map_err(tree::with_path(folder))?;
    let mut batch = Batch::in_folder(folder);
    for GeneratedCase { name, input, transcript, arguments, data_file } in generated {
        if let Some((file, contents)) = data_file {
            batch.write(folder.join(file), contents.as_bytes())?;
        }
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        let case = Case::named(&folder.join(name));
        case.create(input.as_bytes(), &arguments, transcript, &mut batch)?;
    }
    batch.commit()?;

    let cases = Survey::of(folder, &[])?.cases;
    let names = cases.iter().filter_map(|case| case.stem().strip_prefix(folder).ok());
    let names = names.map(|name| name.to_string_lossy().into_owned());
    let others: Vec<String> =
        names.filter(|name| generated.iter().all(|case| case.name != *name)).collect();
    if others.is_empty() {
        return Ok(());
    }
    let (count, names) =
        (Plural(others.len() as u64, "other case"), printable(others.join(", ").as_bytes()));
    out.note(format_args!("{}: it also has {count}, left unchanged: {names}", folder.display()))
}
