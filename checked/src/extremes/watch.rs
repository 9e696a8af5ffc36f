//! Follows the items of one audited call, and audits them in batches.

#[cfg(not(feature = "std"))]
use alloc::vec::Vec as Store;
use core::mem::needs_drop;
use core::ops::Range;

use super::examine::{Examine, Seen, audit};
use crate::check::Part;
#[cfg(feature = "std")]
use crate::os::SystemVec as Store;
use crate::site::{self, Depth, Visit};
use crate::slice::{Print, Rule};

/// The most items that are audited together.
const BATCH: usize = 4_096;
/// The most items that a `cached` call audits.
const MOST_WHEN_CACHED: usize = 16 * BATCH;
/// Batches share this many items, so that any three in a row meet in one.
const OVERLAP: usize = 2;

pub(crate) struct Watch<'a, T, R> {
    visit: Visit,
    pub(crate) rule: R,
    print: Print<'a, T>,
    examine: Examine,
    /// The places of the items to audit.
    window: Range<usize>,
    expected_len: usize,
    /// How many items have come.
    count: usize,
    /// The place of the item that the call still has.
    leader: usize,
    /// The items from the place `first` on, with a gap for the leader.
    held: Store<Option<T>>,
    first: usize,
}

impl<'a, T, R: Rule<T>> Watch<'a, T, R> {
    /// Follows `is_due`.
    #[track_caller]
    pub(crate) fn new(
        operation: &'static str,
        expected_len: usize,
        rule: R,
        print: Print<'a, T>,
        examine: Examine,
    ) -> Self {
        let visit = site::visit(operation, expected_len);
        let (window, held) = (window(&visit, expected_len), Store::default());
        let first = window.start;
        Self { visit, rule, print, examine, window, expected_len, count: 0, leader: 0, held, first }
    }

    /// Audits all that is due of `items`, which are those to come. Later calls do nothing.
    #[track_caller]
    pub(crate) fn look_ahead(&mut self, items: &[T]) {
        let Range { mut start, end } = core::mem::take(&mut self.window);
        let end = end.min(items.len());
        while start + 1 < end {
            let batch = start..end.min(start + BATCH);
            start = if batch.end == end { end } else { batch.end - OVERLAP };
            self.audit(&|place| &items[place], batch.into());
        }
    }

    /// Whether any item is still to be audited.
    pub(crate) fn is_watching(&self) -> bool {
        self.count < self.window.end
    }

    /// Counts an item. Without one, a gap is left for [`retire`](Self::retire) to fill.
    fn arrive(&mut self, item: Option<T>) {
        if self.window.contains(&self.count) {
            self.held.push(item);
        }
        self.count += 1;
    }

    #[cfg(ordcheck_runtime)]
    pub(crate) fn has_begun(&self) -> bool {
        self.count > 0
    }

    /// Takes a copy of the next item.
    #[cfg(ordcheck_runtime)]
    pub(crate) fn add(&mut self, item: T) {
        self.arrive(Some(item));
        self.finish_batch_if_due(None);
    }

    /// Audits the leader against the next item, for items that cannot be held.
    #[track_caller]
    pub(crate) fn meet(&mut self, leader: &T, next: &T, next_wins: bool) {
        let (start, place) = (self.leader, self.count.max(1));
        // Each pair is an audit of its own, and costs more than an item in a batch.
        if self.window.contains(&place) && (self.visit.is_full() || place - self.first < BATCH) {
            let part = Part { start, stride: place - start, len: 2 };
            self.audit(&|at| if at == start { leader } else { next }, part);
        }
        (self.leader, self.count) = (if next_wins { place } else { start }, place + 1);
    }

    /// Takes the loser of the leader and the next item.
    #[track_caller]
    pub(crate) fn retire(&mut self, loser: T, winner: &T, next_wins: bool) {
        if self.count == 0 {
            self.arrive(None);
        }
        let place = self.count;
        self.arrive(None);
        let lost = if next_wins { core::mem::replace(&mut self.leader, place) } else { place };
        if let Some(gap) = self.held.get_mut(lost.wrapping_sub(self.first)) {
            *gap = Some(loser);
        }
        self.finish_batch_if_due(Some(winner));
    }

    #[track_caller]
    fn finish_batch_if_due(&mut self, leader: Option<&T>) {
        const MOST_BYTES: usize = 1 << 20;
        /// Such items own memory, of any size.
        const MOST_TO_DROP_LATE: usize = 32;
        let fitting = (MOST_BYTES / size_of::<T>().max(1)).clamp(OVERLAP + 1, BATCH);
        let most = if needs_drop::<T>() { fitting.min(MOST_TO_DROP_LATE) } else { fitting };
        if self.held.len() >= most || self.count == self.window.end {
            self.finish_batch(leader);
        }
    }

    /// Audits the items that are held, with `leader` in its gap.
    #[track_caller]
    pub(crate) fn finish_batch(&mut self, leader: Option<&T>) {
        let (mut held, first) = (core::mem::take(&mut self.held), self.first);
        // Past the first batch, the overlap alone has been audited already.
        if held.len() > if first == self.window.start { 1 } else { OVERLAP } {
            let at = |place: usize| held[place - first].as_ref().or(leader).expect("it leads");
            self.audit(&at, (first..first + held.len()).into());
        }
        if self.is_watching() {
            let done = held.len().saturating_sub(OVERLAP);
            held[done..].iter_mut().for_each(|item| self.held.push(item.take()));
            self.first += done;
        }
    }

    #[track_caller]
    fn audit<'i>(&mut self, at: &dyn Fn(usize) -> &'i T, part: Part)
    where
        T: 'i,
    {
        let total = self.expected_len.max(part.index(part.len - 1) + 1);
        let seen = Seen { at, part, total, print: self.print };
        audit(&self.visit, seen, &mut self.rule, self.examine);
    }
}

/// The iterator may be longer than it says.
fn window(visit: &Visit, len: usize) -> Range<usize> {
    const LEAST_SAMPLE: usize = 16;
    match visit.depth {
        Depth::Whole if visit.is_full() => 0..usize::MAX,
        Depth::Whole => 0..len.clamp(BATCH, MOST_WHEN_CACHED),
        _ => visit.window(len.max(LEAST_SAMPLE), (len / 16).clamp(LEAST_SAMPLE, BATCH)),
    }
}
