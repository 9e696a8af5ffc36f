//! The loops that call a search's own closure, inlined.
//!
//! The glance is the check of every search. It looks at the ends, and so catches a reversed or
//! rotated sequence at once.

use core::cmp::Ordering;
use core::ops::Range;

/// The fewest elements that get a glance.
pub(super) const LEAST_LEN: usize = 3;

/// Whether the keys of the first, middle and last index ascend. It is a macro, as is the next,
/// since an unoptimised build would pay for each closure on every search.
macro_rules! ends_ascend {
    ($len:expr, |$index:ident| $key:expr) => {{
        let $index = $len / 2;
        let middle = $key;
        let $index = 0;
        Ord::cmp(&$key, &middle) as i8 <= 0 && {
            let $index = $len - 1;
            Ord::cmp(&middle, &$key) as i8 <= 0
        }
    }};
}

/// The same for a closure that says whether an element lies past the result. The middle's answer
/// leaves only one end in doubt.
macro_rules! ends_agree {
    ($first:expr, $middle:expr, $last:expr, |$element:ident| $is_past:expr) => {{
        let $element = $middle;
        let is_middle_past = $is_past;
        // A branch here would be mispredicted half the time. Unoptimised, the hint costs several calls.
        let $element = match cfg!(debug_assertions) {
            true => [$first, $last][is_middle_past as usize],
            false => core::hint::select_unpredictable(is_middle_past, $last, $first),
        };
        let is_end_past = $is_past;
        is_end_past == is_middle_past
    }};
}

pub(super) use {ends_agree, ends_ascend};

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
