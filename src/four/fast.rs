//! The fast path, for what most input is made of: plain numbers, with or without `y` between them.
//!
//! It reads and writes in pieces of fixed sizes. So nothing branches on how many digits a number
//! has, which the processor could not predict.

use super::chain::{ChainWriter, Tail};
use super::length::{PERFECT, length_of_groups};
use super::prompt::Prompt;
use crate::console::{BATCH_OUTPUT, Console, Output, Result, Taken};

/// The start of the input: enough for a `yes` and the longest plain number, each with CRLF.
type Window = [u8; 24];

/// Plays the waiting rounds that it knows. It starts and ends where `Play again?` is due.
pub fn play(chains: &mut ChainWriter, console: &mut Console) -> Result<u64> {
    match console.echoes() {
        true => console.answer_in_batches(|input, out| batch(round::<true>, input, chains, out)),
        false => console.answer_in_batches(|input, out| batch(round::<false>, input, chains, out)),
    }
}

/// Writes a record for each of the waiting lines that it knows. Gives the count of them.
pub fn records(chains: &mut ChainWriter, console: &mut Console) -> Result<u64> {
    console.answer_in_batches(|input, out| batch(record, input, chains, out))
}

/// Calls `answer` until the room is full or it gives `None`, which drops its unfinished reply.
#[inline(never)]
fn batch(
    answer: impl Fn(&Window, &mut ChainWriter, &mut Reply) -> Option<Taken>,
    input: &[u8],
    chains: &mut ChainWriter,
    out: &mut Output,
) -> Taken {
    let size = BATCH_OUTPUT.min(input.len() * Reply::ROOM);
    let (mut rest, mut room, mut lines) = (input, out.room(size), 0);
    while let Some(window) = rest.first_chunk()
        && let Some(bytes) = room.first_chunk_mut()
    {
        let mut reply = Reply { bytes, size: 0 };
        let Some(taken) = answer(window, chains, &mut reply) else { break };
        let written = reply.size;
        (rest, room, lines) = (&rest[taken.bytes..], &mut room[written..], lines + taken.lines);
    }
    let written = size - room.len();
    out.keep(written);
    Taken { lines, bytes: input.len() - rest.len() }
}

/// Answers `Play again?` with a number, or with `y` or `yes` and then a number.
#[inline(always)]
fn round<const ECHO: bool>(
    input: &Window,
    chains: &mut ChainWriter,
    reply: &mut Reply,
) -> Option<Taken> {
    let mut yes = Taken { lines: 0, bytes: 0 };
    reply.text(Prompt::Again.text());
    if input[0].eq_ignore_ascii_case(&b'y') {
        let width = if input[1..3].eq_ignore_ascii_case(b"es") { 3 } else { 1 };
        yes = Taken { lines: 1, bytes: line_size(input, width)? };
        if ECHO {
            reply.start_of(&input[..4], width);
            reply.text("\n");
        }
        reply.text(Prompt::Number.text());
    }
    let line = &input[yes.bytes..];
    let number = PlainNumber::read(line)?;
    if ECHO {
        reply.start_of(&line[..16], number.width);
        reply.text("\n");
    }
    reply.with_commas(line, &number);
    reply.tail(chains.tail(number.length, number.is_perfect));
    Some(Taken { lines: yes.lines + 1, bytes: yes.bytes + number.line_size })
}

#[inline(always)]
fn record(line: &Window, chains: &mut ChainWriter, reply: &mut Reply) -> Option<Taken> {
    let number = PlainNumber::read(line)?;
    reply.start_of(&line[..16], number.width);
    reply.tail(chains.tail(number.length, number.is_perfect));
    Some(Taken { lines: 1, bytes: number.line_size })
}

/// The size of `line` with its ending, if it ends in LF or CRLF after `width` bytes.
#[inline(always)]
fn line_size(line: &[u8], width: usize) -> Option<usize> {
    if line[width] == b'\n' {
        return Some(width + 1);
    }
    line[width..].starts_with(b"\r\n").then_some(width + 2)
}

/// An optional `-` and 1 to 15 digits, of which the first is not 0. It is always within the limit.
struct PlainNumber {
    /// The count of its bytes.
    width: usize,
    line_size: usize,
    digit_count: u8,
    /// The length of its name.
    length: usize,
    is_perfect: bool,
}

impl PlainNumber {
    /// Reads the number that is alone on `line`. It works on 16 bytes at once, as one integer whose
    /// lowest byte is the first.
    #[inline(always)]
    fn read(line: &[u8]) -> Option<Self> {
        const EACH_BYTE: u128 = u128::from_le_bytes([1; 16]);
        const EACH_THIRD_BYTE: u128 = 0xff_0000ff_0000ff_0000ff_0000ff;
        let text = u128::from_le_bytes(*line.first_chunk()?);
        let is_negative = text as u8 == b'-';
        // Each digit becomes its value, the sign becomes 0, and any other byte becomes 10 or more.
        let sign = u128::from(is_negative) * u128::from(b'-' ^ b'0');
        let values = text ^ (EACH_BYTE * u128::from(b'0')) ^ sign;
        // A byte of 10 or more has its top bit set, either already or after adding 118.
        let non_digits = (values | values.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE << 7);
        let width = non_digits.trailing_zeros() as usize / 8;
        let digit_count = width as u8 - u8::from(is_negative);
        if !(1..=15).contains(&digit_count) || line[usize::from(is_negative)] == b'0' {
            return None;
        }
        let line_size = line_size(line, width)?;
        // Shifting the last digit to the end drops what follows it, and brings in leading zeros.
        let digits = values << (8 * (16 - width));
        // The last 15 bytes are five groups of three digits. This finds all five values at once.
        let [hundreds, tens, units] = [1, 2, 3].map(|byte| digits >> (8 * byte) & EACH_THIRD_BYTE);
        let groups = hundreds * 100 + tens * 10 + units;
        let groups = [4, 3, 2, 1, 0].map(|group| (groups >> (24 * group)) as usize % 1024);
        let is_perfect = (width, values as u8) == (1, PERFECT as u8);
        let length = length_of_groups(is_negative, groups);
        Some(Self { width, line_size, digit_count, length, is_perfect })
    }
}

/// A reply as it is being written.
struct Reply<'a> {
    bytes: &'a mut [u8; Reply::ROOM],
    size: usize,
}

impl Reply<'_> {
    /// More than the longest round needs, with its padding.
    const ROOM: usize = 160;

    /// Writes the first `size` bytes of `padded`. It copies them all, and the next piece covers the
    /// excess.
    #[inline(always)]
    fn start_of(&mut self, padded: &[u8], size: usize) {
        self.bytes[self.size..][..padded.len()].copy_from_slice(padded);
        self.size += size;
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.start_of(text.as_bytes(), text.len());
    }

    #[inline(always)]
    fn tail(&mut self, tail: &Tail) {
        self.start_of(&tail.padded, tail.size.into());
    }

    /// Copies `number` from its `line`. This always writes four commas, each with the next three
    /// bytes, and then takes back those that the number does not need.
    #[inline(always)]
    fn with_commas(&mut self, line: &[u8], number: &PlainNumber) {
        let commas = usize::from((number.digit_count - 1) / 3);
        let end = self.size + number.width + commas;
        // It is never past 4, and saying so spares the checks of bounds below.
        let first_comma = (number.width - 3 * commas).min(4);
        self.start_of(&line[..4], first_comma);
        for group in 0..4 {
            self.text(",");
            self.start_of(&line[first_comma + 3 * group..][..4], 3);
        }
        self.size = end;
    }
}

#[cfg(test)]
mod tests {
    use super::super::chain::Layout;
    use super::super::{dialog, filter};
    use super::*;
    use crate::chance::Chance;
    use crate::testing::{assert_fast_path_agrees, lines_taken, script};

    /// A number of 1 to 17 digits, with a sign now and then. Half of the digits are zeros.
    fn number(chance: &mut Chance) -> String {
        let sign = ["", "", "-"][chance.below(3)];
        let first = 1 + chance.below(9);
        let rest = (0..chance.below(17)).map(|_| (chance.below(2) * chance.below(10)).to_string());
        format!("{sign}{first}{}", rest.collect::<String>())
    }

    #[test]
    fn it_agrees_with_the_ordinary_path() {
        let others = "|y|yy|ye|yes!|y |4|-4|40|0|-0|007|-07|-|--5|5-|+5|1,234|1,5|7.0|1:|/1|12\u{e9}| 7|7 |\
            \"7\"|x|1000000000000000|-999999999999999|-777777777777777";
        let mut chance = Chance::new(1);
        for _ in 0..60 {
            let input = script(&mut chance, 600, others, |chance| match chance.below(8) {
                0..4 => number(chance),
                yes => format!("{}\n{}", ["y", "y", "Y", "Yes"][yes - 4], number(chance)),
            });
            assert_fast_path_agrees(&input, dialog::play);
            assert_fast_path_agrees(&input, |console| dialog::play(console.without_echo()));
            assert_fast_path_agrees(&input, filter::records);
        }
    }

    #[test]
    fn it_takes_what_people_pipe_in() {
        let numbers = "4\n-8\r\n999999999999999\n-999999999999999\r\n";
        let mut chains = ChainWriter::new(Layout::Tsv);
        assert_eq!(lines_taken(numbers, |console| records(&mut chains, console)), 4);
        let dialog = format!("{numbers}y\n1\nY\r\n2\r\nyes\r\n-999999999999999\r\n");
        let mut chains = ChainWriter::new(Layout::Sentences);
        assert_eq!(lines_taken(&dialog, |console| play(&mut chains, console)), 10);
        assert_eq!(lines_taken(&dialog, |console| play(&mut chains, console.without_echo())), 10);
    }
}
