//! The fonts of an `.ods` file's styles, and which styles hide a sheet.

use std::collections::{HashMap, HashSet};

use crate::millionaire::sheet::workbook::font::{Font, Script};
use crate::millionaire::sheet::workbook::grid::Usage;
use crate::millionaire::sheet::workbook::refusal::Refusal;
use crate::millionaire::sheet::workbook::xml::{Element, Xml};

/// Each style counts as this many bytes besides its names, so that very many reach the limit too.
const STYLE_SIZE: usize = 128;
/// A style may name itself as its parent, so only this many ancestors are followed.
const MOST_ANCESTORS: usize = 20;

#[derive(Default)]
pub struct Styles {
    /// The styles of cells, paragraphs and spans, by their names.
    by_name: HashMap<String, Style>,
    has_telling_font: bool,
    hiding: HashSet<String>,
}

/// What a style does not set, it takes from its parent, and then from the text round it.
#[derive(Default)]
struct Style {
    parent: Option<String>,
    script: Option<Script>,
    is_struck: Option<bool>,
}

impl Styles {
    /// Reads a `style` element.
    pub fn add(
        &mut self,
        xml: &mut Xml,
        element: &Element,
        usage: &mut Usage,
    ) -> Result<(), Refusal> {
        let name: String = element.get("name").unwrap_or_default().into();
        let mut style = Style {
            parent: element.get("parent-style-name").map(String::from),
            ..Style::default()
        };
        usage.add(STYLE_SIZE + name.len() + style.parent.as_ref().map_or(0, String::len))?;
        while let Some(properties) = xml.next_in(element)? {
            match properties.name() {
                "table-properties"
                    if properties.get("display").is_some_and(|shown| shown == "false") =>
                {
                    self.hiding.insert(name.clone());
                }
                "text-properties" => {
                    style.script =
                        properties.get("text-position").map(|position| script(&position));
                    // LibreOffice may give only one of the two.
                    let line = ["text-line-through-style", "text-line-through-type"]
                        .map(|name| properties.get(name));
                    style.is_struck = line.iter().flatten().map(|line| line != "none").min();
                }
                _ => {}
            }
        }
        self.has_telling_font |=
            style.is_struck == Some(true) || style.script.unwrap_or_default() != Script::Baseline;
        // A drawing's style may have the same name as a cell's.
        if element.get("family").is_some_and(|family| family != "graphic") {
            self.by_name.insert(name, style);
        }
        Ok(())
    }

    pub fn hide(&self, table: &Element) -> bool {
        table.get("style-name").is_some_and(|name| self.hiding.contains(&*name))
    }

    /// The font of the style that an element's `attribute` names, inside text in the font `outer`.
    /// Gives `None` if no style is named, or if all the file's fonts are plain.
    pub fn font(&self, element: &Element, attribute: &str, outer: Font) -> Option<Font> {
        let name = self.has_telling_font.then(|| element.get(attribute))??;
        let parent = |style: &&Style| self.by_name.get(style.parent.as_ref()?);
        let line = || std::iter::successors(self.by_name.get(&*name), parent).take(MOST_ANCESTORS);
        Some(Font {
            script: line().find_map(|style| style.script).unwrap_or(outer.script),
            is_struck: line().find_map(|style| style.is_struck).unwrap_or(outer.is_struck),
        })
    }
}

/// Reads a position such as `super 58%` or `-33% 58%`. Its second part is the size of the letters.
fn script(position: &str) -> Script {
    let height: &str = position.split([' ', '%']).next().unwrap_or_default();
    let percent: f64 = height.parse().unwrap_or(0.0);
    match height {
        _ if height == "super" || percent > 0.0 => Script::Raised,
        _ if height == "sub" || percent < 0.0 => Script::Lowered,
        _ => Script::Baseline,
    }
}
