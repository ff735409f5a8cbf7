//! A stream cut into lines, in one buffer that is used again and again.

use std::io::{self, Read};
use std::ops::Range;

use super::{Decoded, find};

/// How much is asked of the source at a time. From this size up, the C library maps fresh pages
/// for the buffer instead of clearing it, so a short run pays only for what it reads.
const BLOCK: usize = 128 * 1024;

/// A word is a line of fewer bytes than this, all of them printable ASCII but space, `!` and `"`.
pub const WORD: usize = 24;

#[derive(Debug)]
pub enum LineError {
    TooLong,
    Read(io::Error),
}

/// Reads lines that end in LF, CRLF or CR. The last line needs no ending.
///
/// Taking a line and waiting for one are separate calls, so that a caller can flush its output
/// before it waits.
pub struct Lines {
    source: Decoded<Box<dyn Read>>,
    /// The most bytes that a line may have.
    limit: usize,
    buffer: Box<[u8]>,
    /// The part of the buffer that is read but not yet taken.
    unread: Range<usize>,
    number: u64,
    /// The last line ended in a CR whose LF, if it has one, was still on its way.
    lf_pending: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read>, limit: usize) -> Self {
        let buffer = vec![0; limit + BLOCK + WORD].into();
        let source = Decoded::new(source);
        Self { source, limit, buffer, unread: 0..0, number: 0, lf_pending: false }
    }

    /// The number of the line taken last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The bytes at `place`. A place is valid until the next [`fill`](Self::fill).
    pub fn get(&self, place: Range<usize>) -> &[u8] {
        &self.buffer[place]
    }

    /// The bytes that have been read, from the start of the next line.
    pub(super) fn unread(&self) -> &[u8] {
        self.get(self.unread.clone())
    }

    /// Moves past `count` whole lines, which are the first `size` unread bytes.
    pub(super) fn skip(&mut self, size: usize, count: u64) {
        self.unread.start += size;
        self.number += count;
    }

    /// The place of the next line, if that has been read already and is within the limit.
    pub fn take(&mut self) -> Option<Range<usize>> {
        let unread = &self.buffer[self.unread.clone()];
        let length = line_length(unread).filter(|&length| length <= self.limit)?;
        let line = self.unread.start..self.unread.start + length;
        self.unread.start = line.end + 1;
        if unread[length] == b'\r' {
            match unread.get(length + 1) {
                Some(b'\n') => self.unread.start += 1,
                Some(_) => {}
                None => self.lf_pending = true,
            }
        }
        self.number += 1;
        Some(line)
    }

    /// Like [`take`](Self::take), but only for a [word](WORD). Nearly every line of a game is one,
    /// and this one look shows that it needs no trimming, unquoting or escaping.
    #[inline(always)]
    pub fn take_word(&mut self) -> Option<Range<usize>> {
        let start = self.unread.start;
        let window = self.window(start);
        let length = window.iter().position(|byte| !matches!(byte, b'#'..=b'~'))?;
        let next = match window[length..] {
            [b'\n', ..] => start + length + 1,
            [b'\r', b'\n', ..] => start + length + 2,
            _ => return None,
        };
        // The window may reach past what has been read.
        if length == 0 || next > self.unread.end {
            return None;
        }
        self.unread.start = next;
        self.number += 1;
        Some(start..start + length)
    }

    /// The bytes from `start`, as many as a word can have. The buffer has room for that.
    pub fn window(&self, start: usize) -> &[u8; WORD] {
        self.buffer[start..start + WORD].try_into().expect("the same length")
    }

    /// When [`take`](Self::take) has no line, reads until it has one. False at the end of input.
    pub fn fill(&mut self) -> Result<bool, LineError> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        loop {
            if self.unread.len() > self.limit {
                return Err(LineError::TooLong);
            }
            let end = self.unread.end;
            let room = &mut self.buffer[end..][..BLOCK];
            let mut count = self.source.read(room).map_err(LineError::Read)?;
            if count == 0 {
                if self.unread.is_empty() {
                    return Ok(false);
                }
                (room[0], count) = (b'\n', 1);
            }
            if std::mem::take(&mut self.lf_pending) && room[0] == b'\n' {
                room.copy_within(1..count, 0);
                count -= 1;
            }
            self.unread.end += count;
            if line_length(&room[..count]).is_some_and(|length| end + length <= self.limit) {
                return Ok(true);
            }
        }
    }
}

/// The count of bytes before the first CR or LF, if there is one.
fn line_length(bytes: &[u8]) -> Option<usize> {
    find(bytes, *b"\n\r")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;
    use crate::testing::{in_pieces, jumble, whole};

    /// The lines, and whether one that is too long came after them.
    fn read(source: Box<dyn Read>, limit: usize) -> (Vec<Vec<u8>>, bool) {
        let (mut lines, mut found) = (Lines::new(source, limit), Vec::new());
        loop {
            while let Some(place) = lines.take_word().or_else(|| lines.take()) {
                found.push(lines.get(place).to_vec());
                assert_eq!(lines.number(), found.len() as u64);
            }
            match lines.fill() {
                Ok(true) => {}
                end => return (found, end.is_err()),
            }
        }
    }

    fn split_plainly(bytes: &[u8], limit: usize) -> (Vec<Vec<u8>>, bool) {
        let latin1: String = bytes.iter().copied().map(char::from).collect();
        let text = latin1.replace("\r\n", "\n").replace('\r', "\n");
        let all: Vec<Vec<u8>> =
            text.lines().map(|line| line.chars().map(|c| c as u8).collect()).collect();
        let fitting = all.iter().take_while(|line| line.len() <= limit).count();
        (all[..fitting].to_vec(), fitting < all.len())
    }

    #[test]
    fn any_bytes_cut_anywhere_give_the_lines_of_a_plain_split() {
        let mut chance = Chance::new(1);
        for _ in 0..3000 {
            let bytes = jumble(&mut chance, &["\n", "\r", "\r\n", "a", "é", "\x0c", "longer"], 30);
            for size in [1, 2, 7, 1000] {
                assert_eq!(read(in_pieces(&bytes, size), WORD), split_plainly(&bytes, WORD));
            }
        }
    }

    #[test]
    fn lines_may_straddle_blocks() {
        let bytes = format!("{}\r\n", "x".repeat(4096)).repeat(50).into_bytes();
        assert_eq!(read(whole(&bytes), 4096), (vec![vec![b'x'; 4096]; 50], false));
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert_eq!(read(Box::new(io::repeat(0)), 4096), (vec![], true));
    }
}
