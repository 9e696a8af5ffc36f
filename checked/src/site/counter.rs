//! A number that all threads share.

use core::sync::atomic::Ordering::Relaxed;

use super::atomic::{AtomicWord, Word};

/// It wraps at 32 bits on targets without wider atomics.
pub(super) struct Counter(AtomicWord);

#[allow(clippy::unnecessary_cast, reason = "`Word` is `u64` on some targets only")]
impl Counter {
    pub(super) const fn zero() -> Self {
        Self(AtomicWord::new(0))
    }

    #[inline(always)]
    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed) as u64
    }

    #[inline(always)]
    pub(super) fn set(&self, value: u64) {
        self.0.store(value as Word, Relaxed);
    }

    /// Replaces the value in one step, unless `change` gives `None`. Returns the former value.
    #[inline]
    pub(super) fn update(&self, change: impl Fn(u64) -> Option<u64>) -> Option<u64> {
        let change = |value: Word| change(value as u64).map(|changed| changed as Word);
        #[cfg(target_has_atomic = "ptr")]
        return self.0.fetch_update(Relaxed, Relaxed, change).ok().map(|former| former as u64);
        #[cfg(not(target_has_atomic = "ptr"))]
        {
            let former = self.get();
            self.0.store(change(former as Word)?, Relaxed);
            Some(former)
        }
    }

    #[inline]
    pub(super) fn add(&self, amount: u64) {
        self.update(|value| (amount > 0).then(|| value.saturating_add(amount)));
    }

    #[inline]
    pub(super) fn raise_to(&self, least: u64) {
        self.update(|value| (value < least).then_some(least));
    }

    /// Returns the value, and leaves 0.
    #[inline]
    pub(super) fn take(&self) -> u64 {
        self.update(|value| (value > 0).then_some(0)).unwrap_or(0)
    }

    /// Returns whether this call was the one that set `bits`.
    #[inline]
    pub(super) fn set_bits(&self, bits: u64) -> bool {
        self.update(|value| (value & bits != bits).then_some(value | bits)).is_some()
    }

    /// Adds one and returns the sum. It is cheaper than [`add`](Self::add), but racing threads may
    /// lose a step.
    #[inline]
    pub(super) fn step(&self) -> u64 {
        let next = self.get().wrapping_add(1);
        self.set(next);
        next
    }
}
