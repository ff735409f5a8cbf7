//! The history: a file of the questions that have been asked, so that none comes again.

use std::path::PathBuf;

use super::file::SavedFile;
use super::table::{Cause, TableFormat};
use crate::console::{Output, Plural, Result};
use crate::millionaire::rules::asked::{Asked, AskedRow};
use crate::millionaire::rules::question::{Letter, Questions};
use crate::millionaire::sheet::encoding::Encoding;
use crate::millionaire::sheet::semicolon;

struct HistoryFormat;

impl TableFormat for HistoryFormat {
    type Record = AskedRow;

    const NAME: &str = "history";
    /// It has no separator in it, so that a spreadsheet keeps it in one cell.
    const HEADING: &[&str] = &["Questions that millionaire has asked"];
    /// If a row were skipped, its question would be asked again.
    const KEEPS_UNREADABLE: bool = false;

    fn row(&self, cells: Vec<String>) -> std::result::Result<AskedRow, Cause> {
        let has_key = cells.get(6).is_some_and(|key| Letter::parse(key.as_bytes()).is_some());
        has_key.then_some(cells).ok_or("it is not a question's row")
    }

    fn line(row: &AskedRow) -> String {
        semicolon::row(row.iter())
    }
}

pub struct History {
    pub asked: Asked,
    file: SavedFile<HistoryFormat>,
    /// The rows of this run that have not reached the file yet.
    unsaved: Vec<AskedRow>,
}

impl History {
    pub fn open(path: PathBuf, encoding: &Encoding, out: &mut Output) -> Result<Self> {
        let mut file = SavedFile::new(path, HistoryFormat, encoding);
        Ok(Self { asked: Asked(file.rows(out)?), file, unsaved: Vec::new() })
    }

    /// Says how many players can still get a whole game from `bank` at the right levels.
    pub fn describe_games_left(&self, bank: &Questions) -> String {
        if self.asked.left_by_level(bank).iter().all(|&count| count == 0) {
            return "every question has been asked, so the next game starts over".into();
        }
        match self.asked.full_games_left(bank) {
            0 => "too few questions are left for a full game at the right levels".into(),
            count => {
                let games = Plural(count as u64, "full game");
                format!("enough questions are left for {games} at the right levels")
            }
        }
    }

    /// Names the levels at which every question of `bank` has been asked by now.
    pub fn warn_of_exhausted_levels(&mut self, bank: &Questions, out: &mut Output) -> Result<()> {
        let left = Asked([self.file.rows(out)?, self.unsaved.clone()].concat()).left_by_level(bank);
        let exhausted: Vec<String> = (1..)
            .zip(bank.by_level())
            .zip(left)
            .filter(|((_, all), left)| !all.is_empty() && *left == 0)
            .map(|((level, _), _)| format!("{level}"))
            .collect();
        // With none left at all, the history starts over, and the game says that itself.
        if exhausted.is_empty() || left.iter().all(|&count| count == 0) {
            return Ok(());
        }
        let (path, plural) = (self.file.path.display(), if exhausted.len() > 1 { "s" } else { "" });
        out.note(format_args!(
            "{path}: no question is left at level{plural} {}; the nearest level stands in",
            exhausted.join(", ")
        ))
    }

    /// Lets `ask` add question `number` of a game, and saves that.
    ///
    /// The file is locked from reading to saving, so two games at once never ask the same.
    pub fn record<T>(
        &mut self,
        number: usize,
        out: &mut Output,
        ask: impl FnOnce(&mut Asked) -> T,
    ) -> Result<T> {
        let update = self.file.begin_update(out);
        if let Ok(update) = &update {
            self.asked = Asked([&update.table.rows[..], &self.unsaved].concat());
        }
        let question = ask(&mut self.asked);
        let Asked(rows) = &self.asked;
        match update.and_then(|update| update.save(rows.clone())) {
            Ok(()) => self.unsaved.clear(),
            Err(error) if number == 1 => return Err(self.file.cannot_write(error)),
            // Do not end a game that is under way just because its history cannot be saved.
            Err(error) => {
                self.unsaved.retain(|row| rows.contains(row));
                self.unsaved.extend(rows.last().cloned());
                out.note(format_args!(
                    "{}: cannot write the history, and will retry at the next question: {error}",
                    self.file.path.display()
                ))?;
            }
        }
        Ok(question)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::millionaire::saved::table::SavedTable;
    use crate::testing::utf16;

    const TITLE: &str = HistoryFormat::HEADING[0];

    fn resaved(bytes: impl AsRef<[u8]>) -> std::result::Result<String, String> {
        let table = SavedTable::parse(bytes.as_ref().into(), &HistoryFormat, &Encoding::Unnamed)?;
        Ok(String::from_utf8(table.to_bytes()).unwrap())
    }

    #[test]
    fn a_file_that_was_saved_again_opens_whole() {
        let row = "1;Győző, ő és Ön?;\" =1\";x;y;z;b";
        let ours = format!("\u{feff}{TITLE}\n{row}\n");
        for theirs in [
            format!("sep=;\r\n{TITLE};;;;;;\r\n{row}\r\n;;;;;;").as_bytes(),
            format!("\"{TITLE}\",,\n1,\"Győző, ő és Ön?\", =1,x,y,z,b").as_bytes(),
            format!("{TITLE},\n1;Győző,\" ő és Ön?;\"\" =1\"\";x;y;z;b\"").as_bytes(),
            &utf16(&ours[3..].replace(';', "\t"), u16::to_le_bytes),
        ] {
            assert_eq!(resaved(theirs).unwrap(), ours, "{}", theirs.escape_ascii());
        }
    }

    #[test]
    fn any_other_text_is_refused() {
        assert_eq!(resaved("\r\n"), Ok(format!("{TITLE}\n")));
        assert!(resaved("1;0;w;x;y;z;b").unwrap_err().starts_with("not a history"));
        let refusal = resaved(format!("{TITLE}\n\n1;0;w;x;y;b")).unwrap_err();
        assert_eq!(refusal, r#"line 3, "1;0;w;x;y;b": it is not a question's row"#);
    }
}
