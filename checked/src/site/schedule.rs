//! Decides how much a call audits, which limit that counts against, and how long the site then stays quiet.

use core::panic::Location;

use super::allowance::{BYTES_PER_UNIT, NANOS_PER_UNIT, rounded_down};
use super::pace::key_of;
use super::rules::{Clock, Rules};
use super::slots::Slot;
use super::state::{Mark, SLOW_NANOS, Site};
use super::thread::{self, Thread};
use crate::check::{Limits, Spent, Timing};
use crate::clock;
use crate::rng::Rng;
use crate::settings::Mode;

/// The mean number of calls between two samples.
const CALLS_BETWEEN_SAMPLES: u64 = 256;
/// The same for bulk operations, in elements.
const ELEMENTS_BETWEEN_SAMPLES: u64 = 16_384;
/// Under `cached`, a search of more memory than this is audited only near its result. That memory
/// may be a mapped file, of which the search itself reads a few pages.
pub(crate) const MOST_BYTES_TO_READ: usize = 8 << 20;
/// So that audits of tiny inputs, whose cost is not their comparisons, also end.
const LEAST_UNITS: u64 = 32;
/// The clock never ends an audit sooner, since a few page faults can take nearly as long.
const LEAST_NANOS: u64 = 2_000_000;
/// At a slow site, the program runs this many times as long as the samples do. Counting calls is not
/// enough there, since code may be slow only on the elements that std does not read.
const RUN_TIME_PER_SAMPLE_TIME: u64 = 8;

/// How much of its input a call audits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// None of it.
    Skip,
    /// A part, at a cost of a few percent of the calls since the last.
    Sample,
    /// All of it: the mode is `full`, or there is allowance left.
    Whole,
}

/// What kind of call it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    /// It touches a few elements. A whole audit would read this many bytes that std does not.
    Single { bytes: usize },
    /// It touches every element.
    Bulk,
    /// Only `full` has anything to check.
    Idle,
}

/// Which limit an audit counts against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payer {
    /// The mode asks for it, or something is known to be wrong.
    Nobody,
    /// The quiet calls before it.
    EarlierCalls,
    /// The process's budget alone.
    Process,
    /// The site, which had this many units, and has paid for the input's size already.
    Site { units: u64, price: u64, size: usize },
    /// The thread's own allowance.
    Thread { size: usize },
}

/// A site, as one thread sees it.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) thread: &'static Thread,
    pub(super) site: &'static Site,
    pub(super) location: &'static Location<'static>,
    pub(super) rules: Rules,
}

impl Schedule {
    /// For a call on `len` elements, which `slot` has counted.
    #[inline]
    pub(super) fn decide(&self, slot: &Slot, call: Call, len: usize) -> (Depth, Payer) {
        let Self { site, rules, .. } = *self;
        let may_stay_inline =
            rules.seed.is_none() && !rules.audits_every_call && !self.thread.is_ending();
        if rules.mode == Mode::Full {
            slot.set_calls_left(0);
            slot.set_elements_left(0);
            return (Depth::Whole, Payer::Nobody);
        }
        if call == Call::Idle {
            return self.decide_idle(slot, may_stay_inline);
        }
        if site.idle_visits.get() > 0 {
            site.idle_visits.set(0);
            slot.set_longest_audited(isize::MAX);
        }
        if rules.audits_every_call {
            return (Depth::Whole, Payer::Nobody);
        }
        let shortest_alike = rounded_down(len).min(isize::MAX as u64) as isize;
        if let Some(payer) = self.find_payer(call, len) {
            slot.set_longest_audited(slot.longest_audited().max(len as isize));
            return (Depth::Whole, payer);
        }

        site.mark(Mark::Sampled);
        if site.is_slow() {
            // Every call visits, and a sample waits until the calls of all threads have paid for it.
            slot.set_longest_audited(isize::MAX);
            let is_due = site.turns.step().is_multiple_of(CALLS_BETWEEN_SAMPLES)
                && clock::now() >= site.paused_until.get();
            return (if is_due { Depth::Sample } else { Depth::Skip }, Payer::EarlierCalls);
        }
        let is_first = may_stay_inline && slot.longest_audited() == isize::MAX;
        let longest_audited = match may_stay_inline {
            true => slot.longest_audited().min(shortest_alike - 1),
            false => isize::MAX,
        };
        let is_due = if call == Call::Bulk { slot.elements_left() } else { slot.calls_left() } == 0;
        let slot = if is_due { self.start_countdown(slot, call) } else { slot };
        slot.set_longest_audited(longest_audited);
        let is_paid_for = is_due && (!is_first || self.samples_first_call());
        (if is_paid_for { Depth::Sample } else { Depth::Skip }, Payer::EarlierCalls)
    }

    /// No quiet calls have paid for a sample on a thread's first call. Where threads have come in
    /// thousands, and so have little allowance of their own, only some of them take one.
    #[cold]
    fn samples_first_call(&self) -> bool {
        const THREADS_PER_SAMPLE: u64 = 16;
        !self.thread.budget().has_seen_many_threads()
            || self.site.turns.step().is_multiple_of(THREADS_PER_SAMPLE)
    }

    /// A generic function may make idle and real calls at one site, so the gaps grow slowly.
    fn decide_idle(&self, slot: &Slot, may_stay_inline: bool) -> (Depth, Payer) {
        const VISITS_PER_LONGER_GAP: u64 = 8;
        let visits = self.site.idle_visits.step();
        if may_stay_inline {
            let gap = (visits / VISITS_PER_LONGER_GAP).min(2 * CALLS_BETWEEN_SAMPLES);
            slot.set_calls_left(gap as u16);
            slot.set_elements_left((gap * ELEMENTS_BETWEEN_SAMPLES / CALLS_BETWEEN_SAMPLES) as u16);
            slot.set_longest_audited(-1);
        }
        (Depth::Skip, Payer::Nobody)
    }

    #[inline]
    fn find_payer(&self, call: Call, len: usize) -> Option<Payer> {
        let size = match call {
            Call::Single { bytes } if bytes > MOST_BYTES_TO_READ => return None,
            Call::Single { bytes } => len.max(bytes / BYTES_PER_UNIT),
            Call::Bulk | Call::Idle => len,
        };
        let mut price = 1;
        let ask_price = || {
            price = self.price();
            price
        };
        if let Some(units) = self.site.allowance.take(size, ask_price) {
            return Some(Payer::Site { units, price, size });
        }
        let slowness =
            self.nanos_per_comparison().map_or(1, |nanos| (nanos / NANOS_PER_UNIT).max(1));
        let least = rounded_down(size).max(1).saturating_mul(slowness);
        (least <= self.thread.own_allowance()).then_some(Payer::Thread { size })
    }

    /// What a comparison takes, if that is known and counts.
    #[inline]
    fn nanos_per_comparison(&self) -> Option<u64> {
        let nanos = self.site.nanos_per_comparison.get();
        (nanos > 0 && (self.rules.clock == Clock::ForAll || self.site.is_slow())).then_some(nanos)
    }

    pub(super) fn price(&self) -> u64 {
        self.thread
            .budget()
            .price(|| if self.rules.clock == Clock::ForAll { clock::now() } else { 0 })
    }

    /// Returns the slot, which has moved to the inlined way if it was elsewhere.
    #[inline]
    fn start_countdown<'a>(&self, slot: &'a Slot, call: Call) -> &'a Slot {
        let (thread, key) = (self.thread, key_of(self.location));
        let slot = match thread::slots().first_way(key).is_for(key) {
            true => slot,
            false => thread::slots().promote(slot, self.rules, &|key| thread.site(key)),
        };
        // Random gaps keep a site that takes turns between inputs from always skipping one.
        let gap = |mean: u64| (1 + self.rng().next() % (2 * mean)) as u16;
        match call {
            Call::Bulk => slot.set_elements_left(gap(ELEMENTS_BETWEEN_SAMPLES)),
            _ => slot.set_calls_left(gap(CALLS_BETWEEN_SAMPLES)),
        }
        slot
    }

    /// Seeded by the site and its earlier calls, never by an address or a clock. In a fuzzing build
    /// earlier calls play no part, so that an input fails alone as it did among others.
    #[inline]
    pub(super) fn rng(&self) -> Rng {
        let place = u64::from(self.location.line()) << 40 | u64::from(self.location.column()) << 32;
        let draws = if self.rules.audits_every_call { 0 } else { self.site.draws.step() };
        Rng::new(Rng::new(place ^ draws).next())
    }

    #[inline]
    pub(super) fn limits(&self, payer: Payer) -> Limits {
        /// An audit makes several comparisons for each element, and the first of them matter most.
        const COMPARISONS_PER_UNIT: u64 = 2;

        let site = self.site;
        let (work, units) = match payer {
            Payer::Nobody => return Limits::NONE,
            Payer::EarlierCalls if site.is_slow() => {
                let since_pause = clock::now().saturating_sub(site.paused_until.get());
                (u64::MAX, since_pause / RUN_TIME_PER_SAMPLE_TIME / NANOS_PER_UNIT)
            }
            Payer::EarlierCalls => (u64::MAX, 0),
            Payer::Process => (u64::MAX, u64::MAX),
            Payer::Site { units, .. } => (u64::MAX, units),
            Payer::Thread { .. } => {
                let units = self.thread.own_allowance();
                (COMPARISONS_PER_UNIT * units.max(LEAST_UNITS), units)
            }
        };
        let timing = match payer {
            _ if self.rules.clock == Clock::Unused => Timing::Never,
            _ if self.must_time_closely() => Timing::FromStart,
            Payer::EarlierCalls => return Limits::NONE,
            _ => Timing::IfLong,
        };
        let nanos = units.saturating_mul(NANOS_PER_UNIT).max(LEAST_NANOS);
        let least_nanos_each = if self.rules.clock == Clock::ForAll { 0 } else { SLOW_NANOS };
        Limits { work, nanos, least_nanos_each, timing }
    }

    /// Reading the clock costs more than a short audit, so a site that has always been fast does so rarely.
    #[inline]
    fn must_time_closely(&self) -> bool {
        /// A prime, so that each of several inputs that take turns is timed in the end.
        const AUDITS_PER_TIMED_ONE: u64 = 17;
        let site = self.site;
        site.nanos_per_comparison.get() == 0
            || site.is(Mark::WasSlow)
            || site.turns.step().is_multiple_of(AUDITS_PER_TIMED_ONE)
    }

    #[inline]
    pub(super) fn charge(&self, payer: Payer, spent: Spent) {
        self.thread.add_work(spent.work);
        if self.rules.keeps_counts {
            self.site.counts.work.add(spent.work);
        }
        if let Some(each) = spent.nanos.checked_div(spent.timed_work) {
            // One audit that had to wait for a processor must not make a fast site look slow.
            let most = match self.site.nanos_per_comparison.get() {
                former @ 1..SLOW_NANOS if !spent.was_cut_short => SLOW_NANOS.min(4 * former),
                _ => u64::MAX,
            };
            self.site.set_speed(each.clamp(1, most));
            if self.site.is_slow() {
                let pause = spent.nanos.saturating_mul(RUN_TIME_PER_SAMPLE_TIME);
                self.site.paused_until.set(clock::now().saturating_add(pause));
            }
        }
        if spent.was_cut_short {
            self.site.mark(Mark::Sampled);
        }
        if !matches!(payer, Payer::Nobody | Payer::EarlierCalls) {
            self.charge_allowance(payer, spent);
        }
    }

    fn charge_allowance(&self, payer: Payer, spent: Spent) {
        /// What a comparison is taken to cost where no clock says.
        const ASSUMED_NANOS: u64 = 1;
        /// What a visit costs besides its comparisons.
        const VISIT_NANOS: u64 = if cfg!(debug_assertions) { 2_000 } else { 100 };

        let nanos = match self.nanos_per_comparison() {
            Some(each) => {
                (spent.work - spent.timed_work).saturating_mul(each).saturating_add(spent.nanos)
            }
            None => spent.work.saturating_mul(ASSUMED_NANOS),
        };
        let units = spent.work.max(nanos / NANOS_PER_UNIT).max(LEAST_UNITS);
        let visit_nanos = if self.rules.clock == Clock::ForAll { VISIT_NANOS } else { 0 };
        match payer {
            Payer::Thread { size } => {
                return self.thread.spend_own_allowance(units.max(size as u64));
            }
            Payer::Site { price, size, .. } => {
                let unpaid = units.saturating_sub(size as u64);
                self.site.allowance.take_more(size, unpaid.saturating_mul(price));
            }
            _ => {}
        }
        self.thread.budget().add_time(nanos.saturating_add(visit_nanos));
    }
}
