//! What may be spent on whole audits, before a site turns to samples.
//!
//! All of it is counted in one unit. An audit costs its comparisons, the words of memory that it
//! reads, or its time, whichever comes to most.

use super::counter::Counter;

pub(super) const NANOS_PER_UNIT: u64 = 64;
pub(super) const BYTES_PER_UNIT: usize = 8;

/// A site's allowance: about a millisecond of optimised comparisons, and more than a test uses.
const PER_SITE: u64 = 1 << 20;
/// What an input gets on top of that for each factor of four by which it is smaller than the
/// largest. Large inputs thus cannot spend what small ones need.
const PER_SIZE_CLASS: u64 = 1 << 16;

/// Once threads have spent this much of their own allowances, a new one gets half as much. That takes
/// about 2,000 busy threads.
const UNITS_OF_MANY_THREADS: u64 = 1 << 21;

/// One site's allowance, which all threads and scopes share.
pub(super) struct Allowance {
    spent: Counter,
    largest_class: Counter,
}

/// Sizes within a factor of two are refused together, which lets a slot refuse them with one comparison.
#[inline]
pub(super) fn rounded_down(size: usize) -> u64 {
    size.checked_ilog2().map_or(0, |log| 1 << log)
}

#[inline]
fn class(size: usize) -> u64 {
    u64::from(size.max(1).ilog2() / 2)
}

impl Allowance {
    pub(super) const fn new() -> Self {
        Self { spent: Counter::zero(), largest_class: Counter::zero() }
    }

    #[inline]
    fn limit(&self, size: usize) -> u64 {
        PER_SITE + PER_SIZE_CLASS * self.largest_class.get().saturating_sub(class(size))
    }

    /// Takes `size` units for a whole audit, if there are enough, and returns how many there were.
    /// Taking them first keeps many threads from each starting an audit on the same units.
    #[inline]
    pub(super) fn take(&self, size: usize, price: impl FnOnce() -> u64) -> Option<u64> {
        let (limit, least) = (self.limit(size), rounded_down(size).max(1));
        // The price needs the clock, so a site with nothing left returns before asking for it.
        if limit.saturating_sub(self.spent.get()) < least {
            return None;
        }
        let price = price();
        let spent = self.spent.update(|spent| {
            let is_affordable = limit.saturating_sub(spent) / price >= least;
            is_affordable.then(|| limit.min(spent + size as u64 * price))
        })?;
        self.largest_class.raise_to(class(size));
        Some((limit - spent) / price)
    }

    /// Takes the rest of what an audit of `size` has cost.
    pub(super) fn take_more(&self, size: usize, units: u64) {
        let limit = self.limit(size);
        self.spent.update(|spent| {
            (units > 0 && spent < limit).then(|| limit.min(spent.saturating_add(units)))
        });
    }

    #[cfg(feature = "std")]
    pub(super) fn renew(&self) {
        self.spent.set(0);
    }
}

/// What all sites together have spent.
pub(super) struct Budget {
    /// The time of whole audits, in units.
    time: Counter,
    /// The units that came from the allowances of threads and scopes.
    by_threads_and_scopes: Counter,
}

impl Budget {
    pub(super) const fn new() -> Self {
        Self { time: Counter::zero(), by_threads_and_scopes: Counter::zero() }
    }

    pub(super) fn add_time(&self, nanos: u64) {
        self.time.add(nanos.div_ceil(NANOS_PER_UNIT));
    }

    #[cfg(feature = "std")]
    pub(super) fn forget_time(&self) {
        self.time.set(0);
    }

    /// How many units of a site's allowance one unit of auditing takes. It rises as the process
    /// spends its time on audits, so that a thousand sites do not cost a thousand allowances.
    pub(super) fn price(&self, nanos_since_start: impl FnOnce() -> u64) -> u64 {
        const NANOS_AT_LOWEST_PRICE: u64 = 40_000_000;
        const NANOS_PER_DOUBLING: u64 = 8_000_000;
        const MOST_DOUBLINGS: u64 = 8;
        /// Audits may also take this part of the time that the program itself has run.
        const SHARE_DIVISOR: u64 = 4;

        let spent = self.time.get().saturating_mul(NANOS_PER_UNIT);
        if spent <= NANOS_AT_LOWEST_PRICE {
            return 1;
        }
        let earned = nanos_since_start().saturating_sub(spent) / SHARE_DIVISOR;
        let excess = spent.saturating_sub(NANOS_AT_LOWEST_PRICE + earned);
        1 << (excess / NANOS_PER_DOUBLING).min(MOST_DOUBLINGS)
    }

    pub(super) fn has_seen_many_threads(&self) -> bool {
        self.by_threads_and_scopes.get() > UNITS_OF_MANY_THREADS
    }

    #[cfg(feature = "std")]
    pub(super) fn add_own_units(&self, units: u64) {
        self.by_threads_and_scopes.add(units);
    }

    /// The allowance of a new scope, for sites that have spent their own. It halves as such
    /// allowances are used, since a service may start a scope for each request.
    #[cfg(feature = "std")]
    pub(super) fn for_new_scope(&self) -> u64 {
        self.halved(1 << 14, 1 << 18)
    }

    /// The same for a new thread. It falls more slowly and never to nothing, so that the last test
    /// of a long run still checks its first inputs. Starting a thread costs more than so small an audit.
    #[cfg(feature = "std")]
    pub(super) fn for_new_thread(&self) -> u64 {
        self.for_new_scope().max(self.halved(512, UNITS_OF_MANY_THREADS)).max(64)
    }

    #[cfg(feature = "std")]
    fn halved(&self, at_first: u64, units_per_halving: u64) -> u64 {
        at_first >> (self.by_threads_and_scopes.get() / units_per_halving).min(63)
    }
}
