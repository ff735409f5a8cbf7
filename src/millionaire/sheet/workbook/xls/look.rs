//! How the cells of an `.xls` file look. `calamine` gives only their values.

use std::collections::{BTreeMap, HashMap};

use super::limit::{CELL_LIMIT, too_many_cells};
use super::records::{self, Record, SharedString};
use crate::millionaire::sheet::row::Mark;
use crate::millionaire::sheet::workbook::font::{Font, Run, Script};
use crate::millionaire::sheet::workbook::format::NumberFormat;
use crate::millionaire::sheet::workbook::grid::{Position, Usage};
use crate::millionaire::sheet::workbook::refusal::Refusal;
use crate::millionaire::sheet::workbook::style::Styles;

#[derive(Default)]
pub struct Look {
    pub styles: Styles,
    /// Whether the file is older than Excel 97, and has its texts in a code page.
    is_old: bool,
    is_from_libreoffice: bool,
    strings: Vec<SharedString>,
    /// Where each sheet's part starts in the stream, in the order of the sheets.
    sheet_offsets: Vec<usize>,
    /// The parts that were read to their end, by where they start.
    parts: HashMap<usize, SheetLook>,
}

#[derive(Default)]
pub struct SheetLook {
    /// Only the cells that do not show their value as it is.
    pub cells: BTreeMap<Position, CellLook>,
    pub hidden_rows: Vec<u32>,
}

pub struct CellLook {
    pub style: usize,
    /// The index of its shared string, if that has runs.
    styled_string: Option<usize>,
    pub mark: Option<Mark>,
}

impl Look {
    /// Refuses a workbook whose cells share so much text that it would pass the limit. This must be
    /// known first, because `calamine` makes a copy of a shared string for each cell that shows it.
    pub fn read(stream: &[u8]) -> Result<Self, Refusal> {
        const EXCEL_97: usize = 0x600;
        let (mut look, mut usage) = (Self::default(), Usage::default());
        let (mut sheet, mut start, mut depth) = (SheetLook::default(), 0, 0_usize);
        let mut cells_in_parts: usize = 0;
        let mut all = records::all(stream).peekable();
        while let Some(record) = all.next() {
            match record.kind {
                records::START_OF_PART => {
                    look.is_old |= record.offset == 0 && record.field(0, 2) < EXCEL_97;
                    start = if depth == 0 { record.offset } else { start };
                    depth += 1;
                }
                records::END_OF_PART if depth == 1 => {
                    cells_in_parts += sheet.cells.len();
                    look.parts.insert(start, std::mem::take(&mut sheet));
                    depth = 0;
                }
                records::END_OF_PART => depth = depth.saturating_sub(1),
                records::STRING_TABLE => {
                    let is_more = |next: &Record| next.kind == records::CONTINUATION;
                    let mut more = std::iter::from_fn(|| Some(all.next_if(is_more)?.body));
                    let mut rest: &[u8] = record.body.get(8..).unwrap_or_default();
                    look.strings.extend(std::iter::from_fn(|| {
                        records::shared_string(&mut rest, &mut more)
                    }));
                }
                // A chart is a part inside its sheet, and has records that look like cells.
                _ if depth > 1 => {}
                _ if start == 0 => look.define(&record),
                _ => look.read_into(&mut sheet, &record),
            }
            if cells_in_parts + sheet.cells.len() > CELL_LIMIT {
                return Err(too_many_cells());
            }
            if record.kind == records::SHARED_STRING {
                usage.add(look.strings.get(record.field(6, 4)).map_or(0, |string| string.size))?;
            }
        }
        Ok(look)
    }

    /// Gives `None` if the sheet's records could not be read.
    pub fn sheet(&self, index: usize) -> Option<&SheetLook> {
        self.parts.get(self.sheet_offsets.get(index)?)
    }

    /// The runs of a cell that holds `text`.
    pub fn runs(&self, cell: &CellLook, text: &str) -> Vec<Run> {
        let Some(index) = cell.styled_string else { return Vec::new() };
        let unit_starts =
            text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
        let unit_starts: Vec<usize> = unit_starts.collect();
        let run = |&(unit, font): &(usize, usize)| {
            Some(Run { start: *unit_starts.get(unit)?, font: self.styles.fonts.get(font).copied() })
        };
        let mut runs: Vec<Run> = self.strings[index].runs.iter().filter_map(run).collect();
        runs.sort_by_key(|run| run.start);
        runs
    }

    /// Reads a record of the part that all the sheets share.
    fn define(&mut self, record: &Record) {
        const STRUCK_OUT: usize = 8;
        match record.kind {
            // LibreOffice gives this name, whoever its user is.
            records::AUTHOR => self.is_from_libreoffice = record.body.starts_with(b"\x04\0\0Calc"),
            records::SHEET_ENTRY => self.sheet_offsets.push(record.field(0, 4)),
            records::FONT => {
                // No font has the number 4.
                if self.styles.fonts.len() == 4 {
                    self.styles.fonts.push(Font::default());
                }
                let script = match record.field(8, 2) {
                    1 => Script::Raised,
                    2 => Script::Lowered,
                    _ => Script::Baseline,
                };
                self.styles
                    .fonts
                    .push(Font { script, is_struck: record.field(2, 2) & STRUCK_OUT != 0 });
            }
            records::NUMBER_FORMAT => {
                let format = self
                    .format_code(record)
                    .map_or(NumberFormat::Unknown, |code| NumberFormat::parse(&code));
                self.styles.define_format(record.field(0, 2) as u32, format);
            }
            records::STYLE => self.styles.add(record.field(0, 2), record.field(2, 2) as u32),
            _ => {}
        }
    }

    fn format_code(&self, record: &Record) -> Option<String> {
        if self.is_old {
            let code: &[u8] = record.body.get(3..3 + record.field(2, 1))?;
            return code.is_ascii().then(|| String::from_utf8_lossy(code).into());
        }
        let width: usize = 1 + (record.field(4, 1) & 1);
        let units =
            (0..record.field(2, 2)).map(|index| record.field(5 + index * width, width) as u16);
        record.body.get(..5 + units.len() * width)?;
        char::decode_utf16(units).map(Result::ok).collect()
    }

    /// Reads a record of one sheet.
    fn read_into(&self, sheet: &mut SheetLook, record: &Record) {
        const HIDDEN: usize = 0x20;
        const CALCULATE_ON_LOAD: usize = 2;
        let (row, column, style) =
            (record.field(0, 2) as u32, record.field(2, 2), record.field(4, 2));
        let mut add = |column: usize, cell: CellLook| {
            if !self.styles.is_plain(cell.style)
                || cell.styled_string.is_some()
                || cell.mark.is_some()
            {
                sheet.cells.insert((row, column as u32), cell);
            }
        };
        let cell = CellLook { style, styled_string: None, mark: None };
        match record.kind {
            records::ROW if record.field(12, 1) & HIDDEN != 0 => sheet.hidden_rows.push(row),
            records::NUMBER | records::SHORT_NUMBER | records::TEXT | records::TRUTH_OR_ERROR => {
                add(column, cell)
            }
            records::SHORT_NUMBERS => {
                for index in 0..record.body.len().saturating_sub(6) / 6 {
                    add(column + index, CellLook { style: record.field(4 + 6 * index, 2), ..cell });
                }
            }
            records::SHARED_STRING => {
                let has_runs = |&index: &usize| {
                    self.strings.get(index).is_some_and(|string| !string.runs.is_empty())
                };
                add(
                    column,
                    CellLook { styled_string: Some(record.field(6, 4)).filter(has_runs), ..cell },
                );
            }
            records::OLD_STYLED_TEXT => {
                add(column, CellLook { mark: Some(Mark::UnseenStyle), ..cell })
            }
            records::FORMULA => {
                let is_zero = record.body.get(6..14) == Some(&[0; 8]);
                let is_unsaved = record.field(14, 2) & CALCULATE_ON_LOAD != 0;
                let doubt: Option<Mark> = match is_unsaved {
                    true => Some(Mark::UnsavedFormula),
                    // It often saves a formula's text as 0, which looks just like a real 0.
                    false => self.is_from_libreoffice.then_some(Mark::DoubtfulZero),
                };
                add(column, CellLook { mark: doubt.filter(|_| is_zero), ..cell });
            }
            _ => {}
        }
    }
}
