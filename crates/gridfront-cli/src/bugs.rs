//! Panics. One in a decoder is caught where the file is read, and must not be printed as well.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs `work` with panics kept quiet. If one gets this far, the error says what and where.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let last = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    panic::set_hook(Box::new(move |info| *last() = info.to_string()));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| std::mem::take(&mut *last()))
}
