//! The loops that call a search's own closure, inlined.
//!
//! The glance is the check of every search. It looks at the ends, and so catches a reversed or
//! rotated sequence at once.

use core::cmp::Ordering;
use core::ops::Range;

/// The fewest elements that get a glance.
pub(super) const LEAST_LEN: usize = 3;

/// Whether the first, middle and last keys ascend.
#[inline(always)]
pub(super) fn ends_ascend<K: Ord>(len: usize, mut key: impl FnMut(usize) -> K) -> bool {
    let middle = key(len / 2);
    K::cmp(&key(0), &middle) as i8 <= 0 && K::cmp(&middle, &key(len - 1)) as i8 <= 0
}

/// The same for a closure, whose answers are given by their sign. The middle's answer leaves only
/// one end in doubt.
#[inline(always)]
pub(super) fn ends_agree(len: usize, mut side: impl FnMut(usize) -> i8) -> bool {
    let is_past = side(len / 2) > 0;
    // A mask, since a branch here would be mispredicted half the time.
    let end = side((len - 1) & (is_past as usize).wrapping_neg());
    (end > 0) == is_past
}

/// Whether the key at each of `indexes` is at least the one before it.
#[inline]
pub(super) fn keys_ascend<K: Ord>(mut key: impl FnMut(usize) -> K, indexes: Range<usize>) -> bool {
    let mut later = indexes.start;
    // `while` loops are several times faster than ranges in the user's unoptimised build.
    while later < indexes.end {
        if K::cmp(&key(later - 1), &key(later)) as i8 > 0 {
            return false;
        }
        later += 1;
    }
    true
}

/// Whether the answers for `indexes` go on from the `previous` one, which becomes the last.
#[inline]
pub(super) fn never_steps_back(
    side: &mut impl FnMut(usize) -> Ordering,
    indexes: Range<usize>,
    previous: &mut i8,
) -> bool {
    let (mut index, mut last, mut ascends) = (indexes.start, *previous, true);
    while index < indexes.end {
        let current = side(index) as i8;
        ascends &= current >= last;
        (index, last) = (index + 1, current);
    }
    *previous = last;
    ascends
}
