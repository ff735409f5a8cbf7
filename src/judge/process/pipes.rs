//! Threads that read a program's output. They are needed because the standard library cannot wait
//! for two pipes at once, and cannot limit the time that it waits for a pipe.

use std::io::{self, Read};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Output,
    Errors,
}

/// A pipe to read to its end, and the channel to send its bytes to.
pub struct ReadRequest {
    pub pipe: Box<dyn Read + Send>,
    pub stream: Stream,
    pub chunks: SyncSender<(Stream, Vec<u8>)>,
}

/// The threads are reused, because starting one is slow beside the run of a small program.
#[derive(Default)]
pub struct ReaderPool(Vec<SyncSender<ReadRequest>>);

impl ReaderPool {
    pub fn submit(&mut self, mut request: ReadRequest) -> io::Result<()> {
        // These channels have no buffer, so only a thread that is idle can accept a request.
        for reader in &self.0 {
            match reader.try_send(request) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(back) | TrySendError::Disconnected(back)) => request = back,
            }
        }
        let (reader, requests) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(|| [request].into_iter().chain(requests).for_each(forward))?;
        self.0.push(reader);
        Ok(())
    }
}

/// Reads the pipe to its end, and sends each chunk to the channel.
///
/// An unbuffered program writes a few bytes at a time, and waking up for each write would make it
/// many times slower. So after the first few reads, each short read is followed by a pause.
fn forward(ReadRequest { mut pipe, stream, chunks }: ReadRequest) {
    const SHORT: usize = 1024;
    const READS_WITHOUT_PAUSE: usize = 4;
    const PAUSE: Duration = Duration::from_micros(300);
    let (mut buffer, mut reads) = ([0; 64 * 1024], 0);
    while let Ok(count @ 1..) = pipe.read(&mut buffer)
        && chunks.send((stream, buffer[..count].into())).is_ok()
    {
        reads += 1;
        if count < SHORT && reads > READS_WITHOUT_PAUSE {
            thread::sleep(PAUSE);
        }
    }
}
