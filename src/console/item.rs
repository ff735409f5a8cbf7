//! Items: what the lines of a game's input say, without the padding and quotes round them.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;

use super::{LineError, Lines, Output, Quoted, Result, Stop, as_echoed};

/// The most bytes in a line that a game reads.
const LINE_LIMIT: usize = 4096;

/// A cursor over the items of a stream, one a line. A blank line has an empty item.
pub struct Items {
    lines: Lines,
    current: Range<usize>,
    is_word: bool,
}

impl Items {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { lines: Lines::new(source, LINE_LIMIT), current: 0..0, is_word: false }
    }

    /// Moves to the next line, calling `before_wait` if that takes a read. False at the end.
    #[inline(always)]
    pub fn advance(&mut self, before_wait: impl FnMut() -> Result<()>) -> Result<bool> {
        let Some(word) = self.lines.take_word() else { return self.advance_by_line(before_wait) };
        (self.current, self.is_word) = (word, true);
        Ok(true)
    }

    #[inline(never)]
    fn advance_by_line(&mut self, mut before_wait: impl FnMut() -> Result<()>) -> Result<bool> {
        loop {
            if let Some(line) = self.lines.take() {
                let item = span(self.lines.get(line.clone()));
                (self.current, self.is_word) =
                    (line.start + item.start..line.start + item.end, false);
                return Ok(true);
            }
            before_wait()?;
            if !self.lines.fill().map_err(|error| self.failure(error))? {
                return Ok(false);
            }
        }
    }

    pub fn current(&self) -> &[u8] {
        self.lines.get(self.current.clone())
    }

    pub fn is_blank(&self) -> bool {
        self.current.is_empty()
    }

    /// Writes the current item as a line, with nothing in it that could steer a terminal.
    #[inline(always)]
    pub fn echo(&self, out: &mut Output) {
        if self.is_word {
            out.start_of(self.lines.window(self.current.start), self.current.len());
        } else {
            out.text(&as_echoed(self.current()));
        }
        out.ascii(b'\n');
    }

    /// The number of the current line, from 1.
    pub fn line(&self) -> u64 {
        self.lines.number()
    }

    /// The bytes that have been read, from the start of the next line.
    pub(super) fn unread(&self) -> &[u8] {
        self.lines.unread()
    }

    /// Moves past `count` whole lines, which are the first `size` unread bytes.
    pub(super) fn skip(&mut self, size: usize, count: u64) {
        self.lines.skip(size, count);
    }

    fn failure(&self, error: LineError) -> Stop {
        match error {
            LineError::Read(error) => Stop::at("cannot read the input", error),
            LineError::TooLong => Stop::at(
                format_args!("line {}", self.line() + 1),
                format_args!("longer than the limit of {LINE_LIMIT} bytes"),
            ),
        }
    }
}

/// The current item as a message names it: `line 2: "x"`.
impl Display for Items {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), Quoted(self.current()))
    }
}

/// The meaning of the word that `item` is, in any ASCII letter case.
pub fn lookup<T: Copy>(item: &[u8], words: &[(&str, T)]) -> Option<T> {
    let found = words.iter().find(|(word, _)| item.eq_ignore_ascii_case(word.as_bytes()));
    found.map(|&(_, meaning)| meaning)
}

/// White space or a byte-order mark: what is trimmed from items and cells.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The item in `line`.
pub fn trim(line: &[u8]) -> &[u8] {
    &line[span(line)]
}

fn span(line: &[u8]) -> Range<usize> {
    let outer = unpad(line, 0..line.len());
    match &line[outer.clone()] {
        [b'"', cell @ .., b'"'] if !cell.contains(&b'"') => {
            unpad(line, outer.start + 1..outer.end - 1)
        }
        _ => outer,
    }
}

/// Narrows `span` past the padding at both ends. An invalid byte is not padding.
fn unpad(line: &[u8], mut span: Range<usize>) -> Range<usize> {
    if let Some(first) = line[span.clone()].utf8_chunks().next() {
        span.start += first.valid().len() - first.valid().trim_start_matches(is_padding).len();
    }
    if let Some(last) = line[span.clone()].utf8_chunks().last()
        && last.invalid().is_empty()
    {
        span.end -= last.valid().len() - last.valid().trim_end_matches(is_padding).len();
    }
    span
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::{jumble, whole};

    #[test]
    fn padding_and_one_pair_of_quotes_are_dropped() {
        for (line, item) in [
            ("\u{feff} \t7\u{a0}\u{3000}", "7"),
            (" \" 1,000 \" ", "1,000"),
            ("\"\"", ""),
            ("\"", "\""),
            ("\"a\"b\"", "\"a\"b\""),
            ("a b", "a b"),
        ] {
            assert_eq!(trim(line.as_bytes()), item.as_bytes());
        }
    }

    #[test]
    fn any_bytes_are_trimmed_as_their_lossy_text_is() {
        let mut chance = Chance::new(1);
        for _ in 0..20_000 {
            let line = jumble(&mut chance, &[" ", "\u{2003}", "\u{feff}", "\"", "x", "é"], 6);
            let text = String::from_utf8_lossy(&line);
            let mut expected = text.trim_matches(is_padding);
            if let ["", cell, ""] = expected.split('"').collect::<Vec<_>>()[..] {
                expected = cell.trim_matches(is_padding);
            }
            assert_eq!(String::from_utf8_lossy(trim(&line)), expected);
        }
    }

    #[test]
    fn a_line_may_have_4096_bytes_and_no_more() {
        let mut items = Items::new(whole(format!("{0}\r\n{0}x", "x".repeat(4096))));
        assert_eq!(items.advance(|| Ok(())), Ok(true));
        let refusal = Stop::at("line 2", "longer than the limit of 4096 bytes");
        assert_eq!(items.advance(|| Ok(())), Err(refusal));
    }
}
