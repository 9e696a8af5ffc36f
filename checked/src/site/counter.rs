//! A number that one thread writes and any thread may read.

use core::sync::atomic::Ordering::Relaxed;

#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64 as Atomic;
#[cfg(target_has_atomic = "64")]
type Word = u64;

#[cfg(not(target_has_atomic = "64"))]
use core::sync::atomic::AtomicU32 as Atomic;
#[cfg(not(target_has_atomic = "64"))]
type Word = u32;

/// Plain loads and stores, as cheap as a `Cell`. It wraps at 32 bits on targets without wider atomics.
pub(super) struct Counter(Atomic);

#[allow(clippy::unnecessary_cast, reason = "`Word` is `u64` on some targets only")]
impl Counter {
    pub(super) const fn new(value: u64) -> Self {
        Self(Atomic::new(value as Word))
    }

    #[inline(always)]
    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed) as u64
    }

    #[inline(always)]
    pub(super) fn set(&self, value: u64) {
        self.0.store(value as Word, Relaxed);
    }

    /// Returns the sum.
    #[inline(always)]
    pub(super) fn add(&self, amount: u64) -> u64 {
        let sum = self.get().wrapping_add(amount);
        self.set(sum);
        sum
    }

    /// Whether this deadline lies after `now`, even if the clock has wrapped in between.
    #[inline(always)]
    pub(super) fn is_after(&self, now: u64) -> bool {
        (self.get() as Word).wrapping_sub(now as Word).cast_signed() > 0
    }
}
