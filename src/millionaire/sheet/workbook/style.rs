//! The styles of an `.xlsx` or `.xls` workbook, which its cells refer to by number.

use std::collections::HashMap;
use std::rc::Rc;

use ssfmt::DateSystem;

use super::font::Font;
use super::format::NumberFormat;
use super::value::Value;

#[derive(Default)]
pub struct Styles {
    pub date_system: DateSystem,
    pub fonts: Vec<Font>,
    formats: HashMap<u32, Rc<NumberFormat>>,
    styles: Vec<(Font, Rc<NumberFormat>)>,
}

impl Styles {
    pub fn define_format(&mut self, id: u32, format: NumberFormat) {
        self.formats.insert(id, format.into());
    }

    /// Adds the next style. Its font and its format must have been defined before.
    pub fn add(&mut self, font_index: usize, format_id: u32) {
        let format = self
            .formats
            .entry(format_id)
            .or_insert_with(|| NumberFormat::built_in(format_id).into());
        self.styles.push((self.fonts.get(font_index).copied().unwrap_or_default(), format.clone()));
    }

    pub fn font(&self, style: usize) -> Font {
        self.styles.get(style).map_or(Font::default(), |&(font, _)| font)
    }

    /// Whether any style has a font that changes a text.
    pub fn have_telling_font(&self) -> bool {
        self.styles.iter().any(|&(font, _)| font != Font::default())
    }

    /// Whether a cell in this style shows its value as it is.
    pub fn is_plain(&self, style: usize) -> bool {
        self.font(style) == Font::default() && matches!(self.format(style), NumberFormat::General)
    }

    pub fn show_number(&self, number: f64, style: usize) -> Value {
        self.format(style).show(number, self.date_system)
    }

    /// A workbook with no styles has all its cells in style 0. Any other that is missing was lost.
    fn format(&self, style: usize) -> &NumberFormat {
        let if_missing = if style == 0 { &NumberFormat::General } else { &NumberFormat::Unknown };
        self.styles.get(style).map_or(if_missing, |(_, format)| format)
    }
}
