use std::thread;

/// Each thread holds a piece of a raster, and more would only wait for the disk.
const MOST_THREADS: usize = 8;

/// Does `work` for several of `items` at once, and hands the results to `take` in their order.
pub(crate) fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = match items {
        [] | [_] => 1,
        _ => thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS)),
    };
    let work = &work;
    items.chunks(threads).try_for_each(|round| {
        thread::scope(|scope| {
            let spawn =
                |item| (item, thread::Builder::new().spawn_scoped(scope, move || work(item)));
            let helpers: Vec<_> = round[1..].iter().map(spawn).collect();
            take(work(&round[0]))?;
            helpers.into_iter().try_for_each(|(item, helper)| match helper {
                Ok(helper) => {
                    take(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                }
                Err(_) => take(work(item)),
            })
        })
    })
}
