//! Walking through a part's XML, in memory that stays small whatever the part holds.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};
use std::str::FromStr;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::refusal::{Refusal, damaged};

/// The most bytes in one tag or one cell. Excel's longest cell has 32,767 characters.
pub const PIECE_LIMIT: usize = 4 << 20;
const DEPTH_LIMIT: usize = 100;

pub fn too_long() -> Refusal {
    format!("a cell is larger than the limit of {} MiB", PIECE_LIMIT >> 20)
}

pub struct Xml<'a> {
    reader: Reader<Take<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
    /// The count of elements that are open.
    depth: usize,
    /// The depth of an `AlternateContent` that is still open, and whose first branch has been read.
    /// Its branches are one thing written for different programs, so the others are passed over.
    chosen_at: Option<usize>,
}

/// An element whose opening tag has been read.
pub struct Element {
    tag: BytesStart<'static>,
    depth: usize,
}

impl Element {
    /// The name, without its namespace.
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    /// The values of the attributes that have this name in any namespace.
    pub fn values(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        attributes.with_checks(false);
        attributes
            .map_while(Result::ok)
            .filter(move |attribute| attribute.key.local_name().into_inner() == name)
            .filter_map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).ok())
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.values(name).next()
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn is_set(&self, flag: &str) -> bool {
        self.get(flag).is_some_and(|value| is_true(&value))
    }
}

pub fn is_true(flag: &str) -> bool {
    flag == "1" || flag.eq_ignore_ascii_case("true")
}

impl<'a> Xml<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut reader = Reader::from_reader(BufReader::new(source).take(0));
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        Self { reader, buffer: Vec::new(), depth: 0, chosen_at: None }
    }

    /// The next element anywhere in the part.
    pub fn next(&mut self) -> Result<Option<Element>, Refusal> {
        self.advance(0, None)
    }

    /// The next element at any depth inside `parent`.
    pub fn next_in(&mut self, parent: &Element) -> Result<Option<Element>, Refusal> {
        self.advance(parent.depth, None)
    }

    /// The next element inside `parent`. The text before it is added to `text`.
    pub fn text_until_next_in(
        &mut self,
        parent: &Element,
        text: &mut String,
    ) -> Result<Option<Element>, Refusal> {
        self.advance(parent.depth, Some(text))
    }

    /// Adds the rest of the text in `element` to `text`.
    pub fn read_text(&mut self, element: &Element, text: &mut String) -> Result<(), Refusal> {
        while self.text_until_next_in(element, text)?.is_some() {}
        Ok(())
    }

    pub fn skip(&mut self, element: &Element) -> Result<(), Refusal> {
        while self.next_in(element)?.is_some() {}
        Ok(())
    }

    /// Reads on to an opening tag, unless fewer than `depth` elements are left open before that.
    fn advance(
        &mut self,
        depth: usize,
        mut text: Option<&mut String>,
    ) -> Result<Option<Element>, Refusal> {
        while self.depth >= depth {
            self.buffer.clear();
            self.reader.get_mut().set_limit(PIECE_LIMIT as u64);
            let event = self.reader.read_event_into(&mut self.buffer);
            let length = text.as_ref().map_or(0, |text| text.len());
            if self.reader.get_ref().limit() == 0 || length > PIECE_LIMIT {
                return Err(too_long());
            }
            self.chosen_at = self.chosen_at.filter(|&chosen_at| chosen_at <= self.depth);
            let is_passed_over = self.chosen_at.is_some();
            match (event.map_err(damaged)?, text.as_mut().filter(|_| !is_passed_over)) {
                (Event::Start(tag), _) if self.depth < DEPTH_LIMIT => {
                    self.depth += 1;
                    if !is_passed_over {
                        return Ok(Some(Element { tag: tag.into_owned(), depth: self.depth }));
                    }
                }
                (Event::Start(_), _) => return Err(damaged("its XML is nested too deeply")),
                (Event::End(tag), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    if tag.local_name().into_inner() == "Choice" {
                        self.chosen_at.get_or_insert(self.depth);
                    }
                }
                (Event::Text(piece), Some(text)) => text.push_str(&piece.xml10_content()),
                (Event::CData(piece), Some(text)) => text.push_str(&piece.xml10_content()),
                (Event::GeneralRef(name), Some(text)) => {
                    text.extend(name.resolve_char_ref().map_err(damaged)?);
                    text.extend(resolve_xml_entity(&name));
                }
                (Event::Eof, _) if depth == 0 => break,
                (Event::Eof, _) => return Err(damaged("its XML ends too soon")),
                _ => {}
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_branch_of_alternate_content_is_read() {
        let alternate =
            |branches: &str| format!("<mc:AlternateContent>{branches}</mc:AlternateContent>");
        let choice = |inside: &str| format!("<mc:Choice>{inside}</mc:Choice>");
        let fallback = |inside: &str| format!("<mc:Fallback>{inside}</mc:Fallback>");
        let nested: String = alternate(&(choice("2") + &fallback("x")));
        let parts = [
            alternate(&(choice("<t>1</t>") + &choice("x") + &fallback("<t>x</t>"))),
            alternate(&(choice(&(nested.clone() + "3")) + &fallback(&(nested + "x")))),
            alternate(&choice("4")),
            alternate(&fallback("5")),
        ];
        let source: String = format!("<all>{}6</all>", parts.concat());
        let (mut xml, mut text) = (Xml::new(Box::new(source.as_bytes())), String::new());
        let all: Element = xml.next().unwrap().unwrap();
        xml.read_text(&all, &mut text).unwrap();
        assert_eq!(text, "123456");
    }
}
