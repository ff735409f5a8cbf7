//! The rows of a ranking's file.

use super::amount;
use super::table::{Cause, TableFormat, harmless_line};
use crate::console::is_showable;
use crate::millionaire::rules::ladder::Ladder;
use crate::millionaire::rules::ranking::Entry;

/// The ladder gives the prizes that are expected in the file.
pub struct RankingFormat(pub Ladder);

impl TableFormat for RankingFormat {
    type Record = Entry;

    const NAME: &str = "ranking";
    const HEADING: &[&str] = &["prize", "date", "name"];
    const KEEPS_UNREADABLE: bool = true;

    fn row(&self, cells: Vec<String>) -> Result<Entry, Cause> {
        let mut cells = cells.into_iter();
        let (Some(prize), Some(date), Some(name)) = (cells.next(), cells.next(), cells.next())
        else {
            return Err("it does not have a prize, a date and a name");
        };
        let prize = amount::parse(&prize, &self.0).ok_or("its prize is not a whole sum")?;
        if !date.contains(|c: char| c.is_ascii_digit()) || !is_showable(&date) {
            return Err("its date is not a date");
        }
        if name.is_empty() || !is_showable(&name) {
            return Err("its name is missing, or has a control character");
        }
        Ok(Entry { prize, date, name, further: cells.collect() })
    }

    fn line(Entry { prize, date, name, further }: &Entry) -> String {
        harmless_line(&[&prize.to_string(), date, name], further)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::console::without_inner_formulas;
    use crate::millionaire::saved::table::SavedTable;
    use crate::millionaire::sheet::encoding::Encoding;
    use crate::testing::{jumble, utf16};

    fn parse(bytes: Vec<u8>) -> Option<SavedTable<RankingFormat>> {
        SavedTable::parse(bytes, &RankingFormat(Ladder::default()), &Encoding::Unnamed).ok()
    }

    fn resaved(bytes: impl AsRef<[u8]>) -> Vec<u8> {
        parse(bytes.as_ref().into()).expect("a ranking").to_bytes()
    }

    #[test]
    fn a_file_that_a_spreadsheet_saved_again_opens_whole() {
        let ours = "prize;date;name\n32000;25/12/2026;Győző, Jr\n100;2026. 12. 25.;\" =1+1\"\n";
        for theirs in [
            ours.replace('\n', "\r\n").as_bytes(),
            ours.replace('\n', "\r").as_bytes(),
            format!("\u{feff}sep=;\n{ours};;\n").as_bytes(),
            &utf16(&ours.replace(';', "\t"), u16::to_le_bytes),
            "Prize,Date,Name,\n\"$32,000\",25/12/2026,\"Győző, Jr\",\n100.00,2026. 12. 25., =1+1,"
                .as_bytes(),
            "prize;date;name,\n32000;25/12/2026;Győző, Jr\n\"100;2026. 12. 25.;\"\" =1+1\"\"\","
                .as_bytes(),
            "prize;date;name\n32 000;25/12/2026;Győző, Jr\n\"100;2026. 12. 25.;\"\" =1+1\"\"\""
                .as_bytes(),
        ] {
            assert_eq!(
                String::from_utf8(resaved(theirs)).unwrap(),
                format!("\u{feff}{ours}"),
                "{}",
                theirs.escape_ascii()
            );
        }
    }

    #[test]
    fn a_cell_with_a_line_break_is_kept_in_one_piece() {
        let (broken, good) = ("200;2026-12-25;\"Ada\nKing\"\n", "100;2026-12-25;Bo\n");
        let expected = format!("prize;date;name\n{good}{broken}");
        assert_eq!(resaved(format!("prize;date;name\n{broken}{good}")), expected.as_bytes());
    }

    #[test]
    fn added_columns_are_kept() {
        let text = "prize;date;name;class;note\n100;2026-12-25;Ada;;\"a;b\"\n0;2026-12-25;Bo\n";
        assert_eq!(resaved(text), text.as_bytes());
    }

    #[test]
    fn no_cell_holds_a_formula_behind_any_separator() {
        let theirs = "prize;date;name;a,@b\n0;1,=2;x,=1+1,;\"y;+1\t-z\"\n";
        let ours = "prize;date;name;a, @b\n0;1, =2;x, =1+1,;\"y; +1\t -z\"\n";
        assert_eq!(resaved(theirs), ours.as_bytes());
    }

    #[test]
    fn unreadable_rows_are_kept_byte_for_byte() {
        let damaged =
            b"lots;2026-12-25;A\n1,5;2026-12-25;B\n100;;C\n100;1;;x\n100;1;\x07\n100;1;\xff\n100\n";
        let (header, good) = (&b"prize;date;name\n"[..], "0;2026-12-25;Éva és Ödön\n".as_bytes());
        let table = parse([header, damaged, good].concat()).unwrap();
        let lines: Vec<usize> = table.unreadable.iter().map(|row| row.line).collect();
        assert_eq!(lines, [2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(table.to_bytes(), ["\u{feff}".as_bytes(), header, good, damaged].concat());
    }

    #[test]
    fn only_an_empty_file_can_do_without_the_header() {
        assert_eq!(resaved("\u{feff}\r\n"), b"prize;date;name\n");
        for text in ["100;2026-12-25;Ada\n", "prize;date\n", "title\nprize;date;name\n"] {
            assert!(parse(text.into()).is_none(), "{text}");
        }
    }

    #[test]
    fn any_name_reads_back_the_same() {
        let mut chance = Chance::new(1);
        for _ in 0..500 {
            let mut table = parse(Vec::new()).unwrap();
            for _ in 0..10 {
                let name = jumble(&mut chance, &["\"", ";", ",", " ", "=", "-", "1", "é"], 6);
                let name = String::from_utf8_lossy(&name).trim().to_owned();
                let name = without_inner_formulas(&name).into_owned();
                if is_showable(&name) && !name.is_empty() {
                    let (prize, date) = (100 * chance.below(3) as u64, "2026-12-25".into());
                    table.rows.push(Entry { prize, date, name, further: Vec::new() });
                }
            }
            assert_eq!(parse(table.to_bytes()).unwrap().rows, table.rows);
        }
    }

    #[test]
    fn no_row_of_any_bytes_is_lost_by_saving() {
        let rows = |table: &SavedTable<RankingFormat>| table.rows.len() + table.unreadable.len();
        let pieces = ["\n", "\r", "100;2026-12-25;", "100", ";", ",", "\"", "x", "é", " "];
        let mut chance = Chance::new(2);
        for _ in 0..5000 {
            let bytes = [b"prize;date;name\n".into(), jumble(&mut chance, &pieces, 30)].concat();
            let first = parse(bytes.clone()).unwrap();
            let second = parse(first.to_bytes()).unwrap();
            assert_eq!(rows(&second), rows(&first), "{}", bytes.escape_ascii());
            assert!(second.rows.starts_with(&first.rows));
        }
    }
}
