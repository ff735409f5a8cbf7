//! Splitting a program's output into words, numbers and punctuation.
//!
//! The checker of `four` has a lexer of its own, since that game's numbers have commas and no
//! fractions, and it reads its output as a stream.

use super::decimal::Decimal;
use crate::console::{Quoted, is_padding};

/// Words that programs print for a floating-point number, each with the name of its value.
const SPECIAL_NUMBERS: [(&str, &str); 3] = [("nan", "nan"), ("inf", "inf"), ("infinity", "inf")];

/// One of these may stand between a minus and its number, as in `-$5`.
const CURRENCIES: [&str; 5] = ["$", "€", "£", "¥", "₹"];

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Word,
    Number,
    /// Any other single character.
    Punctuation,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    /// The token and all that follows it.
    rest: &'a [u8],
    /// All of the output before the token, and all of it after.
    before: &'a [u8],
    after: &'a [u8],
    pub gap: Gap<'a>,
    /// Whether its line is a row of a drawing.
    pub is_drawn: bool,
}

/// The spacing before a token.
#[derive(Clone, Copy, PartialEq)]
pub struct Gap<'a> {
    /// The start of the output counts as a line end.
    pub line_ends: usize,
    /// The spacing after the last of those line ends.
    pub spaces: &'a [u8],
}

impl<'a> Token<'a> {
    /// The token itself, and then each longer number that it starts if commas group the thousands.
    pub fn readings(self) -> impl Iterator<Item = Self> {
        const MOST_GROUPS: usize = 20;
        let digits = self.text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (before, first_group) = self.text.split_at(self.text.len() - digits);
        let can_start = matches!(first_group, [b'1'..=b'9', ..] if digits <= 3)
            && !before.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.');
        let longer = move |(token, is_whole): &(Self, bool)| {
            let group = token.after.strip_prefix(b",").filter(|_| can_start && *is_whole)?;
            let length = Decimal::length_at_start(group);
            let (text, after) = token.rest.split_at(token.text.len() + 1 + length);
            let digits = group.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (digits == 3).then_some((Self { text, after, ..*token }, length == digits))
        };
        std::iter::successors(Some((self, true)), longer).take(MOST_GROUPS).map(|(token, _)| token)
    }

    /// Whether the tokens have the same text, in any letter case.
    pub fn has_text_of(&self, other: &Self) -> bool {
        match (str::from_utf8(self.text), str::from_utf8(other.text)) {
            _ if self.text.eq_ignore_ascii_case(other.text) => true,
            (Ok(one), Ok(other)) => one.to_lowercase() == other.to_lowercase(),
            _ => false,
        }
    }

    pub fn is_one_of(&self, marks: &[u8]) -> bool {
        matches!(self.text, [mark] if marks.contains(mark))
    }

    /// For a minus just before a number, whether it is that number's sign. A minus between two
    /// digits, as in `1-10`, is not. Any other token gives `None`.
    pub fn is_sign(&self) -> Option<bool> {
        let follows_digit = self.before.last().is_some_and(u8::is_ascii_digit);
        (self.is_one_of(b"-") && amount_length(self.after) > 0).then_some(!follows_digit)
    }

    pub fn value(&self) -> Option<Decimal> {
        let text: Vec<u8> = self.text.iter().copied().filter(|&byte| byte != b',').collect();
        match text.strip_prefix(b"-") {
            Some(amount) => Decimal::parse(&[b"-", without_currency(amount)].concat()),
            None => Decimal::parse(&text),
        }
    }

    /// For a number such as `-inf`, the name of its value and whether it is below zero.
    pub fn special_value(&self) -> Option<(&'static str, bool)> {
        let unsigned = self.text.strip_prefix(b"-").unwrap_or(self.text);
        let name = special_number(unsigned)?;
        Some((name, name != "nan" && unsigned.len() < self.text.len()))
    }

    /// The number of its line, from 1.
    pub fn line(&self) -> usize {
        1 + self.before.iter().filter(|&&byte| byte == b'\n').count()
    }

    /// Its line, in quotes. A long line is shown from a little before the token.
    pub fn quoted_line(&self) -> String {
        const CONTEXT: usize = 40;
        let is_line_end = |&byte: &u8| byte == b'\n';
        let start = self.before.rsplit(is_line_end).next().unwrap_or_default();
        let mut shown = &start[start.len().saturating_sub(CONTEXT)..];
        while let [0x80..=0xbf, rest @ ..] = shown {
            shown = rest;
        }
        let end = self.after.split(is_line_end).next().unwrap_or_default();
        let line = [shown, self.text, end].concat();
        let line = if self.is_drawn { line.trim_ascii_end() } else { line.trim_ascii() };
        format!("{}{}", if start.len() > CONTEXT { "..." } else { "" }, Quoted(line))
    }
}

/// A minus sign is punctuation here. [`with_sign`](Self::with_sign) joins it to its number.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a [u8],
    /// Where the last token ends.
    end: usize,
    is_in_drawing: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, end: 0, is_in_drawing: false }
    }

    /// Joins `last`, the token just read, to the number after it if `last` is that number's sign.
    /// Otherwise gives `last` back.
    pub fn with_sign(&mut self, last: Token<'a>) -> Token<'a> {
        if last.is_sign() != Some(true) {
            return last;
        }
        self.end += amount_length(last.after);
        let (text, after) = (&self.text[last.before.len()..self.end], &self.text[self.end..]);
        Token { kind: TokenKind::Number, text, after, ..last }
    }

    /// Goes on after `reading`, which is one of the readings of the last token.
    pub fn skip_past(&mut self, reading: &Token) {
        self.end = reading.before.len() + reading.text.len();
    }

    pub fn next_number(&mut self) -> Option<Token<'a>> {
        loop {
            let token = self.next()?;
            let token = self.with_sign(token);
            if token.kind == TokenKind::Number {
                return Some(token);
            }
        }
    }

    fn skip_gap(&mut self) -> Gap<'a> {
        let (mut line_ends, mut start) = (usize::from(self.end == 0), self.end);
        while let Some((c, length)) = first_char(&self.text[self.end..])
            && is_padding(c)
        {
            self.end += length;
            if c == '\n' {
                (line_ends, start) = (line_ends + 1, self.end);
            }
        }
        Gap { line_ends, spaces: &self.text[start..self.end] }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let gap = self.skip_gap();
        let (before, rest) = self.text.split_at(self.end);
        let (first, length) = first_char(rest)?;
        if gap.line_ends > 0 {
            self.is_in_drawing = starts_with_drawn_row(rest);
        }
        // The full stop in `No.5`, `1.2.3` or `wait...5` does not start a fraction.
        let is_full_stop =
            first == '.' && before.last().is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'.');
        let (kind, length) = match (number_length(rest), word_length(rest)) {
            (digits @ 1.., _) if !is_full_stop => (TokenKind::Number, digits),
            (_, letters @ 1..) => (TokenKind::Word, letters),
            _ => (TokenKind::Punctuation, length),
        };
        let (text, after) = rest.split_at(length);
        self.end += length;
        Some(Token { kind, text, rest, before, after, gap, is_drawn: self.is_in_drawing })
    }
}

/// A row of a drawing has no digit, and no letter but X or O.
fn starts_with_drawn_row(mut text: &[u8]) -> bool {
    while let Some((c, length)) = first_char(text).filter(|&(c, _)| c != '\n') {
        if c.is_alphanumeric() && !"xXoO".contains(c) {
            return false;
        }
        text = &text[length..];
    }
    true
}

/// The length of the unsigned number that `text` starts with, or 0.
fn number_length(text: &[u8]) -> usize {
    let word = &text[..word_length(text)];
    special_number(word).map_or_else(|| Decimal::length_at_start(text), |_| word.len())
}

/// Like [`number_length`], but the number may have the sign of a currency before it.
fn amount_length(text: &[u8]) -> usize {
    let number = without_currency(text);
    match number_length(number) {
        0 => 0,
        length => text.len() - number.len() + length,
    }
}

fn without_currency(text: &[u8]) -> &[u8] {
    CURRENCIES.iter().find_map(|sign| text.strip_prefix(sign.as_bytes())).unwrap_or(text)
}

fn special_number(word: &[u8]) -> Option<&'static str> {
    let found = SPECIAL_NUMBERS.iter().find(|(text, _)| word.eq_ignore_ascii_case(text.as_bytes()));
    found.map(|&(_, name)| name)
}

/// The first character and its length in bytes. A byte that is not UTF-8 counts as a letter, since
/// in a code page it usually is one.
fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let chunk = text[..text.len().min(4)].utf8_chunks().next()?;
    Some(chunk.valid().chars().next().map_or(('é', 1), |c| (c, c.len_utf8())))
}

fn word_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some((_, size)) = first_char(&text[length..]).filter(|(c, _)| c.is_alphabetic()) {
        length += size;
    }
    length
}
