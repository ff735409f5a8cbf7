//! Input and output together: prompts, echo and rejections.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read};

use super::{Colour, Items, Output, Result, lookup};

/// A game's side of the conversation. Output is flushed before every read that could block.
pub struct Console<'a> {
    pub out: &'a mut Output,
    /// The input, at the item that was read last.
    pub items: Items,
    /// Whether a person is typing.
    pub is_terminal: bool,
    /// Whether the input has ended, or the player has left.
    pub has_ended: bool,
    echo: bool,
}

/// How much of the input a fast path has answered.
pub struct Taken {
    pub lines: usize,
    pub bytes: usize,
}

impl<'a> Console<'a> {
    /// Reads standard input. Unless `echo` says otherwise, it echoes what a terminal would not.
    pub fn standard(out: &'a mut Output, echo: Option<bool>) -> Self {
        let is_terminal = io::stdin().is_terminal();
        let echo = echo.unwrap_or(!is_terminal);
        Self { is_terminal, echo, ..Self::piped(super::stdin(), out) }
    }

    /// Reads `source` as it would a pipe.
    pub fn piped(source: Box<dyn Read>, out: &'a mut Output) -> Self {
        Self { out, items: Items::new(source), is_terminal: false, has_ended: false, echo: true }
    }

    pub fn without_echo(&mut self) -> &mut Self {
        self.echo = false;
        self
    }

    pub fn echoes(&self) -> bool {
        self.echo
    }

    /// Whether a person has just typed a word for leaving.
    pub fn wants_to_leave(&self) -> bool {
        const WORDS: [(&str, ()); 3] = [("q", ()), ("quit", ()), ("exit", ())];
        self.is_terminal && self.answer().is_some_and(|item| lookup(item, &WORDS).is_some())
    }

    /// The item that was read last, or `None` at the end of input.
    pub fn answer(&self) -> Option<&[u8]> {
        (!self.has_ended).then(|| self.items.current())
    }

    /// The next item, with no prompt and no echo.
    #[inline(always)]
    pub fn read(&mut self) -> Result<Option<&[u8]>> {
        Ok(self.advance(|_| {})?.then(|| self.items.current()))
    }

    /// The answer to `prompt`.
    #[inline(always)]
    pub fn ask(&mut self, prompt: &str) -> Result<Option<&[u8]>> {
        let is_answered = self.advance(|out| out.paint(Colour::Prompt, |out| out.text(prompt)))?;
        if is_answered && self.echo {
            self.items.echo(self.out);
        } else if !is_answered && !prompt.ends_with('\n') {
            self.out.ascii(b'\n');
        }
        Ok(is_answered.then(|| self.items.current()))
    }

    /// The answer to `prompt`, which goes to standard error. There is no echo.
    pub fn ask_aside(&mut self, prompt: &str) -> Result<Option<&[u8]>> {
        self.out.flush()?;
        if !self.advance(|out| out.log(prompt))? {
            self.out.log("\n");
        }
        Ok(self.answer())
    }

    /// Runs a game's fast path on the input that has been read already, and gives the count of lines
    /// that it took. This never waits for input, and does nothing for a person at a terminal.
    ///
    /// `answer` replies to a batch of whole lines from the start of the bytes that it is given. It
    /// is called until it takes none, and the line that it leaves goes to the ordinary path.
    pub fn answer_in_batches(
        &mut self,
        mut answer: impl FnMut(&[u8], &mut Output) -> Taken,
    ) -> Result<u64> {
        let first_line = self.items.line();
        while !self.is_terminal && !self.out.is_coloured() && !self.items.unread().is_empty() {
            self.out.spill()?;
            let Taken { lines: lines @ 1.., bytes } = answer(self.items.unread(), self.out) else {
                break;
            };
            self.items.skip(bytes, lines as u64);
        }
        Ok(self.items.line() - first_line)
    }

    /// Turns down the last answer with `reply`. Piped input is also rejected on standard error,
    /// with `cause`.
    pub fn refuse(&mut self, reply: &str, cause: impl Display) -> Result<()> {
        self.out.painted_line(Colour::Notice, reply);
        if self.is_terminal { Ok(()) } else { self.reject(cause) }
    }

    /// Rejects the last item. `cause` is the rest of a sentence that starts with the item.
    pub fn reject(&mut self, cause: impl Display) -> Result<()> {
        self.out.reject(format_args!("{} {cause}", self.items))
    }

    /// Moves to the next item, or gives false at the end. A person is prompted at each line.
    #[inline(always)]
    fn advance(&mut self, prompt: impl Fn(&mut Output)) -> Result<bool> {
        prompt(self.out);
        self.out.spill()?;
        while self.items.advance(|| self.out.flush())? {
            if !self.items.is_blank() {
                return Ok(true);
            } else if self.is_terminal {
                prompt(self.out);
            }
        }
        self.has_ended = true;
        Ok(false)
    }
}
