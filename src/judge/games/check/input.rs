//! The input that the program was given, read as the game reads it.

use std::io::Read;

use super::error::{CheckResult, Failure, Mismatch};
use crate::console::{Items, Quoted, Stop};

pub struct GameInput {
    items: Items,
    ended: bool,
    /// The number of the first line for which the handout does not say what a program should do.
    first_beyond_handout: Option<u64>,
}

impl GameInput {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { items: Items::new(source), ended: false, first_beyond_handout: None }
    }

    /// Moves to the next line that is not blank, and gives its item. `None` at the end of input.
    #[inline(always)]
    pub fn next_item(&mut self) -> CheckResult<Option<&[u8]>> {
        while self.items.advance(|| Ok(())).map_err(bad_input)? {
            if !self.items.is_blank() {
                return Ok(Some(self.items.current()));
            }
        }
        self.ended = true;
        Ok(None)
    }

    pub fn current(&self) -> &[u8] {
        self.items.current()
    }

    /// Notes that the handout does not cover the current line, so the check expects what Parlour's
    /// own game does.
    pub fn mark_beyond_handout(&mut self) {
        self.first_beyond_handout.get_or_insert(self.items.line());
    }

    pub fn is_beyond_handout(&self) -> bool {
        self.first_beyond_handout.is_some()
    }

    /// The message for a mismatch in the program's answer to the current item.
    pub fn explain(&self, Mismatch { line, expected, actual, why, .. }: &Mismatch) -> String {
        let input = match self.items.line() {
            _ if self.ended => "at the end of the input".into(),
            0 => "before any input".into(),
            number => format!("for input line {number}, {}", Quoted(self.items.current())),
        };
        let caveat = self.first_beyond_handout.map(|number| {
            format!(
                " (input line {number} is beyond the game's plain statement, so the case may be \
                unfair)"
            )
        });
        let caveat = caveat.unwrap_or_default();
        format!("output line {line}, {input}: expected {expected}, got {actual}: {why}{caveat}")
    }
}

#[cold]
fn bad_input(stop: Stop) -> Failure {
    Failure::BadInput(if let Stop::Failure(cause) = stop { cause } else { String::new() })
}
