//! A number's chain as text.

use std::fmt::Display;

use super::length::{PERFECT, chain, length};
use super::number::Number;
use crate::console::{Grouped, Output, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A line `N is LENGTH` for each link.
    Sentences,
    /// One tab-separated record.
    Tsv,
}

/// Writes chains. The text after the first number, its tail, depends only on that number's length.
/// There are few lengths, so each tail is made once and kept.
pub struct ChainWriter {
    pub layout: Layout,
    /// The tails that have been needed so far, by length. No name has the length 0, so that place
    /// holds the tail of four itself.
    tails: Vec<Tail>,
}

/// A tail's text is the first `size` bytes. The padding lets it be copied without a call.
pub struct Tail {
    pub padded: [u8; 64],
    pub size: u8,
}

impl ChainWriter {
    pub fn new(layout: Layout) -> Self {
        Self { layout, tails: Vec::new() }
    }

    /// Writes the chain of `number`, after any note on how it was read, which calls it by `name`.
    pub fn write(&mut self, number: Number, name: impl Display, out: &mut Output) -> Result<()> {
        if let Some(caution) = number.caution() {
            out.note(format_args!("{name} {caution}"))?;
        }
        match self.layout {
            Layout::Sentences => Grouped(number.value).write_with(|piece| out.text(piece)),
            Layout::Tsv => out.text(itoa::Buffer::new().format(number.value)),
        }
        let tail = self.tail(length(number.value) as usize, number.value == PERFECT);
        out.start_of(&tail.padded, tail.size.into());
        Ok(())
    }

    /// The tail of a number whose name has this `length`. Four's chain has only one link, so its
    /// tail is not that of five or nine.
    #[inline(always)]
    pub fn tail(&mut self, length: usize, is_perfect: bool) -> &Tail {
        let place = if is_perfect { 0 } else { length };
        while self.tails.len() <= place {
            self.add_tail();
        }
        &self.tails[place]
    }

    #[cold]
    fn add_tail(&mut self) {
        let tail = match (self.layout, self.tails.len() as i64) {
            (Layout::Sentences, 0) => format!(" is {PERFECT}\n"),
            (Layout::Tsv, 0) => format!("\t{PERFECT}\n"),
            (Layout::Sentences, length) => {
                let links = chain(length).map(|(n, length)| format!("{n} is {length}\n"));
                format!(" is {length}\n{}", links.collect::<String>())
            }
            (Layout::Tsv, length) => {
                chain(length).map(|(n, _)| format!("\t{n}")).collect::<String>() + "\n"
            }
        };
        let mut padded = [0; _];
        padded[..tail.len()].copy_from_slice(tail.as_bytes());
        self.tails.push(Tail { padded, size: tail.len() as u8 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::capture;

    #[test]
    fn the_longest_name_has_its_tail_and_so_has_every_shorter_one() {
        let longest = crate::four::number::parse(b"-777777777777777").unwrap();
        let run = capture(|out| {
            ChainWriter::new(Layout::Sentences).write(longest, "", out)?;
            ChainWriter::new(Layout::Tsv).write(longest, "", out)
        });
        let expected = "-777,777,777,777,777 is 182\n182 is 22\n22 is 10\n10 is 3\n3 is 5\n5 is 4\n\
            4 is 4\n-777777777777777\t182\t22\t10\t3\t5\t4\n";
        assert_eq!(run.stdout, expected);
    }
}
