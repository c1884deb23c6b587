//! Progress bars.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridfront::Terrain;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A progress bar for the searches over a terrain. It appears only once one runs long.
pub struct Watch {
    bar: ProgressBar,
    cells: Arc<AtomicUsize>,
    watcher: Box<dyn Fn(usize) -> ControlFlow<()> + Sync>,
}

impl Watch {
    pub fn new() -> Self {
        let (bar, cells) = (bar("Searching"), Arc::<AtomicUsize>::default());
        let (shown, all) = (bar.clone(), Arc::clone(&cells));
        let watcher = Box::new(move |done| {
            advance(&shown, done, all.load(Ordering::Relaxed));
            ControlFlow::Continue(())
        });
        Self { bar, cells, watcher }
    }

    pub fn over<'w>(&'w self, terrain: Terrain<'w>) -> Terrain<'w> {
        self.cells.store(terrain.size().count(), Ordering::Relaxed);
        terrain.with_watcher(&*self.watcher)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

/// A bar on standard error, if that is a terminal. It leaves nothing behind.
pub fn bar(message: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {bar:30} {percent}%").expect("a valid template");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

pub fn advance(bar: &ProgressBar, done: usize, all: usize) {
    bar.set_length(all as u64);
    bar.set_position(done as u64);
}
