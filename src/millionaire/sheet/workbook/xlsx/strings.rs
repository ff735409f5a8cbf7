//! The texts of an `.xlsx` file, most of which its sheets share.

use super::styles::read_font;
use crate::millionaire::sheet::workbook::font::{Run, StyledText};
use crate::millionaire::sheet::workbook::grid::Usage;
use crate::millionaire::sheet::workbook::refusal::Refusal;
use crate::millionaire::sheet::workbook::xml::{Element, Xml};

/// The texts one after another, and their runs too.
#[derive(Default)]
pub struct SharedStrings {
    texts: String,
    runs: Vec<Run>,
    /// Where each string ends in `texts` and in `runs`.
    ends: Vec<[u32; 2]>,
}

impl SharedStrings {
    pub fn read(mut xml: Xml) -> Result<Self, Refusal> {
        let (mut strings, mut usage) = (Self::default(), Usage::default());
        while let Some(element) = xml.next()? {
            if element.name() == "si" {
                let StyledText { text, runs } = styled_text(&mut xml, &element)?;
                usage.add(text.len() + size_of_val(&runs[..]))?;
                strings.texts += &text;
                strings.runs.extend(runs);
                strings.ends.push([strings.texts.len() as u32, strings.runs.len() as u32]);
            }
        }
        Ok(strings)
    }

    pub fn get(&self, index: usize) -> Option<(&str, &[Run])> {
        let end: [u32; 2] = *self.ends.get(index)?;
        let start: [u32; 2] = index.checked_sub(1).map_or([0; 2], |before| self.ends[before]);
        let [text, runs] = [0, 1].map(|part| start[part] as usize..end[part] as usize);
        Some((&self.texts[text], &self.runs[runs]))
    }
}

/// Joins the runs of a text, and leaves out any guide to its pronunciation.
pub fn styled_text(xml: &mut Xml, parent: &Element) -> Result<StyledText, Refusal> {
    let mut styled = StyledText::default();
    while let Some(element) = xml.next_in(parent)? {
        match element.name() {
            "r" => styled.start_run(None),
            "rPr" => styled.start_run(Some(read_font(xml, &element)?)),
            "t" => {
                let start: usize = styled.text.len();
                xml.read_text(&element, &mut styled.text)?;
                if styled.text[start..].contains('_') {
                    let piece: String = unescape(styled.text.split_off(start));
                    styled.text += &piece;
                }
            }
            "rPh" => xml.skip(&element)?,
            _ => {}
        }
    }
    Ok(styled)
}

/// Reads the codes, such as `_x000D_`, for the characters that XML cannot hold.
pub fn unescape(text: String) -> String {
    const CODE_LENGTH: usize = "_x000D_".len();
    let unit = |code: &str| {
        let digits = code.get(..CODE_LENGTH)?.strip_prefix("_x")?.strip_suffix('_')?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut units, mut copied) = (Vec::new(), 0);
    for (start, _) in text.match_indices("_x") {
        if let Some(unit) = unit(&text[start..]).filter(|_| start >= copied) {
            units.extend(text[copied..start].encode_utf16().chain([unit]));
            copied = start + CODE_LENGTH;
        }
    }
    if copied == 0 { text } else { String::from_utf16_lossy(&units) + &text[copied..] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_once() {
        assert_eq!(unescape("a_x000D_b_x005F_x000D_c_x00é".into()), "a\rb_x000D_c_x00é");
        assert_eq!(unescape("_xD83C__xDFB2_".into()), "🎲");
    }
}
