//! The sheets of `.xls` files, which `calamine` loads.

mod limit;
mod look;
mod records;

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;
use limit::{CELL_LIMIT, too_many_cells};
use look::{CellLook, Look, SheetLook};
use ssfmt::DateSystem;

use super::grid::{Grid, NamedGrid, Usage};
use super::refusal::{HIDDEN, NO_WORKSHEET, PROTECTED, Refusal, damaged};
use super::value::{Value, plain};
use crate::millionaire::sheet::row::Mark;

pub fn read(bytes: &[u8]) -> Result<Vec<NamedGrid>, Refusal> {
    let mut records: Vec<u8> = Vec::new();
    if let Ok(mut file) = CompoundFile::open(Cursor::new(bytes)) {
        // An `.xlsx` with a password comes in this container too.
        if file.exists("EncryptedPackage") {
            return Err(PROTECTED.into());
        }
        if let Ok(mut stream) = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")) {
            // What is wrong with a damaged file is left for `calamine` to say.
            let _ = stream.read_to_end(&mut records);
        }
    }
    let mut look = Look::read(&records)?;
    drop(records);
    let mut options = XlsOptions::default();
    options.max_cells = CELL_LIMIT;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(refusal)?;
    if book.has_1904_epoch() {
        look.styles.date_system = DateSystem::Date1904;
    }
    let (entries, mut usage) = (book.sheets_metadata().to_vec(), Usage::default());
    let sheets = entries.into_iter().enumerate().map(|(index, entry)| {
        let content = match (entry.typ, entry.visible) {
            (SheetType::WorkSheet, SheetVisible::Visible) => {
                Ok(read_sheet(&mut book, &entry.name, &look, look.sheet(index), &mut usage)?)
            }
            (_, SheetVisible::Visible) => Err(NO_WORKSHEET),
            _ => Err(HIDDEN),
        };
        Ok((entry.name, content))
    });
    sheets.collect()
}

fn refusal(error: XlsError) -> Refusal {
    match error {
        XlsError::Password => PROTECTED.into(),
        XlsError::CellLimitExceeded { .. } => too_many_cells(),
        _ => damaged(error),
    }
}

fn read_sheet(
    book: &mut Xls<Cursor<&[u8]>>,
    name: &str,
    look: &Look,
    sheet: Option<&SheetLook>,
    usage: &mut Usage,
) -> Result<Grid, Refusal> {
    let (range, mut grid) = (book.worksheet_range(name).map_err(refusal)?, Grid::default());
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        let at = (top + row as u32, left + column as u32);
        let value: Value = match sheet.map(|sheet| sheet.cells.get(&at)) {
            Some(Some(cell)) => styled_value(data, cell, look),
            None if number(data).is_some() => {
                Value { mark: Some(Mark::UnseenStyle), ..plain_value(data) }
            }
            _ => plain_value(data),
        };
        grid.set(at, &value, usage)?;
    }
    for &row in sheet.iter().flat_map(|sheet| &sheet.hidden_rows) {
        grid.hide(row..row + 1, usage)?;
    }
    for merged in book.merge_cells_by_sheet_name(name).map_err(refusal)? {
        grid.merge(merged.start, merged.end.0, usage)?;
    }
    grid.finish(usage)
}

fn number(data: &Data) -> Option<f64> {
    match data {
        Data::Int(number) => Some(*number as f64),
        Data::Float(number) => Some(*number),
        Data::DateTime(moment) => Some(moment.as_f64()),
        _ => None,
    }
}

fn plain_value(data: &Data) -> Value {
    match data {
        Data::String(text) => Value::text(text),
        Data::Bool(truth) => Value::truth(*truth),
        Data::DateTimeIso(text) | Data::DurationIso(text) => Value::iso_date(text),
        Data::Error(_) => Value::marked("", Mark::Error),
        _ => Value::text(number(data).map(plain).unwrap_or_default()),
    }
}

fn styled_value(data: &Data, cell: &CellLook, look: &Look) -> Value {
    let font = look.styles.font(cell.style);
    font.show(match (data, number(data), cell.mark) {
        (.., Some(Mark::UnsavedFormula)) => Value::marked("", Mark::UnsavedFormula),
        (.., mark @ Some(_)) => Value { mark, ..plain_value(data) },
        (Data::String(text), ..) => return font.show_text(text, &look.runs(cell, text)),
        (_, Some(number), _) => look.styles.show_number(number, cell.style),
        _ => plain_value(data),
    })
}
