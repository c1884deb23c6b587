//! How many threads read and write rasters.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

/// Asking takes several files of the system, and a job may read hundreds of rasters.
static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));

thread_local! {
    static LIMIT: Cell<Option<NonZeroUsize>> = const { Cell::new(None) };
}

/// From now on, the rasters that this thread reads or writes take no more than so many `threads`,
/// itself included. `None`, the default, is one for each core.
pub fn limit_threads(threads: Option<NonZeroUsize>) {
    LIMIT.set(threads);
}

pub(crate) fn threads() -> usize {
    LIMIT.get().map_or(*CORES, |limit| limit.min(*CORES)).get()
}
