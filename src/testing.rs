//! What the unit and property tests share: seeded inputs, and a console in memory.

use std::io::{self, Cursor, Read};

use crate::chance::Chance;
use crate::console::{self, Captured, Console, Output, Result};

/// Joins up to `most` picks from `pieces`, with a random byte among them now and then.
pub fn jumble(chance: &mut Chance, pieces: &[&str], most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..chance.below(most + 1) {
        match chance.below(20) {
            0 => bytes.push(chance.below(256) as u8),
            _ => bytes.extend(pieces[chance.below(pieces.len())].bytes()),
        }
    }
    bytes
}

/// `text` as UTF-16 with a byte-order mark, in the byte order of `to_bytes`.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

/// A reader of `bytes` that gives at most `size` of them at a time.
pub fn in_pieces(bytes: impl AsRef<[u8]>, size: usize) -> Box<dyn Read> {
    struct Pieces(Cursor<Vec<u8>>, usize);

    impl Read for Pieces {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = buffer.len().min(self.1);
            self.0.read(&mut buffer[..size])
        }
    }

    Box::new(Pieces(Cursor::new(bytes.as_ref().to_vec()), size))
}

/// A reader of `bytes` that gives as many as it is asked for.
pub fn whole(bytes: impl AsRef<[u8]>) -> Box<dyn Read> {
    in_pieces(bytes, usize::MAX)
}

/// Runs `body` as a tool named `test`.
pub fn capture(body: impl FnOnce(&mut Output) -> Result<()>) -> Captured {
    console::capture("test", body)
}

/// Runs `game` on piped `input`.
pub fn play(input: Box<dyn Read>, game: impl FnOnce(&mut Console) -> Result<()>) -> Captured {
    capture(|out| game(&mut Console::piped(input, out)))
}

/// Asserts that `game` gives the same run on jumbles of `pieces`, however the input is cut.
pub fn assert_cuts_never_matter(pieces: &[&str], game: impl Fn(&mut Console) -> Result<()>) {
    let mut chance = Chance::new(1);
    for _ in 0..500 {
        let input = jumble(&mut chance, pieces, 60);
        let size = 1 + chance.below(4);
        assert_eq!(play(in_pieces(&input, size), &game), play(whole(&input), &game), "{input:?}");
    }
}

/// Input with about `count` lines, most of them from `usual`, and the rest from `others`, which has
/// `|` between them. How often it has those, and how its lines end, differ from call to call.
pub fn script(
    chance: &mut Chance,
    count: usize,
    others: &str,
    usual: impl Fn(&mut Chance) -> String,
) -> Vec<u8> {
    const ENDINGS: [&[&str]; 3] = [&["\n"], &["\r\n"], &["\n", "\n", "\r\n", "\r\n", "\r"]];
    let others: Vec<&str> = others.split('|').collect();
    let (rarity, endings) = ([3, 30, 3000][chance.below(3)], ENDINGS[chance.below(3)]);
    let mut bytes = Vec::new();
    for _ in 0..count {
        let text = match chance.below(rarity) {
            0 if chance.below(4) == 0 => jumble(chance, &others, 3),
            0 => others[chance.below(others.len())].into(),
            _ => usual(chance).into(),
        };
        for line in text.split(|&byte| byte == b'\n') {
            bytes.extend([line, endings[chance.below(endings.len())].as_bytes()].concat());
        }
    }
    bytes
}

/// Asserts that `game` gives the same run on `input` with its fast path as without it, wherever the
/// input is cut. A fast path sees only lines that are waiting, so single bytes keep it out.
pub fn assert_fast_path_agrees(input: &[u8], game: impl Fn(&mut Console) -> Result<()>) {
    let ordinary = play(in_pieces(input, 1), &game);
    for size in [5, 29, 64, 67, 1009, usize::MAX] {
        let run = play(in_pieces(input, size), &game);
        let difference = run.stdout.lines().zip(ordinary.stdout.lines()).find(|(a, b)| a != b);
        assert!(run == ordinary, "in pieces of {size}, the runs differ: {difference:?}");
    }
}

/// How many of `lines` a `fast_path` takes, when they wait in the middle of a longer input.
pub fn lines_taken(lines: &str, fast_path: impl FnOnce(&mut Console) -> Result<u64>) -> u64 {
    let mut taken = 0;
    play(whole(format!("first\n{lines}{}", "last\n".repeat(9))), |console| {
        console.read()?;
        taken = fast_path(console)?;
        Ok(())
    });
    taken
}
