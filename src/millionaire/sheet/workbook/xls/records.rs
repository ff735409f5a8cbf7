//! The records of an `.xls` file, as Microsoft's specification [MS-XLS] describes them.

pub const FORMULA: u16 = 0x06;
pub const END_OF_PART: u16 = 0x0a;
pub const FONT: u16 = 0x31;
pub const CONTINUATION: u16 = 0x3c;
pub const AUTHOR: u16 = 0x5c;
pub const SHEET_ENTRY: u16 = 0x85;
pub const SHORT_NUMBERS: u16 = 0xbd;
pub const OLD_STYLED_TEXT: u16 = 0xd6;
pub const STYLE: u16 = 0xe0;
pub const STRING_TABLE: u16 = 0xfc;
pub const SHARED_STRING: u16 = 0xfd;
pub const NUMBER: u16 = 0x203;
pub const TEXT: u16 = 0x204;
pub const TRUTH_OR_ERROR: u16 = 0x205;
pub const ROW: u16 = 0x208;
pub const SHORT_NUMBER: u16 = 0x27e;
pub const NUMBER_FORMAT: u16 = 0x41e;
pub const START_OF_PART: u16 = 0x809;

pub struct Record<'a> {
    /// Where the record starts in the stream.
    pub offset: usize,
    pub kind: u16,
    pub body: &'a [u8],
}

impl Record<'_> {
    /// The little-endian number of `length` bytes at `offset`. It is 0 if the record is too short.
    pub fn field(&self, offset: usize, length: usize) -> usize {
        self.body.get(offset..).and_then(|mut rest| take(&mut rest, length)).unwrap_or(0)
    }
}

pub fn all(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut rest: &[u8] = stream;
    std::iter::from_fn(move || {
        let offset: usize = stream.len() - rest.len();
        let (kind, length) = (take(&mut rest, 2)?, take(&mut rest, 2)?);
        Some(Record { offset, kind: kind as u16, body: rest.split_off(..length)? })
    })
}

/// What is kept of a string in the table of shared strings.
pub struct SharedString {
    /// The most bytes that it can take, with its text in UTF-8.
    pub size: usize,
    /// Where each run starts, in UTF-16 units, and the number of its font.
    pub runs: Vec<(usize, usize)>,
}

/// Reads one string of the table, which may go on in `more` records.
pub fn shared_string<'a>(
    rest: &mut &'a [u8],
    more: &mut impl Iterator<Item = &'a [u8]>,
) -> Option<SharedString> {
    const WIDE: usize = 1;
    const HAS_EXTRAS: usize = 4;
    const HAS_RUNS: usize = 8;
    if rest.is_empty() {
        *rest = more.next()?;
    }
    let (mut characters, mut flags) = (take(rest, 2)?, take(rest, 1)?);
    let run_count = if flags & HAS_RUNS != 0 { take(rest, 2)? } else { 0 };
    let mut extras = if flags & HAS_EXTRAS != 0 { take(rest, 4)? } else { 0 };
    let mut string = SharedString { size: 4 * run_count, runs: Vec::new() };
    loop {
        let width = 1 + (flags & WIDE);
        let count = characters.min(rest.len() / width);
        (*rest, characters) = (&rest[count * width..], characters - count);
        string.size += count * (width + 1);
        if characters == 0 {
            break;
        }
        // Each record says anew how wide its characters are.
        *rest = more.next()?;
        flags = take(rest, 1)?;
    }
    for _ in 0..run_count {
        if rest.is_empty() {
            *rest = more.next()?;
        }
        string.runs.push((take(rest, 2)?, take(rest, 2)?));
    }
    while extras > rest.len() {
        (extras, *rest) = (extras - rest.len(), more.next()?);
    }
    *rest = &rest[extras..];
    Some(string)
}

/// Takes a little-endian number of so many bytes.
fn take(bytes: &mut &[u8], length: usize) -> Option<usize> {
    let bytes: &[u8] = bytes.split_off(..length)?;
    Some(bytes.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}
