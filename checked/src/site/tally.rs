//! The one word that a hot call touches.

use super::counter::Counter;

/// The call count reaches this bit when the lease runs out.
const EXPIRED: u64 = 1 << 15;
const LEN_SHIFT: u32 = 16;

/// A lease on some calls that stay inline. The low 16 bits count them towards [`EXPIRED`], and the
/// bits above add up their lengths, so a call costs one addition and one test.
pub(super) struct Tally {
    word: Counter,
    /// The call count at the start of the lease.
    base: Counter,
}

impl Tally {
    pub(super) const LONGEST_LEASE: u64 = EXPIRED - 1;

    /// A tally with no lease.
    pub(super) const fn new() -> Self {
        Self { word: Counter::new(EXPIRED - 1), base: Counter::new(EXPIRED - 1) }
    }

    /// Counts a call, and returns whether the lease covers it.
    #[inline(always)]
    pub(super) fn count(&self, len: usize) -> bool {
        self.word.add((len as u64) << LEN_SHIFT | 1) & EXPIRED == 0
    }

    /// The calls since the last [`lease`](Self::lease), and their total length.
    #[inline]
    pub(super) fn counted(&self) -> (u64, u64) {
        let word = self.word.get();
        (u64::from(word.wrapping_sub(self.base.get()) as u16), word >> LEN_SHIFT)
    }

    /// Forgets what was counted, and covers the next `calls`.
    #[inline]
    pub(super) fn lease(&self, calls: u64) {
        let base = Self::LONGEST_LEASE.saturating_sub(calls);
        self.word.set(base);
        self.base.set(base);
    }
}
