//! Standard output, standard error and the exit status, kept in step with each other.

use std::cell::LazyCell;
use std::env;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::blocking::Blocking;
use super::{Result, Stop, terminal};

/// Output is sent on once there is this much of it.
const BLOCK: usize = 48 * 1024;

/// The most that a fast path should write between two calls of [`Output::spill`]. Then a write fits
/// in the 64 KiB of an empty pipe, so the tool can work on while its reader reads.
pub const BATCH_OUTPUT: usize = 16 * 1024;

const SUCCESS: u8 = 0;
const NEGATIVE: u8 = 1;
const FAILURE: u8 = 2;

/// Each has the number that selects it on a terminal.
#[derive(Clone, Copy)]
pub enum Colour {
    Plain = 0,
    Bold = 1,
    Prompt = 36,
    Good = 32,
    Bad = 31,
    Notice = 33,
}

/// A tool's output. Writing only fills a buffer and cannot fail; errors come out of
/// [`spill`](Self::spill) and [`flush`](Self::flush), which reading calls.
pub struct Output {
    tool: &'static str,
    /// The output that is not sent yet is the first `filled` bytes. The rest is room for more.
    buffer: Vec<u8>,
    filled: usize,
    sink: Box<dyn Write>,
    log: Box<dyn Write>,
    /// The columns that messages are wrapped to. It is measured only when there is a message.
    log_width: LazyCell<Option<usize>>,
    coloured: bool,
    status: u8,
    /// What is noted when the run ends.
    pub(super) last_note: Option<String>,
}

/// Runs `body` on the standard streams, and turns its result into a message and a status.
pub fn run(tool: &'static str, body: fn(&mut Output) -> Result<()>) -> ExitCode {
    let mut out = Output::new(tool, raw_stdout(), Box::new(Blocking(io::stderr())));
    out.coloured = io::stdout().is_terminal() && shows_colour(cfg!(windows), env::var_os);
    out.log_width = LazyCell::new(terminal::message_width);
    let result = body(&mut out);
    ExitCode::from(out.finish(result))
}

impl Output {
    /// Plain output to `sink`, with messages to `log`.
    pub fn new(tool: &'static str, sink: Box<dyn Write>, log: Box<dyn Write>) -> Self {
        Self {
            tool,
            buffer: Vec::new(),
            filled: 0,
            sink,
            log,
            log_width: LazyCell::new(|| None),
            coloured: false,
            status: SUCCESS,
            last_note: None,
        }
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline(always)]
    pub fn ascii(&mut self, byte: u8) {
        self.bytes(&[byte]);
    }

    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.keep(bytes.len());
    }

    /// Writes the first `length` bytes of `padded`. To copy them all and drop the excess takes no
    /// call and no branch on the length, which makes it the fast way to write a short piece.
    pub fn start_of<const N: usize>(&mut self, padded: &[u8; N], length: usize) {
        self.room(N).copy_from_slice(padded);
        self.keep(length);
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // Writing to the buffer cannot fail.
        let _ = fmt::write(self, text);
    }

    /// The `size` bytes after the output so far, to write in and then [`keep`](Self::keep).
    #[inline(always)]
    pub fn room(&mut self, size: usize) -> &mut [u8] {
        if self.buffer[self.filled..].len() < size {
            self.make_room(size);
        }
        &mut self.buffer[self.filled..][..size]
    }

    #[cold]
    fn make_room(&mut self, size: usize) {
        self.buffer.resize(self.filled + size, 0);
    }

    /// Adds the first `size` bytes of the [`room`](Self::room) to the output.
    pub fn keep(&mut self, size: usize) {
        self.filled += size;
    }

    pub(super) fn is_coloured(&self) -> bool {
        self.coloured
    }

    /// On a terminal, shows in `colour` what `write` writes.
    #[inline(always)]
    pub fn paint(&mut self, colour: Colour, write: impl FnOnce(&mut Self)) {
        if self.coloured {
            self.switch_to(colour);
        }
        write(self);
        if self.coloured {
            self.switch_to(Colour::Plain);
        }
    }

    #[cold]
    fn switch_to(&mut self, colour: Colour) {
        write!(self, "\x1b[{}m", colour as u8);
    }

    /// Writes `text` in `colour`, and ends the line.
    pub fn painted_line(&mut self, colour: Colour, text: impl Display) {
        self.paint(colour, |out| write!(out, "{text}"));
        self.ascii(b'\n');
    }

    /// Flushes if a block is full. Any loop that writes without reading must call this.
    pub fn spill(&mut self) -> Result<()> {
        if self.filled < BLOCK { Ok(()) } else { self.flush() }
    }

    #[inline(never)]
    pub fn flush(&mut self) -> Result<()> {
        let pending = &self.buffer[..std::mem::take(&mut self.filled)];
        let result = self.sink.write_all(pending).and_then(|()| self.sink.flush());
        result.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::ReaderGone,
            _ => Stop::at("cannot write the output", error),
        })
    }

    /// Writes `TOOL: message` on standard error, after all the output so far.
    pub fn note(&mut self, message: impl Display) -> Result<()> {
        self.remark(format_args!("{}: {message}", { self.tool }))
    }

    /// Like [`note`](Self::note), for work that must go ahead even if the output has failed.
    pub fn warn(&mut self, message: impl Display) {
        let _ = self.note(message);
    }

    /// Like [`note`](Self::note), without the tool's name.
    pub fn remark(&mut self, message: impl Display) -> Result<()> {
        self.flush()?;
        self.log_line(message);
        Ok(())
    }

    /// Reports a piece of input that means nothing, and makes the status 1.
    pub fn reject(&mut self, message: impl Display) -> Result<()> {
        self.note(message)?;
        self.set_negative_status();
        Ok(())
    }

    /// Makes the status 1: the tool does its job, and has found something wrong.
    pub fn set_negative_status(&mut self) {
        self.status = NEGATIVE;
    }

    /// Flushes, reports why the run ended if that needs saying, and gives the exit status.
    pub fn finish(mut self, result: Result<()>) -> u8 {
        let tool = self.tool;
        match result {
            Err(Stop::Help(text)) => self.text(text),
            Err(Stop::Version) => writeln!(self, "{tool} {}", env!("CARGO_PKG_VERSION")),
            _ => {}
        }
        let flushed =
            self.last_note.take().map_or(Ok(()), |note| self.note(note)).and(self.flush());
        for stop in [flushed, result].into_iter().filter_map(Result::err) {
            match stop {
                Stop::Help(_) | Stop::Version | Stop::ReaderGone => continue,
                Stop::Usage(cause) => {
                    self.log_line(format_args!("{tool}: {cause}; try '{tool} --help'"))
                }
                Stop::Failure(cause) => self.log_line(format_args!("{tool}: {cause}")),
            }
            self.status = FAILURE;
        }
        self.status
    }

    /// Writes a message with a single write. Control characters, which a file name or an argument
    /// may hold, are escaped, so a script always gets one line. A terminal gets the line wrapped.
    fn log_line(&mut self, message: impl Display) {
        let mut line = String::new();
        for c in message.to_string().chars() {
            if c.is_control() { line.extend(c.escape_debug()) } else { line.push(c) }
        }
        if let Some(width) = *self.log_width {
            line = terminal::wrap_message(&line, width);
        }
        self.log(&(line + "\n"));
    }

    pub(super) fn log(&mut self, text: &str) {
        // There is nowhere left to report a failure of standard error.
        let _ = self.log.write_all(text.as_bytes());
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

/// Whether a terminal is to get colour, by the environment that `variable` reads.
///
/// The old console of Windows prints the codes as text, and the standard library cannot ask it. So
/// there a terminal must name itself, as Windows Terminal, VS Code, ConEmu and mintty do.
fn shows_colour(is_windows: bool, variable: impl Fn(&'static str) -> Option<OsString>) -> bool {
    let has = |name, wanted: fn(&OsString) -> bool| variable(name).as_ref().is_some_and(wanted);
    let is_set = |name| has(name, |value| !value.is_empty());
    let is_known = || {
        ["WT_SESSION", "TERM_PROGRAM", "TERM"].into_iter().any(is_set)
            || has("ConEmuANSI", |value| value == "ON")
    };
    !is_set("NO_COLOR") && !has("TERM", |name| name == "dumb") && (!is_windows || is_known())
}

/// Standard output without `io::Stdout`, which takes a write to a bad descriptor for a success.
fn raw_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(Blocking(std::fs::File::from(descriptor)));
    }
    Box::new(Blocking(io::stdout()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_only_a_known_terminal_gets_colour() {
        for (name, value, on_unix, on_windows) in [
            ("NO_COLOR", "", true, false),
            ("NO_COLOR", "1", false, false),
            ("TERM", "dumb", false, false),
            ("TERM", "xterm", true, true),
            ("WT_SESSION", "1", true, true),
            ("ConEmuANSI", "OFF", true, false),
        ] {
            let variable = |wanted| (wanted == name).then(|| value.into());
            assert_eq!([false, true].map(|is| shows_colour(is, variable)), [on_unix, on_windows]);
        }
    }
}
