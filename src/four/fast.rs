//! The fast path, for what most input is made of: plain numbers, with or without `y` between them.
//!
//! It reads and writes in pieces of fixed sizes. So nothing branches on how many digits a number
//! has, which the processor could not predict.

use super::chain::{ChainWriter, Tail};
use super::plain::PlainNumber;
use super::prompt::Prompt;
use crate::console::{BATCH_OUTPUT, Console, Output, Result, Taken};

/// The start of the input: more than a `yes` and the longest plain number need, each with CRLF.
type Window = [u8; 40];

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
    if matches!(input[0], b'y' | b'Y') {
        let width = if matches!(input[1..3], [b'e' | b'E', b's' | b'S']) { 3 } else { 1 };
        yes = Taken { lines: 1, bytes: line_size(input, width)? };
        reply.echo::<ECHO>(&input[..4], width);
        reply.text(Prompt::Number.text());
    }
    let line = &input[yes.bytes..];
    let mut number = PlainNumber::read(line)?;
    if line[number.width] == b',' {
        number = number.with_further_groups(line)?;
        reply.echo::<ECHO>(&line[..PlainNumber::WIDEST], number.width);
        reply.start_of(&line[..PlainNumber::WIDEST], number.width);
    } else {
        reply.echo::<ECHO>(&line[..16], number.width);
        reply.with_commas(line, &number);
    }
    let line_size = line_size(line, number.width)?;
    reply.tail(number.tail(chains));
    Some(Taken { lines: yes.lines + 1, bytes: yes.bytes + line_size })
}

#[inline(always)]
fn record(line: &Window, chains: &mut ChainWriter, reply: &mut Reply) -> Option<Taken> {
    let mut number = PlainNumber::read(line)?;
    if line[number.width] == b',' {
        number = number.with_further_groups(line)?;
        reply.without_commas(&number);
    } else {
        reply.start_of(&line[..16], number.width);
    }
    let line_size = line_size(line, number.width)?;
    reply.tail(number.tail(chains));
    Some(Taken { lines: 1, bytes: line_size })
}

/// The size of `line` with its ending, if it ends in LF or CRLF after `width` bytes.
#[inline(always)]
fn line_size(line: &[u8], width: usize) -> Option<usize> {
    if line[width] == b'\n' {
        return Some(width + 1);
    }
    line[width..].starts_with(b"\r\n").then_some(width + 2)
}

/// A reply as it is being written.
struct Reply<'a> {
    bytes: &'a mut [u8; Reply::ROOM],
    size: usize,
}

impl Reply<'_> {
    /// More than the longest round needs, with its padding.
    const ROOM: usize = 192;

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
    fn echo<const ECHO: bool>(&mut self, padded: &[u8], size: usize) {
        if ECHO {
            self.start_of(padded, size);
            self.text("\n");
        }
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

    #[inline(always)]
    fn without_commas(&mut self, number: &PlainNumber) {
        self.start_of(b"-", number.is_negative.into());
        self.start_of(&number.padded_digits(), number.digit_count.into());
    }
}

#[cfg(test)]
mod tests {
    use super::super::chain::Layout;
    use super::super::{dialog, filter};
    use super::*;
    use crate::chance::Chance;
    use crate::console::Grouped;
    use crate::testing::{assert_fast_path_agrees, lines_taken, script};

    /// Nothing, a comma, a digit, and the bytes next to those in ASCII.
    const NEAR_MISSES: [&str; 7] = ["", ",", "0", "+", "-", "/", ":"];

    /// A number of 1 to 17 digits, with a sign now and then. Half of the digits are zeros. Half of
    /// the numbers have commas, and now and then one byte is added, changed or left out.
    fn number(chance: &mut Chance) -> String {
        let sign = ["", "", "-"][chance.below(3)];
        let first = 1 + chance.below(9);
        let rest = (0..chance.below(17)).map(|_| (chance.below(2) * chance.below(10)).to_string());
        let mut text = format!("{sign}{first}{}", rest.collect::<String>());
        if chance.below(2) == 0 {
            text = Grouped(text.parse::<i64>().unwrap()).to_string();
        }
        if chance.below(10) == 0 {
            let place = chance.below(text.len() + 1);
            let end = text.len().min(place + chance.below(2));
            text.replace_range(place..end, NEAR_MISSES[chance.below(NEAR_MISSES.len())]);
        }
        text
    }

    #[test]
    fn it_agrees_with_the_ordinary_path() {
        let others = "|y|yy|ye|yes!|y |4|-4|40|0|-0|007|-07|-|--5|5-|+5|1,234|1,5|7.0|1:|/1|12\u{e9}| 7|7 |\
            \"7\"|x|1000000000000000|-999999999999999|-777777777777777|\
            4,|4,000|0,123|-0,123|,123|-,123|1,,234|1234,567|1,2345|1,00,000|1,234,|1,234.00|1,\u{e9}3|\
            1,000,000,000,000,000|1,000,000,000,000,001|-777,777,777,777,777";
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
    fn it_notices_a_wrong_byte_at_every_place() {
        const LONGEST: &str = "-123,456,789,012,345";
        let spoil =
            |place: usize, byte| format!("{}{byte}{}\n", &LONGEST[..place], &LONGEST[place + 1..]);
        let lines = (0..LONGEST.len()).flat_map(|place| NEAR_MISSES.map(|byte| spoil(place, byte)));
        assert_fast_path_agrees(lines.collect::<String>().as_bytes(), filter::records);
    }

    #[test]
    fn it_takes_what_people_pipe_in() {
        let numbers =
            "4\n-8\r\n999999999999999\n-999999999999999\r\n1,000\n-999,999,999,999,999\r\n";
        let mut chains = ChainWriter::new(Layout::Tsv);
        assert_eq!(lines_taken(numbers, |console| records(&mut chains, console)), 6);
        let dialog = format!("{numbers}y\n1\nY\r\n2\r\nyes\r\n-999,999,999,999,999\r\n");
        let mut chains = ChainWriter::new(Layout::Sentences);
        assert_eq!(lines_taken(&dialog, |console| play(&mut chains, console)), 12);
        assert_eq!(lines_taken(&dialog, |console| play(&mut chains, console.without_echo())), 12);
    }
}
