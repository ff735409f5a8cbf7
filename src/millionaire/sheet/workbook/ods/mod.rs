//! The sheets of `.ods` files, which save each cell's text as it is shown.

mod styles;

use std::borrow::Cow;
use std::ops::Range;

use styles::Styles;

use super::archive::Archive;
use super::font::{Font, StyledText};
use super::grid::{Grid, NamedGrid, Usage};
use super::refusal::{HIDDEN, PROTECTED, Refusal, no_workbook};
use super::value::{Value, plain};
use super::xml::{Element, PIECE_LIMIT, Xml, too_long};
use crate::millionaire::sheet::row::Mark;

/// Each sheet counts as this many bytes, so that very many empty ones reach the limit too.
const SHEET_SIZE: usize = 1024;

pub fn read(archive: &mut Archive) -> Result<Vec<NamedGrid>, Refusal> {
    if is_encrypted(archive)? {
        return Err(PROTECTED.into());
    }
    let mut usage = Usage::default();
    let mut styles: Styles = named_styles(archive, &mut usage)?;
    let (mut xml, mut sheets) = (archive.xml("content.xml")?, Vec::new());
    while let Some(element) = xml.next()? {
        match element.name() {
            "style" => styles.add(&mut xml, &element, &mut usage)?,
            "table" => {
                let name: String = element.get("name").unwrap_or_default().into();
                usage.add(SHEET_SIZE + name.len())?;
                let content = if styles.hide(&element) {
                    xml.skip(&element)?;
                    Err(HIDDEN)
                } else {
                    Ok(read_sheet(&mut xml, &element, &styles, &mut usage)?)
                };
                sheets.push((name, content));
            }
            // These hold copies of cells from other files.
            "dde-links" => xml.skip(&element)?,
            _ => {}
        }
    }
    if sheets.is_empty() { Err(no_workbook()) } else { Ok(sheets) }
}

fn is_encrypted(archive: &mut Archive) -> Result<bool, Refusal> {
    let mut manifest = archive.small_xml("META-INF/manifest.xml")?;
    while let Some(element) = manifest.next()? {
        if element.name() == "encryption-data" {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The styles that the user picks by name. The others are saved with the sheets.
fn named_styles(archive: &mut Archive, usage: &mut Usage) -> Result<Styles, Refusal> {
    let mut styles = Styles::default();
    if archive.has("styles.xml") {
        let mut xml: Xml = archive.small_xml("styles.xml")?;
        // The automatic styles of this part are for the printed page.
        while let Some(element) = xml.next()?.filter(|element| element.name() != "automatic-styles")
        {
            if element.name() == "style" {
                styles.add(&mut xml, &element, usage)?;
            }
        }
    }
    Ok(styles)
}

fn read_sheet(
    xml: &mut Xml,
    table: &Element,
    styles: &Styles,
    usage: &mut Usage,
) -> Result<Grid, Refusal> {
    // One element stands for a run of equal rows, or of equal cells.
    let run = |start: u32, element: &Element, name| {
        start..start.saturating_add(element.parse(name).unwrap_or(1).max(1))
    };
    let (mut grid, mut rows, mut columns) = (Grid::default(), 0..0, 0..0);
    // A cell with no style has that of its row, or else that of its column.
    let default_font =
        |line: &Element| styles.font(line, "default-cell-style-name", Font::default());
    let (mut row_font, mut column_fonts): (Option<Font>, Vec<(Range<u32>, Font)>) =
        Default::default();
    while let Some(element) = xml.next_in(table)? {
        match element.name() {
            "table-column" => {
                columns = run(columns.end, &element, "number-columns-repeated");
                if let Some(font) = default_font(&element) {
                    usage.add(0)?;
                    column_fonts.push((columns.clone(), font));
                }
            }
            "table-row" => {
                (rows, columns) = (run(rows.end, &element, "number-rows-repeated"), 0..0);
                row_font = default_font(&element);
                if element.get("visibility").is_some_and(|visibility| visibility != "visible") {
                    grid.hide(rows.clone(), usage)?;
                }
            }
            "covered-table-cell" => columns = run(columns.end, &element, "number-columns-repeated"),
            "table-cell" => {
                columns = run(columns.end, &element, "number-columns-repeated");
                let column_font = || {
                    let index: usize =
                        column_fonts.partition_point(|(own, _)| own.end <= columns.start);
                    column_fonts
                        .get(index)
                        .filter(|(own, _)| own.contains(&columns.start))
                        .map(|own| own.1)
                };
                let font = styles
                    .font(&element, "style-name", Font::default())
                    .or(row_font)
                    .or_else(column_font);
                let value: Value = read_cell(xml, &element, styles, font.unwrap_or_default())?;
                if value.is_empty() || columns.is_empty() {
                    continue;
                }
                for row in rows.clone() {
                    let mut places = columns.clone().map(|column| (row, column));
                    places.try_for_each(|at| grid.set(at, &value, usage))?;
                }
                let last_row = run(rows.start, &element, "number-rows-spanned").end - 1;
                grid.merge((rows.start, columns.start), last_row, usage)?;
            }
            _ => {}
        }
    }
    grid.finish(usage)
}

fn read_cell(xml: &mut Xml, cell: &Element, styles: &Styles, font: Font) -> Result<Value, Refusal> {
    let mut paragraphs: Option<StyledText> = None;
    while let Some(element) = xml.next_in(cell)? {
        if matches!(element.name(), "p" | "h") {
            let styled: &mut StyledText = paragraphs.get_or_insert_default();
            styled.text.extend((!styled.text.is_empty()).then_some('\n'));
            read_span(xml, &element, styles, font, styled)?;
        } else {
            // This is a comment or a drawing, which has paragraphs of its own.
            xml.skip(&element)?;
        }
    }
    if cell.values("value-type").any(|kind| kind == "error") {
        return Ok(font.show(Value::marked("", Mark::Error)));
    }
    let Some(StyledText { text, runs }) = paragraphs else {
        return Ok(font.show(bare_value(cell)));
    };
    let shown: Value = font.show_text(&text, &runs);
    Ok(match cell.parse("value") {
        _ if shown.mark.is_some() => shown,
        Some(number) => Value::shown(number, shown.text),
        None if date(cell).is_some() => Value::marked(shown.text, Mark::Date),
        None => shown,
    })
}

fn date(cell: &Element) -> Option<Cow<'_, str>> {
    cell.get("date-value").or_else(|| cell.get("time-value"))
}

/// A value that a library has saved without the text that shows it.
fn bare_value(cell: &Element) -> Value {
    let has_formula = || cell.get("formula").is_some();
    match (date(cell), cell.parse("value")) {
        (Some(date), _) => Value::iso_date(&date),
        (_, Some(0.0)) if has_formula() => Value::marked("", Mark::UnsavedFormula),
        (_, Some(number)) if cell.values("value-type").all(|kind| kind == "float") => {
            Value::text(plain(number))
        }
        (_, Some(number)) => Value::marked(plain(number), Mark::UnseenStyle),
        _ => match (cell.get("string-value"), cell.parse("boolean-value")) {
            (Some(text), _) => Value::text(text),
            (_, Some(truth)) => Value::truth(truth),
            _ if has_formula() => Value::marked("", Mark::UnsavedFormula),
            _ => Value::default(),
        },
    }
}

/// Reads a paragraph, or a span of it, inside text in the font `outer`.
fn read_span(
    xml: &mut Xml,
    span: &Element,
    styles: &Styles,
    outer: Font,
    styled: &mut StyledText,
) -> Result<(), Refusal> {
    let own: Option<Font> = styles.font(span, "style-name", outer).filter(|&own| own != outer);
    if own.is_some() {
        styled.start_run(own);
    }
    while let Some(element) = xml.text_until_next_in(span, &mut styled.text)? {
        match (element.name(), element.parse("c").unwrap_or(1)) {
            ("s", count) if count > PIECE_LIMIT => return Err(too_long()),
            ("s", count) => styled.text += &" ".repeat(count),
            ("tab" | "line-break", _) => styled.text.push('\n'),
            ("annotation" | "note" | "frame", _) => xml.skip(&element)?,
            ("span", _) => read_span(xml, &element, styles, own.unwrap_or(outer), styled)?,
            _ => {}
        }
    }
    if own.is_some() {
        styled.start_run(Some(outer));
    }
    Ok(())
}
