//! Whether far more processes want to run than the machine has processors.
//!
//! Only Linux reports this number. On other systems the machine never counts as overloaded.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;
use std::{fs, thread};

/// When any job last found the machine overloaded.
static LAST_OVERLOAD: Mutex<Option<Instant>> = Mutex::new(None);

/// Reads the load, and records the time if over two processes for each processor want to run.
pub fn measure() {
    static PROCESSORS: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    if runnable_processes(&load).is_some_and(|count| count > 2 * *PROCESSORS) {
        *LAST_OVERLOAD.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
    }
}

pub fn was_overloaded_since(moment: Instant) -> bool {
    *LAST_OVERLOAD.lock().unwrap_or_else(PoisonError::into_inner) >= Some(moment)
}

/// The fourth field of `/proc/loadavg` is `RUNNABLE/ALL`.
fn runnable_processes(load: &str) -> Option<usize> {
    load.split(' ').nth(3)?.split_once('/')?.0.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_of_runnable_processes_is_read() {
        assert_eq!(runnable_processes("0.52 1.58 2.59 61/407 9921\n"), Some(61));
        assert_eq!(runnable_processes(""), None);
    }
}
