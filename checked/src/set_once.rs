//! A cell that is set once, and for which no thread ever waits.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::OnceLock;

/// `OnceLock` alone makes a thread wait while another sets it. In a forked child or a signal
/// handler, that other thread may never go on.
pub(crate) struct SetOnce<T> {
    is_claimed: AtomicBool,
    value: OnceLock<T>,
}

impl<T> SetOnce<T> {
    pub(crate) const fn new() -> Self {
        Self { is_claimed: AtomicBool::new(false), value: OnceLock::new() }
    }

    /// `None` also while another thread is setting it.
    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Stores what `make` returns, unless a thread has been here before. Returns whether it did.
    pub(crate) fn set_with(&self, make: impl FnOnce() -> T) -> bool {
        !self.is_claimed.load(Relaxed)
            && !self.is_claimed.swap(true, Relaxed)
            && self.value.set(make()).is_ok()
    }
}
