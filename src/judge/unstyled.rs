//! Removing colour and cursor codes from a program's output, since they are not part of an answer.

use std::io::{self, Read};

use crate::console::Decoded;

const ESCAPE: u8 = 0x1b;

pub fn without_styles(output: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let _ = Unstyled::dropping_sequences(Box::new(io::Cursor::new(output.to_vec())))
        .read_to_end(&mut text);
    text
}

/// Output without its escape sequences.
pub struct Unstyled {
    source: Decoded<Box<dyn Read>>,
    state: State,
    replaces_with_spaces: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Text,
    /// Inside an escape sequence. It ends at the first byte in `lowest_final_byte..=b'~'`.
    Sequence {
        lowest_final_byte: u8,
    },
}

impl Unstyled {
    /// Replaces each byte of a sequence with a space, so that endless sequences still count towards
    /// the limit on output with no answer.
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { source: Decoded::new(source), state: State::Text, replaces_with_spaces: true }
    }

    /// Drops the sequences, so that a change of colour does not split a word. Only a sequence that
    /// moves the cursor to a row and a column becomes a space.
    pub fn dropping_sequences(source: Box<dyn Read>) -> Self {
        Self { replaces_with_spaces: false, ..Self::new(source) }
    }

    /// Updates the state for `byte`, and says whether the byte belongs to a sequence.
    fn advance(&mut self, byte: u8) -> bool {
        let (state, hidden) = match (self.state, byte) {
            (_, ESCAPE) => (State::Sequence { lowest_final_byte: b'0' }, true),
            (State::Text, _) | (_, ..b' ' | 0x7f..) => (State::Text, false),
            // `ESC [` opens a control sequence. Digits are its parameters, so they do not end it.
            (State::Sequence { lowest_final_byte: b'0' }, b'[') => {
                (State::Sequence { lowest_final_byte: b'@' }, true)
            }
            (State::Sequence { lowest_final_byte }, _) if byte >= lowest_final_byte => {
                (State::Text, true)
            }
            (sequence, _) => (sequence, true),
        };
        self.state = state;
        hidden
    }
}

impl Read for Unstyled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.source.read(buffer)?;
            if count == 0 || self.state == State::Text && !buffer[..count].contains(&ESCAPE) {
                return Ok(count);
            }
            let mut kept = 0;
            for place in 0..count {
                buffer[kept] = match (buffer[place], self.advance(buffer[place])) {
                    (byte, false) => byte,
                    // These letters end the sequences that move the cursor to a row and a column.
                    (byte, true) if self.replaces_with_spaces || matches!(byte, b'H' | b'f') => {
                        b' '
                    }
                    _ => continue,
                };
                kept += 1;
            }
            // Giving no bytes would mean that the output has ended.
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::in_pieces;

    #[test]
    fn sequences_become_spaces_however_they_are_cut() {
        for size in [1, 100] {
            let output = in_pieces("\x1b[1;32mH\x1b(B\x1bc[1] \x1b[0\n0\x1bé", size);
            let text = io::read_to_string(Unstyled::new(output)).unwrap();
            assert_eq!(text, "       H     [1]    \n0 é");
        }
    }
}
