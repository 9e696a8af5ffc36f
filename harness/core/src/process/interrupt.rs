//! Ctrl-C and its kin.
//!
//! While no child runs, a signal ends us at once, as it would without a handler. Otherwise it is
//! only noted, so that each child's supervisor can end its group and return [`Interrupted`].

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::flag;

use crate::support::{Interrupted, locked};

struct Signals {
    received: Arc<AtomicUsize>,
    idle: Arc<AtomicBool>,
    deferrals: Mutex<usize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let received = Arc::new(AtomicUsize::new(0));
    let idle = Arc::new(AtomicBool::new(true));
    for signal in super::platform::stop_signals() {
        // If a handler cannot be set, the signal keeps its default action.
        let _ = flag::register_conditional_default(signal, Arc::clone(&idle));
        let _ = flag::register_usize(signal, Arc::clone(&received), signal as usize);
    }
    Signals { received, idle, deferrals: Mutex::new(0) }
});

/// Fails once a signal has asked us to stop.
pub(crate) fn check_interrupt() -> Result<(), Interrupted> {
    match SIGNALS.received.load(Ordering::SeqCst) {
        0 => Ok(()),
        signal => Err(Interrupted { signal: signal as i32 }),
    }
}

/// While one exists, signals are noted for [`check_interrupt`] and do not end the process.
#[derive(Debug)]
pub(crate) struct DeferredSignals(());

impl DeferredSignals {
    /// Starts deferring.
    pub(crate) fn begin() -> Self {
        let mut deferrals = locked(&SIGNALS.deferrals);
        *deferrals += 1;
        SIGNALS.idle.store(false, Ordering::SeqCst);
        DeferredSignals(())
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        let mut deferrals = locked(&SIGNALS.deferrals);
        *deferrals -= 1;
        SIGNALS.idle.store(*deferrals == 0, Ordering::SeqCst);
    }
}
