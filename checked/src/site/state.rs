//! One call site's counts and budget, on one thread.

use super::Pace;
use super::counter::Counter;
use super::tally::Tally;
use crate::Mode;
use crate::rng::Rng;

/// Comparisons that a site spends on whole audits before it turns to samples: about a millisecond
/// of optimised code, and more than an ordinary test uses.
pub(super) const ALLOWANCE: u64 = 1 << 20;

/// The flag for `off`, and for a site that has logged its error.
const OFF: u64 = 1;
const FULL: u64 = 2;
/// A seed is set, so ties are looked for here.
const SEEKS_TIES: u64 = 4;
/// The seed also reorders this site's ties.
const PERMUTES: u64 = 8;
/// The site awaits its first visit.
const UNNAMED: u64 = 16;

/// The fields of the inlined path come first, to share a cache line that no other thread writes.
#[repr(C, align(64))]
pub(super) struct Site {
    #[cfg(feature = "std")]
    pub(super) location: &'static core::panic::Location<'static>,
    /// Recent calls that are audited now and then.
    audited: Tally,
    /// Recent calls on containers of primitives. A generic function may make both kinds.
    proved: Tally,
    flags: Counter,
    /// Calls that have left the tallies.
    pub(super) calls: Counter,
    pub(super) total_len: Counter,
    /// The value of `calls` at which an audit falls due.
    pub(super) due_calls: Counter,
    /// The same for `total_len`, in bulk operations.
    pub(super) due_len: Counter,
    pub(super) allowance: Counter,
    /// Samples that were asked for ahead of time.
    pub(super) extra_samples: Counter,
    pub(super) max_len: Counter,
    pub(super) audits: Counter,
    pub(super) work: Counter,
    /// Where the next window starts.
    pub(super) sweep: Counter,
    random: Counter,
    pub(super) seed: Counter,
    /// The seed mixed with the site's id.
    pub(super) shuffle_key: Counter,
    /// Nonzero once this site has given its warning.
    pub(super) warned: Counter,
    /// How many more ties may be printed in search of two that look different.
    #[cfg(feature = "std")]
    pub(super) tie_attempts: Counter,
    #[cfg(feature = "std")]
    pub(super) operation: std::sync::OnceLock<&'static str>,
}

/// What a site has cost, over all threads.
#[cfg(feature = "std")]
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) calls: u64,
    pub(crate) total_len: u64,
    pub(crate) max_len: u64,
    pub(crate) audits: u64,
    pub(crate) work: u64,
}

impl Site {
    /// A site in `cached` mode, unless `off`.
    pub(super) const fn new(
        #[cfg(feature = "std")] location: &'static core::panic::Location<'static>,
        off: bool,
    ) -> Self {
        Self {
            #[cfg(feature = "std")]
            location,
            audited: Tally::new(),
            proved: Tally::new(),
            calls: Counter::new(0),
            total_len: Counter::new(0),
            due_calls: Counter::new(0),
            due_len: Counter::new(0),
            flags: Counter::new(if off { OFF } else { 0 }),
            allowance: Counter::new(ALLOWANCE),
            extra_samples: Counter::new(0),
            max_len: Counter::new(0),
            audits: Counter::new(0),
            work: Counter::new(0),
            sweep: Counter::new(0),
            random: Counter::new(0),
            seed: Counter::new(0),
            shuffle_key: Counter::new(0),
            warned: Counter::new(0),
            #[cfg(feature = "std")]
            tie_attempts: Counter::new(super::shuffle::TIE_ATTEMPTS),
            #[cfg(feature = "std")]
            operation: std::sync::OnceLock::new(),
        }
    }

    /// Readies the site for a new thread or scope. Its counts carry on.
    #[cfg(feature = "std")]
    pub(super) fn restart(&self, settings: &crate::Settings) {
        let id = super::site_id(self.location);
        let mut flags = match settings.mode {
            Mode::Off => OFF,
            Mode::Cached => UNNAMED,
            Mode::Full => UNNAMED | FULL,
        };
        if let Some(seed) = settings.shuffle_seed {
            let selected =
                settings.sites.as_ref().is_none_or(|sites| sites.contains(self.location));
            flags |= SEEKS_TIES | if selected { PERMUTES } else { 0 };
            self.seed.set(seed);
            self.shuffle_key.set(crate::rng::hash([seed, id]));
        }
        self.flags.set(flags);
        self.bank(&self.audited, 0);
        self.bank(&self.proved, 0);
        self.due_calls.set(self.calls.get());
        self.due_len.set(self.total_len.get());
        self.allowance.set(ALLOWANCE);
        self.extra_samples.set(0);
        self.sweep.set(0);
        self.random.set(id);
        self.warned.set(0);
    }

    #[inline(always)]
    pub(super) fn pace(&self, len: usize) -> Pace {
        if self.audited.count(len) {
            Pace::Quiet
        } else if self.flags.get() == OFF {
            self.audited.lease(0);
            Pace::Off
        } else {
            Pace::Due
        }
    }

    #[inline(always)]
    pub(super) fn bulk_pace(&self, len: usize) -> Pace {
        self.calls.add(1);
        match (self.due_len.is_after(self.total_len.add(len as u64)), self.flags.get()) {
            (true, 0) => Pace::Quiet,
            (_, OFF) => Pace::Off,
            _ => Pace::Due,
        }
    }

    /// Returns whether a container of primitives may skip its visit.
    #[inline(always)]
    pub(super) fn count_proved(&self, len: usize) -> bool {
        self.proved.count(len) || self.renew_proved()
    }

    #[cold]
    fn renew_proved(&self) -> bool {
        let is_quiet = self.flags.get() & (FULL | UNNAMED) == 0;
        self.bank(&self.proved, if is_quiet { Tally::LONGEST_LEASE } else { 0 });
        is_quiet
    }

    /// Brings `calls` and `total_len` up to date, and ends the lease.
    #[inline]
    pub(super) fn settle_counts(&self) {
        self.bank(&self.audited, 0);
    }

    /// Keeps calls inline until the next audit, unless they have other business.
    #[inline]
    pub(super) fn lease_until_due(&self) {
        let now = self.calls.get();
        if self.flags.get() == 0 && self.due_calls.is_after(now) {
            self.audited.lease(self.due_calls.get().wrapping_sub(now).wrapping_sub(1));
        }
    }

    #[inline]
    fn bank(&self, tally: &Tally, next_lease: u64) {
        let (calls, total_len) = tally.counted();
        tally.lease(next_lease);
        self.calls.add(calls);
        self.total_len.add(total_len);
    }

    #[cfg(feature = "std")]
    pub(super) fn add_to(&self, sum: &mut Totals) {
        let banked = (self.calls.get(), self.total_len.get());
        for (calls, total_len) in [banked, self.audited.counted(), self.proved.counted()] {
            sum.calls = sum.calls.saturating_add(calls);
            sum.total_len = sum.total_len.saturating_add(total_len);
        }
        sum.max_len = sum.max_len.max(self.max_len.get());
        sum.audits = sum.audits.saturating_add(self.audits.get());
        sum.work = sum.work.saturating_add(self.work.get());
    }

    #[inline]
    pub(super) fn mode(&self) -> Mode {
        match self.flags.get() {
            flags if flags & OFF != 0 => Mode::Off,
            flags if flags & FULL != 0 => Mode::Full,
            _ => Mode::Cached,
        }
    }

    /// Whether the mode is `full`, and calls have no other business.
    #[inline]
    pub(super) fn is_only_full(&self) -> bool {
        self.flags.get() == FULL
    }

    #[inline]
    pub(super) fn count_audit(&self, len: usize) {
        self.audits.add(1);
        self.max_len.set(self.max_len.get().max(len as u64));
    }

    #[inline]
    pub(super) fn seeks_ties(&self) -> bool {
        self.flags.get() & SEEKS_TIES != 0
    }

    pub(super) fn permutes(&self) -> bool {
        self.flags.get() & PERMUTES != 0
    }

    /// The inlined path does not carry the operation's name, so the first visit gives it.
    #[inline]
    pub(super) fn name(&self, _operation: &'static str) {
        #[cfg(feature = "std")]
        if self.flags.get() & UNNAMED != 0 {
            self.operation.get_or_init(|| _operation);
            self.flags.set(self.flags.get() & !UNNAMED);
        }
    }

    pub(super) fn turn_off(&self) {
        self.settle_counts();
        self.flags.set(self.flags.get() & !FULL | OFF);
    }

    /// A generator that depends on this site's earlier calls alone.
    pub(super) fn rng(&self) -> Rng {
        Rng::new(Rng::new(self.random.add(1)).next())
    }
}
