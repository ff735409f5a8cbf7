//! A program's output as a stream of tokens, with lookahead.

use std::collections::VecDeque;
use std::io::{self, BufReader, Bytes, Read};
use std::iter::Peekable;

use super::token::{DialogToken, Lexer};
use crate::console::Quoted;
use crate::judge::games::check::MOST_BYTES_WITHOUT_ANSWER;
use crate::judge::games::check::error::{CheckError, CheckResult, Failure, Mismatch};
use crate::judge::text::unstyled::Unstyled;

pub struct TokenStream {
    lexer: Lexer<Chars>,
    ahead: VecDeque<DialogToken>,
}

impl TokenStream {
    pub fn new(source: Box<dyn Read>) -> Self {
        let bytes = BufReader::new(Unstyled::new(source)).bytes().peekable();
        Self {
            lexer: Lexer::new(Chars { bytes, bytes_since_answer: 0, error: None }),
            ahead: VecDeque::new(),
        }
    }

    /// The token `index` places ahead. `None` if the output ends, goes on too long without an
    /// answer, or cannot be read before that token.
    pub fn peek(&mut self, index: usize) -> Option<&DialogToken> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.lexer.next()?);
        }
        self.ahead.get(index)
    }

    /// Compares `phrase` with the tokens from the index `start` on. Returns `Ok` with the index
    /// after the phrase, or `Err` with the index of the first token that differs.
    pub fn compare(&mut self, start: usize, phrase: &str) -> Result<usize, usize> {
        Lexer::new(phrase.chars()).try_fold(start, |place, wanted| match self.peek(place) {
            Some(token) if token.matches(&wanted) => Ok(place + 1),
            _ => Err(place),
        })
    }

    pub fn is_at(&mut self, phrase: &str) -> bool {
        self.compare(0, phrase).is_ok()
    }

    /// Moves past `phrase` if it comes next. The phrase counts as an answer, so the count of bytes
    /// towards `MOST_BYTES_WITHOUT_ANSWER` starts again.
    pub fn accept(&mut self, phrase: &str) -> bool {
        let Ok(end) = self.compare(0, phrase) else { return false };
        self.ahead.drain(..end);
        self.lexer.chars.bytes_since_answer = 0;
        true
    }

    /// Skips tokens until one of `phrases` comes next. Returns false if none ever does.
    pub fn seek(&mut self, phrases: &[&str]) -> bool {
        while !phrases.iter().any(|phrase| self.is_at(phrase)) {
            if self.ahead.pop_front().is_none() {
                return false;
            }
        }
        true
    }

    /// Fails if the tokens have run out for any reason but the end of the output.
    pub fn check_ended(&mut self, expected: &str) -> CheckResult {
        if let Some(error) = self.lexer.chars.error.take() {
            return Err(Failure::UnreadableOutput(error).into());
        }
        match self.lexer.chars.bytes_since_answer {
            ..MOST_BYTES_WITHOUT_ANSWER => Ok(()),
            _ => Err(Mismatch::missing(self.lexer.line, expected.into(), true).into()),
        }
    }

    /// The error for output that should have had `phrase` next.
    pub fn mismatch_with(&mut self, phrase: &str, why: String) -> CheckError {
        let expected = Quoted(phrase.trim()).to_string();
        let (Ok(place) | Err(place)) = self.compare(0, phrase);
        if self.peek(place).is_some() {
            return self.mismatch_at(place, expected, why);
        }
        match self.check_ended(&expected) {
            Ok(()) => Mismatch::missing(self.lexer.line, expected, false).into(),
            Err(error) => error,
        }
    }

    /// An error that quotes the next tokens, up to the end of the line that has the token at
    /// `place`.
    pub fn mismatch_at(&mut self, place: usize, expected: String, why: String) -> CheckError {
        const MOST_TOKENS: usize = 40;
        let line = self.peek(place).map_or(0, |token| token.line);
        let mut actual = Vec::new();
        for index in 0..MOST_TOKENS {
            let Some(token) = self.peek(index).filter(|token| token.line <= line) else { break };
            actual.extend((token.follows_space && index > 0).then_some(b' '));
            actual.extend(token.text());
        }
        Mismatch { line, expected, actual: Quoted(actual).to_string(), why, is_missing: false }
            .into()
    }
}

/// The characters of the output, until it ends, cannot be read, or has gone on for
/// `MOST_BYTES_WITHOUT_ANSWER`.
struct Chars {
    bytes: Peekable<Bytes<BufReader<Unstyled>>>,
    /// The count is reset by `TokenStream::accept`.
    bytes_since_answer: usize,
    error: Option<io::Error>,
}

impl Iterator for Chars {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        if self.bytes_since_answer >= MOST_BYTES_WITHOUT_ANSWER || self.error.is_some() {
            return None;
        }
        let first = self.bytes.next()?.map_err(|error| self.error = Some(error)).ok()?;
        self.bytes_since_answer += 1;
        if first.is_ascii() {
            return Some(first.into());
        }
        let (mut sequence, mut length) = ([first; 4], 1);
        while length < first.leading_ones().min(4) as usize
            && let Some(Ok(byte)) = self.bytes.next_if(|byte| matches!(byte, Ok(0x80..0xc0)))
        {
            sequence[length] = byte;
            length += 1;
            self.bytes_since_answer += 1;
        }
        String::from_utf8_lossy(&sequence[..length]).chars().next()
    }
}
