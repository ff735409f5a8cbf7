//! The output buffer, which takes short pieces of text with no call and no branch on their lengths.
//!
//! Such a piece is copied at a fixed size, and the next one overwrites the excess.

use std::fmt;

/// A piece starts at a place that fits in a `u8`, so with this much space it needs no bounds check.
const ROOM: usize = u8::MAX as usize + LONGEST_PIECE;
const LONGEST_PIECE: usize = 64;

#[derive(Default)]
pub struct Buffer {
    /// The text, and then space for more.
    bytes: Vec<u8>,
    used: usize,
}

impl Buffer {
    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.used]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.used
    }

    pub fn clear(&mut self) {
        self.used = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, text: &[u8]) {
        let (start, end) = (self.used, self.used + text.len());
        self.reach(end);
        self.bytes[start..end].copy_from_slice(text);
        self.used = end;
    }

    #[inline(always)]
    pub fn room(&mut self) -> Room<'_> {
        self.reach(self.used + ROOM);
        let bytes = self.bytes[self.used..].first_chunk_mut().expect("just made");
        Room { bytes, used: 0, total: &mut self.used }
    }

    #[inline(always)]
    fn reach(&mut self, end: usize) {
        if self.bytes.len() < end {
            self.grow(end);
        }
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(2 * end, 0);
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

/// Space for up to 255 bytes at the end of the buffer. They are added when this is dropped.
pub struct Room<'a> {
    bytes: &'a mut [u8; ROOM],
    used: usize,
    total: &'a mut usize,
}

impl Room<'_> {
    /// Writes the first `length` bytes of `padded`.
    #[inline(always)]
    pub(super) fn put<const N: usize>(&mut self, padded: &[u8; N], length: usize) {
        const { assert!(N <= LONGEST_PIECE) };
        self.bytes[usize::from(self.used as u8)..][..N].copy_from_slice(padded);
        self.used += length;
    }

    #[inline(always)]
    pub fn ascii(&mut self, byte: u8) {
        self.put(&[byte], 1);
    }

    #[inline(always)]
    pub fn snippet<const N: usize>(&mut self, snippet: &Snippet<N>) {
        self.put(&snippet.padded, snippet.length);
    }
}

impl Drop for Room<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // One check here is cheaper than one for each piece.
        assert!(self.used <= u8::MAX.into(), "a room was overfilled");
        *self.total += self.used;
    }
}

/// Text of up to `N` bytes that is made once and written often.
#[derive(Clone, Copy)]
pub struct Snippet<const N: usize> {
    padded: [u8; N],
    length: usize,
}

impl<const N: usize> Snippet<N> {
    /// `text` must fit.
    pub fn new(text: &str) -> Self {
        let mut padded = [0; N];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, length: text.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled_with(count: usize) -> Buffer {
        let mut buffer = Buffer::default();
        let mut room = buffer.room();
        (0..count).for_each(|_| room.ascii(b'x'));
        drop(room);
        buffer
    }

    #[test]
    fn a_room_takes_255_bytes() {
        assert_eq!(filled_with(255).text(), [b'x'; 255]);
    }

    #[test]
    #[should_panic = "overfilled"]
    fn one_more_is_never_lost_in_silence() {
        filled_with(256);
    }
}
