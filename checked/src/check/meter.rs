//! Counts an audit's comparisons, and ends the audit when it has taken too many or too long.

use core::cell::Cell;
use core::ops::Range;

use crate::clock;

/// The most comparisons between two looks at the clock, each of which costs about thirty.
const LONGEST_STRIDE: u64 = 256;
/// The same early in an audit of code that may be slow on some elements, all of which one stride could hold.
const CLOSE_STRIDE: u64 = 16;
/// After a stretch of more nanoseconds than this, the clock is read at each comparison again.
const SLOW_STRETCH: u64 = 200_000;

/// How closely an audit watches the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Never,
    /// The user's code is known to be fast, so a short audit need not read the clock at all.
    IfLong,
    /// At the first comparison, and then less and less often while they are fast.
    FromStart,
    /// Some of the user's code is known to be slow.
    EachComparison,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) work: u64,
    pub(crate) nanos: u64,
    /// The limit on time holds only if a comparison takes more than this on average.
    pub(crate) least_nanos_each: u64,
    pub(crate) timing: Timing,
}

impl Limits {
    pub(crate) const NONE: Self =
        Self { work: u64::MAX, nanos: u64::MAX, least_nanos_each: 0, timing: Timing::Never };
}

/// What an audit has cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent {
    /// Comparisons.
    pub(crate) work: u64,
    /// Those of them that were timed, and what they took.
    pub(crate) timed_work: u64,
    pub(crate) nanos: u64,
    pub(crate) was_cut_short: bool,
}

pub(crate) struct Meter {
    work: Cell<u64>,
    /// The value of `work` at which the limits are looked at again.
    next_review: Cell<u64>,
    is_stopped: Cell<bool>,
    limits: Cell<Limits>,
    /// `None` until the clock is first read.
    watch: Cell<Option<Stopwatch>>,
}

/// Times the stretches between reviews.
#[derive(Clone, Copy)]
struct Stopwatch {
    first_work: u64,
    last_reading: u64,
    stride: u64,
    stretches: u32,
    total: u64,
    longest: u64,
}

impl Stopwatch {
    fn start(first_work: u64, stride: u64) -> Self {
        Self { first_work, last_reading: clock::now(), stride, stretches: 0, total: 0, longest: 0 }
    }

    fn end_stretch(self) -> Self {
        let now = clock::now();
        let stretch = now.saturating_sub(self.last_reading);
        Self {
            last_reading: now,
            stride: if stretch > SLOW_STRETCH { 1 } else { LONGEST_STRIDE.min(2 * self.stride) },
            stretches: self.stretches + 1,
            total: self.total + stretch,
            longest: self.longest.max(stretch),
            ..self
        }
    }

    /// One long stretch is more likely a thread that had to wait for a processor than slow code.
    fn total_but_longest(self) -> u64 {
        self.total - self.longest
    }
}

impl Meter {
    #[inline]
    pub(crate) fn new(limits: Limits) -> Self {
        let first_review = match limits.timing {
            Timing::Never => limits.work,
            Timing::IfLong => limits.work.min(LONGEST_STRIDE),
            Timing::FromStart | Timing::EachComparison => 0,
        };
        Self {
            work: Cell::new(0),
            next_review: Cell::new(first_review),
            is_stopped: Cell::new(false),
            limits: Cell::new(limits),
            watch: Cell::new(None),
        }
    }

    /// Counts comparisons that are about to be made. False means that the audit must end instead.
    #[inline(always)]
    #[must_use]
    pub(crate) fn spend(&self, comparisons: usize) -> bool {
        let work = self.work.get().wrapping_add(comparisons as u64);
        if work > self.next_review.get() {
            return self.review(work);
        }
        self.work.set(work);
        true
    }

    /// Whether `is_sound` holds for all of `range`, as far as the limits allow. It is given blocks,
    /// and makes one comparison for each index.
    #[inline(always)]
    pub(crate) fn all_blocks(
        &self,
        range: Range<usize>,
        mut is_sound: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        let mut start = range.start;
        while start < range.end && self.spend(1) {
            let free = self.next_review.get() - self.work.get();
            let more = free.min((range.end - start - 1) as u64);
            self.work.set(self.work.get() + more);
            let end = start + 1 + more as usize;
            if !is_sound(start..end) {
                return false;
            }
            start = end;
        }
        true
    }

    #[cold]
    fn review(&self, work: u64) -> bool {
        let (limits, done) = (self.limits.get(), self.work.get());
        let mut may_go_on = !self.is_stopped.get() && done < limits.work;
        let mut stride = u64::MAX;
        if may_go_on && limits.timing != Timing::Never {
            let first_stride = if limits.timing == Timing::IfLong { LONGEST_STRIDE } else { 1 };
            let watch = match self.watch.get() {
                Some(watch) => watch.end_stretch(),
                None => Stopwatch::start(done, first_stride),
            };
            self.watch.set(Some(watch));
            may_go_on =
                watch.total_but_longest() <= limits.nanos.max(limits.least_nanos_each * done);
            stride = match limits.timing {
                Timing::EachComparison => 1,
                Timing::FromStart => watch.stride.min(CLOSE_STRIDE.max(done / LONGEST_STRIDE)),
                Timing::IfLong | Timing::Never => watch.stride,
            };
        }
        if may_go_on {
            self.work.set(work);
            self.next_review.set(done.saturating_add(stride).min(limits.work).max(work));
        } else {
            self.is_stopped.set(true);
            self.next_review.set(0);
        }
        may_go_on
    }

    /// Whether a limit has ended the audit. Nothing that it concludes from then on is true.
    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// Lets the audit run to its end, unless it has been stopped already.
    pub(super) fn lift_limits(&self) {
        if !self.is_stopped() {
            self.limits.set(Limits::NONE);
            self.next_review.set(u64::MAX);
        }
    }

    /// Runs a few comparisons that are only of use if all of them are made.
    pub(super) fn without_stopping<R>(&self, body: impl FnOnce() -> R) -> R {
        let next_review = self.next_review.replace(u64::MAX);
        let result = body();
        self.next_review.set(next_review);
        result
    }

    #[inline]
    pub(crate) fn spent(&self) -> Spent {
        /// With fewer stretches, the longest is too large a part of the audit to leave out.
        const STRETCHES_TO_FORGIVE_ONE: u32 = 4;
        let (work, was_cut_short) = (self.work.get(), self.is_stopped());
        let Some(watch) = self.watch.get().map(Stopwatch::end_stretch) else {
            return Spent { work, timed_work: 0, nanos: 0, was_cut_short };
        };
        let forgives = !was_cut_short && watch.stretches >= STRETCHES_TO_FORGIVE_ONE;
        let nanos = if forgives { watch.total_but_longest() } else { watch.total };
        Spent { work, timed_work: work - watch.first_work, nanos, was_cut_short }
    }
}
