//! Code pages, which the program `iconv` converts to UTF-8.

use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::thread;

use crate::console::Quoted;

/// The name of a code page that `iconv` knows.
#[derive(Clone)]
pub struct Page(String);

impl Page {
    pub fn named(name: &str) -> Result<Self, String> {
        let is_mac_roman = name.eq_ignore_ascii_case("mac-roman");
        let page = Self(if is_mac_roman { "macintosh" } else { name }.into());
        // `iconv` would take an empty name for the page of the user's locale.
        if name.contains(char::is_alphanumeric) && page.run_iconv(b"")?.status.success() {
            return Ok(page);
        }
        Err(format!(
            "iconv knows no code page {}; 'iconv -l' lists those that it knows, such as cp1250",
            Quoted(name)
        ))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn convert(&self, bytes: &[u8]) -> Result<String, String> {
        let Output { status, stdout, .. } = self.run_iconv(bytes)?;
        let text = String::from_utf8(stdout).map_err(|_| "iconv did not write UTF-8")?;
        if status.success() {
            return Ok(text);
        }
        // `iconv` stops at the first byte that it cannot convert.
        let line: usize = super::csv::byte_lines(text.as_bytes()).count();
        Err(format!("line {line} is not in {}; give --encoding another code page", self.0))
    }

    fn run_iconv(&self, bytes: &[u8]) -> Result<Output, String> {
        let run = || -> io::Result<Output> {
            let mut iconv = Command::new("iconv")
                .args(["-f", &self.0, "-t", "UTF-8"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()?;
            let input = iconv.stdin.take();
            thread::scope(|scope| {
                // A write fails only if `iconv` has stopped early, which its status shows.
                let write = || input.map(|mut input| input.write_all(bytes));
                thread::Builder::new().spawn_scoped(scope, write)?;
                iconv.wait_with_output()
            })
        };
        run().map_err(|error| {
            format!("cannot run iconv: {error}; install it, or save the file as UTF-8")
        })
    }
}
