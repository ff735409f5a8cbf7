//! Watching the output of a program that may not end by itself.

use std::time::{Duration, Instant};

/// Looks at a program's output now and then, to see whether it is complete.
pub struct Progress {
    /// The length of the output at even intervals of time.
    lengths: Vec<usize>,
    next_sample: Instant,
    /// A flood is looked at sooner, each time that it has doubled.
    next_length: usize,
    was_complete: bool,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(120);

    pub fn new() -> Self {
        let next_sample = Instant::now() + Self::INTERVAL;
        Self { lengths: Vec::new(), next_sample, next_length: 1 << 20, was_complete: false }
    }

    /// Whether the output was already complete at the look before this one.
    pub fn is_done(&mut self, output: &[u8], is_complete: impl Fn(&[u8]) -> bool) -> bool {
        if Instant::now() >= self.next_sample {
            self.lengths.push(output.len());
            self.next_sample = Instant::now() + Self::INTERVAL;
        } else if output.len() < self.next_length {
            return false;
        }
        self.next_length = self.next_length.max(2 * output.len());
        let was_complete = self.was_complete;
        self.was_complete = was_complete || is_complete(output);
        was_complete
    }

    pub fn length_at_half_time(&self) -> usize {
        self.lengths.get(self.lengths.len() / 2).copied().unwrap_or(0)
    }
}
