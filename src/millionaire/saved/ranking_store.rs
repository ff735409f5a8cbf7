//! The ranking of one run: in memory for a replay, and otherwise in step with its file.

use std::env;
use std::path::PathBuf;

use super::clock;
use super::file::SavedFile;
use super::ranking::RankingFormat;
use super::table::TableFormat;
use crate::console::{Output, Result, Stop};
use crate::millionaire::date::Date;
use crate::millionaire::edition::Edition;
use crate::millionaire::rules::ranking::{Entry, Ranking};
use crate::millionaire::sheet::encoding::Encoding;

#[derive(Default)]
pub struct RankingStore {
    /// The ranking as it was last read or saved.
    pub ranking: Ranking,
    file: Option<SavedFile<RankingFormat>>,
    /// The date for new entries, unless the clock is to give it.
    date: Option<Date>,
}

impl RankingStore {
    pub fn in_memory(date: Date) -> Self {
        Self { date: Some(date), ..Self::default() }
    }

    /// Reads the ranking at `path`, or at the edition's default place. This creates nothing.
    pub fn open(
        path: Option<PathBuf>,
        edition: &Edition,
        encoding: &Encoding,
        date: Option<Date>,
        out: &mut Output,
    ) -> Result<Self> {
        const NO_HOME: &str =
            "there is no home folder to keep the ranking in, so give --ranking FILE";
        let folder = default_folder().filter(|_| path.is_none());
        let path = path.or_else(|| Some(folder.as_ref()?.join(&edition.ranking_file)));
        let path = path.ok_or_else(|| Stop::usage(NO_HOME))?;
        let mut file = SavedFile::new(path, RankingFormat(edition.ladder), encoding);
        file.folder_to_make = folder;
        Ok(Self { ranking: Ranking::of(file.rows(out)?), file: Some(file), date })
    }

    /// Reads the file again, to see the games that other players have added.
    pub fn catch_up(&mut self, out: &mut Output) -> Result<()> {
        if let Some(file) = &mut self.file {
            self.ranking = Ranking::of(file.rows(out)?);
        }
        Ok(())
    }

    /// Fails if the ranking cannot be saved, so that nobody plays for a prize that will be lost.
    pub fn check_writable(&self, out: &mut Output) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        file.try_saving(out).map_err(|error| file.cannot_write(error))
    }

    /// Enters a game. When this succeeds, the entry is on the disk.
    pub fn record(&mut self, name: &str, prize: u64, out: &mut Output) -> Result<Entry> {
        let date = self.date.unwrap_or_else(|| clock::today(|cause| out.warn(cause))).to_string();
        let entry = Entry { prize, date, name: name.into(), further: Vec::new() };
        let Some(file) = &mut self.file else {
            self.ranking.add(entry.clone());
            return Ok(entry);
        };
        let saved = file.begin_update(out).and_then(|update| {
            self.ranking = Ranking::of(update.table.rows.iter().chain([&entry]).cloned());
            update.save(self.ranking.places().map(|(_, entry)| entry.clone()).collect())
        });
        let line = RankingFormat::line(&entry);
        saved.map_err(|error| file.cannot_write(format_args!("{error}; the entry is {line}")))?;
        Ok(entry)
    }
}

fn default_folder() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || match cfg!(windows) {
        true => folder("APPDATA"),
        false => Some(folder("HOME")?.join(".local/share")),
    };
    // The XDG standard says to ignore a relative path.
    let chosen = folder("XDG_DATA_HOME").filter(|path| path.is_absolute());
    // A game that `judge` runs is a test, and must not enter the user's own ranking.
    let data = folder("JUDGE_SCRATCH").or(chosen).or_else(usual)?;
    Some(data.join("parlour"))
}
