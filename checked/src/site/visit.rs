//! A call that has left the inlined path, and the way to audit it.

use core::cell::Cell;
use core::ops::Range;
use core::panic::Location;

use super::pace::{drop_callbacks, key_of};
use super::rules::{Clock, Rules};
use super::schedule::{Call, Depth, Payer, Schedule};
use super::shuffle::Shuffler;
use super::state::{Mark, Site};
use super::thread;
use crate::check::{self, Audit, Callbacks, Limits, Meter, Timing};
use crate::clock;
use crate::finding::{Finding, Severity};
use crate::rng::Rng;
use crate::settings::Mode;

pub(crate) struct Visit {
    schedule: Schedule,
    operation: &'static str,
    pub(crate) depth: Depth,
    payer: Payer,
    /// False if the site is off, or has just reported an error.
    is_checking: Cell<bool>,
    /// Whether std's own search has shown that some of the user's code is slow.
    saw_slow_code: bool,
}

/// Follows `is_quiet` or `pace`, which counted the call.
#[inline]
#[track_caller]
pub(crate) fn visit(operation: &'static str, len: usize) -> Visit {
    Visit::new(operation, Call::Single { bytes: 0 }, len)
}

/// As [`visit`], for a search of `len` elements of type `T`, which may not be in memory yet.
#[inline]
#[track_caller]
pub(crate) fn search_visit<T>(operation: &'static str, len: usize) -> Visit {
    Visit::new(operation, Call::Single { bytes: len * size_of::<T>() }, len)
}

/// Follows `bulk_pace`, which counted the call.
#[inline]
#[track_caller]
pub(crate) fn bulk_visit(operation: &'static str, len: usize) -> Visit {
    Visit::new(operation, Call::Bulk, len)
}

/// Follows any of them, for a call in which only `full` has anything to check. It spends no allowance.
#[inline]
#[track_caller]
pub(crate) fn idle_visit(operation: &'static str, len: usize) -> Visit {
    Visit::new(operation, Call::Idle, len)
}

#[cfg(not(ordcheck_runtime))]
#[inline(always)]
fn rules_at(_location: &'static Location<'static>) -> Rules {
    // In a build of the command's, std's containers check too, and must not do so a second time.
    #[cfg(ordcheck_facade)]
    alloc::__ordcheck_leave_to_library(
        _location,
        &file!()[..file!().len() - "site/visit.rs".len()],
    );
    thread::current().rules()
}

/// The command's runtime is reached from every crate of a build, and checks only some.
#[cfg(ordcheck_runtime)]
fn rules_at(location: &'static Location<'static>) -> Rules {
    let (rules, site) = (thread::current().rules(), thread::current().site(key_of(location)));
    if !site.is(Mark::Placed) && crate::runtime::scope::excludes(location.file()) {
        site.mark(Mark::LeftAlone);
    }
    site.mark(Mark::Placed);
    if site.is(Mark::LeftAlone) { Rules::plain(Mode::Off) } else { rules }
}

#[cfg(ordcheck_runtime)]
pub(crate) fn leave_alone(location: &'static Location<'static>) {
    thread::current().site(key_of(location)).mark(Mark::LeftAlone);
}

impl Visit {
    #[track_caller]
    fn new(operation: &'static str, call: Call, len: usize) -> Self {
        /// Stands in where a call needs no site.
        static NO_SITE: Site = Site::new();

        let (thread, location) = (thread::current(), Location::caller());
        let slot = thread::slot(key_of(location));
        let rules = rules_at(location);
        let site = if rules.does_nothing() { &NO_SITE } else { thread.site(key_of(location)) };
        let schedule = Schedule { thread, site, location, rules };
        let is_counted = rules.keeps_counts && rules.mode != Mode::Off;
        slot.empty_tally(is_counted.then_some(&site.counts));
        if is_counted {
            thread.list(site, location, operation);
        }

        let is_off = rules.mode == Mode::Off
            || site.dropped().has(Callbacks::ORDER)
            || thread.has_reported(site, location, Severity::Error);
        if is_off && rules.seed.is_none() && !thread.is_ending() {
            slot.turn_off();
            if rules.mode != Mode::Off {
                thread.note_silenced_slot();
            }
        }
        let is_checking = !is_off && !thread.is_busy();
        let (depth, payer) = if is_checking {
            schedule.decide(slot, call, len)
        } else {
            (Depth::Skip, Payer::Nobody)
        };
        if is_counted && is_checking && (depth != Depth::Skip || call == Call::Idle) {
            site.counts.audits.add(1);
            site.counts.max_len.raise_to(len as u64);
        }
        let is_checking = Cell::new(is_checking);
        Self { schedule, operation, depth, payer, is_checking, saw_slow_code: false }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.is_checking.get() && self.schedule.rules.mode == Mode::Full
    }

    /// Whether this call should make the checks of constant cost that a quiet call makes.
    #[inline]
    pub(crate) fn wants_cheap_checks(&self) -> bool {
        self.is_checking.get() && !self.schedule.site.is_slow()
    }

    /// Makes the audit whole, whatever the allowance, since something is known to be wrong.
    pub(crate) fn expect_error(&mut self) {
        if self.is_checking.get() {
            (self.depth, self.payer) = (Depth::Whole, Payer::Nobody);
        }
    }

    /// For a site whose samples are cheap: makes its next call a sample too, until it has asked
    /// about `times` times. Returns whether it did.
    pub(crate) fn sample_next_call(&mut self, times: u64) -> bool {
        let Schedule { site, location, .. } = self.schedule;
        let is_granted = site.extra_samples.get() < times && !site.is_slow();
        if is_granted {
            site.extra_samples.add(self.schedule.price());
            thread::slot(key_of(location)).set_calls_left(0);
            self.payer = Payer::Process;
        }
        is_granted
    }

    #[inline]
    pub(crate) fn rng(&self) -> Rng {
        self.schedule.rng()
    }

    /// The part of `0..len` to audit: all of it, or for a sample at most `width` elements.
    ///
    /// Samples sweep the input from end to end and overlap by two, so a fault that stays is found
    /// after about `len / width` of them, for certain.
    #[inline]
    pub(crate) fn window(&self, len: usize, width: usize) -> Range<usize> {
        let (width, sweep) = (width.max(4), &self.schedule.site.sweep);
        match self.depth {
            Depth::Skip => 0..0,
            Depth::Sample if len > width => {
                let swept = sweep.get();
                let start = (swept % len as u64) as usize;
                let remaining = len - start;
                sweep.set(
                    swept
                        .wrapping_add(if remaining > width { width - 2 } else { remaining } as u64),
                );
                let start = start.min(len - width);
                start..start + width
            }
            _ => 0..len,
        }
    }

    /// Keeps a panic that an audit catches from reaching the program's panic hook. It may take a
    /// lock, so only an operation that changes a collection calls it.
    #[inline]
    pub(crate) fn silence_caught_panics(&self) {
        if self.depth != Depth::Skip {
            check::silence_caught_panics();
        }
    }

    /// Runs `check`, unless the depth is `Skip`, and reports what it finds. An error may panic here.
    ///
    /// `check` must count its comparisons on the audit's meter, and stop when that says so. If the
    /// user's code panics in it, that kind of code is dropped for the site, and `check` runs again
    /// without it.
    #[track_caller]
    pub(crate) fn audit(&self, check: &mut dyn FnMut(&Audit) -> Option<Finding>) {
        if self.depth == Depth::Skip || !self.is_checking.get() {
            return;
        }
        let Schedule { thread, site, location, .. } = self.schedule;
        let _busy = thread.become_busy();
        let audit = self.new_audit();
        let mut finding = None;
        while !audit.dropped.get().has(Callbacks::ORDER)
            && let Err(caught) = check::catch_quietly(|| finding = check(&audit))
        {
            let kind = audit.running.replace(Callbacks::ORDER);
            audit.dropped.set(audit.dropped.get().and(kind));
            drop_callbacks(location, kind, caught.was_shown);
        }
        if audit.dropped.get() != site.dropped() {
            site.drop_callbacks(audit.dropped.get());
        }
        self.is_checking.set(!audit.dropped.get().has(Callbacks::ORDER));
        self.schedule.charge(self.payer, audit.meter.spent());
        let Some(finding) = finding else { return };
        let is_error = finding.severity == Severity::Error;
        // Once the meter stops, comparisons get made-up answers, so an error found then is not real.
        if !(is_error && audit.meter.is_stopped()) {
            self.is_checking.set(!is_error);
            thread.report(site, location, finding);
        }
    }

    #[inline]
    fn new_audit(&self) -> Audit {
        let Schedule { thread, site, location, rules } = self.schedule;
        let mut limits = self.schedule.limits(self.payer);
        if self.saw_slow_code && limits.timing != Timing::Never {
            limits.timing = Timing::EachComparison;
        }
        let is_risky = !check::can_catch_now() && rules.mode != Mode::Full;
        let risky =
            if is_risky { Callbacks::PARTIAL_ORD.and(Callbacks::EQ) } else { Callbacks::NONE };
        Audit {
            meter: Meter::new(limits),
            shows_values: rules.shows_values,
            wants_warnings: !thread.has_reported(site, location, Severity::Warning),
            dropped: Cell::new(site.dropped()),
            risky: Cell::new(risky),
            ..Audit::new(self.operation, location)
        }
    }

    /// Under a seed, in every mode, runs `shuffle`. If the user's code panics in it, the site stops
    /// shuffling and checking.
    #[inline]
    pub(crate) fn shuffle(&self, shuffle: &mut dyn FnMut(&Shuffler)) {
        if let Some(seed) = self.schedule.rules.seed
            && !self.schedule.site.dropped().has(Callbacks::ORDER)
        {
            let shuffler = Shuffler::new(self.schedule, self.operation, seed);
            if let Err(caught) = check::catch_quietly(|| shuffle(&shuffler)) {
                drop_callbacks(self.schedule.location, Callbacks::ORDER, caught.was_shown);
            }
        }
    }

    /// Starts to time std's search, if the audit after it will be limited by the clock.
    #[inline]
    pub(crate) fn time_search(&self) -> Option<SearchTimer> {
        let is_unknown = self.schedule.site.nanos_per_comparison.get() == 0;
        let is_timed = self.schedule.rules.clock != Clock::Unused
            && match self.payer {
                Payer::Site { .. } | Payer::Thread { .. } => true,
                Payer::EarlierCalls => is_unknown && self.depth == Depth::Sample,
                Payer::Nobody | Payer::Process => false,
            };
        is_timed.then(|| SearchTimer { start: clock::now(), after_first: 0, calls: 0 })
    }

    /// Skips the audit of `len` elements if the search has shown that it could not end in time.
    pub(crate) fn heed(&mut self, timer: SearchTimer, len: usize) {
        /// Nanoseconds that a whole search takes only if some call in it is slow.
        const SLOW: u64 = 100_000;
        let (start, end) = (timer.start, clock::now());
        self.saw_slow_code = end.saturating_sub(start) > SLOW;
        if self.saw_slow_code && timer.calls > 1 {
            // If the thread only had to wait for a processor, one of the two parts was fast.
            let later = end.saturating_sub(timer.after_first) / (timer.calls - 1);
            let each = timer.after_first.saturating_sub(start).min(later);
            let Limits { nanos, .. } = self.schedule.limits(self.payer);
            if each > SLOW && each.saturating_mul(len as u64) > nanos {
                self.depth = Depth::Skip;
                self.schedule.site.set_speed(each);
                self.schedule.site.mark(Mark::Sampled);
            }
        }
    }
}

/// Learns from std's own calls how slow the user's code is, before an audit makes any.
pub(crate) struct SearchTimer {
    start: u64,
    after_first: u64,
    calls: u64,
}

impl SearchTimer {
    /// Passes on the `answer` of one call.
    #[inline(always)]
    pub(crate) fn after<R>(&mut self, answer: R) -> R {
        if self.calls == 0 {
            self.after_first = clock::now();
        }
        self.calls += 1;
        answer
    }
}
