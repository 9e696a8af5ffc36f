//! Ctrl-C and the other signals that ask us to stop.
//!
//! While no child runs, a signal ends us at once, as it would without a handler. Otherwise it is
//! only noted, so that each child can be ended first.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A signal asked the command to stop, and its children have been ended.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted {
    /// The signal's number. Shells expect the exit status 128 plus this.
    pub signal: i32,
}

struct Signals {
    received: Arc<AtomicUsize>,
    idle: Arc<AtomicBool>,
    deferrals: Mutex<isize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let received = Arc::new(AtomicUsize::new(0));
    let idle = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM].into_iter().chain(unix_signals()) {
        // If a handler cannot be set, the signal keeps its default action.
        let _ = flag::register_conditional_default(signal, Arc::clone(&idle));
        let _ = flag::register_usize(signal, Arc::clone(&received), signal as usize);
    }
    Signals { received, idle, deferrals: Mutex::new(0) }
});

#[cfg(unix)]
#[allow(unsafe_code)]
fn unix_signals() -> Vec<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills it in.
    let is_under_nohup = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    };
    if is_under_nohup { vec![libc::SIGQUIT] } else { vec![libc::SIGQUIT, libc::SIGHUP] }
}

#[cfg(not(unix))]
fn unix_signals() -> Vec<i32> {
    Vec::new()
}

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
    pub(crate) fn begin() -> Self {
        count_deferrals(1);
        DeferredSignals(())
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        count_deferrals(-1);
    }
}

fn count_deferrals(change: isize) {
    let mut deferrals = SIGNALS.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
    *deferrals += change;
    SIGNALS.idle.store(*deferrals == 0, Ordering::SeqCst);
}
