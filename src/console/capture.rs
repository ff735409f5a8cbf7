//! A run whose output is kept in memory.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use super::{Output, Result};

/// What a run wrote, and how it ended.
#[derive(Debug, PartialEq)]
pub struct Captured {
    pub stdout: String,
    pub stderr: String,
    pub status: u8,
}

/// Runs `body` as the tool with this name.
pub fn capture(tool: &'static str, body: impl FnOnce(&mut Output) -> Result<()>) -> Captured {
    let (stdout, stderr) = (Shared::default(), Shared::default());
    let mut out = Output::new(tool, Box::new(stdout.clone()), Box::new(stderr.clone()));
    let result = body(&mut out);
    let status = out.finish(result);
    Captured { stdout: stdout.text(), stderr: stderr.text(), status }
}

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Vec<u8>>>);

impl Shared {
    fn text(&self) -> String {
        String::from_utf8(self.0.take()).expect("every tool writes UTF-8")
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
