//! Short-lived threads, and passes over a whole grid that are shared among them.

use std::panic;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread::{self, Scope, ScopedJoinHandle};

/// This many values take much longer than a thread takes to start, and fill whole huge pages.
const CHUNK: usize = 1 << 19;

/// Starts a thread that shares the caller's work. `None` if no thread is to be had, in which case
/// the caller has to do it all.
///
/// Linux may queue a new thread behind its parent for milliseconds, which is longer than most jobs
/// here. So the parent gives way once, and a helper that finds itself on the same core moves off it.
pub fn start_helper<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> R + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, R>> {
    #[cfg(target_os = "linux")]
    let work = {
        let parents_core = rustix::thread::sched_getcpu();
        move || {
            let _ = move_off(parents_core);
            work()
        }
    };
    let helper = thread::Builder::new().spawn_scoped(scope, work).ok();
    thread::yield_now();
    helper
}

/// Afterwards the thread may run on the same cores as before. Fails if there is no other.
#[cfg(target_os = "linux")]
fn move_off(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};
    if sched_getcpu() == core {
        let allowed = sched_getaffinity(None)?;
        let mut others = allowed;
        others.unset(core);
        sched_setaffinity(None, &others)?;
        sched_setaffinity(None, &allowed)?;
    }
    Ok(())
}

/// The result of `work` for each of `items`, in order, on at most so many `threads`.
///
/// The caller's thread is one of them, and the others end before this returns. A pool would not do:
/// a process that forks, as Python's `multiprocessing` does, would wait for threads that it lacks.
pub fn map_on_threads<T, R: Send>(
    threads: usize,
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items.enumerate());
    let next = || lock(&items).next();
    let take_part = || Vec::from_iter(std::iter::from_fn(next).map(|(at, item)| (at, work(item))));
    let mut results = thread::scope(|scope| {
        let helpers = Vec::from_iter((0..helpers).filter_map(|_| start_helper(scope, take_part)));
        let mut results = take_part();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Has the threads `fill` a buffer for each number below `count`, and gives the buffers to `take` in
/// that order, one at a time. Each thread has one buffer, which it uses again.
pub(crate) fn fill_in_order<T: Default>(
    threads: usize,
    count: usize,
    fill: impl Fn(usize, &mut T) + Sync,
    take: impl FnMut(&mut T) + Send,
) {
    let (numbers, take) = (Mutex::new(0..count), Mutex::new(take));
    // A number's lock is held until its buffer is taken. Unlike a counter, it is freed by a panic too.
    let unfinished = Vec::from_iter((0..count).map(|_| Mutex::new(())));
    let claim = || {
        let mut numbers = lock(&numbers);
        numbers.next().map(|number| (number, lock(&unfinished[number])))
    };
    map_on_threads(threads, 0..threads.min(count), |_| {
        let mut buffer = T::default();
        while let Some((number, _held)) = claim() {
            fill(number, &mut buffer);
            if let Some(before) = unfinished[..number].last() {
                // This sleeps. On a busy machine, yielding would lose a time slice at every turn.
                drop(before.lock());
            }
            lock(&take)(&mut buffer);
        }
    });
}

/// Calls `work` with each chunk of `values`, and the index of its first value.
pub(crate) fn each_chunk<T: Send>(
    threads: usize,
    values: &mut [T],
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let (threads, chunks) = (threads.min(values.len() / CHUNK), values.chunks_mut(CHUNK));
    map_on_threads(threads, chunks.enumerate(), |(at, chunk)| work(at * CHUNK, chunk));
}

/// For a `mutex` that is free again long before a thread that slept on it would wake.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::Poisoned(guard)) => return guard.into_inner(),
            Err(TryLockError::WouldBlock) => thread::yield_now(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;
    use std::time::Duration;

    use super::*;

    #[test]
    fn buffers_are_taken_in_order_and_do_not_pile_up_behind_a_slow_one() {
        let (waiting, mut taken) = (AtomicUsize::new(0), Vec::new());
        let fill = |number, buffer: &mut usize| {
            if number % 40 == 0 {
                thread::sleep(Duration::from_millis(10));
            }
            *buffer = number;
            waiting.fetch_add(1, SeqCst);
        };
        fill_in_order(3, 100, fill, |&mut number| {
            assert!(waiting.fetch_sub(1, SeqCst) <= 3);
            taken.push(number);
        });
        assert_eq!(taken, Vec::from_iter(0..100));
    }

    #[test]
    #[should_panic = "the fifth"]
    fn a_panic_leaves_no_thread_waiting_for_its_turn() {
        fill_in_order(3, 100, |number, ()| assert!(number != 4, "the fifth"), |()| {});
    }
}
