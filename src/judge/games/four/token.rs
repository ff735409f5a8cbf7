//! Text as words, numbers and punctuation marks, so that its spacing does not matter.

use crate::console::is_padding;

/// A longer token is cut to this many bytes. Every token of a right answer is shorter.
const MAX_TOKEN_BYTES: usize = 40;

#[derive(Clone, Copy)]
pub struct DialogToken {
    bytes: [u8; MAX_TOKEN_BYTES],
    length: usize,
    pub line: u64,
    /// Whether white space came before the token. This is used only to quote the output in
    /// messages.
    pub follows_space: bool,
}

impl DialogToken {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.text().eq_ignore_ascii_case(other.text())
    }

    fn push(&mut self, c: char) {
        if let Some(space) = self.bytes.get_mut(self.length..self.length + c.len_utf8()) {
            self.length += c.encode_utf8(space).len();
        }
    }
}

/// Cuts characters into tokens. A number's commas are part of its token, and its sign is not.
pub struct Lexer<I> {
    pub chars: I,
    /// The character that ended the last token.
    pending: Option<char>,
    pub line: u64,
}

impl<I: Iterator<Item = char>> Lexer<I> {
    pub fn new(chars: I) -> Self {
        Self { chars, pending: None, line: 1 }
    }
}

impl<I: Iterator<Item = char>> Iterator for Lexer<I> {
    type Item = DialogToken;

    fn next(&mut self) -> Option<DialogToken> {
        let (mut first, mut before) = (self.pending.take().or_else(|| self.chars.next())?, None);
        while is_padding(first) {
            self.line += u64::from(first == '\r' || first == '\n' && before != Some('\r'));
            (first, before) = (self.chars.next()?, Some(first));
        }
        let mut token = DialogToken {
            bytes: [0; _],
            length: 0,
            line: self.line,
            follows_space: before.is_some(),
        };
        token.push(if first == '\u{2212}' { '-' } else { first });
        let goes_on: fn(char) -> bool = match first {
            '0'..='9' => |c| matches!(c, '0'..='9' | ','),
            _ if first.is_alphabetic() => char::is_alphabetic,
            _ => return Some(token),
        };
        for c in &mut self.chars {
            if !goes_on(c) {
                self.pending = Some(c);
                break;
            }
            token.push(c);
        }
        Some(token)
    }
}
