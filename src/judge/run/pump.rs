//! Threads that read pipes, since the standard library cannot wait for two pipes at once, nor for
//! a limited time.

use std::io::{self, Read};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Output,
    Errors,
}

/// A pipe to read to its end, and where to send what comes.
pub struct Order {
    pub pipe: Box<dyn Read + Send>,
    pub stream: Stream,
    pub chunks: SyncSender<(Stream, Vec<u8>)>,
}

/// The threads are used again, because starting two takes a third as long as a small program.
#[derive(Default)]
pub struct Pumps(Vec<SyncSender<Order>>);

impl Pumps {
    pub fn give(&mut self, mut order: Order) -> io::Result<()> {
        // These channels hold nothing, so an order goes through only to a thread that is idle.
        for pump in &self.0 {
            match pump.try_send(order) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(back) | TrySendError::Disconnected(back)) => order = back,
            }
        }
        let (pump, orders) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(|| [order].into_iter().chain(orders).for_each(carry_out))?;
        self.0.push(pump);
        Ok(())
    }
}

fn carry_out(Order { mut pipe, stream, chunks }: Order) {
    let mut buffer = [0; 16 * 1024];
    while let Ok(count @ 1..) = pipe.read(&mut buffer)
        && chunks.send((stream, buffer[..count].into())).is_ok()
    {}
}
