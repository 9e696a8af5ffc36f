//! A call that left the inlined path: how much it audits, and where its results go.

use core::ops::Range;
use core::panic::Location;

use super::counter::Counter;
use super::state::{ALLOWANCE, Site};
use super::{Shuffler, store};
use crate::check::{Elements, Fault};
use crate::rng::Rng;
use crate::{Mode, Severity, report};

/// Mean number of calls between samples at a site that has spent its allowance.
const CALLS_BETWEEN_SAMPLES: u64 = 256;
/// The same for bulk operations, in elements.
const ELEMENTS_BETWEEN_SAMPLES: u64 = 16_384;
/// So that audits of tiny inputs, whose cost is not their comparisons, also end.
const LEAST_CHARGE: u64 = 32;
/// So that a site's first four calls are whole, however large.
const GREATEST_CHARGE: u64 = ALLOWANCE / 4;

/// How much of its input a call audits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// None of it: checks are off, or the call came only to shuffle.
    Skip,
    /// A part, at a cost of a few percent of the calls since the last.
    Sample,
    /// All of it: the mode is `full`, or the site has allowance left.
    Whole,
}

pub(crate) struct Visit {
    pub(super) site: &'static Site,
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only records name a tie's place")
    )]
    pub(super) location: &'static Location<'static>,
    pub(super) operation: &'static str,
    pub(crate) depth: Depth,
}

/// Follows [`is_quiet`](super::is_quiet) or [`pace`](super::pace), which counted the call.
#[inline]
#[track_caller]
pub(crate) fn visit(operation: &'static str, len: usize) -> Visit {
    let site = store::site(Location::caller());
    site.settle_counts();
    let visit =
        Visit::new(site, operation, len, &site.due_calls, site.calls.get(), CALLS_BETWEEN_SAMPLES);
    site.lease_until_due();
    visit
}

/// Follows [`bulk_pace`](super::bulk_pace), which counted the call.
#[track_caller]
pub(crate) fn bulk_visit(operation: &'static str, len: usize) -> Visit {
    let site = store::site(Location::caller());
    Visit::new(site, operation, len, &site.due_len, site.total_len.get(), ELEMENTS_BETWEEN_SAMPLES)
}

/// Stands in for [`visit`] if the mode is `full`, there is no seed, and `scan` passes all `len`
/// elements. Returns whether it did.
#[inline(always)]
#[track_caller]
pub(crate) fn passes_when_full(len: usize, scan: impl FnOnce() -> bool) -> bool {
    let site = store::site(Location::caller());
    let passes = site.is_only_full() && scan();
    if passes {
        site.settle_counts();
        site.count_audit(len);
        add_work(site, len.saturating_sub(1) as u64);
    }
    passes
}

#[inline(always)]
fn add_work(site: &Site, work: u64) {
    site.work.add(work);
    store::add_work(work);
}

impl Visit {
    #[inline]
    #[track_caller]
    fn new(
        site: &'static Site,
        operation: &'static str,
        len: usize,
        due: &Counter,
        now: u64,
        mean_gap: u64,
    ) -> Self {
        let depth = match site.mode() {
            Mode::Full => Depth::Whole,
            Mode::Off => Depth::Skip,
            Mode::Cached if due.is_after(now) => Depth::Skip,
            Mode::Cached if site.allowance.get() > 0 => Depth::Whole,
            Mode::Cached => {
                // Random gaps keep a site that takes turns between inputs from always skipping one.
                due.set(now.wrapping_add(1 + site.rng().next() % (2 * mean_gap)));
                store::promote(site);
                Depth::Sample
            }
        };
        if depth != Depth::Skip {
            site.name(operation);
            site.count_audit(len);
        }
        Self { site, location: Location::caller(), operation, depth }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.site.mode() == Mode::Full
    }

    /// False if checks are off, whatever the depth.
    pub(crate) fn is_checking(&self) -> bool {
        self.site.mode() != Mode::Off
    }

    /// Makes the audit whole, whatever the budget, once a cheap check has seen that something is wrong.
    #[inline]
    pub(crate) fn deepen_if(&mut self, is_suspect: bool) {
        if is_suspect {
            self.depth = Depth::Whole;
        }
    }

    /// Ends an audit that a hot scan has passed with `work` comparisons.
    #[inline]
    pub(crate) fn settle(&mut self, work: usize) {
        if self.depth != Depth::Skip {
            self.charge(work);
            self.depth = Depth::Skip;
        }
    }

    /// For a site whose samples are cheap: makes its next call a sample too, until it has asked
    /// `times` times. Returns whether it did.
    pub(crate) fn sample_next_call(&self, times: u64) -> bool {
        let is_young = self.site.extra_samples.get() < times;
        if is_young {
            self.site.extra_samples.add(1);
            self.site.settle_counts();
            self.site.due_calls.set(self.site.calls.get());
        }
        is_young
    }

    /// Seeded by the site and its earlier calls, never by an address or a clock.
    pub(crate) fn rng(&self) -> Rng {
        self.site.rng()
    }

    /// The part of `0..len` to audit: all of it, or for a sample at most `width` elements.
    ///
    /// Samples sweep the input from end to end and overlap by two, so a fault that stays is found
    /// after about `len / width` of them, for certain.
    #[inline]
    pub(crate) fn window(&self, len: usize, width: usize) -> Range<usize> {
        let width = width.max(4);
        match self.depth {
            Depth::Skip => 0..0,
            Depth::Sample if len > width => {
                let start = (self.site.sweep.get() % len as u64) as usize;
                let remaining = len - start;
                self.site.sweep.add(if remaining > width { width - 2 } else { remaining } as u64);
                let start = start.min(len - width);
                start..start + width
            }
            _ => 0..len,
        }
    }

    /// Records the comparisons that this call's audit made. Every audit must call this or
    /// [`conclude`](Self::conclude), or the allowance never ends.
    #[inline]
    pub(crate) fn charge(&self, work: usize) {
        let work = work as u64;
        add_work(self.site, work);
        let allowance = &self.site.allowance;
        allowance.set(allowance.get().saturating_sub(work.clamp(LEAST_CHARGE, GREATEST_CHARGE)));
    }

    /// Charges the comparisons made through `elements`, and reports `fault`. An error may panic here.
    #[track_caller]
    pub(crate) fn conclude(&self, elements: &Elements<'_>, fault: Option<Fault>) {
        self.charge(elements.take_work());
        let Some(fault) = fault else { return };
        let severity = fault.severity;
        if severity == Severity::Warning && self.site.warned.get() != 0 {
            return;
        }
        let location = Location::caller();
        report::deliver(fault.into_finding(elements, self.operation, location));
        // A site inside std stands for many of the user's lines, so it must stay on.
        if !report::is_indirect(location.file()) {
            match severity {
                Severity::Warning => self.site.warned.set(1),
                Severity::Error => self.site.turn_off(),
            }
        }
    }

    /// Present under a seed, in every mode.
    #[inline]
    pub(crate) fn shuffler(&self) -> Option<Shuffler<'_>> {
        self.site.seeks_ties().then_some(Shuffler(self))
    }
}
