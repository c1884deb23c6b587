//! Ctrl-C, for the commands that have something to clean up first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// From its making on, a signal to end the process is only noted.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        let hang_up = [signal_hook::consts::SIGHUP];
        #[cfg(not(unix))]
        let hang_up = [];
        for &signal in TERM_SIGNALS.iter().chain(&hang_up) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the process as the noted signal would have, if there is one.
    pub fn obey(self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}
