//! What all threads know of one call site.

use super::allowance::Allowance;
use super::counter::Counter;
use crate::check::Callbacks;

/// Code that takes more nanoseconds than this for a comparison gets no check of constant cost,
/// since two more calls can be a large part of a short search.
pub(super) const SLOW_NANOS: u64 = 2_000;

/// Facts about a site that stay true once they are. The bits below these hold the dropped callbacks.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// Some call got less than a whole audit.
    Sampled = 1 << 8,
    #[cfg(feature = "std")]
    Warned = 1 << 9,
    /// An error was reported, and the program went on.
    #[cfg(feature = "std")]
    LoggedError = 1 << 10,
    /// It is in the process's list of sites to record.
    #[cfg(feature = "std")]
    Listed = 1 << 11,
    /// The command's runtime has decided whether to check it, and if not has left it alone.
    #[cfg(ordcheck_runtime)]
    Placed = 1 << 12,
    #[cfg(ordcheck_runtime)]
    LeftAlone = 1 << 13,
    /// Its comparisons have been slow, so they may be again.
    WasSlow = 1 << 14,
}

/// A new site is all zeros, so a table of them takes no room in the program's file.
pub(super) struct Site {
    /// The address of its `Location`.
    #[cfg(feature = "std")]
    pub(super) key: Counter,
    marks: Counter,
    pub(super) allowance: Allowance,
    /// What a comparison took in the last audit that was timed. It is 0 until there has been one.
    pub(super) nanos_per_comparison: Counter,
    /// While the site is slow, it takes no sample before this reading of the clock.
    pub(super) paused_until: Counter,
    /// A countdown to the next sample, which a slot left here when it was given up.
    pub(super) calls_left: Counter,
    pub(super) elements_left: Counter,
    /// Steps the generator for gaps and samples.
    pub(super) draws: Counter,
    /// Where the next window starts.
    pub(super) sweep: Counter,
    /// Samples that were asked for ahead of time.
    pub(super) extra_samples: Counter,
    /// Visits in a row that had nothing to check.
    pub(super) idle_visits: Counter,
    /// Picks the audits that are timed, and a slow site's samples.
    pub(super) turns: Counter,
    /// The two halves of its id, once a shuffle has needed it.
    #[cfg(feature = "std")]
    pub(super) id: [Counter; 2],
    /// The ties that were printed in search of two elements that look different.
    #[cfg(feature = "std")]
    pub(super) ties_printed: Counter,
    pub(super) counts: Counts,
}

/// For the records. They are kept up only while records are.
pub(super) struct Counts {
    pub(super) calls: Counter,
    pub(super) total_len: Counter,
    pub(super) max_len: Counter,
    pub(super) audits: Counter,
    pub(super) work: Counter,
}

impl Site {
    pub(super) const fn new() -> Self {
        Self {
            #[cfg(feature = "std")]
            key: Counter::zero(),
            marks: Counter::zero(),
            allowance: Allowance::new(),
            nanos_per_comparison: Counter::zero(),
            paused_until: Counter::zero(),
            calls_left: Counter::zero(),
            elements_left: Counter::zero(),
            draws: Counter::zero(),
            sweep: Counter::zero(),
            extra_samples: Counter::zero(),
            idle_visits: Counter::zero(),
            turns: Counter::zero(),
            #[cfg(feature = "std")]
            id: [Counter::zero(), Counter::zero()],
            #[cfg(feature = "std")]
            ties_printed: Counter::zero(),
            counts: Counts {
                calls: Counter::zero(),
                total_len: Counter::zero(),
                max_len: Counter::zero(),
                audits: Counter::zero(),
                work: Counter::zero(),
            },
        }
    }

    /// Returns whether the mark is new.
    #[inline]
    pub(super) fn mark(&self, mark: Mark) -> bool {
        !self.is(mark) && self.marks.set_bits(mark as u64)
    }

    #[inline]
    pub(super) fn is(&self, mark: Mark) -> bool {
        self.marks.get() & mark as u64 != 0
    }

    #[inline]
    pub(super) fn dropped(&self) -> Callbacks {
        Callbacks(self.marks.get() as u8)
    }

    /// Returns whether any of them is new.
    pub(super) fn drop_callbacks(&self, callbacks: Callbacks) -> bool {
        // Under a fuzzer, one input's panic must not leave the later inputs unchecked.
        let kept = if cfg!(fuzzing) { Callbacks::ORDER } else { Callbacks::NONE };
        self.marks.set_bits(u64::from(callbacks.0 & !kept.0))
    }

    #[inline]
    pub(super) fn set_speed(&self, nanos_per_comparison: u64) {
        self.nanos_per_comparison.set(nanos_per_comparison);
        if self.is_slow() {
            self.mark(Mark::WasSlow);
        }
    }

    #[inline]
    pub(super) fn is_slow(&self) -> bool {
        self.nanos_per_comparison.get() > SLOW_NANOS
    }
}
