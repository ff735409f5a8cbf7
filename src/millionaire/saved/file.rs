//! The one way to read a saved table from the disk, and to update it there.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{fs, io};

use super::code_page::SAVE_AGAIN;
use super::lock::Lock;
use super::table::{SavedTable, TableFormat, Unreadable};
use crate::console::{Output, Plural, Quoted, Result, Stop};
use crate::disk::{self, patience::retry_while_busy};
use crate::millionaire::file;
use crate::millionaire::sheet::encoding::{Encoding, is_utf8, not_utf8};

pub struct SavedFile<F> {
    pub path: PathBuf,
    /// The default folder, which is created if it is missing. A folder that the user names must
    /// exist.
    pub folder_to_make: Option<PathBuf>,
    format: F,
    encoding: Encoding,
    /// The code page and the unreadable rows that the user has been told of.
    noted: HashSet<Vec<u8>>,
}

/// A table that was read while its file is locked, so that saving it cannot lose another game's
/// row.
pub struct Update<F: TableFormat> {
    pub table: SavedTable<F>,
    lock: Lock,
}

impl<F: TableFormat> SavedFile<F> {
    /// This creates nothing. A file that is not there is an empty table.
    pub fn new(path: PathBuf, format: F, encoding: &Encoding) -> Self {
        Self {
            path,
            folder_to_make: None,
            format,
            encoding: encoding.clone(),
            noted: HashSet::new(),
        }
    }

    /// The rows that the file has now. Reading needs no lock.
    pub fn rows(&mut self, out: &mut Output) -> Result<Vec<F::Record>> {
        Ok(self.table(out).map_err(|error| Stop::at(self.path.display(), error))?.rows)
    }

    pub fn begin_update(&mut self, out: &mut Output) -> io::Result<Update<F>> {
        let lock = self.lock(out)?;
        Ok(Update { table: self.table(out)?, lock })
    }

    /// Finds out whether the file can be saved, without changing its contents.
    ///
    /// Only a real save meets every obstacle, so the file is replaced by a copy of itself.
    pub fn try_saving(&self, out: &mut Output) -> io::Result<()> {
        let lock = self.lock(out)?;
        let bytes = self.bytes()?;
        if bytes.is_empty() {
            // Copying an empty file would succeed on a full disk, so write some bytes.
            disk::try_writing(&lock.target, F::HEADING.concat().as_bytes())?;
        }
        if lock.target.try_exists()? { disk::replace(&lock.target, &bytes) } else { Ok(()) }
    }

    /// The failure to report for an `error` in trying to save or in saving.
    pub fn cannot_write(&self, error: impl std::fmt::Display) -> Stop {
        Stop::at(self.path.display(), format_args!("cannot write the {}: {error}", F::NAME))
    }

    fn lock(&self, out: &mut Output) -> io::Result<Lock> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        self.folder_to_make.iter().try_for_each(|folder| builder.recursive(true).create(folder))?;
        Lock::acquire(&self.path, out)
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let path = &self.path;
        retry_while_busy(|| if disk::has_file(path)? { file::read(path) } else { Ok(Vec::new()) })
    }

    fn table(&mut self, out: &mut Output) -> io::Result<SavedTable<F>> {
        let table = SavedTable::parse(self.bytes()?, &self.format, &self.encoding)
            .map_err(|cause| io::Error::other(format!("{cause}; the file is left untouched")))?;
        if let Some(page) = &table.page
            && self.noted.insert(page.clone().into())
        {
            let path = self.path.display();
            out.warn(format_args!("{path}: read as {page}; a game saves it as UTF-8"));
        }
        self.warn_of_new(&table.unreadable, out);
        Ok(table)
    }

    fn warn_of_new(&mut self, unreadable: &[Unreadable], out: &mut Output) {
        let path = self.path.display();
        let new = unreadable.iter().filter(|row| self.noted.insert(row.bytes.clone()));
        let (damaged, in_page): (Vec<&Unreadable>, _) = new.partition(|row| is_utf8(&row.bytes));
        for row in damaged {
            let (line, text, cause) = (row.line, Quoted(&row.bytes), row.cause);
            out.warn(format_args!("{path}:{line}: {text} is kept but not ranked: {cause}"));
        }
        if let Some(first) = in_page.first() {
            let count = Plural(in_page.len() as u64, "row");
            let cause: String = not_utf8(first.line, &first.bytes, SAVE_AGAIN);
            out.warn(format_args!("{path}: {count} kept but not ranked: {cause}"));
        }
    }
}

impl<F: TableFormat> Update<F> {
    /// Saves `rows` in the place of those that were read.
    pub fn save(mut self, rows: Vec<F::Record>) -> io::Result<()> {
        self.table.rows = rows;
        disk::replace(&self.lock.target, &self.table.to_bytes())
    }
}
