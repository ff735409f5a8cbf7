//! The fonts and the number formats of an `.xlsx` file.

use crate::millionaire::sheet::workbook::font::{Font, Script};
use crate::millionaire::sheet::workbook::format::NumberFormat;
use crate::millionaire::sheet::workbook::refusal::Refusal;
use crate::millionaire::sheet::workbook::style::Styles;
use crate::millionaire::sheet::workbook::xml::{Element, Xml};

pub fn read(mut xml: Xml) -> Result<Styles, Refusal> {
    let mut styles = Styles::default();
    while let Some(list) = xml.next()? {
        while matches!(list.name(), "numFmts" | "fonts" | "cellXfs")
            && let Some(item) = xml.next_in(&list)?
        {
            let format_id = || item.parse("numFmtId").unwrap_or(0);
            match item.name() {
                "numFmt" => {
                    let code = item.get("formatCode").unwrap_or_default();
                    styles.define_format(format_id(), NumberFormat::parse(&code));
                }
                "font" => styles.fonts.push(read_font(&mut xml, &item)?),
                "xf" => styles.add(item.parse("fontId").unwrap_or(0), format_id()),
                _ => {}
            }
        }
        if list.name() == "cellXfs" {
            break;
        }
    }
    Ok(styles)
}

/// Reads the font of a style, or of a run of text.
pub fn read_font(xml: &mut Xml, parent: &Element) -> Result<Font, Refusal> {
    let mut font = Font::default();
    while let Some(property) = xml.next_in(parent)? {
        match property.name() {
            "strike" => font.is_struck = property.get("val").is_none() || property.is_set("val"),
            "vertAlign" => {
                font.script = match property.get("val").as_deref() {
                    Some("superscript") => Script::Raised,
                    Some("subscript") => Script::Lowered,
                    _ => Script::Baseline,
                }
            }
            _ => {}
        }
    }
    Ok(font)
}
