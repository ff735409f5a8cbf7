//! The sheets of `.xlsx` and `.xlsm` files.

mod cell_name;
mod links;
mod strings;
mod styles;

use cell_name::{corners, position};
use links::{links, path_of};
use ssfmt::DateSystem;
use strings::{SharedStrings, styled_text, unescape};

use super::archive::Archive;
use super::font::{Font, StyledText};
use super::grid::{Grid, NamedGrid, Usage};
use super::refusal::{HIDDEN, NO_WORKSHEET, Refusal, damaged, no_workbook};
use super::style::Styles;
use super::value::Value;
use super::xml::{Element, Xml, is_true};
use crate::millionaire::sheet::row::Mark;

pub fn read(archive: &mut Archive) -> Result<Vec<NamedGrid>, Refusal> {
    let main = links(archive, "").ok().and_then(|links| path_of(&links, "officeDocument"));
    let main = main.unwrap_or_else(|| "xl/workbook.xml".into());
    let (mut book, mut usage) = (Workbook::default(), Usage::default());
    let links = links(archive, &main)?;
    let strings = path_of(&links, "sharedStrings").unwrap_or_else(|| "xl/sharedStrings.xml".into());
    if archive.has(&strings) {
        book.strings = SharedStrings::read(archive.xml(&strings)?)?;
    }
    if let Some(path) = path_of(&links, "styles").filter(|path| archive.has(path)) {
        book.styles = styles::read(archive.small_xml(&path)?)?;
        book.has_telling_font = book.styles.have_telling_font();
    }
    let entries = book.read_sheet_list(archive.small_xml(&main)?)?;
    if entries.is_empty() {
        return Err(no_workbook());
    }
    let sheets = entries.iter().map(|entry| {
        let link = links.iter().find(|link| entry.values("id").any(|id| id == link.id));
        let state = entry.get("state").unwrap_or_default().to_ascii_lowercase();
        let content = match link {
            // A hidden sheet, such as one for macros, need not have a part.
            _ if state.ends_with("hidden") => Err(HIDDEN),
            None => return Err(damaged("a sheet is missing")),
            Some(link) if link.kind != "worksheet" => Err(NO_WORKSHEET),
            Some(link) => Ok(book.read_sheet(archive.xml(&link.path)?, &mut usage)?),
        };
        Ok((entry.get("name").unwrap_or_default().into(), content))
    });
    sheets.collect()
}

/// What the sheets have in common.
#[derive(Default)]
struct Workbook {
    strings: SharedStrings,
    styles: Styles,
    /// Unless this is so, the style of a text need not be looked up.
    has_telling_font: bool,
    /// A library that cannot calculate saves 0 for each formula, and asks for them all to be
    /// calculated when the file is opened.
    awaits_calculation: bool,
}

impl Workbook {
    /// Gives the element that names each sheet.
    fn read_sheet_list(&mut self, mut xml: Xml) -> Result<Vec<Element>, Refusal> {
        let mut entries = Vec::new();
        while let Some(element) = xml.next()? {
            match element.name() {
                "workbookPr" if element.is_set("date1904") => {
                    self.styles.date_system = DateSystem::Date1904
                }
                "calcPr" => self.awaits_calculation = element.is_set("fullCalcOnLoad"),
                "sheet" => entries.push(element),
                _ => {}
            }
        }
        Ok(entries)
    }

    fn read_sheet(&self, mut xml: Xml, usage: &mut Usage) -> Result<Grid, Refusal> {
        // A row or a cell that does not give its position comes after the one before it.
        let (mut grid, mut next_row, mut next) = (Grid::default(), 0, (0, 0));
        while let Some(element) = xml.next()? {
            match element.name() {
                "row" => {
                    let row = element.parse("r").map_or(next_row, |row: u32| row.saturating_sub(1));
                    (next, next_row) = ((row, 0), row.saturating_add(1));
                    if element.is_set("hidden") {
                        grid.hide(row..next_row, usage)?;
                    }
                }
                "c" => {
                    let at = element.get("r").and_then(|name| position(&name)).unwrap_or(next);
                    let value: Value = self.read_cell(&mut xml, &element, usage)?;
                    grid.set(at, &value, usage)?;
                    next = (at.0, at.1.saturating_add(1));
                }
                "mergeCell" => {
                    if let Some((first, last)) = corners(&element.get("ref").unwrap_or_default()) {
                        grid.merge(first, last.0, usage)?;
                    }
                }
                _ => {}
            }
        }
        grid.finish(usage)
    }

    fn read_cell(
        &self,
        xml: &mut Xml,
        cell: &Element,
        usage: &mut Usage,
    ) -> Result<Value, Refusal> {
        let style = || cell.parse("s").unwrap_or(0);
        let font = if self.has_telling_font { self.styles.font(style()) } else { Font::default() };
        let (mut saved, mut runs, mut has_formula) = (None, Vec::new(), false);
        while let Some(element) = xml.next_in(cell)? {
            match element.name() {
                "is" => {
                    let inline: StyledText = styled_text(xml, &element)?;
                    (saved, runs) = (Some(inline.text), inline.runs);
                }
                "v" if saved.is_none() => xml.read_text(&element, saved.insert(String::new()))?,
                name => has_formula |= name == "f",
            }
        }
        let kind = cell.get("t").unwrap_or_default();
        let is_placeholder = |saved: &str| {
            saved.is_empty() && kind != "str"
                || saved == "0" && has_formula && self.awaits_calculation
        };
        let Some(saved) = saved.filter(|saved| !is_placeholder(saved)) else {
            let mark: Option<Mark> = has_formula.then_some(Mark::UnsavedFormula);
            return Ok(font.show(Value { mark, ..Value::default() }));
        };
        if kind == "s" {
            let string = saved.trim().parse().ok().and_then(|index| self.strings.get(index));
            let (text, runs) = string.ok_or_else(|| damaged("a cell's text is missing"))?;
            // The grid counts only what is shown, but struck-out text takes time to read too.
            if font.is_struck || !runs.is_empty() {
                usage.add(text.len())?;
            }
            return Ok(font.show_text(text, runs));
        }
        Ok(font.show(match (&*kind, saved.trim().parse()) {
            ("b", _) => Value::truth(is_true(saved.trim())),
            ("d", _) => Value::iso_date(&saved),
            ("e", _) => Value::marked("", Mark::Error),
            ("n" | "", Ok(number)) => self.styles.show_number(number, style()),
            ("str", _) => Value::text(unescape(saved)),
            _ => return Ok(font.show_text(&saved, &runs)),
        }))
    }
}
