//! Standard streams that wait, even where another process has made them non-blocking.

use std::io::{self, ErrorKind, Read, Write};
use std::thread::sleep;
use std::time::Duration;

/// A stream that is tried again for as long as it would block.
pub struct Patient<T>(pub T);

/// Standard input, as every tool reads it.
pub fn stdin() -> Box<dyn Read> {
    Box::new(Patient(io::stdin().lock()))
}

/// The standard library cannot wait for a stream to be ready, so this sleeps, longer each time.
fn retry<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const LONGEST_PAUSE: Duration = Duration::from_millis(20);
    let mut pause = Duration::from_micros(50);
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => sleep(pause),
            result => return result,
        }
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}

impl<T: Read> Read for Patient<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        retry(|| self.0.read(buffer))
    }
}

impl<T: Write> Write for Patient<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        retry(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        retry(|| self.0.flush())
    }
}
