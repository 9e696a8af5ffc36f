//! Audits a search's precondition, and shuffles which match it found.

use alloc::string::String;
use core::cell::RefCell;
use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::ops::Range;

use super::scans::{LEAST_LEN, ends_agree, ends_ascend, keys_ascend, never_steps_back};
use crate::check::{self, Answers, Audit, Callbacks, Elements, Printed, QUERY, Question, Source};
use crate::finding::Finding;
use crate::site::{self, Depth, MOST_BYTES_TO_READ, Shuffler, Visit};

pub(super) type Found = Result<usize, usize>;

/// A search that std has made.
pub(super) struct Search<'a> {
    pub(super) len: usize,
    pub(super) element_size: usize,
    pub(super) found: Found,
    /// Prints an element, or the query.
    pub(super) printed: Printed<'a>,
}

impl Search<'_> {
    fn is_too_large_to_read(&self) -> bool {
        self.len * self.element_size > MOST_BYTES_TO_READ
    }

    /// The elements within `distance` of the result. A fault there has certainly changed it.
    fn around(&self, distance: usize) -> Range<usize> {
        let (Ok(place) | Err(place)) = self.found;
        place.saturating_sub(distance)..self.len.min(place.saturating_add(distance))
    }

    /// What to scan. One call in 256 scans a window of 8 elements for each step of the search, which
    /// adds 3% to std's comparisons. Vector instructions pay for a wider one.
    #[inline]
    fn window(&self, visit: &Visit, widening: usize) -> Range<usize> {
        let width = widening * 8 * (usize::BITS - self.len.leading_zeros()) as usize;
        if visit.depth == Depth::Sample && self.is_too_large_to_read() {
            return self.around((width / 2).min(SAMPLE_BYTES / self.element_size).max(2));
        }
        visit.window(self.len, width)
    }

    /// What to search for a witness, once a fault has shown in `window`.
    fn suspects(&self, window: Range<usize>) -> Range<usize> {
        if self.is_too_large_to_read() { window } else { 0..self.len }
    }

    /// Makes the `glance` that a quiet call makes, unless the audit covers it.
    #[inline]
    #[track_caller]
    fn glance(&self, visit: &mut Visit, mut glance: impl FnMut() -> bool) {
        let is_due =
            self.len >= LEAST_LEN && visit.depth != Depth::Whole && visit.wants_cheap_checks();
        if is_due && !site::cheap_check(Callbacks::ORDER, &mut glance) {
            visit.expect_error();
        }
    }

    /// Under a seed, picks among the matches on either side of the one that std found.
    #[inline]
    fn choose_match(&self, visit: &Visit, side: &dyn Fn(usize) -> Ordering) -> Found {
        let mut chosen = self.found?;
        visit.shuffle(&mut |shuffler| chosen = self.pick(shuffler, side, chosen));
        Ok(chosen)
    }

    fn pick(&self, shuffler: &Shuffler, side: &dyn Fn(usize) -> Ordering, found: usize) -> usize {
        let first = found - reach(found, &|steps| side(found - steps) == Equal);
        let last = found + reach(self.len - 1 - found, &|steps| side(found + steps) == Equal);
        if first == last {
            return found;
        }
        shuffler.note_tie(&self.printed, self.len, first, last);
        let chosen = first + shuffler.pick(last - first + 1, found - first, first);
        // In unsorted data, not everything between two matches is one.
        if side(chosen) == Equal { chosen } else { found }
    }
}

/// The most that a sample reads on each side of the result, in a slice that is too large to read.
const SAMPLE_BYTES: usize = 16 << 10;

/// What is known of the keys' type.
#[derive(Clone, Copy)]
pub(super) enum Keys<'a> {
    /// Integers or characters, with a vectorised test that a part of them ascends.
    Scalar(&'a dyn Fn(Range<usize>) -> bool),
    /// They obey every law, so they need only be scanned.
    Primitive,
    Other,
}

/// The keys of a search, and its query.
struct Keyed<'a, K, F> {
    key: F,
    query: &'a K,
    printed: &'a Printed<'a>,
}

impl<K: Ord, F: Fn(usize) -> K> Source for Keyed<'_, K, F> {
    fn type_name(&self) -> &'static str {
        self.printed.type_name()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        match (a, b) {
            (QUERY, _) => K::cmp(self.query, &(self.key)(b)),
            (_, QUERY) => K::cmp(&(self.key)(a), self.query),
            _ => K::cmp(&(self.key)(a), &(self.key)(b)),
        }
    }

    fn print(&self, index: usize) -> Option<String> {
        self.printed.print(index)
    }

    fn answers(&self, a: usize, b: usize, audit: &Audit) -> Option<Answers> {
        Some(match b {
            QUERY => Answers::of(&(self.key)(a), self.query, audit),
            _ => Answers::of(&(self.key)(a), &(self.key)(b), audit),
        })
    }
}

/// For `binary_search` and `binary_search_by_key`.
#[track_caller]
pub(super) fn after_keyed_search<K: Ord>(
    visit: &mut Visit,
    search: &Search<'_>,
    key: impl Fn(usize) -> K,
    query: &K,
    keys: Keys<'_>,
) -> Found {
    let source = Keyed { key, query, printed: &search.printed };
    let key = &source.key;
    search.glance(visit, || ends_ascend!(search.len, |index| key(index)));
    let block_ascends = |block| keys_ascend(key, block);
    visit.audit(&mut |audit| examine_keys(visit, search, &source, keys, &block_ascends, audit));
    search.choose_match(visit, &|index| source.compare(index, QUERY))
}

fn examine_keys(
    visit: &Visit,
    search: &Search<'_>,
    source: &dyn Source,
    keys: Keys<'_>,
    block_ascends: &dyn Fn(Range<usize>) -> bool,
    audit: &Audit,
) -> Option<Finding> {
    /// The laws are too costly to test on every sample.
    const SAMPLES_PER_TEST_OF_LAWS: usize = 8;

    let window = search.window(visit, if matches!(keys, Keys::Scalar(_)) { 4 } else { 1 });
    let ascends = match keys {
        Keys::Scalar(ascend) => {
            !audit.meter.spend(window.len().saturating_sub(1)) || ascend(window.clone())
        }
        _ => audit.meter.all_blocks(window.start + 1..window.end, block_ascends),
    };
    let part = if !ascends {
        audit.expect_error();
        search.suspects(window)
    } else if !matches!(keys, Keys::Other) {
        return None;
    } else if visit.depth == Depth::Whole {
        window
    } else if visit.rng().below(SAMPLES_PER_TEST_OF_LAWS) == 0 {
        search.around(2)
    } else {
        return None;
    };
    let elements = Elements::new(source, search.len, audit).with_query(true).within(part);
    Some(check::sorted(&elements)?.into_finding(&elements))
}

/// For `binary_search_by` and `partition_point`.
#[track_caller]
pub(super) fn after_search_by(
    visit: &mut Visit,
    search: &Search<'_>,
    question: Question,
    mut side: impl FnMut(usize) -> Ordering,
) -> Found {
    search
        .glance(visit, || ends_agree!(0, search.len / 2, search.len - 1, |at| side(at) == Greater));
    let side = RefCell::new(side);
    let scan =
        |block, previous: &mut i8| never_steps_back(&mut *side.borrow_mut(), block, previous);
    let side = |index| side.borrow_mut()(index);
    visit.audit(&mut |audit| examine_sides(visit, search, question, &side, &scan, audit));
    search.choose_match(visit, &side)
}

fn examine_sides(
    visit: &Visit,
    search: &Search<'_>,
    question: Question,
    side: &dyn Fn(usize) -> Ordering,
    scan: &dyn Fn(Range<usize>, &mut i8) -> bool,
    audit: &Audit,
) -> Option<Finding> {
    // Everything before the result must be at most a match, and everything after it at least one.
    let (Ok(place) | Err(place)) = search.found;
    let (most_before, least_after) =
        if search.found.is_ok() { (Equal, Equal) } else { (Less, Greater) };
    let fits = |part: Range<usize>| {
        let mut previous = if part.start >= place { least_after } else { Less } as i8;
        let most = if part.end <= place { most_before } else { Greater } as i8;
        part.is_empty()
            || audit.meter.all_blocks(part, |block| scan(block, &mut previous)) && previous <= most
    };
    let window = search.window(visit, 1);
    if fits(window.clone()) && (window.len() == search.len || fits(search.around(2))) {
        return None;
    }
    audit.expect_error();
    let part = search.suspects(window);
    let elements = Elements::new(&search.printed, search.len, audit).within(part.clone());
    let fault = check::partitioned(&elements, &|place| side(part.start + place), question);
    Some(fault?.into_finding(&elements))
}

/// The most steps, up to `limit`, that `holds`. It gallops, since most matches have no neighbour.
fn reach(limit: usize, holds: &dyn Fn(usize) -> bool) -> usize {
    let (mut steps, mut stride, mut is_growing) = (0, 1usize, true);
    while stride > 0 {
        let advances = stride <= limit - steps && holds(steps + stride);
        steps += if advances { stride } else { 0 };
        is_growing &= advances;
        stride = if is_growing { stride.saturating_mul(2) } else { stride / 2 };
    }
    steps
}
