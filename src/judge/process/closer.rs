//! Closing the last handle on a removed folder, on another thread.
//!
//! Freeing a folder's blocks can take longer than running a small program, on a disk that is told of
//! each freed block. While a handle is open, removing the folder only takes its name away, which is
//! quick. The slow part then falls to whoever closes that handle.

use std::fs::File;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

/// The threads wait for the disk, so it helps to have more of them than processors.
const THREADS: usize = 4;
/// Each batch that waits takes a few of the files that the judge may have open.
const MOST_WAITING: usize = 4;

static CLOSERS: LazyLock<[SyncSender<Vec<File>>; THREADS]> = LazyLock::new(|| {
    [(); THREADS].map(|()| {
        let (sender, batches) = mpsc::sync_channel(MOST_WAITING);
        let _ = thread::Builder::new().spawn(|| batches.into_iter().for_each(drop));
        sender
    })
});

/// If a thread could not be started, its `handles` are closed at once.
pub fn close_later(handles: Vec<File>) {
    static BATCHES: AtomicUsize = AtomicUsize::new(0);
    let _ = CLOSERS[BATCHES.fetch_add(1, Relaxed) % THREADS].send(handles);
}
