//! Why a file gives no questions, and what to do about it.

use std::cmp::Reverse;

use super::offer;
use super::options::opens_list;
use super::outcome::Guess;
use crate::console::{Quoted, is_padding};
use crate::millionaire::bank::read::{FIRST_ROWS, Frame, Layout, commonest, label};
use crate::millionaire::sheet::{Content, Refusal, Row, SAVE_AGAIN, Sheet, Table};

/// Explains why a file has no good row in `layout`. `guess` is what the file's content suggests.
pub fn explain(sheets: &[Sheet], layout: &Layout, guess: &Guess) -> Refusal {
    let fault = sheets.iter().find_map(|sheet| {
        let name = sheet.name.as_ref().map(|name| format!("on sheet {}, ", Quoted(name)));
        Some(name.unwrap_or_default() + &first_fault(sheet, layout)?)
    });
    let Some(fault) = fault else { return "no good row: there are no rows to read".into() };
    if text(sheets).is_some_and(|text| text.contains('\0')) {
        return format!("not text, or UTF-16 without a byte-order mark; {SAVE_AGAIN}");
    }
    if let Some(refusal) = other_format(sheets).or_else(|| several_lines(sheets)) {
        return refusal;
    }
    let tables: Vec<Table> = sheets.iter().flat_map(Sheet::tables).collect();
    let other_layout: Option<Layout> = guess.layout().filter(|found| found != layout);
    if let Some(flag) = offer::describe(&tables, other_layout.as_slice()) {
        return format!("no good row: {fault}; the content suggests {flag}");
    }
    match guess {
        _ if sheets.iter().any(has_options_in_one_cell) => {
            "the options share one cell, but must have a column each; \
            a spreadsheet's Text to Columns splits them"
                .into()
        }
        Guess::Refused(cause) | Guess::NoKey(cause) => cause.clone(),
        _ if layout.is_default => format!(
            "no columns with a question, four options and a key were found; \
            name them with --columns. As {layout}, there is no good row: {fault}"
        ),
        _ => format!("no good row with --columns {layout}: {fault}"),
    }
}

/// Why one sheet of a workbook gives no questions.
pub fn of_sheet(sheet: &Sheet, layout: &Layout) -> String {
    match (&sheet.content, first_fault(sheet, layout)) {
        (Content::Skipped(reason), _) => reason.to_string(),
        (_, Some(fault)) => format!("it has no good row: {fault}"),
        (_, None) => "it is empty".into(),
    }
}

/// The fault of the first row that is meant as a question. If the first rows are all titles, it is
/// the fault of the last of them.
fn first_fault(sheet: &Sheet, layout: &Layout) -> Option<String> {
    let table: Table = widest(sheet)?;
    let rows: Vec<Row> = first_rows(table);
    let frame = Frame::at(table, commonest(rows.iter().map(Row::start))?, layout);
    let row = rows.iter().find(|row| !frame.is_title(row, &Row::default())).or(rows.last())?;
    Some(match frame.question(row) {
        Err(fault) => format!("in row {}, {fault}", row.number),
        Ok(_) => format!("row {} is a header", row.number),
    })
}

/// The sheet as split by the separator that gives its rows the most cells.
fn widest(sheet: &Sheet) -> Option<Table<'_>> {
    let width = |table| commonest(first_rows(table).iter().map(|row| row.filled().len()));
    sheet.tables().into_iter().min_by_key(|&table| Reverse(width(table)))
}

fn first_rows(mut table: Table<'_>) -> Vec<Row<'_>> {
    table.rows(&|_, _| false).take(FIRST_ROWS).collect()
}

fn text(sheets: &[Sheet]) -> Option<&str> {
    Some(sheets.first()?.source()?)
}

/// The refusal of a text that is not separated text at all.
pub fn other_format(sheets: &[Sheet]) -> Option<Refusal> {
    let text = text(sheets)?;
    let start: String = text.chars().filter(|&c| !is_padding(c)).take(2).collect();
    if start.starts_with('<') && text.trim_end().ends_with('>') {
        Some(format!("HTML or XML cannot be read; {SAVE_AGAIN}"))
    } else if ["{\"", "[{", "[[", "[\""].contains(&start.as_str()) {
        let example = "jq -r '.[] | [.question, .options[], .answer] | @csv' FILE";
        Some(format!("JSON cannot be read; make a table of it, with a line such as: {example}"))
    } else {
        None
    }
}

/// The refusal of a text in which a question, each option and the key have a line each.
fn several_lines(sheets: &[Sheet]) -> Option<Refusal> {
    let lines = text(sheets)?.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(FIRST_ROWS).collect();
    let period = |is_landmark: fn(&str) -> bool| {
        let places: Vec<usize> = (0..lines.len()).filter(|&at| is_landmark(lines[at])).collect();
        let gap = commonest(places.windows(2).map(|pair| pair[1] - pair[0]));
        gap.or((places.len() == 1).then_some(lines.len())).filter(|gap| (5..=10).contains(gap))
    };
    let count = period(|line| line.ends_with('?')).or_else(|| {
        period(|line| line.len() == 1 || label::split(line).is_none() && label::key(line).is_some())
    })?;
    first_rows(widest(&sheets[0])?).iter().any(|row| row.filled().len() == 1).then(|| {
        format!(
            "not a table, as each question takes {count} lines; this makes one: \
            tr '\\t\\r' ' \\n' < FILE | grep -a '[^ ]' | paste{} > table.txt",
            " -".repeat(count)
        )
    })
}

/// Whether four labels stand in the text in their order, as in `A. Cat B. Dog C. Cow D. Hen`.
fn has_four_labels(text: &str) -> bool {
    ["abcd", "ABCD", "1234"].into_iter().any(|labels| {
        let mut words = text.split(' ').map(|word| word.trim_start_matches('('));
        labels.chars().all(|label| {
            words.any(|word| {
                word.strip_prefix(label).is_some_and(|rest| rest.starts_with([')', '.', ':']))
            })
        })
    })
}

fn has_options_in_one_cell(sheet: &Sheet) -> bool {
    let is_list = |text: &str| {
        let has_four_parts = |mark| text.split(mark).count() == 4;
        opens_list(text)
            || has_four_labels(text)
            || ['|', ';', ',', '/', '-'].into_iter().any(has_four_parts)
    };
    let has_list = |row: &&Row| row.filled().len() > 2 && row.texts().any(is_list);
    let mut splits = sheet.tables().into_iter().map(first_rows);
    splits.any(|rows| 2 * rows.iter().filter(has_list).count() >= rows.len().max(1))
}
