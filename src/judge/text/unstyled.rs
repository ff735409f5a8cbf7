//! Removing colours, window titles and cursor codes from a program's output, since they are not
//! part of an answer.

use std::io::{self, Cursor, Read};

use crate::console::Decoded;

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;

/// If escape sequences go on for more than this many bytes with no text between them, each further
/// byte becomes a space. So endless sequences still reach the reader's own limit on output.
const MOST_DROPPED_IN_A_ROW: usize = 4096;

/// Output without its escape sequences. A change of colour does not split a word. A move of the
/// cursor does, and becomes a space if it follows a word.
pub struct Unstyled {
    source: Decoded<Box<dyn Read>>,
    state: State,
    /// Whether the last byte that was given out is part of a word.
    is_after_word: bool,
    dropped_in_a_row: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Text,
    /// After `ESC`.
    Escape,
    /// After `ESC [`, which starts a colour or a move of the cursor.
    Control,
    /// After `ESC ]`, which starts a window's title or a link.
    Title,
}

/// What a byte of the output is.
#[derive(PartialEq)]
enum Role {
    Text,
    Code,
    /// The last byte of a sequence that moves the cursor or clears the screen.
    CursorMove,
}

impl State {
    fn after(self, byte: u8) -> (Self, Role) {
        match (self, byte) {
            (_, ESCAPE) => (Self::Escape, Role::Code),
            (Self::Title, BELL) => (Self::Text, Role::Code),
            // A line end also ends a sequence that was left unfinished.
            (Self::Text, _) | (_, ..b' ') => (Self::Text, Role::Text),
            (Self::Title, _) => (self, Role::Code),
            (_, 0x7f..) => (Self::Text, Role::Text),
            (Self::Escape, b'[') => (Self::Control, Role::Code),
            (Self::Escape, b']') => (Self::Title, Role::Code),
            (Self::Escape, b'c') | (Self::Control, b'A'..=b'H' | b'J' | b'd' | b'f') => {
                (Self::Text, Role::CursorMove)
            }
            (Self::Escape, b'0'..) | (Self::Control, b'@'..) => (Self::Text, Role::Code),
            _ => (self, Role::Code),
        }
    }
}

impl Unstyled {
    pub fn new(source: Box<dyn Read>) -> Self {
        let source = Decoded::new(source);
        Self { source, state: State::Text, is_after_word: false, dropped_in_a_row: 0 }
    }

    /// What to give out for the next `byte` of the source.
    fn shown(&mut self, byte: u8) -> Option<u8> {
        let role;
        (self.state, role) = self.state.after(byte);
        self.dropped_in_a_row = if role == Role::Text { 0 } else { self.dropped_in_a_row + 1 };
        let shown = match role {
            Role::Text => byte,
            Role::CursorMove if self.is_after_word => b' ',
            _ if self.dropped_in_a_row > MOST_DROPPED_IN_A_ROW => b' ',
            _ => return None,
        };
        self.is_after_word = !shown.is_ascii_whitespace();
        Some(shown)
    }
}

impl Read for Unstyled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.source.read(buffer)?;
            let Some(&last) = buffer[..count].last() else { return Ok(0) };
            if self.state == State::Text && !buffer[..count].contains(&ESCAPE) {
                self.shown(last);
                return Ok(count);
            }
            let mut kept = 0;
            for place in 0..count {
                if let Some(byte) = self.shown(buffer[place]) {
                    buffer[kept] = byte;
                    kept += 1;
                }
            }
            // Giving no bytes would mean that the output has ended.
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// A whole output, read through [`Unstyled`]. Bytes that are not UTF-8 stay as they are.
pub fn without_styles(output: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    // Reading from memory cannot fail.
    let _ = Unstyled::new(Box::new(Cursor::new(output.to_vec()))).read_to_end(&mut kept);
    kept
}

/// An output [`without_styles`], as text, with LF for each line end.
pub fn text(output: &[u8]) -> String {
    String::from_utf8_lossy(&without_styles(output)).replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::in_pieces;

    #[test]
    fn sequences_are_dropped_however_they_are_cut() {
        for (styled, plain) in [
            ("1\x1b[2m,\x1b[0m\x1b[K000", "1,000"),
            ("\x1b[1;32mH\x1b(B[1]", "H[1]"),
            ("\x1b]0;My 1st játék\x07Total 3", "Total 3"),
            ("a\x1b]8;;file:///1\x1b\\b\x1b]8;;\x1b\\c", "abc"),
            ("\x1bc\x1b[2J\x1b[H*\n\x1b[2;1H**", "*\n**"),
            ("1\x1b[5;1H2\x1b[3C\x1b[2J3\x1bc4", "1 2 3 4"),
            ("\x1b[0\n0\x1bé\x1b]0;no end\n1", "\n0é\n1"),
        ] {
            for size in [1, 2, 100] {
                let unstyled = Unstyled::new(in_pieces(styled, size));
                assert_eq!(io::read_to_string(unstyled).unwrap(), plain, "{styled:?}");
            }
        }
    }

    #[test]
    fn endless_sequences_do_not_keep_a_reader_waiting() {
        for (start, byte) in [("", ESCAPE), ("\x1b[", b'1'), ("\x1b]0;", b'a')] {
            let endless = Box::new(start.as_bytes().chain(io::repeat(byte)));
            let start = Unstyled::new(endless).take(3);
            assert_eq!(io::read_to_string(start).unwrap(), "   ");
        }
    }
}
